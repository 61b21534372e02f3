// A Mega with 96 KB of another library's data in flash.

#include <Cipher16Link.h>
#include <Pictures.h>

Cipher16Link link(Cipher16Link::Node, 0x0430);

void setup() {
  Serial.begin(9600);
  Serial.println(pictures());
  const uint8_t bytes[] = {0x01, 0x23, 0x9a, 0xcf};
  cipher16PrintHex(Serial, bytes, sizeof bytes);
  link.begin();
  Serial.println(link.errorText());
  link.askForKey(Serial);
  uint8_t packet[16];
  cipher16PrintHex(Serial, packet, link.seal(packet, sizeof packet, "hi"));
}

void loop() {}
