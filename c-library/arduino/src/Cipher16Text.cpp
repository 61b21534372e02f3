// What the library prints and reads. No name of ours here is in capitals, where a project's macro could replace it.

#include "Cipher16Link.h"

#include <ctype.h>

// Print reaches only the first 64 KiB of flash, which a sketch's own data may fill. The linker puts this section first.
#if FLASHEND > 0xffff
#define CIPHER16_TEXT(text) \
    (__extension__({ \
        static const char stored[] __attribute__((section(".progmem.gcc.cipher16"))) = text; \
        reinterpret_cast<const __FlashStringHelper *>(stored); \
    }))
#else
#define CIPHER16_TEXT(text) F(text)
#endif

namespace {

// Gives the next character of a line, or -1 at its end.
int readInLine(Stream &input) {
    char character;
    if (!input.readBytes(&character, 1) || character == '\n' || character == '\r') return -1;
    return static_cast<uint8_t>(character);
}

// Waits for a line that is not blank, and drops the blanks before it. A line that is too long gets the length 0.
size_t readLine(Stream &input, char *line, size_t room) {
    size_t length = 0;
    for (;;) {
        const int character = readInLine(input);
        if (character < 0) {
            if (length) return length < room ? length : 0;
        } else if (length < room && (length || !isblank(character))) {
            line[length++] = character;
        }
    }
}

// Turns hexadecimal into bytes, a character at a time.
class Cipher16Digits {
public:
    Cipher16Digits(void *bytes, size_t room) : _bytes(static_cast<uint8_t *>(bytes)), _room(room) {}

    void add(int character) {
        if (isxdigit(character) && _digits / 2 < _room) {
            const uint8_t value = isdigit(character) ? character - '0' : tolower(character) - 'a' + 10;
            _bytes[_digits / 2] = _digits % 2 ? _bytes[_digits / 2] | value : value << 4;
            _digits++;
        } else if (!isblank(character) && character != ':') {
            _isValid = false;
        }
    }

    // The number of bytes, or -1.
    int length() const { return _isValid && _digits % 2 == 0 ? _digits / 2 : -1; }

private:
    uint8_t *const _bytes;
    const size_t _room;
    size_t _digits = 0;
    bool _isValid = true;
};

// No branch depends on the digit.
void printDigit(Print &output, uint8_t digit) {
    const uint8_t ifLetter = static_cast<uint16_t>(9 - digit) >> 8;
    output.write('0' + digit + (ifLetter & ('a' - '0' - 10)));
}

}  // namespace

void cipher16PrintHex(Print &output, cipher16::Input bytes, size_t length) {
    for (const uint8_t *byte = static_cast<const uint8_t *>(bytes.bytes); length--; byte++) {
        printDigit(output, *byte >> 4);
        printDigit(output, *byte & 15);
    }
    output.println();
}

int cipher16ReadHex(Stream &input, cipher16::Output bytes, size_t room) {
    Cipher16Digits digits(bytes.bytes, room);
    for (;;) {
        const int character = readInLine(input);
        if (character >= 0) digits.add(character);
        else if (digits.length()) return digits.length();
    }
}

void Cipher16Link::askForKey(Stream &stream) {
    // Room for a key with a space or a colon after each byte.
    char line[72];
    do {
        stream.println(CIPHER16_TEXT("Enter key: and 32 new, random hexadecimal digits."));
    } while (!takeLine(stream, line, readLine(stream, line, sizeof line)));
    c16_wipe(line, sizeof line);
}

// Packets may arrive on the same stream, so both kinds of line start with a word that is not hexadecimal.
// `cipher16 provision` knows the answers by their first words.
bool Cipher16Link::takeLine(Stream &stream, const char *line, size_t length) {
    bool isSet;
    if (length >= 4 && tolower(line[0]) == 'k' && tolower(line[1]) == 'e' && tolower(line[2]) == 'y' && line[3] == ':') {
        uint8_t key[16];
        Cipher16Digits digits(key, sizeof key);
        for (size_t i = 4; i < length; i++) digits.add(static_cast<uint8_t>(line[i]));
        isSet = digits.length() == static_cast<int>(sizeof key) ? setKey(key) : succeeds(C16_BAD_LINE);
        c16_wipe(key, sizeof key);
    } else {
        c16_identity identity;
        isSet = succeeds(c16_identity_from_line(&identity, line, length)) && install(identity);
        c16_wipe(&identity, sizeof identity);
        if (isSet) {
            const uint8_t bytes[] = {highByte(address()), lowByte(address())};
            stream.print(CIPHER16_TEXT("provisioned "));
            cipher16PrintHex(stream, bytes, sizeof bytes);
        }
    }
    if (!isSet) {
        stream.print(CIPHER16_TEXT("failed: "));
        stream.println(errorText());
    }
    return isSet;
}

const __FlashStringHelper *Cipher16Link::errorText() const {
    // A switch would become a table in RAM.
    const uint8_t code = _status;
    if (code == C16_OK) return CIPHER16_TEXT("no error");
    if (code == C16_FORGED) return CIPHER16_TEXT("forged, damaged, or for another key or address");
    if (code == C16_BAD_ARGUMENT) return CIPHER16_TEXT("not begun, no address, too little room, or EEPROM that is missing or another link's");
    if (code == C16_REPLAYED) return CIPHER16_TEXT("replayed");
    if (code == C16_BLANK) return CIPHER16_TEXT("this role and address need a new key");
    if (code == C16_DAMAGED) return CIPHER16_TEXT("the EEPROM was overwritten, so a new key is needed");
    if (code == C16_EXHAUSTED) return CIPHER16_TEXT("the counts are used up, so a new key is needed");
    if (code == C16_WRONG_ROLE) return CIPHER16_TEXT("this sketch has another role or address");
    if (code == C16_KEY_IN_USE) return CIPHER16_TEXT("that key has been used, so make a new one");
    if (code == C16_BAD_LINE) return CIPHER16_TEXT("not key: and 32 digits, nor a provisioning line");
    if (code == C16_NO_REPLY_DUE) return CIPHER16_TEXT("no reply is due");
    return CIPHER16_TEXT("the EEPROM has failed");
}
