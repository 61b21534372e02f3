/* Takes an identity from `cipher16 provision` over the serial port, and stores it. It is a firmware of its own,
   so that a node in the field has no code that could take a key. */

#include "board.h"

static size_t read_line(char *line, size_t room) {
    size_t length = 0;
    for (char character; (character = board_receive()) != '\n';) {
        if (length < room) line[length++] = character;
    }
    return length;
}

int main(void) {
    board_start();
    for (;;) {
        char line[64];
        c16_identity identity;
        int status = c16_identity_from_line(&identity, line, read_line(line, sizeof line));
        if (status == C16_OK) status = board_install(&identity);
        if (status == C16_OK) {
            const uint16_t address = c16_identity_address(&identity);
            const uint8_t bytes[] = {address >> 8, address & 0xff};
            print("provisioned ");
            print_hex(bytes, sizeof bytes);
        } else {
            print_failure(status);
        }
        c16_wipe(line, sizeof line);
        c16_wipe(&identity, sizeof identity);
    }
}
