#define ARC_REWRITTEN // by arc-rewrite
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
  ARC_GUARD(heldGuard, objc_release(held));
  /* RETURN_IF */ if (leave) {
    objc_release(heldGuard.take(held));
    return;
  }
  say("stayed");
  objc_release(heldGuard.take(held));
}

int main() {
  id object = make("object");
  /* SHOW */ show("vend(\"quoted as written\")",
      arc::temporary(objc_retainAutoreleasedReturnValue(vend("quoted as written"))));
  TWICE(objc_storeStrong(&object, arc::adopt(make("assigned"))));
  /* WEAKIFY */ __typeof__(object) objectWeak;
  objc_initWeak(&objectWeak, object);
  /* assert */ (static_cast <bool> (arc::temporary(objc_loadWeakRetained(&objectWeak)) != nullptr)
    ? void (0)
    : __assert_fail ("objectWeak != nullptr", "test-inputs/conformance/macros.cpp", 24,
        __extension__ __PRETTY_FUNCTION__));
  {
    /* STRONGIFY */ __typeof__(object) object = objc_loadWeakRetained(&objectWeak);
    SHOW(object);
    objc_release(object);
  }
  early(true);
  early(false);
  std::printf("line %d in %s\n", __LINE__, __func__);
  objc_destroyWeak(&objectWeak);
  objc_release(object);
}
