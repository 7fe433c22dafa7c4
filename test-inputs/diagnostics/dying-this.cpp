// RUN: %diagnoses
#include "Inputs/node.h"
#include <arc/foundation.h>
#include <thread>
#include <vector>

static std::vector<Node *> graveyard;
static Node *__weak watcher;
void describe(Node *node) { use(node->value); }
void bury(Node *node) { graveyard.push_back(node); }

struct PostsBlock : Node {
  ~PostsBlock() override {
    arc::RunLoop::current()->post(^{ use(value); }); // expect: arc-dying-this {escapes from a destructor}
  } // note: {the object dies here}
};

struct PostsLambda : Node {
  ~PostsLambda() override {
    arc::RunLoop::current()->post([self = this] { self->touch(); }); // expect: arc-dying-this
    std::thread([this] { touch(); }).detach();                       // expect: arc-dying-this
  }
};

struct Stores : Node {
  ~Stores() override { bury(this); } // expect: arc-dying-this
};

struct PostsInCallee : Node {
  void report() { arc::RunLoop::current()->post(^{ use(value); }); }
  ~PostsInCallee() override { report(); } // expect: arc-dying-this
};

struct Careful : Node {
  ~Careful() override {
    int last = value;
    arc::RunLoop::current()->post(^{ use(last); });
    describe(this);
    watcher = this;
    std::erase(graveyard, this);
    ^{ touch(); }();
  }
};

struct Waits : Node {
  ~Waits() override { std::thread([this] { touch(); }).join(); }
};
