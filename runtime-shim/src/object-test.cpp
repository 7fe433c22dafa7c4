#include "test-support.h"
#include <sstream>
#include <stdexcept>
#include <vector>

namespace arc::test {
namespace {

using Objects = RuntimeTest;

static_assert(sizeof(Object) == 16);
static_assert(std::is_same_v<decltype(objc_retain(std::declval<const Probe *>())), const Probe *>);
static_assert(std::is_same_v<decltype(objc_autorelease(std::declval<Strong<Probe *>>())), Probe *>);

TEST_F(Objects, DieAtTheLastRelease) {
  Probe *object = new Probe("a");
  EXPECT_EQ(objc_retain(object), object);
  EXPECT_EQ(retainCount(object), 2u);
  objc_release(object);
  EXPECT_EVENTS("");
  objc_release(object);
  EXPECT_EVENTS("~a");
}

TEST_F(Objects, NullIsAcceptedEverywhere) {
  Stream *null = nullptr;
  EXPECT_EQ(objc_retain(null), nullptr);
  EXPECT_EQ(objc_retainAutorelease(null), nullptr);
  EXPECT_EQ(objc_retainAutoreleasedReturnValue(objc_autoreleaseReturnValue(null)), nullptr);
  EXPECT_EQ(objc_retainBlock(Block<void()>(nullptr)), nullptr);
  objc_release(null);
  objc_release(0); // NOLINT(modernize-use-nullptr)
  objc_autoreleasePoolPop(nullptr);
  EXPECT_EQ(retainCount(null), 0u);
  EXPECT_EQ(poolSize(), 0u);
}

TEST_F(Objects, StoreStrongSurvivesSelfAssignment) {
  Probe *slot = new Probe("a");
  objc_storeStrong(&slot, slot);
  EXPECT_EQ(retainCount(slot), 1u);
  objc_storeStrong(&slot, nullptr);
  EXPECT_EVENTS("~a");
}

TEST_F(Objects, TheOldValueSeesTheNewOneInItsDestructor) {
  id slot = nullptr, seen = nullptr;
  slot = new LastWords([&](id) { seen = slot; });
  const auto next = probe("next");
  objc_storeStrong(&slot, next);
  EXPECT_EQ(seen, next.get());
  objc_release(slot);
}

TEST_F(Objects, BracesEvaluateTheValueBeforeTheSlot) {
  std::vector<Strong<Probe *>> slots(1);
  const auto grow = [&] {
    slots.resize(1000);
    return probe("a");
  };
  objc_storeStrong(ValueFirst{grow(), &slots[0]});
  EXPECT_EQ(retainCount(slots[0]), 1u);
}

TEST_F(Objects, ACopyHasItsOwnCountAndNoWeakReferences) {
  const auto original = probe("a");
  const Strong<id> second = original;
  const Weak<Probe *> watcher = original;
  Probe *copy = new Probe(*original);
  EXPECT_EQ(retainCount(copy), 1u);
  *copy = *original;
  objc_release(copy);
  EXPECT_EVENTS("~a");
  EXPECT_TRUE(watcher == second);
}

TEST_F(Objects, ADestructorMayRetainAndReleaseThis) {
  objc_release(new LastWords([](id self) {
    objc_release(objc_retain(self));
    const Pool pool;
    objc_retainAutorelease(self);
    record("died");
  }));
  EXPECT_EVENTS("died");
}

TEST_F(Objects, TheBaseMayLieAnywhere) {
  Shifted *shifted = new Shifted("shifted");
  ASSERT_NE(static_cast<void *>(shifted), static_cast<id>(shifted));
  objc_release(static_cast<id>(objc_retain(shifted)));
  objc_release(shifted);
  EXPECT_EVENTS("~shifted");

  Stream *stream = new Stream;
  Writer *writer = objc_retain(static_cast<Writer *>(stream));
  objc_release(static_cast<Reader *>(stream));
  EXPECT_EQ(writer->written, 2);
  objc_release(writer);
  EXPECT_EVENTS("~stream");
}

TEST_F(Objects, AThrowingConstructorReleasesMembersAndClearsWeakReferences) {
  struct Failing : Object {
    Strong<Probe *> member = probe("member");
    explicit Failing(Weak<id> &watcher) {
      watcher = this;
      throw std::runtime_error("failed");
    }
  };
  Weak<id> watcher;
  EXPECT_THROW(objc_release(new Failing(watcher)), std::runtime_error);
  EXPECT_EVENTS("~member");
  EXPECT_FALSE(watcher);
}

TEST_F(Objects, AnOverflowedCountNeverFalls) {
  static Probe *const immortal = new Probe("immortal");
  constexpr std::size_t largest = (std::size_t(1) << 33) - 1;
  Weak<Probe *> watcher = immortal;
  detail::Access::word(immortal) += (largest - 1) * detail::countOne;
  EXPECT_EQ(retainCount(immortal), largest);
  for (int index = 0; index < 3; ++index) objc_retain(immortal);
  for (int index = 0; index < 1000; ++index) objc_release(immortal);
  EXPECT_EQ(retainCount(immortal), SIZE_MAX);
  EXPECT_TRUE(watcher == immortal);
  EXPECT_EVENTS("");
}

struct Link : Counted {
  Strong<Link *> next, branch;
};

TEST_F(Objects, ALongChainDoesNotOverflowTheStack) {
  Strong<Link *> head;
  for (int index = 0; index < 300'000; ++index) {
    auto link = adopt(new Link);
    link->next = std::move(head);
    if (index % 100 == 0) link->branch = adopt(new Link);
    head = std::move(link);
  }
  head = nullptr;
  EXPECT_EQ(Counted::alive, 0);
}

TEST_F(Objects, DestructionNestsUpToTheLimitAndIsQueuedBeyondIt) {
  struct Nested : Object {
    Nested *inner;
    int *depth, *deepest;
    Nested(Nested *inner, int *depth, int *deepest) : inner(inner), depth(depth), deepest(deepest) {}
    ~Nested() override {
      *deepest = std::max(*deepest, ++*depth);
      objc_release(inner);
      --*depth;
    }
  };
  for (const auto &[length, expected] : {std::pair(1000, 1000), std::pair(5000, 1025)}) {
    int depth = 0, deepest = 0;
    Nested *outer = nullptr;
    for (int index = 0; index < length; ++index) outer = new Nested(outer, &depth, &deepest);
    objc_release(outer);
    EXPECT_EQ(deepest, expected);
  }
}

TEST_F(Objects, DescribeNamesTheClassAndCount) {
  const auto object = adopt(new Link);
  const Strong<id> again = object;
  std::ostringstream expected, printed;
  expected << "<arc::test::Link " << static_cast<id>(object) << ", count 2>";
  printed << describe(again);
  EXPECT_EQ(printed.str(), expected.str());
  const std::string null = describe(nullptr);
  EXPECT_EQ(null, "nil");
}

struct Zeroed : Object {
  int value;
};
struct Custom : Object {
  static Custom *alloc() { return record("alloc"), new Custom; }
  Custom *init() { return record("init"), this; }
};
struct InheritsCustom : Custom {};
struct Refusing : Probe {
  Refusing *init() { return objc_release(this), nullptr; }
};
struct OrdinaryInit : Probe {
  bool init() { throw std::runtime_error("failed"); }
};

TEST_F(Objects, AllocZeroesAndAllocInitCallsBoth) {
  EXPECT_EQ(adopt(alloc<Zeroed>())->value, 0);
  EXPECT_EQ(retainCount(adopt(allocInit<Custom>())), 1u);
  EXPECT_EVENTS("alloc init");
  objc_release(allocInit<InheritsCustom>());
  EXPECT_EVENTS("init");
}

TEST_F(Objects, AFailedInitLeavesNothingBehind) {
  EXPECT_EQ(allocInit<Refusing>(), nullptr);
  EXPECT_EVENTS("~probe");
  EXPECT_THROW(allocInit<OrdinaryInit>(), std::runtime_error);
  EXPECT_EVENTS("~probe");
}

class Later;
ARC_DECLARE_MANAGED(Later);
class Unknown;
static_assert(isManaged<Later *> && !isManaged<Unknown *> && !isManaged<int *>);
void releaseIncomplete(Later *object) { const auto owner = adopt(object); }
class Later : public Probe {};

TEST_F(Objects, AForwardDeclaredClassIsManaged) {
  releaseIncomplete(new Later);
  EXPECT_EVENTS("~probe");
}

} // namespace
} // namespace arc::test
