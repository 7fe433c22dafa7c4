#include <arc/arc.h>

struct Node : arc::Object {
  int size = 0;
};

int firstSize(Node *a, Node *b, Node *c) noexcept {
  if (a) return a->size;
  if (b) return b->size;
  return c->size;
}
