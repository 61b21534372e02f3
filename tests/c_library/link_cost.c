/* ../link/firmware/src/bin/link-cost.rs, in C. ON calls a function on the part's memory. */

#include "cipher16.h"

uint8_t bytes[64];
volatile uint32_t number;
volatile size_t length;
volatile int status;

__attribute__((unused)) static int report(int result) {
    status = result;
    return result;
}

static void run(void) {
#if defined WITH_node
    c16_compact128 aes;
    c16_node node;
    if (report(ON(c16_compact128_node_load, &node, &aes, 0)) != C16_OK) return;
    for (;;) {
        report(c16_node_seal(&node, bytes, length));
        report(c16_node_open(&node, bytes, length));
    }
#elif defined WITH_endpoint
    c16_compact128 aes;
    c16_endpoint endpoint;
    if (report(ON(c16_compact128_endpoint_load, &endpoint, &aes, 0)) != C16_OK) return;
    for (;;) {
        report(c16_endpoint_seal(&endpoint, bytes, length));
        report(c16_endpoint_open(&endpoint, bytes, length, number));
        report(c16_endpoint_reply(&endpoint, bytes, length));
    }
#elif defined WITH_install
    c16_identity identity;
    if (report(c16_identity_from_line(&identity, (const char *)bytes, length)) != C16_OK) return;
    report(ON(c16_identity_install, &identity, 0));
#elif defined WITH_skipping
    c16_skipping_link link;
    uint32_t count;
    if (ON(c16_skipping_link_open, &link, 0, 100, 3600) != C16_OK) return;
    while (c16_skipping_link_take(&link, &count) == C16_OK) {
        number = count;
        if (c16_skipping_link_admit(&link, number) != C16_OK) return;
    }
#endif
}

__attribute__((noreturn)) void probe0_round_trip(void) {
    run();
    for (;;) {}
}
