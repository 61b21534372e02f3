// Runs on a board that may have no serial port, so it leaves its answers in EEPROM.
#include <avr/eeprom.h>
#include <cipher16.h>

const uint8_t KEY[16] PROGMEM = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
uint8_t nonce[13], packet[20 + 8];

void setup() {
  c16_compact128 aes;
  c16_compact128_init_P(&aes, KEY);
  c16_counter counter;
  uint32_t count = 0;
  // A counter fits at the very end of this part's EEPROM, and no further on.
  if (c16_counter_open_eeprom(&counter, E2END + 2 - 24, 1) != C16_BAD_ARGUMENT) return;
  c16_counter_provision_eeprom(&counter, E2END + 1 - 24, 7, 1);
  c16_counter_take(&counter, &count);
  nonce[12] = count;
  c16_compact128_ccm_seal(&aes, nonce, sizeof nonce, NULL, 0, packet, 20, packet + 20, 8);
  eeprom_write_block(packet, 0, sizeof packet);
}

void loop() {}
