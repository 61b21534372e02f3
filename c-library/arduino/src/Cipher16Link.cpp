// The class over c16_endpoint. No name of ours here is in capitals, where a project's macro could replace it.

#include "Cipher16Link.h"

#include <avr/eeprom.h>
#include <string.h>

// The library's own driver is smaller than avr-libc's, and safe beside an interrupt handler that uses the EEPROM.
#if defined EECR && defined EEARH
#define CIPHER16_ON_MEMORY(name) name##_eeprom
#else
#define CIPHER16_ON_MEMORY(name) name##_memory
#endif

#if FLASHEND <= 0x3fff
#define CIPHER16_SKETCH(job) CIPHER16_ON_MEMORY(c16_sketch_##job##_c16_compact128)
#else
#define CIPHER16_SKETCH(job) CIPHER16_ON_MEMORY(c16_sketch_##job##_c16_aes128)
#endif

namespace {

#if defined EECR && defined EEARH

constexpr c16_memory eepromFrom(uint16_t offset) {
    return {nullptr, nullptr, 0, offset};
}

// How the C functions are told where a link lies.
typedef uint16_t Cipher16Place;
Cipher16Place placeOf(const c16_memory &eeprom) {
    return eeprom.offset;
}

#else

int readEeprom(uint16_t address) {
    return eeprom_read_byte(reinterpret_cast<const uint8_t *>(address));
}

int writeEeprom(uint16_t address, uint8_t byte) {
    eeprom_write_byte(reinterpret_cast<uint8_t *>(address), byte);
    // A read waits for the write.
    return readEeprom(address) != byte;
}

constexpr c16_memory eepromFrom(uint16_t offset) {
    return {readEeprom, writeEeprom, E2END + 1, offset};
}

typedef const c16_memory *Cipher16Place;
Cipher16Place placeOf(const c16_memory &eeprom) {
    return &eeprom;
}

#endif

bool overlap(uint16_t first, uint16_t second, size_t length) {
    return (first < second ? second - first : first - second) < length;
}

}  // namespace

// An endpoint that is loaded this way has only the code that was last selected, so a sketch that never opens links none for it.
extern "C" {
int CIPHER16_SKETCH(load)(c16_endpoint *endpoint, void *aes, Cipher16Place place);
void CIPHER16_SKETCH(select_seal)(c16_endpoint *endpoint);
void CIPHER16_SKETCH(select_open)(c16_endpoint *endpoint);
}

Cipher16Link *Cipher16Link::_first;

Cipher16Link::Cipher16Link(Role role, long address, uint16_t eepromOffset)
    : _role(role), _takesAnyAddress(address == AnyAddress), _address(address), _eeprom(eepromFrom(eepromOffset)),
      _status(C16_OK), _next(nullptr), _endpoint(), _aes() {}

Cipher16Link::~Cipher16Link() {
    end();
    for (Cipher16Link **link = &_first; *link; link = &(*link)->_next) {
        if (*link == this) {
            *link = _next;
            break;
        }
    }
}

void Cipher16Link::end() {
    c16_wipe(&_aes, sizeof _aes);
    c16_wipe(&_endpoint, sizeof _endpoint);
}

// The class has fewer codes than the C functions.
bool Cipher16Link::succeeds(int code) {
    _status = code == C16_WRONG_ADDRESS ? C16_FORGED : code == C16_NO_ROOM ? C16_BAD_ARGUMENT : code == C16_COUNTS_LOST ? C16_DAMAGED : code;
    return code == C16_OK;
}

bool Cipher16Link::claimEeprom() {
    for (Cipher16Link *link = _first; link; link = link->_next) {
        if (link == this) return true;
    }
    for (Cipher16Link *link = _first; link; link = link->_next) {
        if (overlap(link->_eeprom.offset, _eeprom.offset, C16_IDENTITY_BYTES)) return succeeds(C16_BAD_ARGUMENT);
    }
    _next = _first;
    _first = this;
    return true;
}

bool Cipher16Link::isFor(int storedRole, uint16_t storedAddress) const {
    if (!_takesAnyAddress && _address != storedAddress) return false;
    if (_role == Gateway) return storedRole == C16_GATEWAY;
    return storedRole == C16_SLEEPER || (_role == Node && storedRole == C16_LISTENER);
}

