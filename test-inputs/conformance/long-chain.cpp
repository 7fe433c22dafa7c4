// RUN: %behaves
// Releasing the head of a very long list does not overflow the stack.
#include "probe.h"

static long destroyed;

struct Link : arc::Object {
  Link *next;
  explicit Link(Link *next) : next(next) {}
  ~Link() override { ++destroyed; }
};

int main() {
  Link *head;
  for (int i = 0; i < 2000000; ++i) head = new Link(head);
  head = nullptr;
  std::printf("%ld\n", destroyed);
}
