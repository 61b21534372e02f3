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

// Success.
#define C16_OK 0

// The tag or the padding is wrong. The data still holds the ciphertext, unless it came in pieces.
#define C16_FORGED 1

// A null pointer, a length that is not allowed, or a context that is not open. Nothing has changed.
#define C16_BAD_ARGUMENT 2

// That count has been admitted before, or is too old to tell.
#define C16_REPLAYED 3

// The storage is erased, or has no identity. If it ever held a counter, the key must be replaced.
#define C16_BLANK 4

// Neither copy of the counter is readable, or an identity fails its check. The key must be replaced.
#define C16_DAMAGED 5

// Every count has been used. The key must be replaced.
#define C16_EXHAUSTED 6

// The storage holds a format that this function does not know, as a link's is to a counter.
#define C16_UNKNOWN_FORMAT 7

// What was written did not read back, or a 2xx's clock calibration is erased.
#define C16_STORAGE_FAILED 8

// The identity is whole, but its counts are not. The key must be replaced.
#define C16_COUNTS_LOST 9

// The stored identity has a role that this function does not serve.
#define C16_WRONG_ROLE 10

// An identity and its counts do not fit the memory at that offset.
#define C16_NO_ROOM 11

// That key has been used on this chip. Make a new one.
#define C16_KEY_IN_USE 12

// That is not a whole provisioning line.
#define C16_BAD_LINE 13

// The frame has another node's address.
#define C16_WRONG_ADDRESS 14

// No frame awaits a reply: there has been none since the reset, or the latest has had its reply.
#define C16_NO_REPLY_DUE 15

// What a frame adds to its message.
#define C16_FRAME_OVERHEAD 14

// Where the message lies in a frame.
#define C16_MESSAGE_OFFSET 6

// The bytes of EEPROM or FRAM that an identity takes, with its counts.
#define C16_IDENTITY_BYTES 77

// The role of a node that sleeps between its frames, and takes one reply to each.
#define C16_SLEEPER 176

// The role of a node that takes the gateway's frames at any time.
#define C16_LISTENER 177

// The role of a board that is the other end for one node.
#define C16_GATEWAY 178

// AES-128, the fastest. It only encrypts blocks, which is all that CCM, CTR and CMAC ask, even to open.
// On a part with FRAM take c16_cache_safe128 or the accelerator, in place of this and of c16_aes and c16_compact.
typedef struct {
  uint16_t opaque[88];
} c16_aes128;

// The same, to decrypt blocks and CBC.
typedef struct {
  uint16_t opaque[88];
} c16_aes128_dec;

// The same, with the tables of GCM.
typedef struct {
  uint16_t opaque[344];
} c16_gcm;

// As c16_aes128, for a key of any length: AES-128, AES-192 or AES-256. Its functions start with its name.
typedef struct {
  uint16_t opaque[121];
} c16_aes;

// The same, to decrypt blocks and CBC.
typedef struct {
  uint16_t opaque[121];
} c16_aes_dec;

// The same, with the tables of GCM.
typedef struct {
  uint16_t opaque[377];
} c16_aes_gcm;

// AES-128 in the least RAM and little flash, at about a third of the speed. Its functions start with its name.
typedef struct {
  uint16_t opaque[8];
} c16_compact128;

// The same, to decrypt blocks and CBC.
typedef struct {
  uint16_t opaque[8];
} c16_compact128_dec;

// The same for GCM, with a small table and a slower hash.
typedef struct {
  uint16_t opaque[40];
} c16_compact128_gcm;

// As c16_compact128, for AES-192.
typedef struct {
  uint16_t opaque[12];
} c16_compact192;

// The same, to decrypt blocks and CBC.
typedef struct {
  uint16_t opaque[12];
} c16_compact192_dec;

// The same for GCM.
typedef struct {
  uint16_t opaque[44];
} c16_compact192_gcm;

// As c16_compact128, for AES-256.
typedef struct {
  uint16_t opaque[16];
} c16_compact256;

// The same, to decrypt blocks and CBC.
typedef struct {
  uint16_t opaque[16];
} c16_compact256_dec;

// The same for GCM.
typedef struct {
  uint16_t opaque[48];
} c16_compact256_gcm;

// A key for Ascon-AEAD128 (SP 800-232), which uses no tables.
typedef struct {
  uint16_t opaque[8];
} c16_ascon;

// Ascon-Hash256 in progress.
typedef struct {
  uint16_t opaque[21];
} c16_ascon_hash;

// SHA-256 in progress. A hash of a key and a message is no MAC: take c16_hmac_sha256.
typedef struct {
  uint16_t opaque[52];
} c16_sha256;

// HMAC-SHA-256 (RFC 2104): a key, and a message in progress.
typedef struct {
  uint16_t opaque[84];
} c16_hmac_sha256;

// HKDF with SHA-256 (RFC 5869): any number of keys from one secret. It does not make a password hard to guess.
typedef struct {
  uint16_t opaque[84];
} c16_hkdf_sha256;

// A message in pieces under CTR: c16_ctr_start, then c16_ctr_update for each piece.
typedef struct {
  uint16_t opaque[26];
} c16_ctr_pieces;

// Messages in pieces under CMAC: c16_cmac_start once, and for each message c16_cmac_update for each piece, and then
// c16_cmac_finish or c16_cmac_finish_verify. It keeps the subkey, which c16_cmac spends a block's time on in each call.
typedef struct {
  uint16_t opaque[24];
} c16_cmac_pieces;

// A packet in pieces under CCM, GCM or Ascon. Start it, and give c16_aead_authenticate any pieces of ad. Then either
// c16_aead_encrypt each piece of data and c16_aead_finish, or c16_aead_decrypt_unverified each and c16_aead_verify.
// The bytes are those of the mode's seal and open. A call in another order is refused.
typedef struct {
  uint16_t opaque[72];
} c16_aead_pieces;

// Counts for nonces, each above all before it, whatever happens to the power. ONE KEY, ONE COUNTER:
// if its storage is erased, or restored from a copy, the key must be replaced.
typedef struct {
  uint16_t opaque[8];
} c16_counter;

// A memory of your own, for the functions that end in _memory: an external EEPROM or FRAM, or the EEPROM of a part that
// lacks our driver. A write must disturb no other byte, even under a power cut, SO IT CANNOT BE FLASH, or an EEPROM that
// is emulated in flash. Keep this struct unchanged while a context uses it.
typedef struct {
  // Returns the byte at an address, or -1 if it fails.
  int (*read)(uint16_t address);
  // Stores a byte, and returns 0 once it would outlast a power cut. It gets only bytes that change.
  int (*write)(uint16_t address, uint8_t byte);
  // Every address is below this.
  uint16_t size;
  // Where the counter, link or identity starts.
  uint16_t offset;
} c16_memory;

// The same with a window of the counts received, for a device that also receives.
typedef struct {
  uint16_t opaque[13];
} c16_link;

// A c16_link that spares its memory, by storing one record for every skip + 1 counts received.
// After a reset it refuses up to skip counts that have yet to come, and any that come late.
typedef struct {
  uint16_t opaque[18];
} c16_skipping_link;

// A node in the role C16_SLEEPER. Its key, address and counts live in the chip's memory, so no image holds a key, and no
// reset repeats a nonce. `cipher16 provision` gives it its identity, and cipher16-gateway is the other end.
typedef struct {
  uint16_t opaque[18];
} c16_node;

// As c16_node, in whichever role is stored, and so with more code. Once it has stored counts, c16_node does not load them.
// A listener or a gateway writes its memory about once an hour, so a reset costs up to an hour's frames, except on FRAM.
typedef struct {
  uint16_t opaque[34];
} c16_endpoint;

// A role, an address and a key, to install. Only a provisioning firmware needs it. Wipe it afterwards.
typedef struct {
  uint16_t opaque[12];
} c16_identity;

// Sets a key up.
void c16_aes128_init(c16_aes128 *context, const uint8_t key[16]);

// Sets a key up.
void c16_aes128_dec_init(c16_aes128_dec *context, const uint8_t key[16]);

// Sets a key up.
void c16_gcm_init(c16_gcm *context, const uint8_t key[16]);

// Sets up a key of 16, 24 or 32 bytes.
int c16_aes_init(c16_aes *context, const uint8_t *key, size_t key_len);

// Sets up a key of 16, 24 or 32 bytes.
int c16_aes_dec_init(c16_aes_dec *context, const uint8_t *key, size_t key_len);

// Sets up a key of 16, 24 or 32 bytes.
int c16_aes_gcm_init(c16_aes_gcm *context, const uint8_t *key, size_t key_len);

// Sets a key up.
void c16_compact128_init(c16_compact128 *context, const uint8_t key[16]);

// Sets a key up.
void c16_compact128_dec_init(c16_compact128_dec *context, const uint8_t key[16]);

// Sets a key up.
void c16_compact128_gcm_init(c16_compact128_gcm *context, const uint8_t key[16]);

