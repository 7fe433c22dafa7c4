// RUN: %diagnoses
// A closure that outlives a local to which it refers.
#include "probe.h"
#include <algorithm>
#include <functional>
#include <thread>
#include <vector>

static std::function<void()> callback;

std::function<int()> returned() {
  int count = 0;
  return [&] { return count; }; // expect: arc-stack-capture
}

void stored() {
  id object = make("object");
  auto closure = [&object] { show("late", object); }; // expect: arc-stack-capture
  callback = closure;
}

void detached(int value) {
  std::thread([&] { std::printf("%d", value); }).detach(); // expect: arc-stack-capture
}

int (^throughReference())(void) {
  int count = 0;
  int &alias = count;
  return ^{ return alias; }; // expect: arc-stack-capture
}

int safe(std::vector<int> &numbers) {
  int total = 0;
  std::for_each(numbers.begin(), numbers.end(), [&](int n) { total += n; });
  std::function<void()> local = [&] { ++total; };
  local();
  std::thread worker([&] { ++total; });
  worker.join();
  callback = [total] { std::printf("%d", total); };
  return total;
}
