// Built with ARC_SJLJ, -fno-exceptions and -O2.
#include "test-support.h"
#include <arc/foundation.h>
#include <functional>

namespace arc::test {
namespace {

using Jumps = RuntimeTest;
using JumpsDeathTest = RuntimeTest;

[[gnu::noinline]] int fail(const char *name = "thrown") { throwObject(new Probe(name)); }

/// The events of a body that ends in a throw.
template <class Body> std::string eventsOf(Body body) {
  {
    Try attempt;
    attempt.run<Probe *>(body);
    if (attempt.caught(0)) record("caught");
  }
  return events();
}

TEST_F(Jumps, ABodyThatEndsNormallyCatchesNothing) {
  EXPECT_EQ(eventsOf([] { record("body"); }), "body");
}

TEST_F(Jumps, ChooseTheFirstMatchingHandlerAndAdjustThePointer) {
  Try attempt;
  attempt.run<Probe *, const Writer *, id, Any>([] { throwObject(new Stream); });
  ASSERT_TRUE(attempt.caught(1));
  EXPECT_EQ(attempt.object<const Writer *>()->written, 2);
  attempt.run<Shifted *, Any>([] { throwObject<id>(new Shifted("shifted")); });
  EXPECT_TRUE(attempt.caught(1));
  EXPECT_EVENTS("~stream");
}

TEST_F(Jumps, LocalsChangedInTheBodyKeepTheirValues) {
  int steps = 0;
  Try attempt;
  attempt.run<Any>([&] {
    for (int index = 0; index < 10; ++index) steps += index == 5 ? fail() : 1;
  });
  EXPECT_EQ(steps, 5);
}

TEST_F(Jumps, PassATryWithNoMatchAndRethrowFromAHandler) {
  EXPECT_EQ(eventsOf([] {
              Try middle;
              middle.run<id>([] { Try().run<Stream *>([] { fail(); }); });
              record("middle");
              rethrow();
            }),
            "middle caught ~thrown");
}

TEST_F(Jumps, AThrowFromAHandlerReleasesTheFirstObject) {
  EXPECT_EQ(eventsOf([] {
              Try inner;
              inner.run<Any>([] { fail("first"); });
              fail("second");
            }),
            "~first caught ~second");
}

TEST_F(Jumps, AFinallyResumesTheThrow) {
  EXPECT_EQ(eventsOf([] {
              Try finally;
              finally.run<Any>([] { fail(); });
              record("finally");
              finally.rethrow();
            }),
            "finally caught ~thrown");
}

TEST_F(Jumps, RunGuardsAndDestructorsNewestFirst) {
  EXPECT_EQ(eventsOf([] {
              Probe *plain = new Probe("plain");
              ARC_GUARD(guard, objc_release(plain));
              Strong<Probe *> array[] = {probe("0"), probe("1")};
              ARC_UNWIND(unwind, array);
              ARC_GUARD(dismissed, record("dismissed"));
              dismissed.dismiss();
              ARC_AT_EXIT(skipped, record("skipped"));
              fail();
            }),
            "~1 ~0 ~plain caught ~thrown");
}

TEST_F(Jumps, ReleaseTemporaries) {
  const auto use = [](Probe *, Probe *) { fail(); };
  const auto vend = [] { return objc_autoreleaseReturnValue(new Probe("claimed")); };
  EXPECT_EQ(eventsOf([&] { use(temporary(new Probe("a")), nullptr); }), "~a caught ~thrown");
  EXPECT_EQ(eventsOf([&] { use(ARC_ADOPT(new Probe("adopted")), nullptr); }), "~adopted caught ~thrown");
  EXPECT_EQ(eventsOf([&] { use(ARC_CLAIM(vend()), nullptr); }), "~claimed caught ~thrown");

  const auto object = probe("kept");
  const Weak<Probe *> watcher = object;
  EXPECT_EQ(eventsOf([&] { use(ARC_LOAD(watcher), ARC_OWN(object.get())); }), "caught ~thrown");
  EXPECT_EQ(retainCount(object), 1u);
}

TEST_F(Jumps, ReleaseLinkedVariables) {
  auto watched = probe("watched");
  EXPECT_EQ(eventsOf([&] {
              for (Linked<Strong<Probe *>> each = probe("first"); each; each = probe("second"))
                if (const Linked<Weak<Probe *>> watcher = watched)
                  if (*each->name == 's') fail();
            }),
            "~first ~second caught ~thrown");
  watched = nullptr; // Would write to the dead frame if the weak variable were still listed.
  EXPECT_EVENTS("~watched");
}

TEST_F(Jumps, ACopyOfALinkedVariableIsLeftAlone) {
  std::function<void()> escaped;
  EXPECT_EQ(eventsOf([&] {
              const Linked<Strong<Probe *>> variable = probe("a");
              escaped = [variable] { record(variable->name); };
              fail();
            }),
            "caught ~thrown");
  escaped();
  escaped = nullptr;
  EXPECT_EVENTS("a ~a");
}

TEST_F(Jumps, ReleaseHeldParameters) {
  const auto function = [](Probe *first, int number, Probe *second) {
    ARC_HOLD_CONSUMED(held, first, number, second);
    fail();
  };
  EXPECT_EQ(eventsOf([&] { function(new Probe("a"), 1, new Probe("b")); }), "~b ~a caught ~thrown");
}

TEST_F(Jumps, DestroyStackBlocksAndBlockVariables) {
  EXPECT_EQ(eventsOf([] {
              const ByRef<Strong<Probe *>> onStack(probe("stack")), onHeap(probe("heap"));
              BlockFrame frame;
              frame.block(new (frame) auto([object = probe("framed"), shared = onHeap.shareOnHeap()] {}));
              TemporaryBlock{[object = probe("temporary")] { fail(); }}.block()();
            }),
            "~temporary ~framed ~heap ~stack caught ~thrown");
}

TEST_F(Jumps, DropAResultThatWasUnderWay) {
  {
    const Pool pool;
    EXPECT_EQ(eventsOf([] {
                Result<Probe *> result;
                Pending<Strong<Probe *>> pending;
                result.offer(new Probe("offered"));
                pending.set([] { return probe("pending"); });
                fail();
              }),
              "~pending caught ~thrown");
  }
  EXPECT_EVENTS("~offered");
}

TEST_F(Jumps, AResultSurvivesAThrowThatItsOwnFunctionCatches) {
  const auto function = [] {
    Result<Probe *> result;
    Try attempt;
    attempt.run<Any>([&] { result.offer(new Probe("abandoned")), fail(); });
    return result.offer(new Probe("returned"));
  };
  objc_release(objc_retainAutoreleasedReturnValue(function()));
  EXPECT_EVENTS("~abandoned ~thrown ~returned");
}

TEST_F(Jumps, WriteNothingBackAndLeavePoolsToTheEnclosingPop) {
  Strong<Probe *> variable;
  {
    const Pool outer;
    const auto callee = [](Probe **out) { *out = objc_autorelease(new Probe("out")), fail(); };
    EXPECT_EQ(eventsOf([&] {
                ARC_POOL_GUARD(pool, objc_autoreleasePoolPush());
                callee(WriteBackLater<Probe *>().lend(&variable));
              }),
              "caught ~thrown");
  }
  EXPECT_EVENTS("~out");
  EXPECT_EQ(variable, nullptr);
}

TEST_F(Jumps, ADestructorMayThrowAndCatchDuringAJump) {
  EXPECT_EQ(eventsOf([] {
              const auto object = temporary(new LastWords([](id) { Try().run<Any>([] { fail("inner"); }); }));
              fail();
            }),
            "~inner caught ~thrown");
}

TEST_F(Jumps, LeaveARunLoopAndReleaseItsTask) {
  const Pool pool;
  const auto loop = adopt(new RunLoop);
  loop->post([object = probe("capture")] { fail(); });
  EXPECT_EQ(eventsOf([&] { loop->runUntilIdle(); }), "~capture caught ~thrown");
  EXPECT_EQ(retainCount(loop), 1u);
}

TEST_F(Jumps, StayOnTheirThread) {
  Try outer;
  outer.run<Any>([] { onAnotherThread([] { record(eventsOf([] { fail(); })); }); });
  EXPECT_FALSE(outer.caught(0));
  EXPECT_EVENTS("caught ~thrown");
}

TEST_F(JumpsDeathTest, AnUncaughtObjectNamesItsType) {
  EXPECT_DEATH(Try().run<Stream *>([] { fail(); }), "uncaught exception of type arc::test::Probe\\*");
  EXPECT_DEATH(rethrow(), "rethrow with no exception");
}

} // namespace
} // namespace arc::test
