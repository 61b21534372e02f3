/* A node of the link in C, as benches/src/interfaces/link.rs has one in Rust. It comes before probes.c. */

#include "cipher16.h"

/* On the MSP430 such a memory may be FRAM, so it takes the cache-safe AES. On AVR that is the fast one. */
#ifdef __MSP430__
typedef c16_cache_safe128 cipher;
#define LOAD c16_cache_safe128_node_load_memory
#else
typedef c16_aes128 cipher;
#define LOAD c16_node_load_memory
#endif

static uint8_t cells[C16_IDENTITY_BYTES];

static int read_cell(uint16_t address) {
    return cells[address];
}

static int write_cell(uint16_t address, uint8_t byte) {
    cells[address] = byte;
    return 0;
}

static const c16_memory memory = {read_cell, write_cell, sizeof cells, 0};

/* If a call here fails, so does the one that is timed. */
static void start(c16_node *node, cipher *aes, const uint8_t *key) {
    c16_identity identity;
    uint8_t first_frame[C16_FRAME_OVERHEAD];
    c16_wipe(cells, sizeof cells);
    c16_identity_init(&identity, C16_SLEEPER, ADDRESS, key);
    c16_identity_install_memory(&identity, &memory);
    LOAD(node, aes, &memory);
    c16_node_seal(node, first_frame, sizeof first_frame);
}
