// RUN: %diagnoses
#include "Inputs/node.h"

extern "C" void register_callback(void (*callback)(void *), void *context);
extern "C" void device_start();
extern "C" void unregister_callback();
extern "C" void for_each_frame(void (*callback)(void *), void *context);
void onFrame(void *context) { ((__bridge Node *)context)->touch(); }
static void *saved;
void remember(void *context) { saved = context; }

int leavesScope() {
  void *context;
  {
    Node *link = new Node;
    context = (__bridge void *)link; // note: {takes no reference}
  }                                  // note: {the object dies here}
  return ((__bridge Node *)context)->value; // expect: arc-dangling {outlives 'link'}
}

void isOverwritten() {
  Node *link = new Node;
  void *context = link;
  link = nullptr;
  onFrame(context); // expect: arc-dangling
}

void registers() {
  Node *link = new Node;
  register_callback(onFrame, (__bridge void *)link); // expect: arc-dangling
  link->touch();
  device_start();
}

void isRemembered() {
  Node *link = new Node;
  remember((__bridge void *)link); // expect: arc-dangling
}

Node *hasOtherOwner() {
  Node *link = new Node;
  register_callback(onFrame, (__bridge void *)link);
  return link;
}

void correct() {
  Node *first = new Node, *second = new Node, *third = new Node;
  for_each_frame(onFrame, (__bridge void *)first);
  register_callback(onFrame, (__bridge void *)second);
  unregister_callback();
  register_callback(onFrame, (__bridge_retained void *)third);
}
