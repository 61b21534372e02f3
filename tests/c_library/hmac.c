/* HMAC and HKDF with the lengths that the catalog lacks, and their refusals. The answers are from Python's `hmac`. */

#include <stdbool.h>
#include "cipher16.h"

#define OK(calls) CHECK((calls) == C16_OK)
#define REFUSED(call) CHECK((call) == C16_BAD_ARGUMENT)

static const uint8_t long_key_tag[] = {0x69, 0x95, 0xb5, 0xfa, 0x13, 0x75, 0x56, 0x41};
static const uint8_t salted_key[] = {0x0d, 0x6d, 0x43, 0x46, 0x49, 0xc7, 0x3f, 0xf9};
static uint8_t input[131], output[33], prk[32];

static bool is_output(const uint8_t *expected, size_t len) {
    for (size_t i = 0; i < len; i++) {
        if (output[i] != expected[i]) return false;
        output[i] = 0;
    }
    return output[len] == 0;
}

#ifdef __AVR__
#include <avr/pgmspace.h>

static int keys_in_flash(void) {
    static const uint8_t key[24] PROGMEM = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23};
    c16_hmac_sha256 hmac;
    c16_aes aes;
    OK(c16_hmac_sha256_init_P(&hmac, key, 24) || c16_hmac_sha256_finish(&hmac, prk, 32));
    OK(c16_hmac_sha256_init(&hmac, input, 24) || c16_hmac_sha256_finish_verify(&hmac, prk, 32));
    OK(c16_aes_init_P(&aes, key, 24) || c16_aes_cmac(&aes, NULL, 0, prk, 16));
    OK(c16_aes_init(&aes, input, 24) || c16_aes_cmac_verify(&aes, NULL, 0, prk, 16));
    REFUSED(c16_hmac_sha256_init_P(&hmac, key, 65));
    REFUSED(c16_aes_init_P(&aes, key, 33));
    REFUSED(c16_aes_init_P(&aes, NULL, 16));
    return 0;
}
#endif

uint8_t probe0_round_trip(void) {
    c16_hmac_sha256 hmac;
    c16_hkdf_sha256 hkdf;
    for (size_t i = 0; i < sizeof input; i++) input[i] = i;

    OK(c16_hmac_sha256_init(&hmac, input, 131) || c16_hmac_sha256_update(&hmac, input, 7));
    REFUSED(c16_hmac_sha256_init(&hmac, NULL, 1));
    REFUSED(c16_hmac_sha256_update(&hmac, NULL, 1));
    REFUSED(c16_hmac_sha256_finish(&hmac, output, 3));
    REFUSED(c16_hmac_sha256_finish(&hmac, output, 33));
    REFUSED(c16_hmac_sha256_finish(&hmac, NULL, 32));
    REFUSED(c16_hmac_sha256_finish_verify(&hmac, output, 0));
    REFUSED(c16_hmac_sha256_finish_verify(NULL, output, 32));
    OK(c16_hmac_sha256_update(&hmac, input + 7, 43) || c16_hmac_sha256_finish(&hmac, output, 8));
    CHECK(is_output(long_key_tag, 8));
    CHECK(c16_hmac_sha256_finish_verify(&hmac, long_key_tag, 8) == C16_FORGED);
    OK(c16_hmac_sha256_update(&hmac, input, 50) || c16_hmac_sha256_finish_verify(&hmac, long_key_tag, 4));

    OK(c16_hkdf_sha256_init(&hkdf, input, 13, input + 1, 22));
    REFUSED(c16_hkdf_sha256_init(&hkdf, NULL, 1, input, 22));
    REFUSED(c16_hkdf_sha256_init_prk(&hkdf, NULL));
    REFUSED(c16_hkdf_sha256_expand(&hkdf, input, 10, output, 8161));
    OK(c16_hkdf_sha256_expand(&hkdf, input, 10, output, 8));
    CHECK(is_output(salted_key, 8));
    OK(c16_hmac_sha256_init(&hmac, input, 13) || c16_hmac_sha256_update(&hmac, input + 1, 22) || c16_hmac_sha256_finish(&hmac, prk, 32));
    OK(c16_hkdf_sha256_init_prk(&hkdf, prk) || c16_hkdf_sha256_expand(&hkdf, input, 10, output, 8));
    CHECK(is_output(salted_key, 8));
#ifdef __AVR__
    return keys_in_flash();
#else
    return 0;
#endif
}
