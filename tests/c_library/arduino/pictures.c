#include <avr/pgmspace.h>

const uint8_t first[32000] PROGMEM = {1}, second[32000] PROGMEM = {2}, third[32000] PROGMEM = {3};
volatile uint8_t place;

#define PIXEL(picture) pgm_read_byte_far(pgm_get_far_address(picture) + place)

unsigned char pictures(void) { return PIXEL(first) + PIXEL(second) + PIXEL(third); }
