// Takes an identity from `cipher16 provision uno --port PORT --no-flash`, in place of any that the board has.
// Then upload your own sketch, which keeps it.

#include <Cipher16Link.h>

Cipher16Link link(Cipher16Link::Node);

void setup() {
  Serial.begin(9600);
  while (!Serial) {}
}

void loop() {
  link.askForKey(Serial);
}
