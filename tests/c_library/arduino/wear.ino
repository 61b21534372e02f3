// How often the EEPROM is written, what a reset costs, and a bit that is stuck.

#include <avr/eeprom.h>

extern volatile unsigned long timer0_millis;

const uint8_t KEY[16] = {1};
Cipher16Link node(Cipher16Link::Node, 1), gateway(Cipher16Link::Gateway, 1, Cipher16Link::EEPROM_BYTES);

// This sets a bit of the node's key again during each write, and so before the write is read back.
ISR(TIMER0_COMPA_vect) {
  uint8_t *const cell = (uint8_t *)10;
  eeprom_update_byte(cell, eeprom_read_byte(cell) | 0x80);
  eeprom_busy_wait();
}

bool eepromHasChanged() {
  static uint8_t before[2 * Cipher16Link::EEPROM_BYTES];
  uint8_t now[sizeof before];
  eeprom_read_block(now, 0, sizeof now);
  const bool hasChanged = memcmp(before, now, sizeof now) != 0;
  memcpy(before, now, sizeof now);
  return hasChanged;
}

bool arrivesAfter(unsigned long minutes) {
  noInterrupts();
  timer0_millis += minutes * 60000 + 1;
  interrupts();
  uint8_t packet[Cipher16Link::OVERHEAD];
  return gateway.open(NULL, 0, packet, node.seal(packet, sizeof packet, "")) == 0;
}

int checks() {
  TIMSK0 |= 1 << OCIE0A;
  CHECK(!node.setKey(KEY) && node.error() == C16_STORAGE_FAILED && !node.begin());
  TIMSK0 &= ~(1 << OCIE0A);
  CHECK(node.setKey(KEY) && gateway.setKey(KEY));

  // Once the first hour has shown the rate, ten more take ten writes at most.
  for (int i = 0; i < 30; i++) CHECK(arrivesAfter(2));
  eepromHasChanged();
  int writes = 0;
  for (int i = 0; i < 300; i++) {
    CHECK(arrivesAfter(2));
    writes += eepromHasChanged();
  }
  CHECK(writes >= 9 && writes <= 10);

  // A reset costs an hour's packets at most, and none once they are over an hour apart.
  CHECK(gateway.begin());
  for (int lost = 0; !arrivesAfter(2); lost++) CHECK(lost < 30 && gateway.error() == C16_REPLAYED);
  for (int i = 0; i < 3; i++) CHECK(arrivesAfter(61));
  CHECK(gateway.begin() && arrivesAfter(61));
  return 0;
}
