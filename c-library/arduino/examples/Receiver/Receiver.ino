// Reads the Sender's packets, a line of hexadecimal each, and prints the messages that are genuine and new.
//
// The first time, it asks for the Sender's key in the Serial Monitor: enter "key:" and its digits.
// After a reset it refuses some packets as replayed, up to an hour's. That makes its EEPROM last ten years.

#include <Cipher16Link.h>

const uint16_t ADDRESS = 0x0430;

Cipher16Link link(Cipher16Link::Gateway, ADDRESS);

void setup() {
  Serial.begin(9600);
  while (!Serial) {}
  if (!link.begin()) link.askForKey(Serial);
}

void loop() {
  uint8_t message[32];
  uint8_t packet[sizeof message + Cipher16Link::OVERHEAD];

  int size = cipher16ReadHex(Serial, packet, sizeof packet);
  if (size < 0) {
    Serial.println(F("Refused: not hexadecimal, or too long"));
    return;
  }
  int length = link.open(message, sizeof message, packet, size);
  if (length < 0) {
    Serial.print(F("Refused: "));
    Serial.println(link.errorText());
    return;
  }
  Serial.write(message, length);
  Serial.println();
}
