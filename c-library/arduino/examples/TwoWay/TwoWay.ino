// Sends a reading each second to `cipher16-gateway listen PORT`, and obeys its commands: after
// `cipher16-gateway send ADDRESS 01` the LED is on, and the readings say so.
//
// The first time, it waits for `cipher16 provision uno --port PORT --no-flash`, which gives it its address and key.

#include <Cipher16Link.h>

Cipher16Link link(Cipher16Link::Node);
uint8_t setting;

void sendReading() {
  const uint16_t temperature = 215;
  const uint8_t reading[] = {highByte(temperature), lowByte(temperature), setting};
  uint8_t packet[sizeof reading + Cipher16Link::OVERHEAD];

  size_t size = link.seal(packet, sizeof packet, reading, sizeof reading);
  if (size > 0) {
    cipher16PrintHex(Serial, packet, size);
  } else {
    Serial.println(link.errorText());
  }
}

void takeCommand() {
  uint8_t command;
  uint8_t packet[sizeof command + Cipher16Link::OVERHEAD];

  int size = cipher16ReadHex(Serial, packet, sizeof packet);
  if (size > 0 && link.open(&command, sizeof command, packet, size) == sizeof command) {
    setting = command;
    digitalWrite(LED_BUILTIN, setting != 0);
  }
}

void setup() {
  pinMode(LED_BUILTIN, OUTPUT);
  Serial.begin(9600);
  while (!Serial) {}
  if (!link.begin()) link.askForKey(Serial);
}

void loop() {
  sendReading();
  for (unsigned long start = millis(); millis() - start < 1000;) {
    // cipher16ReadHex would wait for a line that is not blank.
    const int next = Serial.peek();
    if (isxdigit(next)) takeCommand();
    else if (next >= 0) Serial.read();
  }
}
