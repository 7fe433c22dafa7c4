#include "test-support.h"
#include <stdexcept>

namespace arc::test {
namespace {

using Pools = RuntimeTest;

Probe *vend(const char *name) { return objc_autoreleaseReturnValue(new Probe(name)); }

TEST_F(Pools, ReleaseNewestFirstAndOnlyTheirOwn) {
  {
    const Pool outer;
    objc_autorelease(new Probe("a"));
    {
      const Pool inner;
      objc_autorelease(new Probe("b"));
      objc_autorelease(new Probe("c"));
      EXPECT_EQ(poolSize(), 3u);
    }
    EXPECT_EVENTS("~c ~b");
  }
  EXPECT_EVENTS("~a");
}

TEST_F(Pools, AnOuterPopDrainsInnerPools) {
  void *outer = objc_autoreleasePoolPush();
  objc_autoreleasePoolPush();
  objc_autorelease(new Probe("a"));
  objc_autoreleasePoolPush();
  objc_autoreleasePoolPop(outer);
  EXPECT_EVENTS("~a");
}

TEST_F(Pools, HoldMillionsOfEntriesAndGiveTheMemoryBack) {
  const auto object = probe("a");
  {
    const Pool pool;
    for (int index = 0; index < 3'000'000; ++index) objc_retainAutorelease(object.get());
    EXPECT_EQ(poolSize(), 3'000'000u);
  }
  EXPECT_EQ(retainCount(object), 1u);
  EXPECT_LE(detail::thisThread.capacity, 1u << 16);
}

TEST_F(Pools, APopDrainsWhatDestructorsAutorelease) {
  const Pool outer;
  objc_autorelease(new Probe("below"));
  {
    const Pool pool;
    objc_autorelease(new Probe("older"));
    objc_autorelease(new LastWords([](id) {
      for (int index = 0; index < 200'000; ++index) objc_autorelease(new Counted);
      const Pool own;
      objc_autorelease(new Probe("inner"));
    }));
  }
  EXPECT_EVENTS("~inner ~older");
  EXPECT_EQ(Counted::alive, 0);
  EXPECT_EQ(poolSize(), 1u);
}

TEST_F(Pools, AClaimedResultNeverWaits) {
  const Pool pool;
  Probe *result = objc_retainAutoreleasedReturnValue(vend("a"));
  EXPECT_EQ(poolSize(), 0u);
  objc_release(result);
  EXPECT_EVENTS("~a");
}

TEST_F(Pools, AResultIsClaimedThroughAnyBase) {
  const Pool pool;
  const auto vendWriter = []() -> Writer * { return objc_autoreleaseReturnValue(new Stream); };
  objc_release(objc_retainAutoreleasedReturnValue(vendWriter()));
  EXPECT_EVENTS("~stream");
}

TEST_F(Pools, AnEarlierOfferIsNotClaimed) {
  {
    const Pool pool;
    Probe *cached = vend("a");
    const auto recall = [&] { return cached; };
    objc_release(objc_retainAutoreleasedReturnValue(recall()));
    EXPECT_EVENTS("");
  }
  EXPECT_EVENTS("~a");
}

TEST_F(Pools, APlainAutoreleaseIsNotClaimed) {
  const Pool pool;
  objc_release(objc_retainAutoreleasedReturnValue(objc_autorelease(new Probe("a"))));
  EXPECT_EQ(poolSize(), 1u);
  EXPECT_EVENTS("");
}

TEST_F(Pools, AResultIsOfferedAfterTheCleanups) {
  const auto function = [] {
    Result<Probe *> result;
    const Pool inner;
    return ARC_OFFER(result, objc_autorelease(new Probe("a")));
  };
  const Pool pool;
  Probe *result = objc_retainAutoreleasedReturnValue(function());
  EXPECT_EVENTS("");
  objc_release(result);
  EXPECT_EVENTS("~a");
}

TEST_F(Pools, AGuardPopsOnEveryExitButAnException) {
  const auto body = [](bool fails) {
    ARC_POOL_GUARD(guard, objc_autoreleasePoolPush());
    objc_autorelease(new Probe("a"));
    if (fails) throw std::runtime_error("failed");
  };
  body(false);
  EXPECT_EVENTS("~a");
  {
    const Pool outer;
    EXPECT_THROW(body(true), std::runtime_error);
    EXPECT_EVENTS("");
  }
  EXPECT_EVENTS("~a");
}

TEST_F(Pools, ArePrintedOldestFirst) {
  const Pool outer;
  const std::string first = describe(objc_autorelease(new Probe));
  const Pool inner;
  const std::string second = describe(vend("b"));
  testing::internal::CaptureStderr();
  printPools();
  EXPECT_EQ(testing::internal::GetCapturedStderr(),
            "releases pending on this thread: 2\npool 1\n  " + first + "\npool 2\n  " + second + "\n");
}

} // namespace
} // namespace arc::test
