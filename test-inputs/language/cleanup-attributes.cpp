// RUN: %behaves
// A cleanup function runs before its variable, and every earlier one, lets go of its object.
#include "probe.h"

typedef void (^Action)(void);

void runStrong(Action __strong *action) { (*action)(); }
void showStrong(id __strong *slot) { show("strong", *slot); }
void showWeak(id __weak *slot) { show("weak", *slot); }
void clearStrong(id __strong *slot) {
  *slot = nullptr;
  say("cleared");
}
void showRaw(void *slot) { show("raw", *static_cast<id __strong *>(slot)); }
void showNumber(int *number) { std::printf("number %d\n", *number); }

void afterEarlierLocals(bool early) {
  id earlier = make("earlier");
  __attribute__((cleanup(showNumber))) int number = 1;
  id later = make("later");
  if (early) return;
  say("body");
}

void ofOwners() {
  __attribute__((cleanup(showStrong))) id first = make("first");
  __attribute__((cleanup(showWeak))) __weak id watcher = first;
  __attribute__((cleanup(clearStrong))) id second = make("second");
  __attribute__((cleanup(showRaw))) id third = make("third");
  __attribute__((cleanup(runStrong))) Action action = ^{ show("block", third); };
  first = make("replaced");
}

void inHeaders() {
  for (__attribute__((cleanup(showStrong))) id each = make("in a header"); each;) break;
  id objects[] = {make("element")};
  for (__attribute__((cleanup(showStrong))) id each : objects) say("round");
}

void unwinds() {
  __attribute__((cleanup(showStrong))) id object = make("unwound");
  throw 1;
}

#ifndef __OBJC__
// Clang's ARC has no such functions, but plain -fblocks code does.
void run(void (^*action)(void)) { (*action)(); }
namespace tidy {
void showAndClear(id *slot) {
  show("plain", *slot);
  *slot = nullptr;
}
} // namespace tidy
using tidy::showAndClear;

#define DEFER __attribute__((unused, cleanup(run))) Action deferred = ^

id throughPlainPointers() {
  id result = make("result");
  [[gnu::cleanup(showAndClear)]] id object = make("old");
  DEFER { show("deferred", result); };
  object = make("new");
  return result;
}
#endif

int main() {
  afterEarlierLocals(true);
  afterEarlierLocals(false);
  ofOwners();
  inHeaders();
  try {
    unwinds();
  } catch (int) {
    say("caught");
  }
#ifndef __OBJC__
  show("returned", throughPlainPointers());
#endif
}
