// RUN: %golden
// A `__block` variable is used like any other, and one-line bodies are spread out when calls are added to them.
#include "probe.h"

#define TWICE(value) ((value) + value)

struct Point { int x, y; };

static id same(id object) { return object; }
static void ignore(id) {}
static void nested(id object) { if (object) { id copy = object; show("copy", copy); } say("done"); }

int main() {
  __block int count = 6;
  __block Point point{1, 2};
  __block id last;
  __weak auto watcher = last;
  void (^step)(id) = ^(id object) { count = count/count + TWICE(count); point.x++; last = same(object); };
  step(make("first"));
  decltype(count) copy = count++;
  ++copy;
  std::printf("%d %d %d\n", count, copy, point.x);
  ignore(watcher);
  nested(last);
}
