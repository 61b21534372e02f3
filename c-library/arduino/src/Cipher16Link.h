// Sealed packets between two boards. It has run only on simulators, and has not been audited.
// For other modes, include cipher16.h, which is their manual.

#ifndef CIPHER16_LINK_H
#define CIPHER16_LINK_H

#include <Arduino.h>

#include "cipher16.h"

// One end of a link. It keeps its key in EEPROM beside its counts, so whatever loses the counts loses the key too,
// and no reset or new sketch can make it repeat a nonce.
//
// GIVE EACH KEY TO ONE NODE AND ONE GATEWAY, ONCE. Two boards with the same key, role and address would repeat each
// other's nonces, and no board can tell that by itself.
class Cipher16Link {
public:
    enum Role : uint8_t { Node, Gateway };

    // What a packet adds to its message: the address (2 bytes) and a count (4) before it, and a tag (8) after it.
    static const size_t OVERHEAD = 14;
    // The bytes of EEPROM that a link takes, from its offset.
    static const size_t EEPROM_BYTES = 77;

    // Both ends give the node's address. A gateway has a link for each node, each at its own offset.
    Cipher16Link(Role role, uint16_t address, uint16_t eepromOffset = 0);
    ~Cipher16Link();
    // A copy would hand out the same counts.
    Cipher16Link(const Cipher16Link &) = delete;
    Cipher16Link &operator=(const Cipher16Link &) = delete;

    // Call it in setup(). Returns false if this board has no key for this role and address, or its counts are lost.
    bool begin();

    // Stores a NEW, RANDOM key, and begins. The key that is already stored is refused unless begin() accepts it.
    // Keep the key out of the sketch: on a board whose EEPROM was erased, the sketch would use its nonces again.
    bool setKey(const uint8_t key[16]);

    // Asks for a key in hexadecimal, until setKey() accepts one.
    void askForKey(Stream &stream);

    // Writes a packet of length + OVERHEAD bytes, and returns that size, or 0 for an error.
    // The message may lie within the packet.
    size_t seal(void *packet, size_t room, const void *message, size_t length);

    // Writes the message of a packet that is genuine and new, and returns its length, or -1 for an error.
    // Each packet that it accepts is stored in EEPROM, which is rated for 100,000 writes.
    int open(void *message, size_t room, const void *packet, size_t length);

    // Why the last call failed: a code of cipher16.h, and the same in words.
    int error() const { return status; }
    const __FlashStringHelper *errorText() const;

private:
    bool claimEeprom();
    void end();
    bool succeeds(int code);
    void makeNonce(uint8_t nonce[13], Role sender, const uint8_t header[6]) const;

    const Role role;
    const uint16_t address, offset;
    int status;
    c16_aes128 aes;
    c16_link counts;
    // The links that use EEPROM, so that no two share counts.
    static Cipher16Link *first;
    Cipher16Link *next;
};

// Prints bytes as a line of hexadecimal.
void cipher16PrintHex(Print &output, const void *bytes, size_t length);

// Waits for a line that is not blank, and reads it as hexadecimal, in either case, with or without spaces or colons.
// A pause of the stream's timeout also ends a line. Returns the number of bytes, or -1 if it is not such a line or too long.
int cipher16ReadHex(Stream &input, void *bytes, size_t room);

#endif
