// Provokes each report of the checked runtime, in a child process.
#include "test-support.h"
#include <arc/foundation.h>
#include <csignal>
#include <functional>
#include <map>
#include <vector>

namespace arc::test {
namespace {

#define PROBE "arc::test::Probe 0x[0-9a-f]+"
#define HERE "[^ ]*checked-test.cpp:"
#define ANYWHERE HERE "[0-9]+"

class Checked : public RuntimeTest {
protected:
  Checked() { GTEST_FLAG_SET(death_test_style, "threadsafe"); }
};

/// Runs `program` on a stack that is gone by the time of the search for leaks.
template <class F> void runAndExit(F program) {
  onAnotherThread(program);
  std::exit(0);
}

#define EXPECT_SILENT(...) EXPECT_EXIT(runAndExit(__VA_ARGS__), testing::ExitedWithCode(0), "^$")
#define EXPECT_LEAK(report, ...) EXPECT_EXIT(runAndExit(__VA_ARGS__), testing::ExitedWithCode(1), report)

template <class T = Probe> T *deadObject() {
  T *object = new T;
  objc_release(object);
  return object;
}

struct Node : Object {
  Strong<Node *> next;
  Weak<Node *> parent;
  Node *unretained = nullptr;
  std::vector<Strong<Node *>> children;
  Strong<Block<void()>> action;
  std::function<void()> function;
};

TEST_F(Checked, EveryUseOfADeadObjectIsAFault) {
  EXPECT_DEATH(objc_retain(deadObject()), "use after free: retain of " PROBE " at " ANYWHERE);
  EXPECT_DEATH(objc_release(deadObject()), "use after free: release of " PROBE);
  EXPECT_DEATH(objc_autorelease(deadObject()), "use after free: autorelease of " PROBE);
  EXPECT_DEATH(Weak<Probe *>{deadObject()}, "use after free: weak store of " PROBE);
  EXPECT_DEATH(objc_retain(deadObject<Shifted>()), "use after free: retain of arc::test::Shifted");
  EXPECT_DEATH(objc_retain(static_cast<Writer *>(deadObject<Stream>())), "use after free: retain of arc::test::Stream");
}

TEST_F(Checked, AUseAfterFreeNamesBothLines) {
  const int line = __LINE__;
  Probe *object = new Probe;
  objc_release(object);
  const auto use = [&] { objc_retain(object); };
  EXPECT_DEATH(use(), " at " HERE + std::to_string(line + 3) + "\n[^\n]*\n  its last release was at " HERE +
                          std::to_string(line + 2));
}

TEST_F(Checked, AZombieKeepsItsAddress) {
  Probe *zombie = deadObject();
  std::vector<Strong<Probe *>> others(1000);
  for (auto &other : others) other = probe("other");
  EXPECT_DEATH(objc_retain(zombie), "use after free");
}

TEST_F(Checked, AnOverReleaseIsFoundWhereverItEnds) {
  const auto inPool = [] {
    const Pool pool;
    objc_release(objc_autorelease(new Probe));
  };
  EXPECT_DEATH(inPool(), "use after free: release of " PROBE);
  EXPECT_DEATH(objc_release(new LastWords([](id self) { objc_release(self); })), "already being destroyed");
}

TEST_F(Checked, AStackBlockMayNotEndWhileItIsHeld) {
  const auto escape = [] {
    const Pool pool;
    BlockFrame frame;
    Array::withObjects(probe("first"), frame.block(new (frame) auto([value = 1] { return value; })), nullptr);
  };
  EXPECT_DEATH(escape(), "stack block: a block made at " ANYWHERE " leaves its scope while something still holds it");
}

TEST_F(Checked, AStackBlockMayNotBeCalledAfterItsScope) {
  const Block<int()> dangling = TemporaryBlock{[value = 1] { return value; }}.block();
  EXPECT_DEATH(dangling(), "use after free: call of a stack block whose scope has ended\n  it was made at " ANYWHERE);
  EXPECT_DEATH(Block<void()>(nullptr)(), "call of a null block");
}

TEST_F(Checked, AnAutoreleaseWithNoPoolWarnsOncePerLine) {
  const auto program = [] {
    for (int index = 0; index < 3; ++index) objc_autorelease(new Probe);
  };
  EXPECT_EXIT(runAndExit(program), testing::ExitedWithCode(0),
              "^arc: warning: no pool: " PROBE " is autoreleased at " ANYWHERE " outside any pool[^\n]*\n$");
}

TEST_F(Checked, AResultNeedsNoPoolUnlessItIsLeftThere) {
  EXPECT_SILENT([] { objc_release(objc_retainAutoreleasedReturnValue(objc_autoreleaseReturnValue(new Probe))); });
  EXPECT_EXIT(runAndExit([] { objc_autoreleaseReturnValue(new Probe); }), testing::ExitedWithCode(0),
              "warning: no pool: " PROBE);
}

TEST_F(Checked, APoolIsPoppedOnceOnItsOwnThread) {
  void *pool = objc_autoreleasePoolPush();
  EXPECT_DEATH(onAnotherThread([&] { objc_autoreleasePoolPop(pool); }), "pool popped on the wrong thread at " ANYWHERE);
  objc_autoreleasePoolPop(pool);
  EXPECT_DEATH(objc_autoreleasePoolPop(pool), "pool popped twice at " ANYWHERE);
}

TEST_F(Checked, ALostObjectIsALeak) {
  EXPECT_LEAK("^arc: error: leak: 1 object [^\n]*\n  " PROBE ", count 1, [a-z ]* " ANYWHERE "\n$",
              [] { objc_retain(probe("lost")); });
}

TEST_F(Checked, AWeakStaticDoesNotHideALeak) {
  EXPECT_LEAK("leak: 1 object", [] {
    static Probe *watcher;
    objc_initWeak(&watcher, new Probe);
  });
}

TEST_F(Checked, WhatStaticsReachIsNoLeak) {
  EXPECT_SILENT([] {
    static Node *volatile root;
    static auto *volatile table = new std::map<int, Strong<Writer *>>;
    root = new Node;
    root->children.push_back(adopt(new Node));
    root->children[0]->next = root;
    (*table)[1] = adopt(new Stream);
  });
}

TEST_F(Checked, LocalsAreNoLeakWhenTheProgramCallsExit) {
  const auto program = [] {
    const auto local = probe("local");
    const Pool pool;
    objc_autorelease(new Probe);
    std::exit(0);
  };
  EXPECT_EXIT(program(), testing::ExitedWithCode(0), "^$");
}

TEST_F(Checked, ACycleIsShownAsAPathThroughMembers) {
  const auto program = [] {
    const auto parent = adopt(new Node), child = adopt(new Node);
    parent->children.push_back(child);
    objc_storeStrong(&child->next, parent);
  };
  EXPECT_LEAK("leak: 2 objects.*cycle: arc::test::Node -> arc::test::Node -> arc::test::Node\n"
              ".* in the member at offset 16, stored at " ANYWHERE "\n    \\| objc_storeStrong\\(&child->next",
              program);
}

TEST_F(Checked, ACycleIsFollowedThroughCaptures) {
  EXPECT_LEAK("cycle: .*block 0x[0-9a-f]+ captures arc::test::Node", [] {
    const auto node = adopt(new Node);
    node->action = TemporaryBlock{[node] {}}.block();
  });
  EXPECT_LEAK("cycle: arc::test::Node -> arc::test::Node\n.* through a container or closure", [] {
    const auto node = adopt(new Node);
    node->function = [node] {};
  });
  EXPECT_LEAK("cycle: .*__block variable 0x[0-9a-f]+ holds block", [] {
    const ByRef<Strong<Block<void()>>> recursive;
    objc_storeStrong(ValueFirst{TemporaryBlock{[recursive = recursive.share()] {}}.block(), &*recursive});
  });
}

TEST_F(Checked, WeakAndUnretainedPointersMakeNoCycle) {
  EXPECT_LEAK("^arc: error: leak: 3 objects[^\n]*\n(  [^\n]*\n)*$", [] {
    Node *parent = new Node;
    parent->next = adopt(new Node);
    parent->next->parent = parent;
    parent->next->next = adopt(new Node);
    parent->next->next->unretained = parent->next;
  });
}

TEST_F(Checked, TheSearchForLeaksCanBeTurnedOff) {
  EXPECT_SILENT([] {
    setenv("ARC_LEAKS", "0", 1);
    objc_retain(probe("lost"));
  });
}

TEST_F(Checked, TracingPrintsEachOperation) {
  const auto program = [] {
    const Pool pool;
    objc_autorelease(objc_retain(probe("traced")));
  };
  setenv("ARC_TRACE", "1", 1);
  EXPECT_EXIT(runAndExit(program), testing::ExitedWithCode(0),
              "push pool.*create object.*retain " PROBE ", count 1 -> 2 at " ANYWHERE ".*autorelease " PROBE
              ".*release " PROBE ", count 2 -> 1.*pop pool.*count 1 -> 0.*destroy " PROBE);
  unsetenv("ARC_TRACE");
}

} // namespace
} // namespace arc::test
