/* Data in pieces gives the bytes of the whole, however it is cut, and each slip is refused. So is wrong padding. */

#include <stdbool.h>
#include "cipher16.h"

#define TRY(call) do { int line = call; if (line) return line; } while (0)
#define OK(call) CHECK((call) == C16_OK)
#define REFUSED(call) CHECK((call) == C16_BAD_ARGUMENT)
#define LEN 70
#define AD_LEN 37
/* Goes through so many bytes in pieces of `size`, with `at` and `n`. */
#define EACH_PIECE(total) for (size_t at = 0, n; (n = total - at < size ? total - at : size) != 0; at += n)

static uint8_t input[LEN], whole[LEN], data[LEN + 16], whole_tag[16], tag[16];
static const uint8_t sizes[] = {1, 7, 15, 16, 17, 20, 32, 33, LEN};
static c16_aes128 aes;
static c16_gcm gcm;
static c16_ascon ascon;
static c16_aead_pieces packet;

static void copy(void *to, const void *from, size_t len) {
    while (len--) ((volatile uint8_t *)to)[len] = ((const uint8_t *)from)[len];
}

static bool equal(const uint8_t *a, const uint8_t *b, size_t len) {
    while (len && a[len - 1] == b[len - 1]) len--;
    return len == 0;
}

static int ctr_and_cmac(size_t size) {
    c16_ctr_pieces stream;
    c16_cmac_pieces mac;
    copy(whole, input, LEN);
    copy(data, input, LEN);
    OK(c16_ctr(&aes, input, whole, LEN));
    OK(c16_ctr_start(&stream, &aes, input));
    EACH_PIECE(LEN) OK(c16_ctr_update(&stream, data + at, n) || c16_ctr_update(&stream, NULL, 0));
    CHECK(equal(data, whole, LEN));

    OK(c16_cmac(&aes, input, 64, whole_tag, 16));
    OK(c16_cmac_start(&mac, &aes));
    CHECK(c16_cmac_finish_verify(&mac, whole_tag, 16) == C16_FORGED);
    EACH_PIECE(64) OK(c16_cmac_update(&mac, input + at, n));
    OK(c16_cmac_finish_verify(&mac, whole_tag, 5));
    REFUSED(c16_cmac_finish_verify(&mac, whole_tag, size % 2 ? 3 : 17));
    REFUSED(c16_cmac_finish(&mac, tag, 16));
    return 0;
}

static int start_ccm(void) { return c16_ccm_start(&packet, &aes, input, 11, AD_LEN, LEN, 12); }
static int start_gcm(void) { return c16_gcm_start(&packet, &gcm, input, 12, 12); }
static int start_ascon(void) { return c16_ascon_start(&packet, &ascon, input, 16, 12); }

/* `whole` and `whole_tag` hold the sealed packet. */
static int aead(int start(void)) {
    c16_aead_pieces other;
    for (size_t i = 0; i < sizeof sizes; i++) {
        size_t size = sizes[i];
        copy(data, input, LEN);
        tag[12] = 0x5a;
        OK(start());
        EACH_PIECE(AD_LEN) OK(c16_aead_authenticate(&packet, input + at, n) || c16_aead_authenticate(&packet, NULL, 0));
        EACH_PIECE(LEN) OK(c16_aead_encrypt(&packet, data + at, n) || c16_aead_encrypt(&packet, NULL, 0));
        OK(c16_aead_finish(&packet, tag, 12));
        CHECK(equal(data, whole, LEN) && equal(tag, whole_tag, 12) && tag[12] == 0x5a);
        REFUSED(c16_aead_encrypt(&packet, data, 0));

        tag[11] ^= i % 2;
        OK(start());
        EACH_PIECE(AD_LEN) OK(c16_aead_authenticate(&packet, input + at, n));
        EACH_PIECE(LEN) OK(c16_aead_decrypt_unverified(&packet, data + at, n));
        CHECK(c16_aead_verify(&packet, tag, 12) == (i % 2 ? C16_FORGED : C16_OK) && equal(data, input, LEN));
        REFUSED(c16_aead_verify(&packet, whole_tag, 12));
    }
    /* After a slip, a packet that would have been genuine is refused too. */
    for (int slip = 0; slip < 7; slip++) {
        copy(data, whole, LEN);
        OK(start() || c16_aead_authenticate(&packet, input, AD_LEN) || c16_aead_decrypt_unverified(&packet, data, LEN));
        switch (slip) {
        case 0: REFUSED(c16_aead_authenticate(&packet, input, 0)); break;
        case 1: REFUSED(c16_aead_encrypt(&packet, data, 0)); break;
        case 2: REFUSED(c16_aead_finish(&packet, tag, 12)); break;
        case 3: REFUSED(c16_aead_verify(&packet, whole_tag, 4)); break;
        case 4: REFUSED(c16_aead_decrypt_unverified(&packet, NULL, 1)); break;
        case 5: REFUSED(c16_aead_decrypt_unverified(&packet, data, 0x8000)); break;
        case 6: REFUSED(c16_gcm_start(&packet, NULL, input, 12, 12)); break;
        }
        REFUSED(c16_aead_verify(&packet, whole_tag, 12));
        CHECK(equal(data, input, LEN));
    }
    OK(start());
    copy(&other, &packet, sizeof other);
    REFUSED(c16_aead_authenticate(&other, input, 1));
    return 0;
}

