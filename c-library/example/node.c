/* Seals a reading, and prints the frame for `cipher16-gateway listen`. It holds no key: provision.c stores one. */

#include "board.h"

int main(void) {
    c16_compact128 aes;
    c16_node node;
    uint8_t frame[2 + C16_FRAME_OVERHEAD];
    uint8_t *reading = frame + C16_MESSAGE_OFFSET;
    int status;

    board_start();
    reading[0] = 0;
    reading[1] = 215;
    status = board_load(&node, &aes);
    if (status == C16_OK) status = c16_node_seal(&node, frame, sizeof frame);
    if (status == C16_OK) print_hex(frame, sizeof frame);
    else print_failure(status);

    /* A reply would go to c16_node_open here. */
    c16_wipe(&aes, sizeof aes);
    for (;;) {}
}
