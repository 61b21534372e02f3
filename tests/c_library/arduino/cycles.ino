// For each length, prints the cycles of c16_ccm_seal, seal, c16_ccm_open and open, in eights.

#include <Cipher16Link.h>

Cipher16Link node(Cipher16Link::Node, 1), gateway(Cipher16Link::Gateway, 1, 100);
uint8_t key[16] = {1}, nonce[13], header[6], tag[8], message[250], packet[sizeof message + Cipher16Link::OVERHEAD];
c16_aes128 aes;

#define TIME(succeeds) { \
    Serial.flush(); \
    noInterrupts(); \
    const uint16_t start = TCNT1; \
    const bool hasSucceeded = succeeds; \
    const uint16_t time = TCNT1 - start; \
    interrupts(); \
    Serial.print(hasSucceeded ? time : 0); \
    Serial.print(' '); \
  }

void setup() {
  Serial.begin(9600);
  TCCR1A = 0;
  TCCR1B = 1 << CS11;
  node.setKey(key);
  gateway.setKey(key);
  c16_aes128_init(&aes, key);
  // After these, the next fourteen packets write no EEPROM.
  for (int i = 0; i < 16; i++) gateway.open(message, 0, packet, node.seal(packet, sizeof packet, ""));

  const uint8_t lengths[] = {1, 5, 18, 33, 100, 250};
  for (int length : lengths) {
    Serial.print(length);
    Serial.print(' ');
    TIME(c16_ccm_seal(&aes, nonce, 13, header, 6, message, length, tag, 8) == C16_OK);
    TIME(node.seal(packet, sizeof packet, message, length) > 0);
    TIME(c16_ccm_open(&aes, nonce, 13, header, 6, message, length, tag, 8) == C16_OK);
    TIME(gateway.open(message, sizeof message, packet, length + Cipher16Link::OVERHEAD) == length);
    Serial.println();
  }
}

void loop() {}