static int lengths(void) {
    REFUSED(c16_ccm_start(&packet, &aes, input, 6, 0, 0, 8));
    REFUSED(c16_ccm_start(&packet, &aes, input, 14, 0, 0, 8));
    REFUSED(c16_ccm_start(&packet, &aes, input, 13, 0, 0, 7));
    REFUSED(c16_ccm_start(&packet, &aes, NULL, 13, 0, 0, 8));
    REFUSED(c16_ccm_start(NULL, &aes, input, 13, 0, 0, 8));
    REFUSED(c16_gcm_start(&packet, &gcm, input, 13, 16));
    REFUSED(c16_gcm_start(&packet, &gcm, input, 12, 17));
    REFUSED(c16_ascon_start(&packet, &ascon, input, 12, 16));
    REFUSED(c16_ascon_start(&packet, &ascon, input, 16, 3));
    REFUSED(c16_ccm_start(&packet, &aes, input, 13, 0, 0x10000, 8));
    REFUSED(c16_ccm_start(&packet, &aes, input, 12, 0, 0x1000000, 8));
    OK(c16_ccm_start(&packet, &aes, input, 13, 0, 0xffff, 8) || c16_ccm_start(&packet, &aes, input, 12, 0, 0xffffff, 8));
    OK(c16_ccm_start(&packet, &aes, input, 11, 0, 0xffffffff, 8));
    /* CCM gets more, or less, than it was told. */
    OK(start_ccm());
    REFUSED(c16_aead_authenticate(&packet, input, AD_LEN + 1));
    OK(start_ccm() || c16_aead_authenticate(&packet, input, AD_LEN - 1));
    REFUSED(c16_aead_encrypt(&packet, data, LEN));
    OK(start_ccm() || c16_aead_authenticate(&packet, input, AD_LEN));
    REFUSED(c16_aead_encrypt(&packet, data, LEN + 1));
    OK(start_ccm() || c16_aead_authenticate(&packet, input, AD_LEN) || c16_aead_encrypt(&packet, data, LEN - 1));
    REFUSED(c16_aead_finish(&packet, tag, 12));
    return 0;
}

/* The verdict on a last block that ends in `count` bytes of `value`, after zeros. */
static int unpads(const c16_aes128_dec *back, uint8_t value, uint8_t count) {
    size_t len = 99;
    for (uint8_t i = 0; i < 32; i++) data[31 - i] = i < count ? value : 0;
    OK(c16_cbc_encrypt(&aes, input, data, 32));
    copy(whole, data, 32);
    int status = c16_cbc_decrypt_pkcs7(back, input, data, 32, &len);
    if (value >= 1 && value <= 16 && count >= value) CHECK(status == C16_OK && len == 32u - value && data[31] == value);
    else CHECK(status == C16_FORGED && len == 99 && equal(data, whole, 32));
    return 0;
}

static int padding(void) {
    c16_aes128_dec back;
    size_t len = 99;
    c16_aes128_dec_init(&back, input);
    for (uint8_t value = 0; value <= 17; value++) {
        for (uint8_t count = 1; count <= 17; count++) TRY(unpads(&back, value, count));
    }
    TRY(unpads(&back, 0x81, 16));
    TRY(unpads(&back, 0xff, 32));
    copy(data, input, LEN);
    REFUSED(c16_cbc_encrypt_pkcs7(&aes, input, data, 16, 31, &len));
    REFUSED(c16_cbc_encrypt_pkcs7(&aes, input, data, 0xffff, 32, &len));
    REFUSED(c16_cbc_encrypt_pkcs7(&aes, input, data, 5, 16, NULL));
    REFUSED(c16_cbc_decrypt_pkcs7(&back, input, data, 0, &len));
    REFUSED(c16_cbc_decrypt_pkcs7(&back, input, data, 17, &len));
    CHECK(len == 99 && equal(data, input, LEN));
    OK(c16_cbc_encrypt_pkcs7(&aes, input, data, 16, C16_PKCS7_LEN(16), &len));
    CHECK(len == 32 && data[32] == input[32]);
    return 0;
}

#ifdef __MSP430__
/* Each piece must load its own key into the module, whichever was used last. */
static int keys_take_turns(void) {
    c16_accelerator128 first, second;
    c16_accelerator128_init(&first, input);
    c16_accelerator128_init(&second, input + 1);
    size_t size = 20;
    copy(data, input, LEN);
    OK(c16_accelerator128_ccm_start(&packet, &first, input, 13, 0, LEN, 8));
    EACH_PIECE(LEN) OK(c16_accelerator128_encrypt_block(&second, tag) || c16_aead_encrypt(&packet, data + at, n));
    OK(c16_accelerator128_encrypt_block(&second, tag) || c16_aead_finish(&packet, tag, 8));
    OK(c16_ccm_open(&aes, input, 13, NULL, 0, data, LEN, tag, 8));
    return 0;
}
#endif

#define AEAD(mode, key, nonce_len)                                                           \
    copy(whole, input, LEN);                                                                 \
    OK(c16_##mode##_seal(&key, input, nonce_len, input, AD_LEN, whole, LEN, whole_tag, 12)); \
    TRY(aead(start_##mode))

uint8_t probe0_round_trip(void) {
    for (size_t i = 0; i < LEN; i++) input[i] = i + 100;
    c16_aes128_init(&aes, input);
    c16_gcm_init(&gcm, input);
    c16_ascon_init(&ascon, input);
    c16_wipe(&packet, sizeof packet);
    REFUSED(c16_aead_encrypt(&packet, data, 1));
    REFUSED(c16_aead_encrypt(NULL, data, 1));
    for (size_t i = 0; i < sizeof sizes; i++) TRY(ctr_and_cmac(sizes[i]));
    AEAD(ccm, aes, 11);
    AEAD(gcm, gcm, 12);
    AEAD(ascon, ascon, 16);
    TRY(lengths());
    TRY(padding());
#ifdef __MSP430__
    TRY(keys_take_turns());
#endif
    return 0;
}
