// Sealed packets between a board and its gateway, which is a computer or another board.
// It has run only on simulators, and has not been audited. For other modes, include cipher16.h, which is their manual.

#ifndef CIPHER16_LINK_H
#define CIPHER16_LINK_H

// First, as it tells other boards what to use.
#include "cipher16.h"

#include <Arduino.h>

// A project may have macros of these names.
#pragma push_macro("OVERHEAD")
#pragma push_macro("EEPROM_BYTES")
#undef OVERHEAD
#undef EEPROM_BYTES

// The types of the arguments below. Each converts from what a sketch holds, and refuses what would give the wrong bytes.
namespace cipher16 {

// A pointer to plain bytes in RAM.
template <typename Cipher16Void>
struct Ram {
    Ram(Cipher16Void *bytes) : bytes(bytes) {}

    template <typename Cipher16Type>
    Ram(Cipher16Type *bytes) : bytes(bytes) {
        static_assert(isPlain(static_cast<const Cipher16Type *>(nullptr)),
                      "this is F(), or the address of a pointer or of an object such as a String: give its bytes in RAM, as by c_str()");
    }

    Cipher16Void *bytes;

private:
    template <typename Cipher16Type>
    static constexpr bool isPlain(const Cipher16Type *) { return __has_trivial_destructor(Cipher16Type); }
    template <typename Cipher16Type>
    static constexpr bool isPlain(Cipher16Type *const *) { return false; }
    static constexpr bool isPlain(const __FlashStringHelper *) { return false; }
    static constexpr bool isPlain(const void *) { return true; }
};

typedef Ram<const void> Input;
typedef Ram<void> Output;

// The same, or F("...").
struct Message {
    Message(const void *bytes) : bytes(bytes), isInFlash(false) {}

    template <typename Cipher16Type>
    Message(const Cipher16Type *bytes) : bytes(Input(bytes).bytes), isInFlash(false) {}

    const void *bytes;
    bool isInFlash;
};

template <>
inline Message::Message(const __FlashStringHelper *bytes) : bytes(bytes), isInFlash(true) {}

// A message that knows its length: "...", F("...") or a String.
struct Text {
    Text(const char *text) : message(text), length(strlen(text)) {}
    Text(const __FlashStringHelper *text) : message(text), length(strlen_P(reinterpret_cast<const char *>(text))) {}
    Text(const String &text) : message(text.c_str()), length(text.length()) {}

    Message message;
    size_t length;
};

}  // namespace cipher16

// One end of a link. It keeps its key in EEPROM beside its counts, so whatever loses the counts loses the key too,
// and no reset or new sketch can make it repeat a nonce.
//
// GIVE EACH KEY TO ONE NODE AND ONE GATEWAY, ONCE. Two boards with the same key, role and address would repeat each
// other's nonces, and no board can tell that by itself.
class Cipher16Link {
public:
    enum Role : uint8_t {
        // It takes the gateway's packets at any time, unless `cipher16 provision` has made it a node that sleeps.
        Node,
        // The other end for one node.
        Gateway,
        // It takes one reply to each of its packets, which costs no write to EEPROM.
        SleepingNode,
    };

    // In place of an address: the one that `cipher16 provision` gives.
    static const long AnyAddress = 0x10000;
    // What a packet adds to its message.
    static const size_t OVERHEAD = C16_FRAME_OVERHEAD;
    // The bytes of EEPROM that a link takes, from its offset. Many libraries and sketches use the lowest bytes too.
    static const size_t EEPROM_BYTES = C16_IDENTITY_BYTES;

    // Both ends give the node's address. A gateway has a link for each node, each at its own offset.
    Cipher16Link(Role role, long address = AnyAddress, uint16_t eepromOffset = 0);
    ~Cipher16Link();
    // A copy would hand out the same counts.
    Cipher16Link(const Cipher16Link &) = delete;
    Cipher16Link &operator=(const Cipher16Link &) = delete;

    // Call it in setup(). Returns false if this board has no key for this role and address, or its EEPROM has been overwritten.
    bool begin();

    // Waits for `cipher16 provision`, or for a line of "key:" and a key in hexadecimal, and begins.
    void askForKey(Stream &stream);

    // Stores a NEW, RANDOM key, and begins. It refuses one that it can tell has been used, unless that is the key in use.
    // Keep the key out of the sketch: on a board whose EEPROM was erased, the sketch would use its nonces again.
    bool setKey(const uint8_t key[16]);
    // The same, for a key in PROGMEM.
    bool setKey_P(const uint8_t key[16]);

    // Writes a packet of length + OVERHEAD bytes, and returns that size, or 0 for an error.
    // The message may lie within the packet.
    size_t seal(cipher16::Output packet, size_t room, cipher16::Message message, size_t length) {
        return sealBy(c16_endpoint_seal, packet.bytes, room, message, length);
    }
    size_t seal(cipher16::Output packet, size_t room, const cipher16::Text &text) {
        return seal(packet, room, text.message, text.length);
    }

    // The same, for a Gateway's one reply to the newest packet of a node that sleeps.
    size_t reply(cipher16::Output packet, size_t room, cipher16::Message message, size_t length) {
        return sealBy(c16_endpoint_reply, packet.bytes, room, message, length);
    }
    size_t reply(cipher16::Output packet, size_t room, const cipher16::Text &text) {
        return reply(packet, room, text.message, text.length);
    }

    // Writes the message of a packet that is genuine and new, and returns its length, or -1 for an error.
    // It writes EEPROM about once an hour, so after a reset it refuses up to an hour's packets as replayed.
    int open(cipher16::Output message, size_t room, cipher16::Input packet, size_t length);
    int open(String &message, cipher16::Input packet, size_t length);

    // The node's address, once the link has begun.
    uint16_t address() const { return c16_endpoint_address(&_endpoint); }

    // Why the last call failed: a code of cipher16.h, and the same in words.
    int error() const { return _status; }
    const __FlashStringHelper *errorText() const;

private:
    bool claimEeprom();
    bool isFor(int storedRole, uint16_t storedAddress) const;
    bool install(const c16_identity &identity);
    bool takeLine(Stream &stream, const char *line, size_t length);
    size_t sealBy(int (*function)(c16_endpoint *, uint8_t *, size_t), void *packet, size_t room, cipher16::Message message, size_t length);
    void end();
    bool succeeds(int code);

    const Role _role;
    const bool _takesAnyAddress;
    const uint16_t _address;
    const c16_memory _eeprom;
    int _status;
    // The links that have claimed EEPROM, so that no two share counts.
    static Cipher16Link *_first;
    Cipher16Link *_next;
    c16_endpoint _endpoint;
#if FLASHEND <= 0x3fff
    // A part of 16 KiB or less has no room for the fast AES.
    c16_compact128 _aes;
#else
    c16_aes128 _aes;
#endif
};

// Prints bytes as a line of hexadecimal.
void cipher16PrintHex(Print &output, cipher16::Input bytes, size_t length);

// Waits for a line that is not blank, and reads it as hexadecimal, in either case, with or without spaces or colons.
// A pause of the stream's timeout also ends a line. Returns the number of bytes, or -1 if it is not such a line or too long.
int cipher16ReadHex(Stream &input, cipher16::Output bytes, size_t room);

#pragma pop_macro("OVERHEAD")
#pragma pop_macro("EEPROM_BYTES")

#endif
