#include "test-support.h"
#include <memory>
#include <stdexcept>

namespace arc::test {
namespace {

using Exceptions = RuntimeTest;

TEST_F(Exceptions, OwnTheObjectUntilTheLastHandlerEnds) {
  try {
    try {
      throwObject(new Probe("a"));
    } catch (Probe *) {
      record("inner");
      throw;
    }
  } catch (const Object *object) {
    record("outer " + std::to_string(retainCount(object)));
  }
  EXPECT_EVENTS("inner outer 1 ~a");
}

TEST_F(Exceptions, AreMatchedByTheRulesOfCxx) {
  try {
    throwObject(new Stream);
  } catch (Probe *) {
    ADD_FAILURE();
  } catch (Writer *writer) {
    EXPECT_EQ(writer->written, 2);
  }
  EXPECT_THROW(throwObject<id>(new Shifted("shifted")), id);
  EXPECT_THROW(throwObject<Probe *>(nullptr), Probe *);
  EXPECT_THROW(throwObject(heapBlock([object = probe("captured")] {})), Block<void()>);
  EXPECT_EVENTS("~stream ~shifted ~captured");
}

TEST_F(Exceptions, AHandlerMayChangeItsPointer) {
  try {
    throwObject(new Probe("a"));
  } catch (Probe *&object) {
    object = nullptr;
  }
  EXPECT_EVENTS("~a");
}

TEST_F(Exceptions, AnExceptionPtrKeepsTheObject) {
  std::exception_ptr stored, made = makeExceptionPtr(probe("made"));
  try {
    ARC_THROWN(probe("thrown"));
  } catch (...) {
    stored = std::current_exception();
  }
  EXPECT_THROW(std::rethrow_exception(stored), Probe *);
  EXPECT_THROW(std::rethrow_exception(made), id);
  EXPECT_EVENTS("");
  stored = nullptr;
  made = nullptr;
  EXPECT_EVENTS("~thrown ~made");
}

TEST_F(Exceptions, GuardsRunInOrderWithDestructorsUnlessDismissed) {
  const auto body = [] {
    Probe *first = new Probe("first");
    ARC_GUARD(firstGuard, objc_release(first));
    const auto second = probe("second");
    ARC_GUARD(dismissed, record("dismissed"));
    ARC_AT_EXIT(last, record("last"));
    dismissed.dismiss();
    throw std::runtime_error("failed");
  };
  EXPECT_THROW(body(), std::runtime_error);
  EXPECT_EVENTS("last ~second ~first");
}

TEST_F(Exceptions, TheObjectOutlivesAFinallyThatDrainsItsPool) {
  try {
    void *pool = objc_autoreleasePoolPush();
    Finally finally;
    try {
      throwObject(objc_retain(objc_autorelease(new Probe("a"))));
    } catch (...) {
      finally.capture();
    }
    objc_autoreleasePoolPop(pool);
    finally.rethrow();
  } catch (Probe *object) {
    record(object->name);
  }
  EXPECT_EVENTS("a ~a");
}

TEST_F(Exceptions, AFinallyThatLeavesDropsTheException) {
  {
    Finally finally;
    try {
      throwObject(new Probe("a"));
    } catch (...) {
      finally.capture();
    }
    record("finally");
  }
  EXPECT_EVENTS("finally ~a");
}

TEST_F(Exceptions, APendingResultMayBeReplaced) {
  Pending<Strong<Probe *>> object;
  object.set([] { return probe("first"); });
  object.set([] { return probe("second"); });
  EXPECT_STREQ(object.take()->name, "second");
  EXPECT_EVENTS("~first ~second");

  int variable = 0;
  Pending<int &> reference;
  reference.set([&]() -> int & { return variable; });
  EXPECT_EQ(&reference.take(), &variable);
}

} // namespace
} // namespace arc::test
