// RUN: %diagnoses -- -std=c++17
// What cannot be rewritten is refused at its line.
#include "probe.h"

struct Node : arc::Object {};

int *__weak notManaged;                 // expect: arc-bad-qualifier {applies only to}
__weak Node *__strong twice;            // expect: arc-bad-qualifier {conflicts}
Node *__autoreleasing global;           // expect: arc-bad-qualifier {no pool outlives}
void consume(ARC_CONSUMED id __weak o) {} // expect: arc-bad-qualifier {must be strong}

struct Anonymous {
  struct {
    id owning; // expect: arc-unsupported {anonymous struct}
    id __unsafe_unretained plain;
  };
};

struct Volatile {
  Node *volatile member; // expect: arc-unsupported {remove 'volatile'}
  volatile id aliased;   // expect: arc-unsupported {remove 'volatile'}
  static Node *volatile plain;
};

struct Assigns {
  id member;
  explicit Assigns(id given) : member(given = nullptr) {} // expect: arc-unsupported {in the body}
};

void jumps(int choice) {
  goto inside; // expect: arc-jump-into-scope {pool}
  __autoreleasepool { // note: {the pool begins here}
  inside:;
  }
  switch (choice) {
  case 0:
    id passed; // note: {the jump passes this}
  case 1:;     // expect: arc-jump-into-scope {put it in braces}
  }
}

void computed(void *target) {
  id owner = make("owner");
  goto *target; // expect: arc-unsupported {computed goto}
label:
  target = &&label;
}

void statements(Node *node, void *raw) {
  ++node;                                   // expect: arc-unsupported {arithmetic}
  __autoreleasepool say("bare");            // expect: arc-unsupported {braces}
  for (id one = node, *other = &one;;) {}   // expect: arc-unsupported {different types}
  const id itself = itself;                 // expect: arc-unsupported {own initialiser}
  (void)(__bridge_transfer int *)raw;       // expect: arc-bad-qualifier {must cast to}
  try {
    say("try");
  } catch (id &) { // expect: arc-unsupported {by value}
  }
}

void blocks() {
  __block int array[2];                  // expect: arc-unsupported {no array}
  id __autoreleasing waiting;
  (void)^{ show("waiting", waiting); };  // expect: arc-bad-qualifier {strong variable}
  (void)^(int, ...){};                   // expect: arc-unsupported {'...'}
}

template <class... T> void weakParameters(__weak T... values) {} // expect: arc-unsupported {not dependent}
template <class... T> void pack(T... values) {
  [values...] {}(); // expect: arc-unsupported {C++20}
}

void instantiate(id object) {
  weakParameters(object);
  pack(object);
}

struct Ticket {
  arc::id owner;
};
Ticket subscribe(void (^action)(void));
void builtWhileCaptured() {
  __block Ticket ticket = subscribe(^{ (void)ticket.owner; }); // expect: arc-unsupported {before it is built}
}

void tidyPlain(id *slot);
void tidyNumber(int *number);
void cleanupFunctions(id object) {
  for (__attribute__((cleanup(tidyPlain))) id each = object; each;) break; // expect: arc-unsupported {pointer to __strong}
  __attribute__((cleanup(tidyNumber))) __block int shared = 0;             // expect: arc-unsupported {cleanup function}
}

template <class T> using Same = T;
void pooledByAlias() { Same<__autoreleasing arc::id> object; } // expect: arc-bad-qualifier {would be lost}
