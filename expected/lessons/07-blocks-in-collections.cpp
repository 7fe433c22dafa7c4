#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden
// A block that is cast to `id` moves to the heap. One that is passed through `...` stays on the stack.
#include "probe.h"
#include <arc/foundation.h>

static void where(const char *label, id block) noexcept {
  objc_retain(block);
  std::printf("%s: %s\n", label, arc::blockKind(block) == arc::BlockKind::Stack ? "stack" : "heap");
  objc_release(block);
}

// The second item dangles as soon as this returns.
arc::Array *dangerous(int n) noexcept {
  arc::BlockFrame literal;
  arc::BlockFrame literal2;
  auto result = objc_retain(arc::Array::withObjects(arc::temporary((id) objc_retainBlock(literal.block(new (literal) auto([n] { return n; })))), literal2.block(new (literal2) auto([n] { return -n; })).object(), nullptr));
  return objc_autoreleaseReturnValue(result); // expect: arc-stack-block
}

// A dictionary copies its keys, not its values, so it has the same hazard.
arc::Dictionary *alsoDangerous(int n, id first, id second) noexcept {
  objc_retain(first);
  objc_retain(second);
  arc::BlockFrame literal;
  arc::BlockFrame literal2;
  auto result = objc_retain(arc::Dictionary::withObjectsAndKeys(arc::temporary((id) objc_retainBlock(literal.block(new (literal) auto([n] { return n; })))), first, literal2.block(new (literal2) auto([n] { return -n; })).object(), second, nullptr));
  objc_release(second);
  objc_release(first);
  return objc_autoreleaseReturnValue(result); // expect: arc-stack-block
}

// `copyItems` helps only because the first array dies, with its pool, before the stack block does.
static arc::Array *copiedInTime(int n) noexcept {
  arc::BlockFrame literal;
  arc::Block<int()> onStack = literal.block(new (literal) auto([n] { return -n; }));
  /* __autoreleasepool */ {
    void *pool = objc_autoreleasePoolPush();
    arc::BlockFrame literal2;
    arc::Array *first = objc_retain(arc::Array::withObjects(arc::temporary((id) objc_retainBlock(literal2.block(new (literal2) auto([n] { return n; })))), onStack.object(), nullptr));
    where("cast to id", arc::temporary(objc_retain(first->at(0))));
    where("through ...", arc::temporary(objc_retain(first->at(1))));
    auto result = objc_retain(arc::Array::withArray(first, /*copyItems=*/true));
    objc_release(first);
    objc_autoreleasePoolPop(pool);
    return objc_autoreleaseReturnValue(result);
  }
}

int main(int n, char **) {
  /* __autoreleasepool */ {
    void *pool = objc_autoreleasePoolPush();
    arc::Array *copied = objc_retainAutoreleasedReturnValue(copiedInTime(n));
    where("copied item", arc::temporary(objc_retain(copied->at(1))));

    // These two always copy.
    arc::BlockFrame literal;
    arc::Array *safe = objc_retain(arc::Array::of(arc::adopt(objc_retainBlock(literal.block(new (literal) auto([n] { return n; }))))));
    arc::BlockFrame literal2;
    safe->add(arc::adopt(objc_retainBlock(literal2.block(new (literal2) auto([n] { return -n; })))));
    where("of", arc::temporary(objc_retain(safe->at(0))));
    where("add", arc::temporary(objc_retain(safe->at(1))));
    objc_release(safe);
    objc_release(copied);
    objc_autoreleasePoolPop(pool);
  }
}
