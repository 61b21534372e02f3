/* Every function refuses a null pointer and each length that its standard lacks, and then has changed nothing.
   None writes to a context that it takes as const. */

#include <stdbool.h>
#include "cipher16.h"

#define COUNT(array) (sizeof array / sizeof *array)
#define TRY(call) do { int line = call; if (line) return line; } while (0)
#define REFUSED(call) CHECK((call) == C16_BAD_ARGUMENT && is_untouched())

typedef int function(const void *, const uint8_t *, size_t, const uint8_t *, size_t, uint8_t *, size_t, uint8_t *, size_t);
typedef bool rule(size_t nonce_len, size_t tag_len);

static uint8_t input[300], data[32], tag[16];

static void reset(void) {
    for (size_t i = 0; i < sizeof data; i++) data[i] = tag[i / 2] = 0x5a;
}

static bool is_untouched(void) {
    for (size_t i = 0; i < sizeof data; i++) {
        if (data[i] != 0x5a || tag[i / 2] != 0x5a) return false;
    }
    return true;
}

static bool ccm(size_t nonce_len, size_t tag_len) {
    return nonce_len >= 7 && nonce_len <= 13 && tag_len >= 4 && tag_len <= 16 && tag_len % 2 == 0;
}
static bool ccm_star(size_t nonce_len, size_t tag_len) {
    return nonce_len == 13 && (tag_len == 0 || tag_len == 4 || tag_len == 8 || tag_len == 16);
}
static bool gcm_any(size_t nonce_len, size_t tag_len) {
    return nonce_len > 0 && nonce_len < 0x8000 && (tag_len == 4 || tag_len == 8 || (tag_len >= 12 && tag_len <= 16));
}
static bool gcm(size_t nonce_len, size_t tag_len) { return nonce_len == 12 && gcm_any(nonce_len, tag_len); }
static bool ascon(size_t nonce_len, size_t tag_len) { return nonce_len == 16 && tag_len >= 4 && tag_len <= 16; }

static int packets(const void *key, function *seal, function *open, rule *allows, size_t nonce_len) {
    static const size_t nonces[] = {0, 6, 7, 11, 12, 13, 14, 15, 16, 17, 268, 269, 0x800c, 0xffff};
    static const size_t tags[] = {0, 1, 2, 3, 4, 5, 6, 8, 9, 10, 11, 12, 15, 16, 17, 18, 256, 264, 0x8008};
    for (size_t n = 0; n < COUNT(nonces); n++) {
        for (size_t t = 0; t < COUNT(tags); t++) {
            reset();
            if (!allows(nonces[n], tags[t])) {
                REFUSED(seal(key, input, nonces[n], input, 3, data, 5, tag, tags[t]));
                REFUSED(open(key, input, nonces[n], input, 3, data, 5, tag, tags[t]));
            } else if (nonces[n] == nonce_len || tags[t] == 4) {
                CHECK(seal(key, input, nonces[n], NULL, 0, NULL, 0, tag, tags[t]) == C16_OK);
                CHECK(tags[t] == 16 || tag[tags[t]] == 0x5a);
                CHECK(open(key, input, nonces[n], NULL, 0, NULL, 0, tag, tags[t]) == C16_OK);
            }
        }
    }
    reset();
    for (size_t tag_len = 0; tag_len <= 8; tag_len += 8) {
        for (int opens = 0; opens < 2; opens++) {
            function *call = opens ? open : seal;
            REFUSED(call(NULL, input, nonce_len, input, 3, data, 5, tag, tag_len));
            REFUSED(call(key, NULL, nonce_len, input, 3, data, 5, tag, tag_len));
            REFUSED(call(key, input, nonce_len, NULL, 256, data, 5, tag, tag_len));
            REFUSED(call(key, input, nonce_len, input, 3, NULL, 1, tag, tag_len));
            REFUSED(call(key, input, nonce_len, input, 0x8000, data, 5, tag, tag_len));
            REFUSED(call(key, input, nonce_len, input, 3, data, 0xffff, tag, tag_len));
            REFUSED(call(key, input, nonce_len, input, 3, data, 5, NULL, 8));
        }
    }
    CHECK(open(key, input, nonce_len, input, 3, data, 5, tag, 8) == C16_FORGED && is_untouched());
#ifdef __MSP430__
    /* Nor does a forgery pass under a context that a packed struct has misaligned. */
    CHECK(open((const char *)key + 1, input, nonce_len, input, 3, data, 5, tag, 8) == C16_FORGED && is_untouched());
#endif
    return 0;
}

static uint16_t checksum(const void *context, size_t size) {
    uint16_t sum = 0;
    for (size_t i = 0; i < size; i++) sum = (sum << 1 | sum >> 15) + ((const volatile uint8_t *)context)[i];
    return sum;
}

/* A context that a function takes as const may be in read-only memory. */
#define KEEPS(context, call) do {                                      \
        uint16_t before = checksum(&context, sizeof context);          \
        CHECK((call) == C16_OK && checksum(&context, sizeof context) == before); \
    } while (0)

#define PACKETS(key, seal, open, rule, nonce_len) \
    TRY(packets(key, (function *)(void (*)(void))seal, (function *)(void (*)(void))open, rule, nonce_len))

