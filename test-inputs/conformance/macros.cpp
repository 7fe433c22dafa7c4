// RUN: %golden
// Ownership is handled inside macro arguments and macro bodies.
#include "probe.h"
#include <cassert>

#define SHOW(expression) show(#expression, expression)
#define TWICE(statement) do { statement; statement; } while (0)
#define HOLD(variable) id variable = make(#variable)
#define RETURN_IF(condition) if (condition) return
#define WEAKIFY(variable) __weak __typeof__(variable) variable##Weak = variable
#define STRONGIFY(variable) __strong __typeof__(variable) variable = variable##Weak

static void early(bool leave) {
  HOLD(held);
  RETURN_IF(leave);
  say("stayed");
}

int main() {
  id object = make("object");
  SHOW(vend("quoted as written"));
  TWICE(object = make("assigned"));
  WEAKIFY(object);
  assert(objectWeak != nullptr);
  {
    STRONGIFY(object);
    SHOW(object);
  }
  early(true);
  early(false);
  std::printf("line %d in %s\n", __LINE__, __func__);
}
