// RUN: %diagnoses
#include "Inputs/node.h"
#include "Inputs/manual-blocks.h"
#include <arc/foundation.h>
#include <cstdarg>
#include <cstdio>
#include <functional>
#include <pthread.h>
#include <vector>

static Action __unsafe_unretained unowned;
static Action owned;
static void *context;
static id object;
extern "C" void subscribe(void (*callback)(void *), void *context);
void collect(int count, ...);
void take(Action action);

struct Button {
  Action __unsafe_unretained handler;
  Action kept;
  void set(Action action) { handler = action; }
  void setKept(Action action) { kept = action; }
  void listen(int value) {
    handler = ^{ use(value); }; // expect: arc-stack-block
  }
  void listenToSelf() {
    handler = ^{ set(nullptr); use(kept != nullptr); }; // expect: arc-stack-block
  }
  void fireOnce(int value) {
    handler = ^{ use(value); };
    handler();
    handler = nullptr;
  }
};

void story(int value) {
  Action __unsafe_unretained local = ^{ // expect: arc-stack-block {may outlive its frame}
    use(value);                         // note: {it captures 'value'}
  };
  unowned = local; // note: {stored in 'unowned'}
} // note: {the block dies here}

void field(Button *button, int value) {
  button->handler = ^{ use(value); }; // expect: arc-stack-block
}

void setter(Button &button, int value) {
  button.set(^{ use(value); }); // expect: arc-stack-block
}

void conditional(bool which, int value) {
  unowned = which ? ^{ use(value); } // expect: arc-stack-block
                  : ^{ use(0); };
}

void innerScope(bool which, int value) {
  Action __unsafe_unretained chosen;
  if (which) {
    chosen = ^{ use(value); }; // expect: arc-stack-block {used after its scope}
  } else {
    chosen = ^{ use(-value); }; // expect: arc-stack-block
  }
  chosen(); // note: {called here}
}

void loop() {
  Action __unsafe_unretained actions[3];
  for (int i = 0; i < 3; ++i) {
    actions[i] = ^{ use(i); }; // expect: arc-stack-block
  }
  for (int i = 0; i < 3; ++i) actions[i]();
}

Button aggregate(int value) {
  return {^{ use(value); }, // expect: arc-stack-block
          ^{ use(value); }};
}

void *asPointer(int value) {
  return (__bridge void *)^{ use(value); }; // expect: arc-stack-block
}

void throughVoid(int value) {
  void *pointer = (__bridge void *)^{ use(value); }; // expect: arc-stack-block
  object = (__bridge id)pointer;
}

void container(std::vector<void *> &pointers, std::vector<Action __unsafe_unretained> &actions, int value) {
  pointers.push_back((__bridge void *)^{ use(value); }); // expect: arc-stack-block
  actions.push_back(^{ use(value); });                   // expect: arc-stack-block
}

static void trampoline(void *block) { ((__bridge Action)block)(); }
static void subscribeTo(Action action) { subscribe(trampoline, (__bridge void *)action); }
static Action __unsafe_unretained *slot() { return &unowned; }

void twoCalleesDeep(int value) {
  subscribeTo(^{ use(value); }); // expect: arc-stack-block
}

void captured(int value) {
  Action __unsafe_unretained inner = ^{ use(value); }; // expect: arc-stack-block
  owned = ^{ inner(); };
}

static void keepFirst(int count, ...) {
  va_list list;
  va_start(list, count);
  object = va_arg(list, id);
  va_end(list);
}

static void runFirst(int count, ...) {
  va_list list;
  va_start(list, count);
  va_arg(list, Action)();
  va_end(list);
}

arc::Dictionary *variadic(id key, int value) {
  collect(1, ^{ use(value); });   // expect: arc-stack-block
  keepFirst(1, ^{ use(value); }); // expect: arc-stack-block
  runFirst(1, ^{ use(value); });
  collect(1, (id) ^{ use(value); });
  std::printf("%p", ^{ use(value); });
  return arc::Dictionary::withObjectsAndKeys(key, ^{ use(value); },
                                             ^{ use(value); }, // expect: arc-stack-block
                                             key, nullptr);
}

arc::Array *copiedTooLate(id first, int value) {
  arc::Array *array = arc::Array::withObjects(first, ^{ use(value); }, nullptr); // expect: arc-stack-block
  return arc::Array::withArray(array, true);
}

arc::Array *copiedInTime(id first, bool copies, int value) {
  Action __unsafe_unretained second = ^{ use(value); };
  Action __unsafe_unretained third = ^{ use(value); }; // expect: arc-stack-block
  __autoreleasepool {
    if (copies) return arc::Array::withArray(arc::Array::withObjects(first, second, nullptr), true);
    return arc::Array::withArray(arc::Array::withObjects(first, third, nullptr));
  }
}

void manualCallee(int value) {
  keepByHand(^{ use(value); }); // expect: arc-stack-block
  copyByHand(^{ use(value); });
}

static void *threadMain(void *block) { return trampoline(block), nullptr; }

Action safe(Button *button, std::vector<Action> &actions, std::function<void()> &function, int value) {
  Action copied = ^{ use(value); };
  unowned = ^{ use(0); };
  button->kept = ^{ use(value); };
  button->setKept(^{ use(value); });
  actions.push_back(^{ use(value); });
  actions = {^{ use(value); }};
  function = ^{ use(value); };
  object = (id) ^{ use(value); };
  context = (__bridge_retained void *)^{ use(value); };
  subscribe(trampoline, (__bridge void *)Block_copy(^{ use(value); }));
  trampoline((__bridge void *)^{ use(value); });
  take(^{ use(value); });
  arc::RunLoop::current()->post(^{ use(value); });

  Button local{^{ use(value); }, nullptr};
  local.set(^{ use(value); });
  local.handler();

  Action __unsafe_unretained early = ^{ use(value); };
  owned = early;
  return early;
}

void joined(int value) {
  pthread_t thread;
  pthread_create(&thread, nullptr, threadMain, (__bridge void *)^{ use(value); });
  pthread_join(thread, nullptr);
}
