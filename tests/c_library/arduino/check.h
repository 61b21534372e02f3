// What the sketches that check themselves share. Each prints the line of the first check that fails, or "done".

#include <Cipher16Link.h>

#define CHECK(condition) do if (!(condition)) return __LINE__; while (0)

int checks();

void setup() {
  Serial.begin(9600);
  int line = checks();
  if (line) Serial.println(line);
  else Serial.println("done");
}

void loop() {}
