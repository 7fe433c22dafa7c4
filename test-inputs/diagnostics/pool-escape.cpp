// RUN: %diagnoses
#include "Inputs/node.h"

bool attempt(Node **error);

bool direct(Node **error) {
  for (int i = 0; i < 3; ++i) {
    __autoreleasepool {
      if (error) *error = new Node; // expect: arc-pool-escape {through 'error'}
    } // note: {the pool ends here}
  }
  return false;
}

bool relayed(Node **error) {
  __autoreleasepool {
    return attempt(error); // expect: arc-pool-escape
  }
}

void local() {
  Node *__autoreleasing outer;
  __autoreleasepool {
    outer = new Node; // expect: arc-pool-escape {to 'outer'}
    attempt(&outer);  // expect: arc-pool-escape
  }
}

static void eachInPool(Action action) {
  __autoreleasepool { action(); }
}

void inCalleesPool(Node **error) {
  eachInPool(^{ *error = new Node; }); // expect: arc-pool-escape
}

void safe(Node **error, Node *__strong *result) {
  Node *saved;
  __autoreleasepool {
    Node *__autoreleasing inner;
    inner = new Node;
    attempt(&inner);
    attempt(&saved);
    *result = new Node;
    *error = nullptr;
  }
  *error = saved;
  attempt(error);
}
