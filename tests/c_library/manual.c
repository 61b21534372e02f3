/* What surrounds each block of docs/c.md, in their order. */

#include <avr/eeprom.h>
#include <string.h>
#include "cipher16.h"

#define stop() CHECK(0)

static const uint8_t key[16] = {7};

static int a_node_seals(void) {
    const uint8_t reading[2] = {0, 215};
    c16_identity identity;
    CHECK(c16_identity_init(&identity, C16_SLEEPER, 0x0430, key) == C16_OK && c16_identity_install_eeprom(&identity, 0) == C16_OK);
    /* BLOCK */
    const uint8_t nonce[13] = {[7] = 0x04, 0x30};
    CHECK(c16_compact128_ccm_open(&aes, nonce, 13, frame, 6, frame + 6, 2, frame + 8, 8) == C16_OK && frame[7] == 215);
    return 0;
}

static int a_counter_gives_a_nonce(void) {
    c16_counter first;
    CHECK(c16_counter_provision_eeprom(&first, 0, 0, 1) == C16_OK);
    /* BLOCK */
    CHECK(c16_ccm_open(&aes, nonce, 13, NULL, 0, reading, 2, tag, 8) == C16_OK && reading[1] == 215);
    return 0;
}

static uint8_t sent[50], stored[50];
static size_t done;

static size_t receive(uint8_t *piece, size_t room) {
    size_t len = sizeof sent - done < room ? sizeof sent - done : room;
    memcpy(piece, sent + done, len);
    return len;
}

static void store(const uint8_t *piece, size_t len) {
    memcpy(stored + done, piece, len);
    done += len;
}

#define erase_what_was_stored stop

static int a_download_opens_in_pieces(void) {
    c16_gcm gcm;
    uint8_t nonce[12] = {1}, tag[16];
    c16_gcm_init(&gcm, key);
    sent[49] = 215;
    CHECK(c16_gcm_seal(&gcm, nonce, 12, NULL, 0, sent, sizeof sent, tag, 16) == C16_OK);
    /* BLOCK */
    CHECK(stored[49] == 215);
    return 0;
}

uint8_t probe0_round_trip(void) {
    int line = a_node_seals();
    for (uint8_t *cell = 0; cell < (uint8_t *)77; cell++) eeprom_write_byte(cell, 0xff);
    if (line == 0) line = a_counter_gives_a_nonce();
    return line ? line : a_download_opens_in_pieces();
}
