// RUN: %diagnoses
#include "Inputs/node.h"
#include <variant>

struct Pair {
  id first, second;
};

union Either {
  id strong;        // expect: arc-union-member {'strong'}
  Node *__weak weak; // expect: arc-union-member
  Action block;     // expect: arc-union-member
  id several[2];    // expect: arc-union-member
  Pair pair;        // expect: arc-union-member
  id __unsafe_unretained unretained;
  id __strong *slot;
  int number;
};

struct Tagged {
  int tag;
  union {
    Node *node; // expect: arc-union-member
    double real;
  };
};

template <class T> union Storage {
  T value; // expect: arc-union-member
  char none;
};
Storage<int> numbers;
Storage<Node *> nodes;

union ByHand {
  ByHand() {}
  ~ByHand() {}
  Pair pair;
};

std::variant<int, Node *> allowed;
