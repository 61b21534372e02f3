/* For both CPUs. A macro chooses how a run comes to show nothing about the key; without one, it shows all. */
#ifdef __AVR__
#include <avr/interrupt.h>
#include <avr/sleep.h>
#define PORT PORTB
#define IS_READY (PIND & 1)
#define TIMER OCR0A
#define HANDLER ISR(ADC_vect)
#define SLEEP() do { sleep_enable(); sei(); sleep_cpu(); } while (0)
#define ENABLE_INTERRUPTS() sei()
#else
#include "msp430.h"
#define PORT BYTE(IS_G2553 ? 0x21 : 0x202)
/* The G2553's ADC, which is not simulated. */
#define IS_READY (WORD(0x1b0) & 4)
#define TIMER WORD(0x172)
#define HANDLER __attribute__((interrupt(5))) void on_adc(void)
#define SLEEP() __asm__ volatile("bis #0x18, r2\n nop")
#define ENABLE_INTERRUPTS() __asm__ volatile("eint\n nop")
#endif
#define APART __attribute__((noinline))

#define KEY_BYTES {0x9b, 0x35, 0xe1, 0x6c, 0xd7, 0x52, 0xa9, 0x1e}
const uint8_t key[8] = KEY_BYTES, other_key[2] = {0x77, 0x3a}, table[256] = {1};
volatile uint8_t copy[8], schedule[8], text[8], guess[3], flag;

/* Hides from the compiler what a pointer points to. */
static const uint8_t *hidden(const uint8_t *pointer) {
    __asm__("" : "+r"(pointer));
    return pointer;
}

APART void load(const uint8_t *from, uint8_t length) {
    while (length--) copy[length] = from[length];
}

APART void expand(void) {
    for (uint8_t i = 0; i < 8; i++) schedule[i] = copy[i] ^ 0x36;
}

APART void encrypt(void) {
    for (uint8_t i = 0; i < 8; i++) text[i] ^= schedule[i];
}

APART void send(void) { PORT = text[0]; }

#if defined ASLEEP || defined SPINNING || defined FLAGGED
HANDLER { flag = 1; }
#endif

int main(void) {
#ifndef __AVR__
    WATCHDOG = 0x5a80;
#endif
    flag = 0;
    load(hidden(other_key), 2);
#ifdef PARTLY_READ
    load(hidden(key), 6);
#else
    load(hidden(key), 8);
#endif
#if defined COPIED
    return 0;
#elif defined PACKED
    text[0] = (uint8_t)(copy[0] << 1);
    PORT = copy[1];
    return 0;
#endif
    expand();
#ifdef UNPROVISIONED
    if (!flag) return 0;
#elif defined INLINED
#define ROUND text[0] += schedule[0], text[1] ^= text[0], text[2] += schedule[1], text[3] ^= text[2];
    if (flag) { ROUND ROUND ROUND ROUND ROUND ROUND ROUND ROUND }
    return 0;
#endif
    encrypt();
#ifndef SILENT
    send();
#endif

#if defined POLLING
    while (!IS_READY) {}
    flag = 2;
#elif defined POLLING_FOR_A_WHILE
    for (uint8_t tries = 100; tries; tries--) {
        flag = 3;
        if (IS_READY) encrypt();
    }
#elif defined ASLEEP
    SLEEP();
#elif defined SPINNING
    ENABLE_INTERRUPTS();
    for (;;) {}
#elif defined FLAGGED
    while (!flag) {}
    flag = 2;
#elif defined BLINKING
    for (;;) PORT = flag++;
#elif defined REPEATING
    while (!flag) encrypt();
#elif defined LATE
    for (volatile uint16_t wait = 0; wait < 1000; wait++) {}
    for (;;) text[1] += schedule[1];
#elif defined COMPARED
    if (guess[0] == key[2] && guess[1] == key[3] && guess[2] == key[4]) flag = 2;
#elif defined MIXED_IN
    text[0] ^= key[4], text[1] ^= key[5], text[2] ^= key[6], text[3] ^= key[7];
#elif defined DUPLICATED
    static const uint8_t twin[9] = KEY_BYTES;
    load(hidden(twin), 8);
#elif defined TIMED
    TIMER = schedule[0];
#elif defined WAIT_STATES
    WORD(0x140) = 0xa500 | WAIT_STATES;
    text[0] = hidden((const uint8_t *)TABLE)[schedule[0] & 7];
    WORD(0x140) = 0xa500;
#elif defined STORED
    if (STORED == 0x42 && schedule[0]) send();
#endif
    return 0;
}
