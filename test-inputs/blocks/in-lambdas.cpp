// RUN: %behaves
// A block takes a variable as the lambda around it has it, and a lambda in a block sees the block's copy.
#include "probe.h"

typedef void (^Action)(void);

Action copyOfReference(int &count) {
  return [count] { return ^{ std::printf("listed %d\n", count); }; }();
}
Action copyByDefault(int &count) {
  return [=] { return ^{ return ^{ std::printf("default %d\n", count); }; }(); }();
}
Action stillAReference(int &count) {
  return [&count] { return ^{ std::printf("reference %d\n", count); }; }();
}
Action initialised(int &count) {
  return [own = count, &same = count] { return ^{ std::printf("initialised %d %d\n", own, same); }; }();
}
template <class T> Action inTemplate(T &count) {
  return [=]() -> Action { return ^{ std::printf("template %d\n", count); }; }();
}
Action ofObject(id __strong &object) {
  return [object] { return ^{ show("object", object); }; }();
}
template <class T> Action ofObjectInTemplate(T &object) {
  return [object]() -> Action { return ^{ show("object in a template", object); }; }();
}

void refersThroughLambda() {
  int count = 1;
  id object = make("before");
  [&] {
    Action report = ^{ std::printf("local %d %s\n", count, nameOf(object)); };
    count = 2;
    object = make("after");
    report();
  }();
}

Action lambdasInBlock(int &count, int number, id object) {
  return ^{
    [=] { std::printf("copies %d %d %s\n", count, number, nameOf(object)); }();
    [&] { std::printf("refers %d %d %s\n", count, number, nameOf(object)); }();
    [object] { ^{ show("nested", object); }(); }();
  };
}

int main() {
  int count = 1;
  id object = make("first");
  Action actions[] = {copyOfReference(count), copyByDefault(count), stillAReference(count),
                      initialised(count),     inTemplate(count),    ofObject(object),
                      ofObjectInTemplate(object), lambdasInBlock(count, count, object)};
  count = 2;
  object = make("second");
  for (Action action : actions) action();
  refersThroughLambda();
}
