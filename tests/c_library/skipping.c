/* A counter, a link and a link that skips, in a memory that counts its writes. Opening again stands for a reset. */

#include "cipher16.h"

static uint8_t cells[60];
static unsigned writes;

static int read_cell(uint16_t address) { return cells[address]; }

static int write_cell(uint16_t address, uint8_t byte) {
    writes++;
    cells[address] = byte;
    return 0;
}

uint8_t probe0_round_trip(void) {
    c16_memory memory = {read_cell, NULL, sizeof cells, 5};
    c16_counter counter;
    c16_link link;
    c16_skipping_link skipping;
    uint32_t count;

    CHECK(c16_counter_open_memory(&counter, NULL, 10) == C16_BAD_ARGUMENT);
    CHECK(c16_counter_open_memory(&counter, &memory, 10) == C16_BAD_ARGUMENT);
    memory.write = write_cell;
    CHECK(c16_link_open_memory(&link, &memory, 10) == C16_BAD_ARGUMENT);
    memory.offset = 4;
    CHECK(c16_counter_provision_memory(&counter, &memory, 7, 10) == C16_OK && cells[4] == 'N');
    CHECK(c16_counter_take(&counter, &count) == C16_OK && count == 7);

    CHECK(c16_skipping_link_open_memory(&skipping, &memory, 10, 9) == C16_OK);
    CHECK(c16_skipping_link_take(&skipping, &count) == C16_OK && count == 17);
    for (count = 0; count < 25; count++) {
        writes = 0;
        CHECK(c16_skipping_link_admit(&skipping, count) == C16_OK && (writes != 0) == (count == 0 || count == 10 || count == 20));
    }
    CHECK(c16_skipping_link_admit(&skipping, 24) == C16_REPLAYED);
    CHECK(c16_link_open_memory(&link, &memory, 10) == C16_OK);
    CHECK(c16_link_admit(&link, 29) == C16_REPLAYED && c16_link_admit(&link, 30) == C16_OK);
    return 0;
}
