// RUN: %diagnoses
// A capturing block that can outlive its frame without having been copied.
#include "probe.h"
#include <arc/foundation.h>

typedef void (^Action)(void);
extern "C" void registerCallback(void *context);
static Action __unsafe_unretained unowned;
static Action owned;
void take(Action action);

arc::Array *variadic(int value) {
  return arc::Array::withObjects((id) ^{ std::printf("%d", value); },
                                 ^{ std::printf("%d", value); }, // expect: arc-stack-block
                                 ^{ say("captures nothing"); },
                                 (id) ^{ std::printf("%d", value); }, nullptr);
}

void unretained(int value) {
  unowned = ^{ std::printf("%d", value); }; // expect: arc-stack-block
}

void opaque(int value) {
  registerCallback((__bridge void *)^{ std::printf("%d", value); }); // expect: arc-stack-block
}

static void keepUnowned(Action action) { unowned = action; }

void throughCallee(int value) {
  keepUnowned(^{ std::printf("%d", value); }); // expect: arc-stack-block
}

void brokenPromise(ARC_NOESCAPE Action action) {
  owned = action; // expect: arc-noescape
}

Action safe(int value) {
  owned = ^{ std::printf("%d", value); };
  take(^{ std::printf("%d", value); });
  ^{ std::printf("%d", value); }();
  arc::Array::of(^{ std::printf("%d", value); }, ^{ std::printf("%d", value); });
  return ^{ std::printf("%d", value); };
}
