// RUN: %behaves
// Strong variables: initialisation, assignment, and release in reverse order of declaration.
#include "probe.h"

int main() {
  {
    id a = make("a");
    id __strong b = vend("b"), c, d = a;
    __strong id e = b;
    show("c starts as", c);
    a = a;
    a = nullptr;
    say("d still holds a");
    d = c = make("c");
    b = e = d;
    say("end of scope");
  }
  {
    id first = make("first");
    Scope between("between");
    const id second = make("second");
    auto third = make("third");
    int number = 1;
    decltype(first) fourth = make("fourth");
    std::printf("%d %s %s %s\n", number, nameOf(second), nameOf(third), nameOf(fourth));
  }
  say("done");
}
