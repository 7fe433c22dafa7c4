// RUN: %behaves
// A cast in a template takes over a conversion function's result, even where Clang has not yet looked for one.
#include "probe.h"

struct Vendor {
  explicit Vendor(int) {}
  operator id() const { return vend("converted"); }
};

template <class T> struct User {
  int number = 0;
  void use() {
    show("cast", (id)Vendor(number));
    say("after the cast");
    show("static_cast", static_cast<id>(Vendor(number)));
    say("after the static_cast");
    show("dependent", (T)Vendor(number));
    say("after the dependent cast");
  }
};

int main() {
  __autoreleasepool {
    User<id>().use();
    say("end of the pool");
  }
}
