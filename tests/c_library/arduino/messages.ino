// Keys and messages as a sketch holds them, fixed payloads, and replies. The known answers are those of docs/link.md and FIPS 197.

const uint8_t KEY[16] PROGMEM = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

Cipher16Link links[] = {{Cipher16Link::SleepingNode, 0x0430}, {Cipher16Link::Gateway, 0x0430, 100}};
Cipher16Link &node = links[0], &gateway = links[1];
uint8_t packet[40];

bool opensToTheValve(size_t size) {
  String text = "something else";
  return gateway.open(text, packet, size) == 19 && text == "valve 3 is open now";
}

int checks() {
  CHECK(node.setKey_P(KEY) && gateway.setKey_P(KEY));
  const uint16_t reading = 0xd700;
  CHECK(node.seal(packet, sizeof packet, &reading, 2) == 16);
  CHECK(memcmp(packet, "\x04\x30\0\0\0\0\x48\xb9\x6f\xb5\x10\xae\x84\x0e\x4e\x4f", 16) == 0);
  String bytes = "something else";
  CHECK(gateway.open(bytes, packet, 16) == 2 && bytes.length() == 2 && bytes[0] == 0 && bytes[1] == '\xd7');
  CHECK(gateway.open(bytes, packet, 16) == -1 && bytes.length() == 2);

  String text = "valve 3 is open now";
  CHECK(opensToTheValve(node.seal(packet, sizeof packet, text.c_str(), text.length())));
  CHECK(opensToTheValve(node.seal(packet, sizeof packet, F("valve 3 is open now"), 19)));
  CHECK(opensToTheValve(node.seal(packet, sizeof packet, F("valve 3 is open now"))));
  CHECK(opensToTheValve(node.seal(packet, sizeof packet, "valve 3 is open now")));
  CHECK(opensToTheValve(node.seal(packet, sizeof packet, "valve " + String(3) + " is open now")));
  CHECK(opensToTheValve(node.seal(&packet, sizeof packet, text)));
  CHECK(node.seal(packet, sizeof packet, NULL, 0) == 14 && gateway.open(nullptr, 0, packet, 14) == 0);

  // A node that sleeps takes one reply, and nothing else.
  char command[2];
  CHECK(node.open(command, 2, packet, gateway.seal(packet, sizeof packet, "on")) == -1);
  CHECK(gateway.reply(packet, sizeof packet, F("on")) == 16 && node.open(command, 2, packet, 16) == 2 && command[1] == 'n');
  CHECK(node.open(command, 2, packet, 16) == -1 && node.error() == C16_NO_REPLY_DUE);
  CHECK(gateway.reply(packet, sizeof packet, "on") == 0 && node.reply(packet, sizeof packet, "on") == 0);

  // A radio with fixed payloads pads a short packet, which then fails. The manual fills the payload.
  uint8_t padded[32] = {}, received[18];
  CHECK(node.seal(padded, sizeof padded, "hello") == 19 && gateway.open(received, 18, padded, 32) == -1);
  Cipher16Link &link = node;
  // THE MANUAL'S FIXED PAYLOAD
  CHECK(size == 32 && gateway.open(received, 18, payload, 32) == 18 && memcmp(received, "\5hello\0", 7) == 0);

  c16_aes128 aes;
  uint8_t block[16];
  for (uint8_t i = 0; i < 16; i++) block[i] = 0x11 * i;
  c16_aes128_init_P(&aes, KEY);
  c16_encrypt_block(&aes, block);
  CHECK(memcmp(block, "\x69\xc4\xe0\xd8\x6a\x7b\x04\x30\xd8\xcd\xb7\x80\x70\xb4\xc5\x5a", 16) == 0);
  return 0;
}
