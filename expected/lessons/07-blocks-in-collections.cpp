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
  arc::StackBlock block{[n] { return n; }};
  auto heapBlock = (id) objc_retainBlock(block.get());
  arc::StackBlock block2{[n] { return -n; }};
  auto result = objc_retain(arc::Array::withObjects(heapBlock, block2.get().object(), nullptr));
  objc_release(heapBlock);
  return objc_autoreleaseReturnValue(result); // expect: arc-stack-block
}

// A dictionary copies its keys, not its values, so it has the same hazard.
arc::Dictionary *alsoDangerous(int n, id first, id second) noexcept {
  objc_retain(first);
  objc_retain(second);
  arc::StackBlock block{[n] { return n; }};
  auto heapBlock = (id) objc_retainBlock(block.get());
  arc::StackBlock block2{[n] { return -n; }};
  auto result =
      objc_retain(arc::Dictionary::withObjectsAndKeys(heapBlock, first, block2.get().object(), second, nullptr));
  objc_release(heapBlock);
  objc_release(second);
  objc_release(first);
  return objc_autoreleaseReturnValue(result); // expect: arc-stack-block
}

// `copyItems` helps only because the first array dies, with its pool, before the stack block does.
static arc::Array *copiedInTime(int n) noexcept {
  arc::StackBlock block{[n] { return -n; }};
  arc::Block<int()> onStack = block.get();
  /* __autoreleasepool */ {
    void *pool = objc_autoreleasePoolPush();
    arc::StackBlock block2{[n] { return n; }};
    auto heapBlock = (id) objc_retainBlock(block2.get());
    arc::Array *first = objc_retain(arc::Array::withObjects(heapBlock, onStack.object(), nullptr));
    objc_release(heapBlock);
    auto object = objc_retain(first->at(0));
    where("cast to id", object);
    objc_release(object);
    auto object2 = objc_retain(first->at(1));
    where("through ...", object2);
    objc_release(object2);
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
    auto object = objc_retain(copied->at(1));
    where("copied item", object);
    objc_release(object);

    // These two always copy.
    arc::StackBlock block{[n] { return n; }};
    auto heapBlock = objc_retainBlock(block.get());
    arc::Array *safe = objc_retain(arc::Array::of(arc::adopt(heapBlock)));
    arc::StackBlock block2{[n] { return -n; }};
    auto heapBlock2 = objc_retainBlock(block2.get());
    safe->add(arc::adopt(heapBlock2));
    auto object2 = objc_retain(safe->at(0));
    where("of", object2);
    objc_release(object2);
    auto object3 = objc_retain(safe->at(1));
    where("add", object3);
    objc_release(object3);
    objc_release(safe);
    objc_release(copied);
    objc_autoreleasePoolPop(pool);
  }
}
