// What a beginner might do with keys, offsets and buffers.

#include <avr/eeprom.h>

const uint8_t OLD[16] = {1}, NEW[16] = {2}, THIRD[16] = {3};
uint8_t packet[20];

// The count of a new packet, or -1.
long count(Cipher16Link &link) {
  return link.seal(packet, sizeof packet, "hello", 5) == 19 ? word(packet[4], packet[5]) : -1L;
}

int checks() {
  {
    Cipher16Link link(Cipher16Link::Node, 7);
    CHECK(count(link) == -1 && !link.begin() && link.error() == C16_BLANK && count(link) == -1);
    CHECK(link.setKey(OLD) && count(link) == 0);
    // Setting the key at each start, and going back to an old one.
    CHECK(link.setKey(OLD) && count(link) == 10000);
    CHECK(link.setKey(NEW) && link.setKey(OLD) && count(link) == 20000);

    Cipher16Link twin(Cipher16Link::Node, 7), overlapping(Cipher16Link::Node, 8, 76), beyond(Cipher16Link::Node, 9, 1000);
    CHECK(!twin.begin() && !twin.setKey(NEW) && count(twin) == -1 && !overlapping.setKey(NEW));
    CHECK(!beyond.setKey(NEW) && beyond.error() == C16_BAD_ARGUMENT && !link.setKey(nullptr));
    CHECK(link.seal(packet, 18, "hello", 5) == 0 && link.seal(packet, 5, "", 0) == 0 && link.error() == C16_BAD_ARGUMENT);
  }
  {
    // The other end's sketch on this board.
    Cipher16Link swapped(Cipher16Link::Gateway, 7);
    CHECK(!swapped.begin() && swapped.error() == C16_BLANK && !swapped.setKey(OLD) && count(swapped) == -1);
  }
  {
    // The link has moved, and its key would count from 0 again.
    Cipher16Link moved(Cipher16Link::Node, 7, 200), nameless(Cipher16Link::Node, Cipher16Link::AnyAddress, 300);
    CHECK(!moved.setKey(OLD) && moved.error() == C16_KEY_IN_USE && count(moved) == -1 && !nameless.setKey(NEW));
    // A packet that could not be sealed holds no message, and one that was built in place is still there.
    CHECK(memcmp(packet + 6, "\0\0\0\0\0", 5) == 0);
    memcpy(packet, "hello world", 11);
    CHECK(moved.seal(packet, 25, packet, 11) == 0 && memcmp(packet, "hello world", 11) == 0);
  }
  Cipher16Link node(Cipher16Link::Node, 7), gateway(Cipher16Link::Gateway, 7, Cipher16Link::EEPROM_BYTES);
  char text[5];
  CHECK(node.begin() && gateway.setKey(OLD) && count(gateway) == 0);
  CHECK(gateway.open(text, 5, packet, 19) == -1 && gateway.error() == C16_FORGED);
  CHECK(node.open(text, 4, packet, 19) == -1 && node.open(text, 5, packet, 13) == -1 && node.error() == C16_FORGED);
  CHECK(node.open(text, 5, packet, 19) == 5 && memcmp(text, "hello", 5) == 0);
  CHECK(node.open(text, 5, packet, 19) == -1 && node.error() == C16_REPLAYED && text[0] == 0);
  // One buffer for both.
  memcpy(packet, "abc", 3);
  CHECK(node.seal(packet, sizeof packet, packet, 3) == 17 && gateway.open(packet, sizeof packet, packet, 17) == 3);
  CHECK(memcmp(packet, "abc", 3) == 0);
  CHECK(count(node) > 0 && gateway.open(packet + 8, 5, packet, 19) == 5 && memcmp(packet + 8, "hello", 5) == 0);

  // A wrong key, and then back: the gateway would take that packet again.
  CHECK(count(node) > 0 && gateway.open(text, 5, packet, 19) == 5);
  CHECK(gateway.setKey(NEW) && !gateway.setKey(OLD) && gateway.error() == C16_KEY_IN_USE);
  CHECK(gateway.open(text, 5, packet, 19) == -1 && gateway.error() == C16_FORGED);

  // The sketch keeps a setting where the gateway has its key.
  eeprom_update_float((float *)(Cipher16Link::EEPROM_BYTES + 10), 1.25f);
  CHECK(!gateway.begin() && gateway.error() == C16_DAMAGED && count(gateway) == -1);
  // Another library has overwritten the counts.
  for (int at = 21; at < 77; at++) eeprom_update_byte((uint8_t *)at, 0);
  CHECK(!node.begin() && node.error() == C16_DAMAGED && !node.setKey(OLD) && count(node) == -1);
  CHECK(node.setKey(THIRD) && count(node) == 0 && !node.setKey(OLD));
  return 0;
}
