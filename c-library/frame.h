/*
 * cipher16: authenticated encryption for the MSP430 and AVR. MIT or Apache-2.0.
 * IT HAS RUN ONLY ON SIMULATORS, AND HAS NOT BEEN AUDITED.
 *
 * Build cipher16.S with your program, or link libcipher16.a, and give the linker --gc-sections.
 *
 *     c16_aes128 aes;
 *     c16_aes128_init(&aes, key);
 *     if (c16_ccm_seal(&aes, nonce, 13, header, header_len, data, len, tag, 8) != C16_OK) ...
 *
 * - NEVER USE A NONCE TWICE WITH ONE KEY, not even after a reset. Make it from c16_counter_take.
 * - Take the lengths of nonce and tag from your own policy, never from a packet, and keep them for a key's life.
 * - A function returns C16_OK, which is 0, or another code below. One that returns nothing does nothing
 *   if a pointer is null.
 * - You own each context, and set it up before any other use. The library has no variables and no heap, so an
 *   interrupt handler may call it, with a context that is const or its own. Never copy a counter or a link.
 * - Data is changed in place. A buffer may be at any address in RAM, or on the MSP430 in flash if it is only read.
 *   It has fewer than 32768 bytes, and may be null if it has none. What a call writes must overlap nothing else.
 * - A context whose name ends in _pieces takes data in pieces of any lengths. It points to its key's context, which must
 *   stay as it is meanwhile. It refuses every call before a start, as a copy, and after any refusal until the next start.
 * - No branch depends on a key or on data, but AES and GCM look up tables. ON AN MSP430 WITH FRAM, whose cache can then show
 *   the key in the timing, TAKE THE FUNCTIONS OF c16_cache_safe128, or the accelerator's, or Ascon.
 *
 * This file is generated from c-library/ by `cargo xtask c-header`.
 */

#ifndef CIPHER16_H
#define CIPHER16_H

#include <stddef.h>
#include <stdint.h>

#if defined __MSP430__
#  if defined __MSP430X_LARGE__ || defined __LARGE_CODE_MODEL__ || defined __LARGE_DATA_MODEL__ || defined __MSP430X_C20__
#    error "cipher16 needs the small memory model: 16-bit pointers, and CALL and RET"
#  elif defined __MSPGCC__ || defined __TI_COMPILER_VERSION__
#    error "cipher16 needs msp430-elf-gcc or clang; the old mspgcc and Code Composer's own compiler will not do"
#  endif
#elif !defined __AVR__
#  error "cipher16 is only for AVR and MSP430 chips. On other boards use Mbed TLS, which the ESP32's core has, or BearSSL, which the ESP8266's core and the library ArduinoBearSSL have: their AES-CCM and AES-GCM agree with ours"
#elif !defined __GNUC__
#  error "cipher16 follows the calling conventions of avr-gcc, and not IAR's"
#elif !defined __AVR_HAVE_MOVW__ || !defined __AVR_HAVE_LPMX__
#  error "cipher16 needs an AVR with movw and lpm Rd, Z+. On this one use a library in portable C, such as TinyCrypt"
#endif
#if defined __SIZEOF_INT__ && (__SIZEOF_INT__ != 2 || __SIZEOF_POINTER__ != 2)
#  error "cipher16 needs an int and a pointer of 16 bits; do not give -mint8 or -mlarge"
#endif

/* This fails to compile if packing or another option has changed a context's size or alignment. */
#ifdef __MSP430__
#  define C16_ALIGNMENT 2
#else
#  define C16_ALIGNMENT 1
#endif
#define C16_CHECK_LAYOUT(type, size) \
    struct type##_layout { char before; type context; }; \
    typedef char type##_has_another_layout[sizeof(type) == size && sizeof(struct type##_layout) == size + C16_ALIGNMENT ? 1 : -1];

/* The length of a message of len bytes with the padding of PKCS#7, which is 1 to 16 bytes. */
#define C16_PKCS7_LEN(len) ((len) / 16 * 16 + 16)

#ifdef __cplusplus
extern "C" {
#endif

/* DECLARATIONS */

#ifdef __cplusplus
}
#endif

#undef C16_CHECK_LAYOUT
#undef C16_ALIGNMENT

#endif /* CIPHER16_H */
