// RUN: %golden
// A capture by copy has the ownership of the variable that it copies.
#include "probe.h"
#include <functional>

static std::function<id()> keeper() {
  id kept = make("kept");
  return [=] { return kept; };
}

int main() {
  __autoreleasepool {
    auto function = keeper();
    show("called", function());
    function = nullptr;

    id strong = make("strong"), watched = make("watched");
    id __weak weak = watched;
    auto byCopy = [strong, weak] { show("strong", strong), show("weak", weak); };
    auto byReference = [&] { strong = make("replaced"); };
    auto initialised = [own = make("own")]() mutable { own = nullptr; };
    auto generic = [](auto value) { auto copy = value; return copy; };
    byReference();
    watched = nullptr;
    byCopy();
    initialised();
    show("generic", generic(strong));
    std::printf("%d\n", generic(7));
    say("end");
  }
}
