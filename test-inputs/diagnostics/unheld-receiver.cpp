// RUN: %diagnoses -Wunheld-receiver
// RUN: arc-rewrite --check -Werror -Wall %s
// RUN: not arc-c++ -std=c++20 -fsyntax-only -Werror=unheld-receiver %s 2>&1 | grep -q arc-unheld-receiver
#include "Inputs/node.h"
#include <functional>
#include <vector>

struct Delegate : Node {
  virtual void didTap();
};

struct Button : Node {
  std::function<void()> onTap;
  std::vector<Action> listeners;
  Delegate *__weak delegate;

  void tap() {
    onTap(); // expect: arc-unheld-receiver {while 'tap' still uses it}
    touch(); // note: {used afterwards}
  }
  void notify() { for (Action listener : listeners) listener(); } // expect: arc-unheld-receiver
  void tell() {
    if (Delegate *held = delegate) held->didTap(); // expect: arc-unheld-receiver
    ++value;
  }
  void fire() { onTap(); }
  void fireAndCount() { fire(); ++value; } // expect: arc-unheld-receiver

  void countFirst() { ++value; onTap(); }
  void holds() { Button *self = this; onTap(); ++value; }
  void visits(ARC_NOESCAPE Action visit) { visit(); ++value; }
  void alwaysHeld() { onTap(); ++value; }
};

void callers(std::vector<Button *> &buttons) {
  buttons[0]->tap(); // note: {does not hold the object}
  Button *held = buttons[0];
  held->alwaysHeld();
}