// Sets a key up.
void c16_compact192_init(c16_compact192 *context, const uint8_t key[24]);

// Sets a key up.
void c16_compact192_dec_init(c16_compact192_dec *context, const uint8_t key[24]);

// Sets a key up.
void c16_compact192_gcm_init(c16_compact192_gcm *context, const uint8_t key[24]);

// Sets a key up.
void c16_compact256_init(c16_compact256 *context, const uint8_t key[32]);

// Sets a key up.
void c16_compact256_dec_init(c16_compact256_dec *context, const uint8_t key[32]);

// Sets a key up.
void c16_compact256_gcm_init(c16_compact256_gcm *context, const uint8_t key[32]);

// CCM (SP 800-38C): encrypts data, and writes a tag over it and over ad, which stays readable.
// nonce_len is 7 to 13, and tag_len is 4, 6, 8, 10, 12, 14 or 16.
int c16_ccm_seal(const c16_aes128 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// Checks the tag, and decrypts data. Returns C16_FORGED if the tag is wrong.
int c16_ccm_open(const c16_aes128 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// CCM* (IEEE 802.15.4): as CCM, but nonce_len is 13, and tag_len is 0, 4, 8 or 16.
// WITH NO TAG, ANYONE CAN FORGE A FRAME.
int c16_ccm_star_seal(const c16_aes128 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// Checks the tag, unless tag_len is 0, and decrypts data. Returns C16_FORGED if the tag is wrong.
int c16_ccm_star_open(const c16_aes128 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_ccm_seal.
int c16_aes_ccm_seal(const c16_aes *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_ccm_open.
int c16_aes_ccm_open(const c16_aes *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_ccm_star_seal.
int c16_aes_ccm_star_seal(const c16_aes *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_ccm_star_open.
int c16_aes_ccm_star_open(const c16_aes *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_ccm_seal.
int c16_compact128_ccm_seal(const c16_compact128 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_ccm_open.
int c16_compact128_ccm_open(const c16_compact128 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_ccm_star_seal.
int c16_compact128_ccm_star_seal(const c16_compact128 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_ccm_star_open.
int c16_compact128_ccm_star_open(const c16_compact128 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_ccm_seal.
int c16_compact192_ccm_seal(const c16_compact192 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_ccm_open.
int c16_compact192_ccm_open(const c16_compact192 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_ccm_star_seal.
int c16_compact192_ccm_star_seal(const c16_compact192 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_ccm_star_open.
int c16_compact192_ccm_star_open(const c16_compact192 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_ccm_seal.
int c16_compact256_ccm_seal(const c16_compact256 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_ccm_open.
int c16_compact256_ccm_open(const c16_compact256 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_ccm_star_seal.
int c16_compact256_ccm_star_seal(const c16_compact256 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_ccm_star_open.
int c16_compact256_ccm_star_open(const c16_compact256 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// GCM (SP 800-38D): encrypts data, and writes a tag over it and over ad, which stays readable.
// nonce_len is 12, and tag_len is 4, 8, or 12 to 16. A REPEATED NONCE GIVES AWAY EVERY LATER TAG.
int c16_gcm_seal(const c16_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// Checks the tag, and decrypts data. Returns C16_FORGED if the tag is wrong.
int c16_gcm_open(const c16_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_gcm_seal, for any nonce_len but 0. It takes more flash, and other lengths than 12 are slower.
int c16_gcm_seal_any_nonce(const c16_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// The same for c16_gcm_open.
int c16_gcm_open_any_nonce(const c16_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_gcm_seal.
int c16_aes_gcm_seal(const c16_aes_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_gcm_open.
int c16_aes_gcm_open(const c16_aes_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_gcm_seal_any_nonce.
int c16_aes_gcm_seal_any_nonce(const c16_aes_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_gcm_open_any_nonce.
int c16_aes_gcm_open_any_nonce(const c16_aes_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_gcm_seal.
int c16_compact128_gcm_seal(const c16_compact128_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_gcm_open.
int c16_compact128_gcm_open(const c16_compact128_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_gcm_seal_any_nonce.
int c16_compact128_gcm_seal_any_nonce(const c16_compact128_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_gcm_open_any_nonce.
int c16_compact128_gcm_open_any_nonce(const c16_compact128_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_gcm_seal.
int c16_compact192_gcm_seal(const c16_compact192_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_gcm_open.
int c16_compact192_gcm_open(const c16_compact192_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_gcm_seal_any_nonce.
int c16_compact192_gcm_seal_any_nonce(const c16_compact192_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_gcm_open_any_nonce.
int c16_compact192_gcm_open_any_nonce(const c16_compact192_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_gcm_seal.
int c16_compact256_gcm_seal(const c16_compact256_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_gcm_open.
int c16_compact256_gcm_open(const c16_compact256_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_gcm_seal_any_nonce.
int c16_compact256_gcm_seal_any_nonce(const c16_compact256_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_gcm_open_any_nonce.
int c16_compact256_gcm_open_any_nonce(const c16_compact256_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// Sets a key up.
void c16_ascon_init(c16_ascon *context, const uint8_t key[16]);

// Ascon-AEAD128: encrypts data, and writes a tag over it and over ad, which stays readable.
// nonce_len is 16, and tag_len is 4 to 16.
int c16_ascon_seal(const c16_ascon *ascon, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// Checks the tag, and decrypts data. Returns C16_FORGED if the tag is wrong.
int c16_ascon_open(const c16_ascon *ascon, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// Starts a hash.
void c16_ascon_hash_init(c16_ascon_hash *hash);

// Adds data, in pieces of any length.
int c16_ascon_hash_update(c16_ascon_hash *hash, const uint8_t *data, size_t len);

// Writes the digest, and starts another hash.
int c16_ascon_hash_finish(c16_ascon_hash *hash, uint8_t digest[32]);

// Starts a hash.
void c16_sha256_init(c16_sha256 *hash);

// Adds data, in pieces of any length.
int c16_sha256_update(c16_sha256 *hash, const uint8_t *data, size_t len);

// Writes the digest, and starts another hash.
int c16_sha256_finish(c16_sha256 *hash, uint8_t digest[32]);

// Sets up a key of any length, and starts a message.
int c16_hmac_sha256_init(c16_hmac_sha256 *hmac, const uint8_t *key, size_t key_len);

// Adds data, in pieces of any length.
int c16_hmac_sha256_update(c16_hmac_sha256 *hmac, const uint8_t *data, size_t len);

// Writes the first tag_len bytes, 4 to 32, of the tag, and starts another message under the same key.
int c16_hmac_sha256_finish(c16_hmac_sha256 *hmac, uint8_t *tag, size_t tag_len);

// Checks such a tag in constant time, and starts another message. Returns C16_FORGED if it is wrong.
int c16_hmac_sha256_finish_verify(c16_hmac_sha256 *hmac, const uint8_t *tag, size_t tag_len);

// HKDF-Extract. An empty salt is the same as none.
int c16_hkdf_sha256_init(c16_hkdf_sha256 *hkdf, const uint8_t *salt, size_t salt_len, const uint8_t *secret, size_t secret_len);

// Leaves out HKDF-Extract, for a secret that is already a uniformly random key.
int c16_hkdf_sha256_init_prk(c16_hkdf_sha256 *hkdf, const uint8_t prk[32]);

// HKDF-Expand: writes the key that info names. key_len is at most 8160.
int c16_hkdf_sha256_expand(c16_hkdf_sha256 *hkdf, const uint8_t *info, size_t info_len, uint8_t *key, size_t key_len);

// CMAC (SP 800-38B): writes the first tag_len bytes, 4 to 16, of the tag over data. Nothing is encrypted.
// Each call spends a block's time on the subkey. For many short messages, c16_cmac_pieces keeps it.
int c16_cmac(const c16_aes128 *aes, const uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// Checks such a tag in constant time. Returns C16_FORGED if it is wrong.
int c16_cmac_verify(const c16_aes128 *aes, const uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_cmac.
int c16_aes_cmac(const c16_aes *aes, const uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_cmac_verify.
int c16_aes_cmac_verify(const c16_aes *aes, const uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_cmac.
int c16_compact128_cmac(const c16_compact128 *aes, const uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_cmac_verify.
int c16_compact128_cmac_verify(const c16_compact128 *aes, const uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_cmac.
int c16_compact192_cmac(const c16_compact192 *aes, const uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_cmac_verify.
int c16_compact192_cmac_verify(const c16_compact192 *aes, const uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_cmac.
int c16_compact256_cmac(const c16_compact256 *aes, const uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_cmac_verify.
int c16_compact256_cmac_verify(const c16_compact256 *aes, const uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// CTR (SP 800-38A): encrypts or decrypts data. iv is the first counter block, all of which counts, as in
// OpenSSL. No counter block may repeat under a key. IT AUTHENTICATES NOTHING.
// EACH CALL STARTS AT iv AGAIN, so for a message in pieces take c16_ctr_start.
int c16_ctr(const c16_aes128 *aes, const uint8_t iv[16], uint8_t *data, size_t len);

// CBC (SP 800-38A): encrypts data, whose length is a multiple of 16. No padding is added. iv must be
// unpredictable. IT AUTHENTICATES NOTHING. To go on with a message, give a copy of its last 16 encrypted bytes as iv.
int c16_cbc_encrypt(const c16_aes128 *aes, const uint8_t iv[16], uint8_t *data, size_t len);

// Decrypts it. No padding is removed.
int c16_cbc_decrypt(const c16_aes128_dec *aes, const uint8_t iv[16], uint8_t *data, size_t len);

// Encrypts one block. By itself that protects no message.
int c16_encrypt_block(const c16_aes128 *aes, uint8_t block[16]);

// Decrypts one block.
int c16_decrypt_block(const c16_aes128_dec *aes, uint8_t block[16]);

// As c16_ctr.
int c16_aes_ctr(const c16_aes *aes, const uint8_t iv[16], uint8_t *data, size_t len);

// As c16_cbc_encrypt.
int c16_aes_cbc_encrypt(const c16_aes *aes, const uint8_t iv[16], uint8_t *data, size_t len);

// As c16_cbc_decrypt.
int c16_aes_cbc_decrypt(const c16_aes_dec *aes, const uint8_t iv[16], uint8_t *data, size_t len);

// As c16_encrypt_block.
int c16_aes_encrypt_block(const c16_aes *aes, uint8_t block[16]);

// As c16_decrypt_block.
int c16_aes_decrypt_block(const c16_aes_dec *aes, uint8_t block[16]);

// As c16_ctr.
int c16_compact128_ctr(const c16_compact128 *aes, const uint8_t iv[16], uint8_t *data, size_t len);

// As c16_cbc_encrypt.
int c16_compact128_cbc_encrypt(const c16_compact128 *aes, const uint8_t iv[16], uint8_t *data, size_t len);

// As c16_cbc_decrypt.
int c16_compact128_cbc_decrypt(const c16_compact128_dec *aes, const uint8_t iv[16], uint8_t *data, size_t len);

// As c16_encrypt_block.
int c16_compact128_encrypt_block(const c16_compact128 *aes, uint8_t block[16]);

// As c16_decrypt_block.
int c16_compact128_decrypt_block(const c16_compact128_dec *aes, uint8_t block[16]);

// As c16_ctr.
int c16_compact192_ctr(const c16_compact192 *aes, const uint8_t iv[16], uint8_t *data, size_t len);

// As c16_cbc_encrypt.
int c16_compact192_cbc_encrypt(const c16_compact192 *aes, const uint8_t iv[16], uint8_t *data, size_t len);

// As c16_cbc_decrypt.
int c16_compact192_cbc_decrypt(const c16_compact192_dec *aes, const uint8_t iv[16], uint8_t *data, size_t len);

// As c16_encrypt_block.
int c16_compact192_encrypt_block(const c16_compact192 *aes, uint8_t block[16]);

// As c16_decrypt_block.
int c16_compact192_decrypt_block(const c16_compact192_dec *aes, uint8_t block[16]);

// As c16_ctr.
int c16_compact256_ctr(const c16_compact256 *aes, const uint8_t iv[16], uint8_t *data, size_t len);

// As c16_cbc_encrypt.
int c16_compact256_cbc_encrypt(const c16_compact256 *aes, const uint8_t iv[16], uint8_t *data, size_t len);

// As c16_cbc_decrypt.
int c16_compact256_cbc_decrypt(const c16_compact256_dec *aes, const uint8_t iv[16], uint8_t *data, size_t len);

// As c16_encrypt_block.
int c16_compact256_encrypt_block(const c16_compact256 *aes, uint8_t block[16]);

// As c16_decrypt_block.
int c16_compact256_decrypt_block(const c16_compact256_dec *aes, uint8_t block[16]);

// CBC with PKCS#7, as OpenSSL's aes-128-cbc and Java's AES/CBC/PKCS5Padding: pads the first len bytes of data and
// encrypts them. data has capacity bytes, and needs C16_PKCS7_LEN(len), which it writes to padded_len.
// iv must be unpredictable. IT AUTHENTICATES NOTHING.
int c16_cbc_encrypt_pkcs7(const c16_aes128 *aes, const uint8_t iv[16], uint8_t *data, size_t len, size_t capacity, size_t *padded_len);

// Decrypts it, and writes the length without the padding to plain_len. Returns C16_FORGED if the padding is wrong,
// which it checks in constant time. WHOEVER LEARNS THAT VERDICT ON THEIR OWN MESSAGES CAN DECRYPT YOURS, so first
// verify a MAC over iv and data, under another key.
int c16_cbc_decrypt_pkcs7(const c16_aes128_dec *aes, const uint8_t iv[16], uint8_t *data, size_t len, size_t *plain_len);

// As c16_cbc_encrypt_pkcs7.
int c16_aes_cbc_encrypt_pkcs7(const c16_aes *aes, const uint8_t iv[16], uint8_t *data, size_t len, size_t capacity, size_t *padded_len);

// As c16_cbc_decrypt_pkcs7.
int c16_aes_cbc_decrypt_pkcs7(const c16_aes_dec *aes, const uint8_t iv[16], uint8_t *data, size_t len, size_t *plain_len);

// As c16_cbc_encrypt_pkcs7.
int c16_compact128_cbc_encrypt_pkcs7(const c16_compact128 *aes, const uint8_t iv[16], uint8_t *data, size_t len, size_t capacity, size_t *padded_len);

// As c16_cbc_decrypt_pkcs7.
int c16_compact128_cbc_decrypt_pkcs7(const c16_compact128_dec *aes, const uint8_t iv[16], uint8_t *data, size_t len, size_t *plain_len);

// As c16_cbc_encrypt_pkcs7.
int c16_compact192_cbc_encrypt_pkcs7(const c16_compact192 *aes, const uint8_t iv[16], uint8_t *data, size_t len, size_t capacity, size_t *padded_len);

// As c16_cbc_decrypt_pkcs7.
int c16_compact192_cbc_decrypt_pkcs7(const c16_compact192_dec *aes, const uint8_t iv[16], uint8_t *data, size_t len, size_t *plain_len);

// As c16_cbc_encrypt_pkcs7.
int c16_compact256_cbc_encrypt_pkcs7(const c16_compact256 *aes, const uint8_t iv[16], uint8_t *data, size_t len, size_t capacity, size_t *padded_len);

// As c16_cbc_decrypt_pkcs7.
int c16_compact256_cbc_decrypt_pkcs7(const c16_compact256_dec *aes, const uint8_t iv[16], uint8_t *data, size_t len, size_t *plain_len);

// Starts a message whose pieces together get what c16_ctr gives the whole.
int c16_ctr_start(c16_ctr_pieces *pieces, const c16_aes128 *aes, const uint8_t iv[16]);

// As c16_ctr_start.
int c16_aes_ctr_start(c16_ctr_pieces *pieces, const c16_aes *aes, const uint8_t iv[16]);

// As c16_ctr_start.
int c16_compact128_ctr_start(c16_ctr_pieces *pieces, const c16_compact128 *aes, const uint8_t iv[16]);

// As c16_ctr_start.
int c16_compact192_ctr_start(c16_ctr_pieces *pieces, const c16_compact192 *aes, const uint8_t iv[16]);

// As c16_ctr_start.
int c16_compact256_ctr_start(c16_ctr_pieces *pieces, const c16_compact256 *aes, const uint8_t iv[16]);

// Encrypts or decrypts the next piece.
int c16_ctr_update(c16_ctr_pieces *pieces, uint8_t *data, size_t len);

// Starts the first message.
int c16_cmac_start(c16_cmac_pieces *pieces, const c16_aes128 *aes);

// As c16_cmac_start.
int c16_aes_cmac_start(c16_cmac_pieces *pieces, const c16_aes *aes);

// As c16_cmac_start.
int c16_compact128_cmac_start(c16_cmac_pieces *pieces, const c16_compact128 *aes);

// As c16_cmac_start.
int c16_compact192_cmac_start(c16_cmac_pieces *pieces, const c16_compact192 *aes);

// As c16_cmac_start.
int c16_compact256_cmac_start(c16_cmac_pieces *pieces, const c16_compact256 *aes);

// Adds a piece.
int c16_cmac_update(c16_cmac_pieces *pieces, const uint8_t *data, size_t len);

// Writes the first tag_len bytes, 4 to 16, of the tag, and starts another message.
int c16_cmac_finish(c16_cmac_pieces *pieces, uint8_t *tag, size_t tag_len);

// Checks such a tag in constant time, and starts another message. Returns C16_FORGED if it is wrong.
int c16_cmac_finish_verify(c16_cmac_pieces *pieces, const uint8_t *tag, size_t tag_len);

// Starts a packet under CCM. The pieces must add up to ad_len and len, and len must fit in 15 - nonce_len bytes.
int c16_ccm_start(c16_aead_pieces *pieces, const c16_aes128 *aes, const uint8_t *nonce, size_t nonce_len, uint32_t ad_len, uint32_t len, size_t tag_len);

// Starts a packet under GCM. nonce_len is 12.
int c16_gcm_start(c16_aead_pieces *pieces, const c16_gcm *gcm, const uint8_t *nonce, size_t nonce_len, size_t tag_len);

// As c16_ccm_start.
int c16_aes_ccm_start(c16_aead_pieces *pieces, const c16_aes *aes, const uint8_t *nonce, size_t nonce_len, uint32_t ad_len, uint32_t len, size_t tag_len);

// As c16_gcm_start.
int c16_aes_gcm_start(c16_aead_pieces *pieces, const c16_aes_gcm *gcm, const uint8_t *nonce, size_t nonce_len, size_t tag_len);

// As c16_ccm_start.
int c16_compact128_ccm_start(c16_aead_pieces *pieces, const c16_compact128 *aes, const uint8_t *nonce, size_t nonce_len, uint32_t ad_len, uint32_t len, size_t tag_len);

// As c16_gcm_start.
int c16_compact128_gcm_start(c16_aead_pieces *pieces, const c16_compact128_gcm *gcm, const uint8_t *nonce, size_t nonce_len, size_t tag_len);

// As c16_ccm_start.
int c16_compact192_ccm_start(c16_aead_pieces *pieces, const c16_compact192 *aes, const uint8_t *nonce, size_t nonce_len, uint32_t ad_len, uint32_t len, size_t tag_len);

// As c16_gcm_start.
int c16_compact192_gcm_start(c16_aead_pieces *pieces, const c16_compact192_gcm *gcm, const uint8_t *nonce, size_t nonce_len, size_t tag_len);

// As c16_ccm_start.
int c16_compact256_ccm_start(c16_aead_pieces *pieces, const c16_compact256 *aes, const uint8_t *nonce, size_t nonce_len, uint32_t ad_len, uint32_t len, size_t tag_len);

// As c16_gcm_start.
int c16_compact256_gcm_start(c16_aead_pieces *pieces, const c16_compact256_gcm *gcm, const uint8_t *nonce, size_t nonce_len, size_t tag_len);

// Starts a packet under Ascon-AEAD128. nonce_len is 16.
int c16_ascon_start(c16_aead_pieces *pieces, const c16_ascon *ascon, const uint8_t *nonce, size_t nonce_len, size_t tag_len);

// Adds a piece of the associated data, which the tag covers and which stays readable.
int c16_aead_authenticate(c16_aead_pieces *pieces, const uint8_t *ad, size_t ad_len);

// Encrypts the next piece.
int c16_aead_encrypt(c16_aead_pieces *pieces, uint8_t *data, size_t len);

// Writes the tag, and ends the packet. tag_len is the one that it started with.
int c16_aead_finish(c16_aead_pieces *pieces, uint8_t *tag, size_t tag_len);

// Decrypts the next piece. THE RESULT MAY BE A FORGER'S: only store it, and act on none of it until c16_aead_verify
// has returned C16_OK. If the packet fits in RAM, gather it and take the mode's open.
int c16_aead_decrypt_unverified(c16_aead_pieces *pieces, uint8_t *data, size_t len);

// Checks the tag in constant time, and ends the packet. If it returns anything but C16_OK, erase all that was decrypted.
int c16_aead_verify(c16_aead_pieces *pieces, const uint8_t *tag, size_t tag_len);

// Goes on after a reset, and writes nothing yet. A counter takes 24 bytes of your own memory, a link 56, and an identity 77.
// It stores a record once for every reserve counts, 1 or more, and a reset skips what is left of them.
int c16_counter_open_memory(c16_counter *counter, const c16_memory *memory, uint16_t reserve);

// The same, but starts at first, for a NEW KEY. Never call it because opening failed.
// A counter that is further on is kept.
int c16_counter_provision_memory(c16_counter *counter, const c16_memory *memory, uint32_t first, uint16_t reserve);

// The same for a link. It also opens what a counter stored.
int c16_link_open_memory(c16_link *link, const c16_memory *memory, uint16_t reserve);

// Starts a link at first, for a NEW KEY, and refuses the counts below horizon. Neither is ever lowered.
int c16_link_provision_memory(c16_link *link, const c16_memory *memory, uint32_t first, uint32_t horizon, uint16_t reserve);

// Opens what a link or a counter stored. Provision it as one of those.
int c16_skipping_link_open_memory(c16_skipping_link *link, const c16_memory *memory, uint16_t reserve, uint16_t skip);

// Gives the next count. It is safe to try again after an error.
int c16_counter_take(c16_counter *counter, uint32_t *count);

// Gives the next count to send with.
int c16_link_take(c16_link *link, uint32_t *count);

// Takes a received count once, and up to 32 out of order; otherwise it returns C16_REPLAYED. Call it ONLY AFTER THE
// PACKET HAS OPENED, with a tag that covers the count, and act on the packet only if this succeeds. It stores a record.
int c16_link_admit(c16_link *link, uint32_t count);

// As c16_link_take.
int c16_skipping_link_take(c16_skipping_link *link, uint32_t *count);

// As c16_link_admit.
int c16_skipping_link_admit(c16_skipping_link *link, uint32_t count);

// Makes all of frame a frame for the gateway. Put the message at frame + C16_MESSAGE_OFFSET first: it has
// frame_len - C16_FRAME_OVERHEAD bytes. AFTER AN ERROR IT IS STILL IN THE CLEAR, and it is safe to try again.
int c16_node_seal(c16_node *node, uint8_t *frame, size_t frame_len);

// Opens the gateway's reply to the latest frame, once at most. Its message is then at frame + C16_MESSAGE_OFFSET.
int c16_node_open(c16_node *node, uint8_t *frame, size_t frame_len);

// The address of a node that is loaded.
uint16_t c16_node_address(const c16_node *node);

// As c16_node_seal. A gateway's frame is for a listener.
int c16_endpoint_seal(c16_endpoint *endpoint, uint8_t *frame, size_t frame_len);

// The same, for a gateway's one reply to the newest frame of a sleeper.
int c16_endpoint_reply(c16_endpoint *endpoint, uint8_t *frame, size_t frame_len);

// Opens a frame from the other end, if it is genuine and new. Its message is then at frame + C16_MESSAGE_OFFSET.
// milliseconds is a running clock, which may start anywhere and wrap. It only paces the writes, and a sleeper may give 0.
int c16_endpoint_open(c16_endpoint *endpoint, uint8_t *frame, size_t frame_len, uint32_t milliseconds);

// The same, but writes the frame_len - C16_FRAME_OVERHEAD bytes to message, which may overlap the frame. A refusal leaves zeros there.
int c16_endpoint_open_to(c16_endpoint *endpoint, uint8_t *message, const uint8_t *frame, size_t frame_len, uint32_t milliseconds);

// The node's address, once it is loaded.
uint16_t c16_endpoint_address(const c16_endpoint *endpoint);

// C16_SLEEPER, C16_LISTENER or C16_GATEWAY, or 0 unless it is loaded.
int c16_endpoint_role(const c16_endpoint *endpoint);

// Reads the line that `cipher16 provision` sends, and passes over all before it.
int c16_identity_from_line(c16_identity *identity, const char *line, size_t line_len);

// Makes an identity with a NEW, RANDOM key. Give a key to one node and one gateway, once, and never build it into a firmware.
int c16_identity_init(c16_identity *identity, int role, uint16_t address, const uint8_t key[16]);

// The node's address.
uint16_t c16_identity_address(const c16_identity *identity);

// C16_SLEEPER, C16_LISTENER or C16_GATEWAY, or 0 for a role that this release does not know.
int c16_identity_role(const c16_identity *identity);

// Stores an identity with fresh counts, in place of whatever was there. It refuses a key that it can tell has been used.
int c16_identity_install_memory(const c16_identity *identity, const c16_memory *memory);

// Writes zeros that no compiler removes, as over a key or a context. Calls do not wipe the stack that they used.
int c16_wipe(void *memory, size_t len);

C16_CHECK_LAYOUT(c16_aes128, 176)
C16_CHECK_LAYOUT(c16_aes128_dec, 176)
C16_CHECK_LAYOUT(c16_gcm, 688)
C16_CHECK_LAYOUT(c16_aes, 242)
C16_CHECK_LAYOUT(c16_aes_dec, 242)
C16_CHECK_LAYOUT(c16_aes_gcm, 754)
C16_CHECK_LAYOUT(c16_compact128, 16)
C16_CHECK_LAYOUT(c16_compact128_dec, 16)
C16_CHECK_LAYOUT(c16_compact128_gcm, 80)
C16_CHECK_LAYOUT(c16_compact192, 24)
C16_CHECK_LAYOUT(c16_compact192_dec, 24)
C16_CHECK_LAYOUT(c16_compact192_gcm, 88)
C16_CHECK_LAYOUT(c16_compact256, 32)
C16_CHECK_LAYOUT(c16_compact256_dec, 32)
C16_CHECK_LAYOUT(c16_compact256_gcm, 96)
C16_CHECK_LAYOUT(c16_ascon, 16)
C16_CHECK_LAYOUT(c16_ascon_hash, 42)
C16_CHECK_LAYOUT(c16_sha256, 104)
C16_CHECK_LAYOUT(c16_hmac_sha256, 168)
C16_CHECK_LAYOUT(c16_hkdf_sha256, 168)
C16_CHECK_LAYOUT(c16_ctr_pieces, 52)
C16_CHECK_LAYOUT(c16_cmac_pieces, 48)
C16_CHECK_LAYOUT(c16_aead_pieces, 144)
C16_CHECK_LAYOUT(c16_counter, 16)
C16_CHECK_LAYOUT(c16_link, 26)
C16_CHECK_LAYOUT(c16_skipping_link, 36)
C16_CHECK_LAYOUT(c16_node, 36)
C16_CHECK_LAYOUT(c16_endpoint, 68)
C16_CHECK_LAYOUT(c16_identity, 24)

#if defined __AVR__

// Sets up a key that is in PROGMEM, in the first 64 KiB.
void c16_aes128_init_P(c16_aes128 *context, const uint8_t key[16]);

// Sets up a key that is in PROGMEM, in the first 64 KiB.
void c16_aes128_dec_init_P(c16_aes128_dec *context, const uint8_t key[16]);

// Sets up a key that is in PROGMEM, in the first 64 KiB.
void c16_gcm_init_P(c16_gcm *context, const uint8_t key[16]);

// Sets up a key of 16, 24 or 32 bytes that is in PROGMEM, in the first 64 KiB.
int c16_aes_init_P(c16_aes *context, const uint8_t *key, size_t key_len);

// Sets up a key of 16, 24 or 32 bytes that is in PROGMEM, in the first 64 KiB.
int c16_aes_dec_init_P(c16_aes_dec *context, const uint8_t *key, size_t key_len);

// Sets up a key of 16, 24 or 32 bytes that is in PROGMEM, in the first 64 KiB.
int c16_aes_gcm_init_P(c16_aes_gcm *context, const uint8_t *key, size_t key_len);

// Sets up a key that is in PROGMEM, in the first 64 KiB.
void c16_compact128_init_P(c16_compact128 *context, const uint8_t key[16]);

// Sets up a key that is in PROGMEM, in the first 64 KiB.
void c16_compact128_dec_init_P(c16_compact128_dec *context, const uint8_t key[16]);

// Sets up a key that is in PROGMEM, in the first 64 KiB.
void c16_compact128_gcm_init_P(c16_compact128_gcm *context, const uint8_t key[16]);

// Sets up a key that is in PROGMEM, in the first 64 KiB.
void c16_compact192_init_P(c16_compact192 *context, const uint8_t key[24]);

// Sets up a key that is in PROGMEM, in the first 64 KiB.
void c16_compact192_dec_init_P(c16_compact192_dec *context, const uint8_t key[24]);

// Sets up a key that is in PROGMEM, in the first 64 KiB.
void c16_compact192_gcm_init_P(c16_compact192_gcm *context, const uint8_t key[24]);

// Sets up a key that is in PROGMEM, in the first 64 KiB.
void c16_compact256_init_P(c16_compact256 *context, const uint8_t key[32]);

// Sets up a key that is in PROGMEM, in the first 64 KiB.
void c16_compact256_dec_init_P(c16_compact256_dec *context, const uint8_t key[32]);

// Sets up a key that is in PROGMEM, in the first 64 KiB.
void c16_compact256_gcm_init_P(c16_compact256_gcm *context, const uint8_t key[32]);

// Sets up a key that is in PROGMEM, in the first 64 KiB.
void c16_ascon_init_P(c16_ascon *context, const uint8_t key[16]);

// Sets up a key of at most 64 bytes that is in PROGMEM, in the first 64 KiB.
int c16_hmac_sha256_init_P(c16_hmac_sha256 *hmac, const uint8_t *key, size_t key_len);

// Reads the identity and its counts after a reset, and writes nothing. It sets up aes, which must stay as long as the node.
int c16_node_load_memory(c16_node *node, c16_aes128 *aes, const c16_memory *memory);

// The same for an endpoint.
int c16_endpoint_load_memory(c16_endpoint *endpoint, c16_aes128 *aes, const c16_memory *memory);

// Reads the identity and its counts after a reset, and writes nothing. It sets up aes, which must stay as long as the node.
int c16_compact128_node_load_memory(c16_node *node, c16_compact128 *aes, const c16_memory *memory);

// The same for an endpoint.
int c16_compact128_endpoint_load_memory(c16_endpoint *endpoint, c16_compact128 *aes, const c16_memory *memory);

#endif /* defined __AVR__ */

#if defined __AVR__ && !defined __AVR_XMEGA__

// Goes on after a reset, and writes nothing yet. A counter takes 24 bytes of EEPROM from offset, a link 56, and an identity 77.
// It stores a record once for every reserve counts, 1 or more, and a reset skips what is left of them.
int c16_counter_open_eeprom(c16_counter *counter, uint16_t offset, uint16_t reserve);

// The same, but starts at first, for a NEW KEY. Never call it because opening failed.
// A counter that is further on is kept.
int c16_counter_provision_eeprom(c16_counter *counter, uint16_t offset, uint32_t first, uint16_t reserve);

// The same for a link. It also opens what a counter stored.
int c16_link_open_eeprom(c16_link *link, uint16_t offset, uint16_t reserve);

// Starts a link at first, for a NEW KEY, and refuses the counts below horizon. Neither is ever lowered.
int c16_link_provision_eeprom(c16_link *link, uint16_t offset, uint32_t first, uint32_t horizon, uint16_t reserve);

// Opens what a link or a counter stored. Provision it as one of those.
int c16_skipping_link_open_eeprom(c16_skipping_link *link, uint16_t offset, uint16_t reserve, uint16_t skip);

// Stores an identity with fresh counts, in place of whatever was there. It refuses a key that it can tell has been used.
int c16_identity_install_eeprom(const c16_identity *identity, uint16_t offset);

// Reads the identity and its counts after a reset, and writes nothing. It sets up aes, which must stay as long as the node.
int c16_node_load_eeprom(c16_node *node, c16_aes128 *aes, uint16_t offset);

// The same for an endpoint.
int c16_endpoint_load_eeprom(c16_endpoint *endpoint, c16_aes128 *aes, uint16_t offset);

// Reads the identity and its counts after a reset, and writes nothing. It sets up aes, which must stay as long as the node.
int c16_compact128_node_load_eeprom(c16_node *node, c16_compact128 *aes, uint16_t offset);

// The same for an endpoint.
int c16_compact128_endpoint_load_eeprom(c16_endpoint *endpoint, c16_compact128 *aes, uint16_t offset);

#endif /* defined __AVR__ && !defined __AVR_XMEGA__ */

#if defined __MSP430__

// The MCLK of a 2xx, from its calibrated DCO.
#define C16_MCLK_1MHZ 65026

#define C16_MCLK_8MHZ 64534

#define C16_MCLK_12MHZ 64033

#define C16_MCLK_16MHZ 63533

// AES-128 in the module of a CC430, FR5969 or FR5994, in both directions. Its functions start with its name.
// Each call loads its key, so contexts may take turns, but no interrupt handler may use the module during a call.
typedef struct {
  uint16_t opaque[9];
} c16_accelerator128;

// The same, with the tables of GCM.
typedef struct {
  uint16_t opaque[265];
} c16_accelerator128_gcm;

// As c16_accelerator128, for AES-256, which the CC430 lacks.
typedef struct {
  uint16_t opaque[17];
} c16_accelerator256;

// The same, with the tables of GCM.
typedef struct {
  uint16_t opaque[273];
} c16_accelerator256_gcm;

// AES-128 for a part with FRAM, whose cache shows in the time of the others in software. It holds its own tables, so
// THE CONTEXT MUST BE IN RAM, and never in FRAM. Its functions start with its name.
typedef struct {
  uint16_t opaque[220];
} c16_cache_safe128;

// The same, to decrypt blocks and CBC.
typedef struct {
  uint16_t opaque[220];
} c16_cache_safe128_dec;

// The same, with the tables of GCM.
typedef struct {
  uint16_t opaque[476];
} c16_cache_safe128_gcm;

// As c16_cache_safe128, for AES-192.
typedef struct {
  uint16_t opaque[236];
} c16_cache_safe192;

// The same, to decrypt blocks and CBC.
typedef struct {
  uint16_t opaque[236];
} c16_cache_safe192_dec;

// The same, with the tables of GCM.
typedef struct {
  uint16_t opaque[492];
} c16_cache_safe192_gcm;

// As c16_cache_safe128, for AES-256.
typedef struct {
  uint16_t opaque[252];
} c16_cache_safe256;

// The same, to decrypt blocks and CBC.
typedef struct {
  uint16_t opaque[252];
} c16_cache_safe256_dec;

// The same, with the tables of GCM.
typedef struct {
  uint16_t opaque[508];
} c16_cache_safe256_gcm;

// Sets a key up.
void c16_accelerator128_init(c16_accelerator128 *context, const uint8_t key[16]);

// Erases the key from the module and from the context.
void c16_accelerator128_release(c16_accelerator128 *context);

// Sets a key up.
void c16_accelerator128_gcm_init(c16_accelerator128_gcm *context, const uint8_t key[16]);

// Erases the key from the module and from the context.
void c16_accelerator128_gcm_release(c16_accelerator128_gcm *context);

// Sets a key up.
void c16_accelerator256_init(c16_accelerator256 *context, const uint8_t key[32]);

// Erases the key from the module and from the context.
void c16_accelerator256_release(c16_accelerator256 *context);

// Sets a key up.
void c16_accelerator256_gcm_init(c16_accelerator256_gcm *context, const uint8_t key[32]);

// Erases the key from the module and from the context.
void c16_accelerator256_gcm_release(c16_accelerator256_gcm *context);

// Sets a key up.
void c16_cache_safe128_init(c16_cache_safe128 *context, const uint8_t key[16]);

// Sets a key up.
void c16_cache_safe128_dec_init(c16_cache_safe128_dec *context, const uint8_t key[16]);

// Sets a key up.
void c16_cache_safe128_gcm_init(c16_cache_safe128_gcm *context, const uint8_t key[16]);

// Sets a key up.
void c16_cache_safe192_init(c16_cache_safe192 *context, const uint8_t key[24]);

// Sets a key up.
void c16_cache_safe192_dec_init(c16_cache_safe192_dec *context, const uint8_t key[24]);

// Sets a key up.
void c16_cache_safe192_gcm_init(c16_cache_safe192_gcm *context, const uint8_t key[24]);

// Sets a key up.
void c16_cache_safe256_init(c16_cache_safe256 *context, const uint8_t key[32]);

// Sets a key up.
void c16_cache_safe256_dec_init(c16_cache_safe256_dec *context, const uint8_t key[32]);

// Sets a key up.
void c16_cache_safe256_gcm_init(c16_cache_safe256_gcm *context, const uint8_t key[32]);

// As c16_ccm_seal.
int c16_cache_safe128_ccm_seal(const c16_cache_safe128 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_ccm_open.
int c16_cache_safe128_ccm_open(const c16_cache_safe128 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_ccm_star_seal.
int c16_cache_safe128_ccm_star_seal(const c16_cache_safe128 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_ccm_star_open.
int c16_cache_safe128_ccm_star_open(const c16_cache_safe128 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_ccm_seal.
int c16_cache_safe192_ccm_seal(const c16_cache_safe192 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_ccm_open.
int c16_cache_safe192_ccm_open(const c16_cache_safe192 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_ccm_star_seal.
int c16_cache_safe192_ccm_star_seal(const c16_cache_safe192 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_ccm_star_open.
int c16_cache_safe192_ccm_star_open(const c16_cache_safe192 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_ccm_seal.
int c16_cache_safe256_ccm_seal(const c16_cache_safe256 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_ccm_open.
int c16_cache_safe256_ccm_open(const c16_cache_safe256 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_ccm_star_seal.
int c16_cache_safe256_ccm_star_seal(const c16_cache_safe256 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_ccm_star_open.
int c16_cache_safe256_ccm_star_open(const c16_cache_safe256 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_ccm_seal.
int c16_accelerator128_ccm_seal(const c16_accelerator128 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_ccm_open.
int c16_accelerator128_ccm_open(const c16_accelerator128 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_ccm_star_seal.
int c16_accelerator128_ccm_star_seal(const c16_accelerator128 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_ccm_star_open.
int c16_accelerator128_ccm_star_open(const c16_accelerator128 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_ccm_seal.
int c16_accelerator256_ccm_seal(const c16_accelerator256 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_ccm_open.
int c16_accelerator256_ccm_open(const c16_accelerator256 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_ccm_star_seal.
int c16_accelerator256_ccm_star_seal(const c16_accelerator256 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_ccm_star_open.
int c16_accelerator256_ccm_star_open(const c16_accelerator256 *aes, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_gcm_seal.
int c16_cache_safe128_gcm_seal(const c16_cache_safe128_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_gcm_open.
int c16_cache_safe128_gcm_open(const c16_cache_safe128_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_gcm_seal_any_nonce.
int c16_cache_safe128_gcm_seal_any_nonce(const c16_cache_safe128_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_gcm_open_any_nonce.
int c16_cache_safe128_gcm_open_any_nonce(const c16_cache_safe128_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_gcm_seal.
int c16_cache_safe192_gcm_seal(const c16_cache_safe192_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_gcm_open.
int c16_cache_safe192_gcm_open(const c16_cache_safe192_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_gcm_seal_any_nonce.
int c16_cache_safe192_gcm_seal_any_nonce(const c16_cache_safe192_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_gcm_open_any_nonce.
int c16_cache_safe192_gcm_open_any_nonce(const c16_cache_safe192_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_gcm_seal.
int c16_cache_safe256_gcm_seal(const c16_cache_safe256_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_gcm_open.
int c16_cache_safe256_gcm_open(const c16_cache_safe256_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_gcm_seal_any_nonce.
int c16_cache_safe256_gcm_seal_any_nonce(const c16_cache_safe256_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_gcm_open_any_nonce.
int c16_cache_safe256_gcm_open_any_nonce(const c16_cache_safe256_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_gcm_seal.
int c16_accelerator128_gcm_seal(const c16_accelerator128_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_gcm_open.
int c16_accelerator128_gcm_open(const c16_accelerator128_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_gcm_seal_any_nonce.
int c16_accelerator128_gcm_seal_any_nonce(const c16_accelerator128_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_gcm_open_any_nonce.
int c16_accelerator128_gcm_open_any_nonce(const c16_accelerator128_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_gcm_seal.
int c16_accelerator256_gcm_seal(const c16_accelerator256_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_gcm_open.
int c16_accelerator256_gcm_open(const c16_accelerator256_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_gcm_seal_any_nonce.
int c16_accelerator256_gcm_seal_any_nonce(const c16_accelerator256_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_gcm_open_any_nonce.
int c16_accelerator256_gcm_open_any_nonce(const c16_accelerator256_gcm *gcm, const uint8_t *nonce, size_t nonce_len, const uint8_t *ad, size_t ad_len, uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_cmac.
int c16_cache_safe128_cmac(const c16_cache_safe128 *aes, const uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_cmac_verify.
int c16_cache_safe128_cmac_verify(const c16_cache_safe128 *aes, const uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_cmac.
int c16_cache_safe192_cmac(const c16_cache_safe192 *aes, const uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_cmac_verify.
int c16_cache_safe192_cmac_verify(const c16_cache_safe192 *aes, const uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_cmac.
int c16_cache_safe256_cmac(const c16_cache_safe256 *aes, const uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_cmac_verify.
int c16_cache_safe256_cmac_verify(const c16_cache_safe256 *aes, const uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_cmac.
int c16_accelerator128_cmac(const c16_accelerator128 *aes, const uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_cmac_verify.
int c16_accelerator128_cmac_verify(const c16_accelerator128 *aes, const uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_cmac.
int c16_accelerator256_cmac(const c16_accelerator256 *aes, const uint8_t *data, size_t len, uint8_t *tag, size_t tag_len);

// As c16_cmac_verify.
int c16_accelerator256_cmac_verify(const c16_accelerator256 *aes, const uint8_t *data, size_t len, const uint8_t *tag, size_t tag_len);

// As c16_ctr.
int c16_cache_safe128_ctr(const c16_cache_safe128 *aes, const uint8_t iv[16], uint8_t *data, size_t len);

// As c16_cbc_encrypt.
int c16_cache_safe128_cbc_encrypt(const c16_cache_safe128 *aes, const uint8_t iv[16], uint8_t *data, size_t len);

// As c16_cbc_decrypt.
int c16_cache_safe128_cbc_decrypt(const c16_cache_safe128_dec *aes, const uint8_t iv[16], uint8_t *data, size_t len);

// As c16_encrypt_block.
int c16_cache_safe128_encrypt_block(const c16_cache_safe128 *aes, uint8_t block[16]);

// As c16_decrypt_block.
int c16_cache_safe128_decrypt_block(const c16_cache_safe128_dec *aes, uint8_t block[16]);

// As c16_ctr.
int c16_cache_safe192_ctr(const c16_cache_safe192 *aes, const uint8_t iv[16], uint8_t *data, size_t len);

// As c16_cbc_encrypt.
int c16_cache_safe192_cbc_encrypt(const c16_cache_safe192 *aes, const uint8_t iv[16], uint8_t *data, size_t len);

// As c16_cbc_decrypt.
int c16_cache_safe192_cbc_decrypt(const c16_cache_safe192_dec *aes, const uint8_t iv[16], uint8_t *data, size_t len);

// As c16_encrypt_block.
int c16_cache_safe192_encrypt_block(const c16_cache_safe192 *aes, uint8_t block[16]);

// As c16_decrypt_block.
int c16_cache_safe192_decrypt_block(const c16_cache_safe192_dec *aes, uint8_t block[16]);

// As c16_ctr.
int c16_cache_safe256_ctr(const c16_cache_safe256 *aes, const uint8_t iv[16], uint8_t *data, size_t len);

// As c16_cbc_encrypt.
int c16_cache_safe256_cbc_encrypt(const c16_cache_safe256 *aes, const uint8_t iv[16], uint8_t *data, size_t len);

// As c16_cbc_decrypt.
int c16_cache_safe256_cbc_decrypt(const c16_cache_safe256_dec *aes, const uint8_t iv[16], uint8_t *data, size_t len);

// As c16_encrypt_block.
int c16_cache_safe256_encrypt_block(const c16_cache_safe256 *aes, uint8_t block[16]);

// As c16_decrypt_block.
int c16_cache_safe256_decrypt_block(const c16_cache_safe256_dec *aes, uint8_t block[16]);

// As c16_ctr.
int c16_accelerator128_ctr(const c16_accelerator128 *aes, const uint8_t iv[16], uint8_t *data, size_t len);

// As c16_cbc_encrypt.
int c16_accelerator128_cbc_encrypt(const c16_accelerator128 *aes, const uint8_t iv[16], uint8_t *data, size_t len);

// As c16_cbc_decrypt.
int c16_accelerator128_cbc_decrypt(const c16_accelerator128 *aes, const uint8_t iv[16], uint8_t *data, size_t len);

// As c16_encrypt_block.
int c16_accelerator128_encrypt_block(const c16_accelerator128 *aes, uint8_t block[16]);

// As c16_decrypt_block.
int c16_accelerator128_decrypt_block(const c16_accelerator128 *aes, uint8_t block[16]);

// As c16_ctr.
int c16_accelerator256_ctr(const c16_accelerator256 *aes, const uint8_t iv[16], uint8_t *data, size_t len);

// As c16_cbc_encrypt.
int c16_accelerator256_cbc_encrypt(const c16_accelerator256 *aes, const uint8_t iv[16], uint8_t *data, size_t len);

// As c16_cbc_decrypt.
int c16_accelerator256_cbc_decrypt(const c16_accelerator256 *aes, const uint8_t iv[16], uint8_t *data, size_t len);

// As c16_encrypt_block.
int c16_accelerator256_encrypt_block(const c16_accelerator256 *aes, uint8_t block[16]);

// As c16_decrypt_block.
int c16_accelerator256_decrypt_block(const c16_accelerator256 *aes, uint8_t block[16]);

// As c16_cbc_encrypt_pkcs7.
int c16_cache_safe128_cbc_encrypt_pkcs7(const c16_cache_safe128 *aes, const uint8_t iv[16], uint8_t *data, size_t len, size_t capacity, size_t *padded_len);

// As c16_cbc_decrypt_pkcs7.
int c16_cache_safe128_cbc_decrypt_pkcs7(const c16_cache_safe128_dec *aes, const uint8_t iv[16], uint8_t *data, size_t len, size_t *plain_len);

// As c16_cbc_encrypt_pkcs7.
int c16_cache_safe192_cbc_encrypt_pkcs7(const c16_cache_safe192 *aes, const uint8_t iv[16], uint8_t *data, size_t len, size_t capacity, size_t *padded_len);

// As c16_cbc_decrypt_pkcs7.
int c16_cache_safe192_cbc_decrypt_pkcs7(const c16_cache_safe192_dec *aes, const uint8_t iv[16], uint8_t *data, size_t len, size_t *plain_len);

// As c16_cbc_encrypt_pkcs7.
int c16_cache_safe256_cbc_encrypt_pkcs7(const c16_cache_safe256 *aes, const uint8_t iv[16], uint8_t *data, size_t len, size_t capacity, size_t *padded_len);

// As c16_cbc_decrypt_pkcs7.
int c16_cache_safe256_cbc_decrypt_pkcs7(const c16_cache_safe256_dec *aes, const uint8_t iv[16], uint8_t *data, size_t len, size_t *plain_len);

// As c16_cbc_encrypt_pkcs7.
int c16_accelerator128_cbc_encrypt_pkcs7(const c16_accelerator128 *aes, const uint8_t iv[16], uint8_t *data, size_t len, size_t capacity, size_t *padded_len);

// As c16_cbc_decrypt_pkcs7.
int c16_accelerator128_cbc_decrypt_pkcs7(const c16_accelerator128 *aes, const uint8_t iv[16], uint8_t *data, size_t len, size_t *plain_len);

// As c16_cbc_encrypt_pkcs7.
int c16_accelerator256_cbc_encrypt_pkcs7(const c16_accelerator256 *aes, const uint8_t iv[16], uint8_t *data, size_t len, size_t capacity, size_t *padded_len);

// As c16_cbc_decrypt_pkcs7.
int c16_accelerator256_cbc_decrypt_pkcs7(const c16_accelerator256 *aes, const uint8_t iv[16], uint8_t *data, size_t len, size_t *plain_len);

// As c16_ctr_start.
int c16_cache_safe128_ctr_start(c16_ctr_pieces *pieces, const c16_cache_safe128 *aes, const uint8_t iv[16]);

// As c16_ctr_start.
int c16_cache_safe192_ctr_start(c16_ctr_pieces *pieces, const c16_cache_safe192 *aes, const uint8_t iv[16]);

// As c16_ctr_start.
int c16_cache_safe256_ctr_start(c16_ctr_pieces *pieces, const c16_cache_safe256 *aes, const uint8_t iv[16]);

// As c16_ctr_start.
int c16_accelerator128_ctr_start(c16_ctr_pieces *pieces, const c16_accelerator128 *aes, const uint8_t iv[16]);

// As c16_ctr_start.
int c16_accelerator256_ctr_start(c16_ctr_pieces *pieces, const c16_accelerator256 *aes, const uint8_t iv[16]);

// As c16_cmac_start.
int c16_cache_safe128_cmac_start(c16_cmac_pieces *pieces, const c16_cache_safe128 *aes);

// As c16_cmac_start.
int c16_cache_safe192_cmac_start(c16_cmac_pieces *pieces, const c16_cache_safe192 *aes);

// As c16_cmac_start.
int c16_cache_safe256_cmac_start(c16_cmac_pieces *pieces, const c16_cache_safe256 *aes);

// As c16_cmac_start.
int c16_accelerator128_cmac_start(c16_cmac_pieces *pieces, const c16_accelerator128 *aes);

// As c16_cmac_start.
int c16_accelerator256_cmac_start(c16_cmac_pieces *pieces, const c16_accelerator256 *aes);

// As c16_ccm_start.
int c16_cache_safe128_ccm_start(c16_aead_pieces *pieces, const c16_cache_safe128 *aes, const uint8_t *nonce, size_t nonce_len, uint32_t ad_len, uint32_t len, size_t tag_len);

// As c16_gcm_start.
int c16_cache_safe128_gcm_start(c16_aead_pieces *pieces, const c16_cache_safe128_gcm *gcm, const uint8_t *nonce, size_t nonce_len, size_t tag_len);

// As c16_ccm_start.
int c16_cache_safe192_ccm_start(c16_aead_pieces *pieces, const c16_cache_safe192 *aes, const uint8_t *nonce, size_t nonce_len, uint32_t ad_len, uint32_t len, size_t tag_len);

// As c16_gcm_start.
int c16_cache_safe192_gcm_start(c16_aead_pieces *pieces, const c16_cache_safe192_gcm *gcm, const uint8_t *nonce, size_t nonce_len, size_t tag_len);

// As c16_ccm_start.
int c16_cache_safe256_ccm_start(c16_aead_pieces *pieces, const c16_cache_safe256 *aes, const uint8_t *nonce, size_t nonce_len, uint32_t ad_len, uint32_t len, size_t tag_len);

// As c16_gcm_start.
int c16_cache_safe256_gcm_start(c16_aead_pieces *pieces, const c16_cache_safe256_gcm *gcm, const uint8_t *nonce, size_t nonce_len, size_t tag_len);

// As c16_ccm_start.
int c16_accelerator128_ccm_start(c16_aead_pieces *pieces, const c16_accelerator128 *aes, const uint8_t *nonce, size_t nonce_len, uint32_t ad_len, uint32_t len, size_t tag_len);

// As c16_gcm_start.
int c16_accelerator128_gcm_start(c16_aead_pieces *pieces, const c16_accelerator128_gcm *gcm, const uint8_t *nonce, size_t nonce_len, size_t tag_len);

// As c16_ccm_start.
int c16_accelerator256_ccm_start(c16_aead_pieces *pieces, const c16_accelerator256 *aes, const uint8_t *nonce, size_t nonce_len, uint32_t ad_len, uint32_t len, size_t tag_len);

// As c16_gcm_start.
int c16_accelerator256_gcm_start(c16_aead_pieces *pieces, const c16_accelerator256_gcm *gcm, const uint8_t *nonce, size_t nonce_len, size_t tag_len);

// Goes on after a reset, and writes nothing yet. A counter takes 24 bytes of information FRAM from offset, a link 56, and an identity 77.
// It stores a record once for every reserve counts, 1 or more, and a reset skips what is left of them.
int c16_counter_open_fram(c16_counter *counter, uint16_t offset, uint16_t reserve);

// The same, but starts at first, for a NEW KEY. Never call it because opening failed.
// A counter that is further on is kept.
int c16_counter_provision_fram(c16_counter *counter, uint16_t offset, uint32_t first, uint16_t reserve);

// The same for a link. It also opens what a counter stored.
int c16_link_open_fram(c16_link *link, uint16_t offset, uint16_t reserve);

// Starts a link at first, for a NEW KEY, and refuses the counts below horizon. Neither is ever lowered.
int c16_link_provision_fram(c16_link *link, uint16_t offset, uint32_t first, uint32_t horizon, uint16_t reserve);

// Opens what a link or a counter stored. Provision it as one of those.
int c16_skipping_link_open_fram(c16_skipping_link *link, uint16_t offset, uint16_t reserve, uint16_t skip);

// Goes on after a reset, and writes nothing yet. Counts take two information segments of an F5529 or CC430, at offset 0 or 128. An identity takes all three, at 0.
// It stores a record once for every reserve counts, 1 or more, and a reset skips what is left of them.
int c16_counter_open_flash5xx(c16_counter *counter, uint16_t offset, uint16_t reserve);

// The same, but starts at first, for a NEW KEY. Never call it because opening failed.
// A counter that is further on is kept.
int c16_counter_provision_flash5xx(c16_counter *counter, uint16_t offset, uint32_t first, uint16_t reserve);

// The same for a link. It also opens what a counter stored.
int c16_link_open_flash5xx(c16_link *link, uint16_t offset, uint16_t reserve);

// Starts a link at first, for a NEW KEY, and refuses the counts below horizon. Neither is ever lowered.
int c16_link_provision_flash5xx(c16_link *link, uint16_t offset, uint32_t first, uint32_t horizon, uint16_t reserve);

// Opens what a link or a counter stored. Provision it as one of those.
int c16_skipping_link_open_flash5xx(c16_skipping_link *link, uint16_t offset, uint16_t reserve, uint16_t skip);

// Goes on after a reset, and writes nothing yet. Counts take two information segments of a G2553, at offset 0 or 64. An identity takes all three, at 0. mclk is one of C16_MCLK_*.
// It stores a record once for every reserve counts, 1 or more, and a reset skips what is left of them.
int c16_counter_open_flash2xx(c16_counter *counter, uint16_t offset, uint16_t reserve, uint16_t mclk);

// The same, but starts at first, for a NEW KEY. Never call it because opening failed.
// A counter that is further on is kept.
int c16_counter_provision_flash2xx(c16_counter *counter, uint16_t offset, uint32_t first, uint16_t reserve, uint16_t mclk);

// The same for a link. It also opens what a counter stored.
int c16_link_open_flash2xx(c16_link *link, uint16_t offset, uint16_t reserve, uint16_t mclk);

// Starts a link at first, for a NEW KEY, and refuses the counts below horizon. Neither is ever lowered.
int c16_link_provision_flash2xx(c16_link *link, uint16_t offset, uint32_t first, uint32_t horizon, uint16_t reserve, uint16_t mclk);

// Opens what a link or a counter stored. Provision it as one of those.
int c16_skipping_link_open_flash2xx(c16_skipping_link *link, uint16_t offset, uint16_t reserve, uint16_t skip, uint16_t mclk);

// Stores an identity with fresh counts, in place of whatever was there. It refuses a key that it can tell has been used.
int c16_identity_install_fram(const c16_identity *identity, uint16_t offset);

// Reads the identity and its counts after a reset, and writes nothing. It sets up aes, which must stay as long as the node.
int c16_cache_safe128_node_load_fram(c16_node *node, c16_cache_safe128 *aes, uint16_t offset);

// The same for an endpoint.
int c16_cache_safe128_endpoint_load_fram(c16_endpoint *endpoint, c16_cache_safe128 *aes, uint16_t offset);

// Reads the identity and its counts after a reset, and writes nothing. It sets up aes, which must stay as long as the node.
int c16_accelerator128_node_load_fram(c16_node *node, c16_accelerator128 *aes, uint16_t offset);

// The same for an endpoint.
int c16_accelerator128_endpoint_load_fram(c16_endpoint *endpoint, c16_accelerator128 *aes, uint16_t offset);

// Stores an identity with fresh counts, in place of whatever was there. It refuses a key that it can tell has been used.
int c16_identity_install_flash5xx(const c16_identity *identity, uint16_t offset);

// Reads the identity and its counts after a reset, and writes nothing. It sets up aes, which must stay as long as the node.
int c16_node_load_flash5xx(c16_node *node, c16_aes128 *aes, uint16_t offset);

// The same for an endpoint.
int c16_endpoint_load_flash5xx(c16_endpoint *endpoint, c16_aes128 *aes, uint16_t offset);

// Reads the identity and its counts after a reset, and writes nothing. It sets up aes, which must stay as long as the node.
int c16_compact128_node_load_flash5xx(c16_node *node, c16_compact128 *aes, uint16_t offset);

// The same for an endpoint.
int c16_compact128_endpoint_load_flash5xx(c16_endpoint *endpoint, c16_compact128 *aes, uint16_t offset);

// Reads the identity and its counts after a reset, and writes nothing. It sets up aes, which must stay as long as the node.
int c16_accelerator128_node_load_flash5xx(c16_node *node, c16_accelerator128 *aes, uint16_t offset);

// The same for an endpoint.
int c16_accelerator128_endpoint_load_flash5xx(c16_endpoint *endpoint, c16_accelerator128 *aes, uint16_t offset);

// Stores an identity with fresh counts, in place of whatever was there. It refuses a key that it can tell has been used.
int c16_identity_install_flash2xx(const c16_identity *identity, uint16_t offset, uint16_t mclk);

// Reads the identity and its counts after a reset, and writes nothing. It sets up aes, which must stay as long as the node.
int c16_node_load_flash2xx(c16_node *node, c16_aes128 *aes, uint16_t offset, uint16_t mclk);

// The same for an endpoint.
int c16_endpoint_load_flash2xx(c16_endpoint *endpoint, c16_aes128 *aes, uint16_t offset, uint16_t mclk);

// Reads the identity and its counts after a reset, and writes nothing. It sets up aes, which must stay as long as the node.
int c16_compact128_node_load_flash2xx(c16_node *node, c16_compact128 *aes, uint16_t offset, uint16_t mclk);

// The same for an endpoint.
int c16_compact128_endpoint_load_flash2xx(c16_endpoint *endpoint, c16_compact128 *aes, uint16_t offset, uint16_t mclk);

// Reads the identity and its counts after a reset, and writes nothing. It sets up aes, which must stay as long as the node.
int c16_cache_safe128_node_load_memory(c16_node *node, c16_cache_safe128 *aes, const c16_memory *memory);

// The same for an endpoint.
int c16_cache_safe128_endpoint_load_memory(c16_endpoint *endpoint, c16_cache_safe128 *aes, const c16_memory *memory);

C16_CHECK_LAYOUT(c16_accelerator128, 18)
C16_CHECK_LAYOUT(c16_accelerator128_gcm, 530)
C16_CHECK_LAYOUT(c16_accelerator256, 34)
C16_CHECK_LAYOUT(c16_accelerator256_gcm, 546)
C16_CHECK_LAYOUT(c16_cache_safe128, 440)
C16_CHECK_LAYOUT(c16_cache_safe128_dec, 440)
C16_CHECK_LAYOUT(c16_cache_safe128_gcm, 952)
C16_CHECK_LAYOUT(c16_cache_safe192, 472)
C16_CHECK_LAYOUT(c16_cache_safe192_dec, 472)
C16_CHECK_LAYOUT(c16_cache_safe192_gcm, 984)
C16_CHECK_LAYOUT(c16_cache_safe256, 504)
C16_CHECK_LAYOUT(c16_cache_safe256_dec, 504)
C16_CHECK_LAYOUT(c16_cache_safe256_gcm, 1016)

#endif /* defined __MSP430__ */

#ifdef __cplusplus
}
#endif

#undef C16_CHECK_LAYOUT
#undef C16_ALIGNMENT

#endif /* CIPHER16_H */
