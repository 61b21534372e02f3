/* The probes of benches/src/probe.rs, for a subject in C. It defines STATE, the members of `s`; SET_UP, a statement
   with `key`; and SEAL and perhaps OPEN, which give a status from `x`, `data` and `len`. */

#include <stdbool.h>
#include "cipher16.h"

#ifndef OPEN
#define OPEN C16_OK
#endif

/* The arguments of a mode with a nonce and a tag of these lengths. */
#define PACKET(nonce_len, tag_len) x->nonce, nonce_len, x->ad, x->ad_len, data, len, x->tag, tag_len

typedef struct {
    STATE
} state;

typedef struct {
    const uint8_t *nonce, *ad;
    size_t ad_len;
    uint8_t *tag;
    const uint8_t *input;
} extras;

typedef struct {
    uint8_t *data;
    size_t len;
    extras x;
} packet;

#ifndef PIECE
#define PIECE 20
#endif

/* The tests want a forgery's ciphertext back, which a user would not. */
#ifndef RESTORE
#define RESTORE(...) (__VA_ARGS__, C16_FORGED)
#endif

/* Defines NAME_all, which takes a buffer through c16_NAME in pieces. A refusal lasts, so the last status tells. */
#define IN_PIECES(name, context, byte)                                                                    \
    __attribute__((unused)) static inline int name##_all(context *pieces, byte *data, size_t len) {       \
        for (;; data += PIECE, len -= PIECE) {                                                            \
            int status = c16_##name(pieces, data, len < PIECE ? len : PIECE);                             \
            if (len <= PIECE) return status;                                                              \
        }                                                                                                 \
    }

IN_PIECES(ctr_update, c16_ctr_pieces, uint8_t)
IN_PIECES(cmac_update, c16_cmac_pieces, const uint8_t)
IN_PIECES(aead_encrypt, c16_aead_pieces, uint8_t)
IN_PIECES(aead_decrypt_unverified, c16_aead_pieces, uint8_t)

/* What the subject PaddedCbc does, with the functions of this prefix. */
#define PADDED_CBC(prefix)                                                                           \
    __extension__({                                                                                  \
        size_t padded, plain;                                                                        \
        int status = len < 16 ? c16_wipe(x->tag, 16) : prefix##_cbc_encrypt_pkcs7(&s->a, x->nonce, data, len - 16, len, &padded); \
        if (len >= 16 && status == C16_OK) {                                                         \
            for (uint8_t i = 0; i < 16; i++) x->tag[i] = data[padded - 16 + i];                      \
            status = prefix##_cbc_decrypt_pkcs7(&s->b, x->nonce, data, padded, &plain);              \
            x->tag[0] ^= plain;                                                                      \
        }                                                                                            \
        status;                                                                                      \
    })

#define DIRECTION(name, call)                                                                                  \
    __attribute__((always_inline)) static inline bool name(state *s, uint8_t *data, size_t len, const extras *x) { \
        (void)s, (void)data, (void)len, (void)x;                                                               \
        return (call) == C16_OK;                                                                               \
    }                                                                                                          \
    bool PROBE(name)(state *s, uint8_t *data, size_t len, const extras *x) { return name(s, data, len, x); }   \
    /* The library works only in place, so a caller copies. */                                                 \
    bool PROBE(name##_apart)(state *s, uint8_t *data, size_t len, const extras *x) {                           \
        for (size_t i = 0; i < len; i++) data[i] = x->input[i];                                                \
        return name(s, data, len, x) || c16_wipe(data, len) != C16_OK;                                         \
    }

DIRECTION(encrypt, SEAL)
DIRECTION(decrypt, OPEN)

void PROBE(set_up)(state *s, const uint8_t *key) {
    (void)s, (void)key;
    SET_UP;
}

bool PROBE(round_trip)(const uint8_t *key, const packet *p) {
    state local, *s = &local;
    (void)key;
    SET_UP;
    return encrypt(s, p[0].data, p[0].len, &p[0].x) && decrypt(s, p[1].data, p[1].len, &p[1].x);
}

#define TEXT(name) #name
#define CONSTANT(name, value) __asm__(".globl " TEXT(name) "\n.set " TEXT(name) ", " IMMEDIATE : : "n"(value))
#ifdef __AVR__
#define IMMEDIATE "%0"
#else
#define IMMEDIATE "%c0"
#endif

void PROBE(constants)(void) {
    CONSTANT(PROBE(state_size), sizeof(state));
    CONSTANT(PROBE(state_alignment), __alignof__(state));
}
