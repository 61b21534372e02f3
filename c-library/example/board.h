/* A serial port at 9600 baud and the memory for an identity: on an ATmega at 16 MHz, or on an MSP430G2553 at 1 MHz. */

#include "cipher16.h"

#ifdef __AVR__

#include <avr/io.h>

#define board_load(node, aes) c16_compact128_node_load_eeprom(node, aes, 0)
#define board_install(identity) c16_identity_install_eeprom(identity, 0)

static void board_start(void) {
    UBRR0 = 103;
    UCSR0B = 1 << TXEN0 | 1 << RXEN0;
}

static void board_send(char byte) {
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = byte;
}

static inline char board_receive(void) {
    loop_until_bit_is_set(UCSR0A, RXC0);
    return UDR0;
}

#else

#define board_load(node, aes) c16_compact128_node_load_flash2xx(node, aes, 0, C16_MCLK_1MHZ)
#define board_install(identity) c16_identity_install_flash2xx(identity, 0, C16_MCLK_1MHZ)

#define BYTE(address) (*(volatile uint8_t *)(address))

static void board_start(void) {
    *(volatile uint16_t *)0x0120 = 0x5a80; /* WDTCTL: hold */
    while (BYTE(0x10ff) == 0xff) {}        /* an erased calibration would run the chip too fast */
    BYTE(0x0056) = 0;                      /* DCOCTL and BCSCTL1: the calibration for 1 MHz */
    BYTE(0x0057) = BYTE(0x10ff);
    BYTE(0x0056) = BYTE(0x10fe);
    BYTE(0x0061) = 0x81; /* UCA0CTL1: held, SMCLK */
    BYTE(0x0062) = 104;  /* UCA0BR0 */
    BYTE(0x0064) = 0x02; /* UCA0MCTL */
    BYTE(0x0026) = 0x06; /* P1SEL and P1SEL2 */
    BYTE(0x0041) = 0x06;
    BYTE(0x0061) = 0x80;
}

static void board_send(char byte) {
    while (!(BYTE(0x0003) & 0x02)) {} /* IFG2: UCA0TXIFG */
    BYTE(0x0067) = byte;              /* UCA0TXBUF */
}

static inline char board_receive(void) {
    while (!(BYTE(0x0003) & 0x01)) {} /* IFG2: UCA0RXIFG */
    return BYTE(0x0066);              /* UCA0RXBUF */
}

#endif

static void print(const char *text) {
    while (*text) board_send(*text++);
}

/* Ends the line too. */
static void print_hex(const uint8_t *bytes, size_t length) {
    while (length--) {
        board_send("0123456789abcdef"[*bytes >> 4]);
        board_send("0123456789abcdef"[*bytes++ & 15]);
    }
    board_send('\n');
}

/* cipher16.h says what the number means. */
static void print_failure(int status) {
    print("failed: status ");
    if (status >= 10) board_send('1');
    board_send('0' + (status >= 10 ? status - 10 : status));
    board_send('\n');
}
