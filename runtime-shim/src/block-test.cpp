#include "test-support.h"
#include <array>
#include <functional>
#include <memory>
#include <stdexcept>
#include <unordered_set>
#include <vector>

namespace arc::test {
namespace {

using Blocks = RuntimeTest;
using Action = Block<void()>;

static_assert(sizeof(Action) == sizeof(void *) && std::is_trivial_v<Action>);

// Read while other statics are initialised, in no particular order.
extern const Block<int()> earlyBlock;
const int earlyAnswer = earlyBlock();
const Block<int()> earlyBlock = globalBlock([] { return 42; });

TEST_F(Blocks, AGlobalBlockIsNeverCopiedOrDestroyed) {
  EXPECT_EQ(earlyAnswer, 42);
  EXPECT_EQ(blockKind(earlyBlock), BlockKind::Global);
  EXPECT_EQ(objc_retainBlock(earlyBlock), earlyBlock);
  for (int index = 0; index < 3; ++index) objc_release(earlyBlock);
  EXPECT_EQ(earlyBlock(), 42);
}

TEST_F(Blocks, OnlyRetainBlockMovesAStackBlock) {
  Action copy;
  {
    BlockFrame frame;
    const Action block = frame.block(new (frame) auto([object = probe("a")] { record(object->name); }));
    EXPECT_EQ(blockKind(objc_retain(block)), BlockKind::Stack);
    objc_release(block);
    copy = objc_retainBlock(block);
    EXPECT_EQ(blockKind(copy), BlockKind::Heap);
    EXPECT_EQ(objc_retainBlock(copy), copy);
    objc_release(copy);
    block();
  }
  copy();
  objc_release(copy);
  EXPECT_EVENTS("a a ~a");
}

TEST_F(Blocks, AFrameHoldsOneBlockAtATime) {
  BlockFrame frame;
  for (const char *name : {"a", "b"}) frame.block(new (frame) auto([object = probe(name)] { record(object->name); }))();
  frame.destroy();
  EXPECT_EVENTS("a ~a b ~b");
}

TEST_F(Blocks, CapturesMayBeLargeOrOverAligned) {
  struct alignas(256) Aligned {
    std::array<int, 1000> values{7};
  } big;
  BlockFrame frame;
  const auto block = frame.block(
      new (frame) auto([big] { return reinterpret_cast<std::uintptr_t>(detail::opaque(&big)) % 256 + big.values[0]; }));
  EXPECT_EQ(block(), 7u);
  EXPECT_EQ(Strong<Block<std::uintptr_t()>>(block)(), 7u);
}

TEST_F(Blocks, AThrowingCaptureReleasesTheOthers) {
  const auto fail = []() -> int { throw std::runtime_error("failed"); };
  BlockFrame frame;
  EXPECT_THROW(new (frame) auto([object = probe("a"), number = fail()] { return object ? number : 0; }),
               std::runtime_error);
  EXPECT_EVENTS("~a");
}

TEST_F(Blocks, ArgumentsAndResultsKeepTheirKind) {
  const auto block = globalBlock([](std::unique_ptr<int> owned, int &target, const std::string &text) -> int & {
    return target = *owned + static_cast<int>(text.size());
  });
  int target = 0;
  EXPECT_EQ(&block(std::make_unique<int>(1), target, "ab"), &target);
  EXPECT_EQ(target, 3);
  const Block<int(int)> mayThrow = globalBlock([](int value) noexcept { return -value; });
  EXPECT_EQ(mayThrow(1), -1);
}

TEST_F(Blocks, SlotsAndContainersMoveThemToTheHeap) {
  std::vector<Strong<Action>> actions;
  std::unordered_set<Strong<Action>> distinct;
  actions.push_back(TemporaryBlock{[object = probe("a")] { record(object->name); }}.block());
  distinct.insert({actions[0], actions[0]});
  EXPECT_EQ(distinct.size(), 1u);
  std::function<void()> function = actions[0];
  const Weak<Action> watcher = actions[0];
  actions.clear();
  distinct.clear();
  function();
  watcher();
  function = nullptr;
  EXPECT_EVENTS("a a ~a");
  EXPECT_FALSE(watcher);
}

TEST_F(Blocks, CompareAsPointers) {
  const Strong<Action> empty, full = globalBlock([] {});
  EXPECT_TRUE(!empty && full && empty == nullptr && full != empty && full == full.get());
}

TEST_F(Blocks, CrossToIdAndBack) {
  const auto block = adopt(heapBlock([value = 5] { return value; }));
  const Strong<id> object = static_cast<id>(block);
  EXPECT_EQ(static_cast<Block<int()>>(object)(), 5);
  EXPECT_NE(std::string(describe(object).c_str()).find("heap block"), std::string::npos);
}

TEST_F(Blocks, BlockCopyAndReleaseWorkAsWithFblocks) {
  BlockFrame frame;
  const Action block = frame.block(new (frame) auto([object = probe("a")] { record(object->name); }));
  Block_release(block);
  void *copy = Block_copy(static_cast<void *>(block));
  frame.destroy();
  static_cast<Action>(copy)();
  Block_release(copy);
  EXPECT_EVENTS("a ~a");
}

TEST_F(Blocks, AManualCaptureIsRetainedOnlyOnTheHeap) {
  Probe *object = new Probe("a");
  Action copy;
  {
    BlockFrame innerFrame, outerFrame;
    const Action inner = innerFrame.block(new (innerFrame) auto([object = captured(object)] {
      TemporaryBlock{[object = captured(object)] { record(std::to_string(retainCount(object))); }}.block()();
    }));
    const Action outer = outerFrame.block(new (outerFrame) auto([inner = Captured<Action>(inner)] {
      record(blockKind(inner) == BlockKind::Heap ? "heap" : "stack");
      inner();
    }));
    outer();
    copy = Block_copy(outer);
  }
  copy();
  objc_release(object);
  EXPECT_EVENTS("stack 1 heap 2");
  Block_release(copy);
  EXPECT_EVENTS("~a");
}

using BlockVariables = RuntimeTest;

TEST_F(BlockVariables, AreSharedOnTheStackAndOnTheHeap) {
  Strong<Block<int()>> first, second;
  {
    ByRef<int> count(10);
    const int *onStack = &*count;
    BlockFrame frame;
    const auto block = frame.block(new (frame) auto([count = count.share()] { return ++*count; }));
    block();
    EXPECT_EQ(&*count, onStack);
    first = block;
    second = block;
    EXPECT_NE(&*count, onStack);
    first();
    block();
    EXPECT_EQ(++*count, 14);
  }
  first = nullptr;
  EXPECT_EQ(second(), 15);
}

TEST_F(BlockVariables, OwnTheirObjectUntilTheLastSharerGoes) {
  Strong<Action> block;
  {
    const ByRef<Strong<Probe *>> object(probe("a"));
    const ByRef<Weak<Probe *>> watcher(*object);
    block = adopt(heapBlock([object = object.shareOnHeap(), watcher = watcher.shareOnHeap()] {
      record((*watcher)->name);
      *object = probe("b");
      record(*watcher ? "alive" : "null");
    }));
  }
  block();
  block = nullptr;
  EXPECT_EVENTS("a ~a null ~b");
}

TEST_F(BlockVariables, PassThroughNestedBlocks) {
  Strong<Block<int()>> inner;
  {
    ByRef<int> value(1);
    TemporaryBlock{[&inner, value = value.share()] {
      inner = TemporaryBlock{[value = value.share()] { return *value; }}.block();
    }}.block()();
    *value = 2;
  }
  EXPECT_EQ(inner(), 2);
}

TEST_F(BlockVariables, MayHoldTheBlockThatUsesThem) {
  BlockFrame frame;
  ByRef<Strong<Block<int(int)>>> factorial(frame.block(
      new (frame) auto([factorial = (&factorial)->share()](int n) -> int { return n ? n * (*factorial)(n - 1) : 1; })));
  EXPECT_EQ((*factorial)(5), 120);
  *factorial = nullptr;
}

TEST_F(BlockVariables, AStoreReachesAVariableThatItsValueMoves) {
  const ByRef<Strong<Action>> action;
  objc_storeStrong(ValueFirst{TemporaryBlock{[action = action.share()] { record("ran"); }}.block(), &*action});
  (*action)();
  EXPECT_EVENTS("ran");
  *action = nullptr;
}

TEST_F(BlockVariables, MayBeClassesAndArrays) {
  ByRef<std::unique_ptr<int>> owned(InPlace{[] { return std::make_unique<int>(1); }});
  ByRef<std::string> text(2, 'x');
  ByRef<int[3]> numbers(1, 2);
  ByRef<char[4]> letters("abc");
  ByRef<Strong<Probe *>[2]> objects(probe("a"));
  const auto block =
      adopt(heapBlock([owned = owned.shareOnHeap(), text = text.shareOnHeap(), numbers = numbers.shareOnHeap(),
                       letters = letters.shareOnHeap(), objects = objects.shareOnHeap()] {
        return *text + *letters + (*objects)[0]->name + std::to_string(**owned + (*numbers)[1] + (*numbers)[2]);
      }));
  EXPECT_EQ(block(), "xxabca3");
}

} // namespace
} // namespace arc::test
