// RUN: %diagnoses
#include "Inputs/node.h"
#include <cstdlib>
#include <cstring>
#include <type_traits>

struct Entry {
  int key;
  Node *__weak watcher;
};
struct Outer {
  Entry entries[2];
  char name[8];
};
struct Raw {
  Node *__unsafe_unretained node;
};

void owning(Outer *outer, Outer &other, Node *__strong *slots, Node *node) {
  Node *several[4];
  std::memset(outer, 0, sizeof *outer);             // expect: arc-raw-memory {'memset' treats 'Outer'}
  memmove(slots, slots + 1, 8);                     // expect: arc-raw-memory
  __builtin_memcpy(several, slots, sizeof several); // expect: arc-raw-memory
  memcpy((void *)&other.entries[1], outer, 16);     // expect: arc-raw-memory
  slots = (Node *__strong *)realloc(slots, 64);     // expect: arc-raw-memory
  memset((void *)node, 0, sizeof *node);            // expect: arc-raw-memory
}

template <class T> void copyAll(T *to, const T *from, int count) {
  memcpy(to, from, count * sizeof(T)); // expect: arc-raw-memory
}
template <class T> void copyWithCare(T *to, const T *from) {
  if constexpr (std::is_trivially_copyable_v<T>) memcpy(to, from, sizeof(T));
  else *to = *from;
}
void instantiate(Entry *to, Entry *from) { copyAll(to, from, 1), copyWithCare(to, from); }

void harmless(Outer *outer, Raw *raw, Node *node, char *bytes) {
  Node *__unsafe_unretained several[4];
  memset(outer->name, 0, sizeof outer->name);
  memset(raw, 0, sizeof *raw);
  memset(several, 0, sizeof several);
  memcpy(bytes, &node, sizeof node);
  memcpy(&node->value, bytes, sizeof(int));
  auto *fresh = (Entry *)malloc(sizeof(Entry));
  memset(fresh, 0, sizeof(Entry));
}