bool Cipher16Link::begin() {
    if (!claimEeprom()) return false;
    int code = CIPHER16_SKETCH(load)(&_endpoint, &_aes, placeOf(_eeprom));
    if (code == C16_OK && !isFor(c16_endpoint_role(&_endpoint), address())) code = C16_BLANK;
    if (code != C16_OK) end();
    return succeeds(code);
}

bool Cipher16Link::install(const c16_identity &identity) {
    if (!claimEeprom()) return false;
    if (!isFor(c16_identity_role(&identity), c16_identity_address(&identity))) return succeeds(C16_WRONG_ROLE);
    const int code = CIPHER16_ON_MEMORY(c16_identity_install)(&identity, placeOf(_eeprom));
    // A refusal leaves the old key at work.
    const bool hasBegun = begin();
    return code == C16_OK ? hasBegun : succeeds(code);
}

bool Cipher16Link::setKey(const uint8_t key[16]) {
    // A link that has been provisioned keeps its role and address.
    const bool hasBegun = begin();
    if (!hasBegun && _takesAnyAddress) return succeeds(C16_BAD_ARGUMENT);
    const int newRole = _role == Gateway ? C16_GATEWAY : _role == Node ? C16_LISTENER : C16_SLEEPER;
    c16_identity identity;
    const int code = c16_identity_init(&identity, hasBegun ? c16_endpoint_role(&_endpoint) : newRole, hasBegun ? address() : _address, key);
    const bool isSet = succeeds(code) && install(identity);
    c16_wipe(&identity, sizeof identity);
    return isSet;
}

bool Cipher16Link::setKey_P(const uint8_t key[16]) {
    if (!key) return succeeds(C16_BAD_ARGUMENT);
    uint8_t copy[16];
    memcpy_P(copy, key, sizeof copy);
    const bool isSet = setKey(copy);
    c16_wipe(copy, sizeof copy);
    return isSet;
}

size_t Cipher16Link::sealBy(int (*function)(c16_endpoint *, uint8_t *, size_t), void *packet, size_t room, cipher16::Message message, size_t length) {
    const bool fits = packet && (message.bytes || !length) && room >= C16_FRAME_OVERHEAD && length <= room - C16_FRAME_OVERHEAD;
    if (!fits) return succeeds(C16_BAD_ARGUMENT);

    uint8_t *const frame = static_cast<uint8_t *>(packet), *const place = frame + C16_MESSAGE_OFFSET;
    if (message.isInFlash) memcpy_P(place, message.bytes, length);
    else memmove(place, message.bytes, length);
    CIPHER16_SKETCH(select_seal)(&_endpoint);
    if (succeeds(function(&_endpoint, frame, length + C16_FRAME_OVERHEAD))) return length + C16_FRAME_OVERHEAD;

    // The sketch may send the packet all the same, or try again with its message.
    if (!message.isInFlash && overlap(reinterpret_cast<uintptr_t>(place), reinterpret_cast<uintptr_t>(message.bytes), length)) {
        memmove(const_cast<void *>(message.bytes), place, length);
    } else {
        c16_wipe(place, length);
    }
    return 0;
}

int Cipher16Link::open(cipher16::Output message, size_t room, cipher16::Input packet, size_t length) {
    const uint8_t *const frame = static_cast<const uint8_t *>(packet.bytes);
    int code = C16_BAD_ARGUMENT;
    if (frame && length < C16_FRAME_OVERHEAD) {
        code = C16_FORGED;
    } else if (length - C16_FRAME_OVERHEAD <= room) {
        CIPHER16_SKETCH(select_open)(&_endpoint);
        code = c16_endpoint_open_to(&_endpoint, static_cast<uint8_t *>(message.bytes), frame, length, millis());
    }
    return succeeds(code) ? length - C16_FRAME_OVERHEAD : -1;
}

int Cipher16Link::open(String &message, cipher16::Input packet, size_t length) {
    // It is built apart, as the packet may lie in `message`. If the heap is full it stays too short, and is refused.
    String opened;
    if (length > C16_FRAME_OVERHEAD && opened.reserve(length - C16_FRAME_OVERHEAD)) {
        while (opened.length() < length - C16_FRAME_OVERHEAD) opened += ' ';
    }
    const int result = open(opened.begin(), opened.length(), packet, length);
    if (result >= 0) {
        // Assigning to a String that has room copies only up to a zero byte.
        message = static_cast<const char *>(nullptr);
        message = static_cast<String &&>(opened);
    }
    return result;
}
