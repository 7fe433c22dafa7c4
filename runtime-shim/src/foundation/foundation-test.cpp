#include "test-support.h"
#include <arc/foundation.h>
#include <stdexcept>

namespace arc::test {
namespace {

using Arrays = RuntimeTest;
using Dictionaries = RuntimeTest;
using ExceptionObjects = RuntimeTest;
using RunLoops = RuntimeTest;

std::string namesIn(const Array *array) {
  std::string names;
  for (id item : *array) names += dynamic_cast<Probe &>(*item).name;
  return names;
}

TEST_F(Arrays, RetainTheirItemsUntilTheyDie) {
  {
    const Pool pool;
    Array *array = Array::withObjects(probe("a"), probe("b"), adopt(new Shifted("c")), nullptr, probe("ignored"));
    EXPECT_EVENTS("~ignored");
    for (const char *name : {"d", "e"}) array->add(probe(name));
    EXPECT_EQ(namesIn(array), "abcde");
    EXPECT_EQ(namesIn(Array::withArray(array)), "abcde");
    EXPECT_EQ(namesIn(adopt(new Array(*Array::withObject(array->at(1))))), "b");
    EXPECT_EVENTS("");
  }
  EXPECT_EVENTS("~a ~b ~c ~d ~e");
}

TEST_F(Arrays, MayBeEmptyAndCheckTheIndex) {
  const Pool pool;
  EXPECT_EQ(Array::withObjects(nullptr)->size() + Array::of()->size() + Array::withArray(nullptr)->size(), 0u);
  EXPECT_THROW(Array::of(probe("a"))->at(1), std::out_of_range);
}

TEST_F(Arrays, OnlyTheVariadicFormLeavesABlockOnTheStack) {
  BlockFrame frame;
  const auto block = frame.block(new (frame) auto([value = 1] { return value; }));
  const Pool pool;
  Array *variadic = Array::withObjects(probe("first"), block, nullptr);
  variadic->add(block);
  EXPECT_EQ(blockKind(variadic->at(1)), BlockKind::Stack);
  EXPECT_EQ(blockKind(variadic->at(2)), BlockKind::Heap);
  EXPECT_EQ(blockKind(Array::of(block)->at(0)), BlockKind::Heap);
  EXPECT_EQ(blockKind(Array::withArray(variadic)->at(1)), BlockKind::Stack);
  Array *copied = Array::withArray(variadic, /*copyItems=*/true);
  EXPECT_EQ(blockKind(copied->at(1)), BlockKind::Heap);
  EXPECT_EQ(copied->at(0), variadic->at(0));
}

TEST_F(Dictionaries, FindEqualStringsAndReleaseWhatTheyDrop) {
  const Pool pool;
  Dictionary *table =
      Dictionary::withObjectsAndKeys(probe("a"), String::of("one"), probe("b"), String::of("two"), nullptr);
  EXPECT_STREQ(static_cast<Probe *>(table->at(String::of("two")))->name, "b");
  EXPECT_EQ(table->at(String::of("three")), nullptr);
  table->set(String::of("one"), probe("c"));
  EXPECT_EQ(table->size(), 2u);
  table->remove(String::of("two"));
  table->remove(String::of("absent"));
  table->set(String::of("one"), nullptr);
  EXPECT_EVENTS("~a ~b ~c");
  EXPECT_EQ(table->size(), 0u);
}

TEST_F(Dictionaries, KeepOtherKeysByIdentityAndReleaseInOrder) {
  auto table = adopt(new Dictionary);
  table->set(probe("k1"), probe("v1"));
  table->set(probe("k2"), probe("v2"));
  auto copy = adopt(new Dictionary(*table));
  table = nullptr;
  EXPECT_EVENTS("");
  copy = nullptr;
  EXPECT_EVENTS("~k1 ~v1 ~k2 ~v2");
}

TEST_F(Dictionaries, CopyKeysButNotValues) {
  struct Key : String {
    using String::String;
    Object *copyForCollection() override { return new String(text()); }
  };
  BlockFrame frame;
  const auto block = frame.block(new (frame) auto([value = 1] { return value; }));
  const Pool pool;
  const auto key = adopt(new Key("key"));
  Dictionary *table = Dictionary::withObjectsAndKeys(key, String::of("first"), block, key, nullptr);
  EXPECT_EQ(retainCount(key), 2u);
  EXPECT_EQ(blockKind(table->at(key)), BlockKind::Stack);
  table->set(key, block);
  EXPECT_EQ(blockKind(table->at(key)), BlockKind::Heap);
}

TEST_F(Dictionaries, RefuseANullKey) {
  const auto table = adopt(new Dictionary);
  EXPECT_THROW(table->set(nullptr, probe("a")), std::invalid_argument);
  EXPECT_EVENTS("~a");
  EXPECT_EQ(table->at(nullptr), nullptr);
}

TEST_F(ExceptionObjects, HaveANameAndAReason) {
  const Pool pool;
  const Exception *exception = Exception::of("Range", "too far");
  EXPECT_STREQ(exception->name(), "Range");
  EXPECT_STREQ(exception->reason(), "too far");
}

TEST_F(RunLoops, RunEachTaskInItsOwnPoolOldestFirst) {
  RunLoop *loop = RunLoop::current();
  loop->post(TemporaryBlock{[loop, object = probe("capture")] {
               objc_autorelease(new Probe("pooled"));
               loop->post([] { record("third"); });
               record("first");
             }}.block());
  loop->post(+[] { record("second"); });
  EXPECT_EVENTS("");
  loop->runUntilIdle();
  EXPECT_EVENTS("first ~capture ~pooled second third");
}

TEST_F(RunLoops, StopAfterTheTurnAndKeepTheRest) {
  const auto loop = adopt(new RunLoop);
  loop->post([&] { loop->stop(), record("first"); });
  loop->post([] { record("second"); });
  loop->run();
  EXPECT_EVENTS("first");
  loop->runUntilIdle();
  EXPECT_EVENTS("second");
}

TEST_F(RunLoops, LetAnExceptionOutAndLeaveItsPoolToTheCaller) {
  const auto loop = adopt(new RunLoop);
  loop->post([object = probe("capture")] { throw objc_autorelease(new Probe("thrown")); }); // NOLINT
  {
    const Pool pool;
    EXPECT_THROW(loop->runUntilIdle(), Probe *);
    EXPECT_EVENTS("~capture");
  }
  EXPECT_EVENTS("~thrown");
  EXPECT_THROW(loop->post(Block<void()>(nullptr)), std::invalid_argument);
}

} // namespace
} // namespace arc::test
