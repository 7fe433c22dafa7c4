// RUN: %golden
// The handler runs first, then the finally body, and only then does a rethrown exception move on.
#include "probe.h"

int main() {
  try {
    try {
      say("1. try");
      throw make("exception");
    } catch (id) {
      say("2. catch, which rethrows");
      throw;
    } __finally {
      say("3. finally");
    }
    say("never");
  } catch (id exception) {
    show("4. outer catch", exception);
  }
}
