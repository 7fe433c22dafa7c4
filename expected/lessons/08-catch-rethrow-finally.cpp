#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden
// The handler runs first, then the finally body, and only then does a rethrown exception move on.
#include "probe.h"

int main() {
  try {
    {
      arc::Finally finally;
      try {
        try {
          say("1. try");
          arc::throwObject(make("exception"));
        } catch (id) {
          say("2. catch, which rethrows");
          throw;
        }
      } catch (...) {
        finally.capture();
      }
      /* __finally */ {
        say("3. finally");
      }
      finally.rethrow();
      __builtin_unreachable();
    }
    say("never");
  } catch (id exception) {
    objc_retain(exception);
    show("4. outer catch", exception);
    objc_release(exception);
  }
}
