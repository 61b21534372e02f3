/* Each role over one memory and one cipher, with the known answers of docs/link.md. ON calls a function on that memory,
   LOAD one of the cipher's loaders, and Aes is its context. Loading again stands for a reset. */

#include "cipher16.h"

static uint8_t cells[80];
static int has_failed;

static int read_cell(uint16_t address) { return has_failed ? -1 : cells[address]; }

static int write_cell(uint16_t address, uint8_t byte) {
    cells[address] = byte;
    return has_failed;
}

const c16_memory memory = {read_cell, write_cell, sizeof cells, 3};

static uint8_t key[16], frame[16], sent[3][14];

static void receive(const char *bytes) {
    for (int i = 0; i < 15; i++) frame[i] = (uint8_t)bytes[i];
}

static int frame_is(const char *bytes) {
    for (int i = 0; i < 16; i++) if (frame[i] != (uint8_t)bytes[i]) return 0;
    return 1;
}

static int install(int role, int has_known_key) {
    c16_identity identity;
    for (uint8_t i = 0; i < 16; i++) key[i] = has_known_key ? i : 0;
    return c16_identity_init(&identity, role, 0x0430, key) || ON(c16_identity_install, &identity);
}

#define REPLY "\x04\x30\x5e\xed\x1e\x55\x63\xc2\x3e\xa7\x85\xdb\x03\xea\xd0"
#define COMMAND "\x04\x30\x6b\x49\xd2\x00\xb6\x2f\x3b\x83\xde\x64\x29\x2a\xd0"

static Aes aes;
static c16_node node;
static c16_endpoint endpoint;

uint8_t probe0_round_trip(void) {
    uint8_t command = 0;
    CHECK(c16_node_seal(&node, frame, 16) == C16_BAD_ARGUMENT && c16_endpoint_role(&endpoint) == 0);
    CHECK(LOAD(node_load, &node, &aes) == C16_BLANK && LOAD(node_load, &node, NULL) == C16_BAD_ARGUMENT);
    CHECK(install(7, 1) != C16_OK && install(C16_SLEEPER, 1) == C16_OK);

    CHECK(LOAD(node_load, &node, &aes) == C16_OK && c16_node_address(&node) == 0x0430);
    CHECK(c16_node_seal(&node, frame, 13) == C16_BAD_ARGUMENT && c16_node_seal(&node, NULL, 16) == C16_BAD_ARGUMENT);
    for (int count = 0; count < 8; count++) {
        frame[C16_MESSAGE_OFFSET] = 0x00;
        frame[C16_MESSAGE_OFFSET + 1] = 0xd7;
        DISTURB;
        CHECK(c16_node_seal(&node, frame, 16) == C16_OK);
    }
    CHECK(frame_is("\x04\x30\0\0\0\x07\x6f\x2a\x1a\x17\x49\x17\x82\xaf\x3e\xfa"));
    receive(COMMAND);
    CHECK(c16_node_open(&node, frame, 15) == C16_FORGED);
    receive(REPLY);
    DISTURB;
    CHECK(c16_node_open(&node, frame, 15) == C16_OK && frame[C16_MESSAGE_OFFSET] == 1);
    CHECK(c16_node_open(&node, frame, 15) == C16_NO_REPLY_DUE);

    CHECK(install(C16_LISTENER, 0) == C16_OK && install(C16_LISTENER, 1) == C16_OK);
    CHECK(LOAD(node_load, &node, &aes) == C16_WRONG_ROLE && c16_node_seal(&node, frame, 16) == C16_BAD_ARGUMENT);
    CHECK(LOAD(endpoint_load, &endpoint, &aes) == C16_OK && c16_endpoint_role(&endpoint) == C16_LISTENER);
    receive(COMMAND);
    DISTURB;
    CHECK(c16_endpoint_open_to(&endpoint, &command, frame, 15, 0) == C16_OK && command == 1);
    CHECK(LOAD(endpoint_load, &endpoint, &aes) == C16_OK && c16_endpoint_open(&endpoint, frame, 15, 0) == C16_REPLAYED);
    frame[1] = 0x31;
    CHECK(c16_endpoint_open(&endpoint, frame, 15, 0) == C16_WRONG_ADDRESS);
    CHECK(c16_endpoint_reply(&endpoint, frame, 15) == C16_NO_REPLY_DUE);
    for (int i = 0; i < 3; i++) CHECK(c16_endpoint_seal(&endpoint, sent[i], 14) == C16_OK && sent[i][4] == 10000 >> 8);

    /* The chip becomes the gateway of those frames. Its reset costs the third, unless the memory does not wear. */
    CHECK(install(C16_GATEWAY, 0) == C16_OK && install(C16_GATEWAY, 1) == C16_OK && LOAD(endpoint_load, &endpoint, &aes) == C16_OK);
    for (int i = 0; i < 2; i++) CHECK(c16_endpoint_open(&endpoint, sent[i], 14, 0) == C16_OK);
    CHECK(c16_endpoint_reply(&endpoint, frame, 14) == C16_OK && c16_endpoint_reply(&endpoint, frame, 14) == C16_NO_REPLY_DUE);
    CHECK(LOAD(endpoint_load, &endpoint, &aes) == C16_OK);
    CHECK(c16_endpoint_open(&endpoint, sent[2], 14, 0) == (WEARS ? C16_REPLAYED : C16_OK));

#ifdef IN_OWN_MEMORY
    CHECK(cells[2] == 0 && cells[3] == C16_GATEWAY);
    has_failed = 1;
    CHECK(LOAD(endpoint_load, &endpoint, &aes) == C16_STORAGE_FAILED);
#endif
    return 0;
}
