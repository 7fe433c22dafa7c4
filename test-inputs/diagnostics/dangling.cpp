// RUN: %diagnoses
#include "Inputs/node.h"
#include <vector>

void mayKeep(Node *node);
static void look(Node *node) { use(node->value); }

struct Cursor {
  Node *__unsafe_unretained at;
};

void cleared() {
  Node *owner = new Node;
  Node *__unsafe_unretained raw = owner; // note: {given the object of 'owner'}
  look(owner);
  raw->touch();
  owner = nullptr; // note: {dies here}
  raw->touch();    // expect: arc-dangling {'raw'}
}

void replaced(bool which) {
  Node *owner;
  owner = Node::create();
  Node *__unsafe_unretained raw = owner;
  if (which) owner = new Node;
  look(raw); // expect: arc-dangling
}

Node *inMember(Cursor &cursor, Cursor &other) {
  {
    Node *owner = new Node;
    cursor.at = owner;
  }
  look(other.at);
  return cursor.at; // expect: arc-dangling
}

void inAggregate() {
  Node *owner = new Node;
  Cursor cursor{owner};
  owner = nullptr;
  look(cursor.at); // expect: arc-dangling
}

void drained() {
  Node *__unsafe_unretained raw;
  __autoreleasepool {
    Node *__autoreleasing pooled = new Node;
    raw = pooled;
  }
  look(raw); // expect: arc-dangling
}

// What follows is correct, or may well be.

void otherOwners(Node *parameter, std::vector<Node *> &nodes) {
  Node *__unsafe_unretained first, *__unsafe_unretained second, *__unsafe_unretained third;
  Node *__unsafe_unretained fourth = parameter;
  {
    Node *listed = new Node, *handed = new Node, *borrowed = parameter;
    first = listed, second = handed, third = borrowed;
    nodes.push_back(listed);
    mayKeep(handed);
  }
  parameter = nullptr;
  look(first), look(second), look(third), look(fourth);
}

void ownedThroughTheAlias() {
  Node *owner = new Node;
  Node *__unsafe_unretained raw = owner;
  Node *second = raw;
  owner = nullptr;
  look(raw);
}

void notRead(Node *other, bool which) {
  Node *owner = new Node;
  Node *__unsafe_unretained raw = owner;
  if (which) {
    owner = nullptr;
    use(raw == other);
    return;
  }
  look(raw);
  owner = nullptr;
  raw = other;
  look(raw);
}
