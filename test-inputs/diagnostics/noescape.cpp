// RUN: %diagnoses
#include "Inputs/node.h"
#include <arc/foundation.h>
#include <functional>
#include <vector>

static Action owned;
void unknown(Action action);
void promises(ARC_NOESCAPE Action action);
static void keep(Action action) { owned = action; }

struct List {
  Action last;
  std::vector<Action> all;
  void each(ARC_NOESCAPE Action action); // note: {promise}
  explicit List(ARC_NOESCAPE Action action) : last(action) {} // expect: arc-noescape
};

void List::each(Action action) {
  all.push_back(action); // expect: arc-noescape {'action'}
}

Action returned(ARC_NOESCAPE Action action) {
  return action; // expect: arc-noescape
}

void throughLocal(ARC_NOESCAPE Action action) {
  Action copy = action;
  owned = copy; // expect: arc-noescape
}

void throughCallee(ARC_NOESCAPE Action action) {
  keep(action); // expect: arc-noescape
}

void captured(ARC_NOESCAPE Action action, std::function<void()> &out) {
  arc::RunLoop::current()->post(^{ action(); }); // expect: arc-noescape
  out = [action] { action(); };                  // expect: arc-noescape
}

bool kept(ARC_NOESCAPE Action action) {
  action();
  promises(action);
  promises(^{ action(); });
  unknown(action);
  Action copy = action;
  copy();
  std::vector<Action> local{action};
  return action != nullptr;
}