#define KIND(prefix, context, inverse, ...)                                                  \
    __attribute__((noinline)) static int context##_refuses(void) {                           \
        context aes;                                                                         \
        inverse back;                                                                        \
        prefix##_gcm keys;                                                                   \
        context##_init(&aes, __VA_ARGS__);                                                   \
        inverse##_init(&back, __VA_ARGS__);                                                  \
        prefix##_gcm_init(&keys, __VA_ARGS__);                                               \
        context##_init(NULL, __VA_ARGS__);                                                   \
        PACKETS(&aes, prefix##_ccm_seal, prefix##_ccm_open, ccm, 13);                        \
        PACKETS(&aes, prefix##_ccm_star_seal, prefix##_ccm_star_open, ccm_star, 13);         \
        PACKETS(&keys, prefix##_gcm_seal, prefix##_gcm_open, gcm, 12);                       \
        PACKETS(&keys, prefix##_gcm_seal_any_nonce, prefix##_gcm_open_any_nonce, gcm_any, 12); \
        REFUSED(prefix##_ctr(NULL, input, data, 5));                                         \
        REFUSED(prefix##_ctr(&aes, NULL, data, 5));                                          \
        REFUSED(prefix##_ctr(&aes, input, NULL, 5));                                         \
        REFUSED(prefix##_cbc_encrypt(&aes, input, data, 17));                                \
        REFUSED(prefix##_cbc_decrypt(&back, input, data, 15));                               \
        REFUSED(prefix##_cbc_decrypt(&back, NULL, data, 16));                                \
        REFUSED(prefix##_encrypt_block(NULL, data));                                         \
        REFUSED(prefix##_decrypt_block(&back, NULL));                                        \
        REFUSED(prefix##_cmac(&aes, input, 5, tag, 3));                                      \
        REFUSED(prefix##_cmac(&aes, input, 5, tag, 17));                                     \
        REFUSED(prefix##_cmac(&aes, NULL, 5, tag, 16));                                      \
        REFUSED(prefix##_cmac_verify(&aes, input, 5, NULL, 16));                             \
        REFUSED(prefix##_cmac_verify(&aes, input, 5, tag, 0));                               \
        CHECK(prefix##_cmac_verify(&aes, NULL, 0, tag, 4) == C16_FORGED);                    \
        KEEPS(back, prefix##_decrypt_block(&back, data));                                    \
        KEEPS(back, prefix##_cbc_decrypt(&back, input, data, 32));                           \
        KEEPS(aes, prefix##_encrypt_block(&aes, data));                                      \
        KEEPS(aes, prefix##_ccm_seal(&aes, input, 13, input, 3, data, 20, tag, 8));          \
        KEEPS(keys, prefix##_gcm_seal(&keys, input, 12, input, 3, data, 20, tag, 16));       \
        reset();                                                                             \
        return 0;                                                                            \
    }

KIND(c16, c16_aes128, c16_aes128_dec, input)
KIND(c16_aes, c16_aes, c16_aes_dec, input, 24)
KIND(c16_compact128, c16_compact128, c16_compact128_dec, input)

#ifdef __MSP430__
KIND(c16_cache_safe128, c16_cache_safe128, c16_cache_safe128_dec, input)
KIND(c16_accelerator128, c16_accelerator128, c16_accelerator128, input)

/* Each call must load its own key, whichever was used last. */
static int keys_take_turns(void) {
    c16_accelerator128 first;
    c16_accelerator128_gcm second;
    c16_accelerator256 third;
    c16_aes128 aes;
    c16_gcm software;
    c16_accelerator128_init(&first, input);
    c16_accelerator128_gcm_init(&second, data);
    c16_accelerator256_init(&third, input);
    c16_aes128_init(&aes, input);
    c16_gcm_init(&software, data);
    for (int round = 0; round < 2; round++) {
        CHECK(c16_accelerator128_ccm_seal(&first, input, 13, NULL, 0, data, 20, tag, 8) == C16_OK);
        CHECK(c16_ccm_open(&aes, input, 13, NULL, 0, data, 20, tag, 8) == C16_OK);
        CHECK(c16_accelerator128_gcm_seal(&second, input, 12, NULL, 0, data, 20, tag, 16) == C16_OK);
        CHECK(c16_gcm_open(&software, input, 12, NULL, 0, data, 20, tag, 16) == C16_OK);
        CHECK(c16_accelerator128_cmac(&first, input, 20, tag, 16) == C16_OK && c16_cmac_verify(&aes, input, 20, tag, 16) == C16_OK);
        CHECK(c16_accelerator256_decrypt_block(&third, data) == C16_OK);
    }
    c16_accelerator128_gcm_release(&second);
    for (size_t i = 0; i < sizeof second; i++) CHECK(((uint8_t *)&second)[i] == 0);
    return 0;
}
#endif

uint8_t probe0_round_trip(void) {
    c16_aes any;
    c16_ascon key;
    c16_ascon_hash hash;
    for (size_t i = 0; i < sizeof input; i++) input[i] = i;
    TRY(c16_aes128_refuses());
    TRY(c16_aes_refuses());
    TRY(c16_compact128_refuses());
    c16_ascon_init(&key, input);
    c16_ascon_init(&key, NULL);
    PACKETS(&key, c16_ascon_seal, c16_ascon_open, ascon, 16);

    for (size_t length = 0; length < 300; length++) {
        CHECK((c16_aes_init(&any, input, length) == C16_OK) == (length == 16 || length == 24 || length == 32));
    }
    REFUSED(c16_aes_init(&any, NULL, 16));
    c16_ascon_hash_init(NULL);
    c16_ascon_hash_init(&hash);
    REFUSED(c16_ascon_hash_update(&hash, NULL, 1));
    REFUSED(c16_ascon_hash_finish(NULL, data));
    REFUSED(c16_wipe(NULL, 1));
    CHECK(c16_wipe(data, 31) == C16_OK && data[0] == 0 && data[30] == 0 && data[31] == 0x5a);
#ifdef __MSP430__
    TRY(c16_cache_safe128_refuses());
    TRY(c16_accelerator128_refuses());
    TRY(keys_take_turns());
#endif
    return 0;
}
