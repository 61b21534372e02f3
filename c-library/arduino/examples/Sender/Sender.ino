// Seals a message each second, and prints the packet in hexadecimal. Send it by radio instead, if you have one.
//
// The first time, it asks for a key in the Serial Monitor. Enter "key:" and the digits of `openssl rand -hex 16`.
// Give the same key to the Receiver, or to extras/open_packets.py, and to no other sender.

#include <Cipher16Link.h>

const uint16_t ADDRESS = 0x0430;

Cipher16Link link(Cipher16Link::Node, ADDRESS);

void setup() {
  Serial.begin(9600);
  while (!Serial) {}
  if (!link.begin()) link.askForKey(Serial);
}

void loop() {
  const char message[] = "21.5 C";
  uint8_t packet[sizeof message + Cipher16Link::OVERHEAD];

  size_t size = link.seal(packet, sizeof packet, message, strlen(message));
  if (size > 0) {
    cipher16PrintHex(Serial, packet, size);
  } else {
    Serial.println(link.errorText());
  }
  delay(1000);
}
