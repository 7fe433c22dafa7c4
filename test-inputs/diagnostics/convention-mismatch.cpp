// RUN: %diagnoses
#include "Inputs/node.h"
#include <functional>

ARC_RETURNS_RETAINED id make(); // note: {declared here}
id vend();
void consume(ARC_CONSUMED id object);
void takesPlain(id (*function)());

struct Factory : arc::Object {
  static Node *newNode();
  Node *copyNode();
  Factory *init();
  Node *newsItem();
};

template <class F> void run(F function) { function(); }
template <id (*function)()> struct Fixed {};

void pointers(bool which) {
  id (*plain)() = make;                // expect: arc-convention-mismatch {returns +1}
  plain = &make;                       // expect: arc-convention-mismatch
  plain = which ? vend : make;         // expect: arc-convention-mismatch
  auto deduced = Factory::newNode;     // expect: arc-convention-mismatch
  auto member = &Factory::copyNode;    // expect: arc-convention-mismatch
  auto initialiser = &Factory::init;   // expect: arc-convention-mismatch {consumes 'this'}
  void (*sink)(id) = consume;          // expect: arc-convention-mismatch {consumes argument 1}
  takesPlain(make);                    // expect: arc-convention-mismatch
  (which ? make : vend)();             // expect: arc-convention-mismatch
  std::function<id()> function = make; // expect: arc-convention-mismatch {template}
  Fixed<make> fixed;                   // expect: arc-convention-mismatch {template}
}

void closures() {
  std::function<void(id)> function = [](ARC_CONSUMED id) {}; // expect: arc-convention-mismatch
  void (*pointer)(id) = [](ARC_CONSUMED id) {};              // expect: arc-convention-mismatch
  auto block = ^(ARC_CONSUMED id object) {};                 // expect: arc-convention-mismatch {block}
}

void markedPointers() {
  ARC_RETURNS_RETAINED id (*marked)() = make;
  marked();
  marked = vend;          // expect: arc-convention-mismatch {'marked' points to a function that returns +1}
  id (*plain)() = marked; // expect: arc-convention-mismatch
}

struct Base {
  ARC_RETURNS_RETAINED virtual id produce(); // note: {overridden}
  virtual void accept(id object);
  virtual id newThing();
};

struct Derived : Base {
  id produce() override;                        // expect: arc-convention-mismatch
  void accept(ARC_CONSUMED id object) override; // expect: arc-convention-mismatch
  id newThing() override;
};

void allowed(Factory *factory) {
  make();
  (make)();
  factory->copyNode();
  factory->newNode();
  takesPlain(vend);
  takesPlain([]() -> id { return make(); });
  auto member = &Factory::newsItem;
  void *address = (void *)make;
  run([] { return make(); });
}
