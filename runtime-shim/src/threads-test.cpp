// Races and the ends of threads. These tests also run under ThreadSanitizer.
#include "test-support.h"
#include <arc/foundation.h>
#include <array>
#include <future>
#include <optional>
#include <pthread.h>
#include <vector>

namespace arc::test {
namespace {

using Threads = RuntimeTest;

constexpr int threadCount = 4;

/// Runs `work(index)` on several threads that start together.
template <class F> void race(F work) {
  std::atomic<int> waiting = threadCount;
  std::vector<std::thread> threads;
  threads.reserve(threadCount);
  for (int index = 0; index < threadCount; ++index)
    threads.emplace_back([&, index] {
      for (--waiting; waiting;) std::this_thread::yield();
      work(index);
    });
  for (std::thread &thread : threads) thread.join();
}

/// Its plain member shows a destructor that is not ordered after every use.
struct Shared : Counted {
  int intact = 1;
  int marks[threadCount] = {};
  ~Shared() override {
    intact = 0;
    for (int &mark : marks) mark = -1;
  }
};

TEST_F(Threads, CountsStayExact) {
  const auto object = adopt(new Shared);
  race([&](int) {
    for (int round = 0; round < 20'000; ++round) objc_release(objc_retain(object));
  });
  EXPECT_EQ(retainCount(object), 1u);
}

TEST_F(Threads, TheLastReleaseSeesEveryWriteByAnyRoute) {
  std::vector<Shared *> objects(2000);
  for (Shared *&object : objects) {
    object = new Shared;
    for (int owner = 1; owner < threadCount; ++owner) objc_retain(object);
  }
  race([&](int index) {
    for (Shared *object : objects) {
      object->marks[index] = 1;
      const Pool pool;
      index % 2 ? objc_release(object) : static_cast<void>(objc_autorelease(object));
    }
  });
  EXPECT_EQ(Counted::alive, 0);
}

TEST_F(Threads, AWeakReadGivesALiveObjectOrNull) {
  Weak<Shared *> shared[threadCount];
  std::atomic<int> damaged = 0, seen = 0;
  race([&](int index) {
    for (int round = 0; round < 20'000; ++round) {
      const auto object = adopt(new Shared);
      shared[index] = object;
      if (round % 256 == 0) std::this_thread::yield(); // So that one core is enough for the threads to meet.
      for (int other = 1; other < threadCount; ++other) {
        const Strong<Shared *> read = shared[(index + other) % threadCount];
        if (read && !read->intact) ++damaged;
        if (read) seen.fetch_add(1, std::memory_order_relaxed);
      }
    }
  });
  EXPECT_EQ(damaged, 0);
  EXPECT_GT(seen, 0);
}

TEST_F(Threads, TheLastReleaseWaitsForAReadThatHasBegun) {
  Shared *object = new Shared;
  Weak<Shared *> watcher = object;
  std::promise<void> locked;
  std::thread releaser([&] {
    locked.get_future().wait();
    objc_release(object);
  });
  detail::WeakCell *cell = detail::WeakCell::at(&watcher);
  void *address = cell->lock();
  locked.set_value();
  while (!(detail::loadWord(object) & detail::dyingBit)) std::this_thread::yield();
  std::this_thread::sleep_for(std::chrono::milliseconds(5));
  EXPECT_FALSE(detail::tryRetain(object));
  EXPECT_EQ(Counted::alive, 1);
  cell->unlock(address);
  releaser.join();
  EXPECT_FALSE(watcher);
}

TEST_F(Threads, WeakCopiesMovesAndEndsRaceWithLastReleases) {
  Weak<Shared *> shared[3];
  std::atomic<int> damaged = 0;
  race([&](int index) {
    for (int round = 0; round < 5000; ++round) {
      auto object = adopt(new Shared);
      shared[round % 3] = object;
      std::vector<Weak<Shared *>> copies(round % 9 + 1, shared[(round + index) % 3]);
      const Weak<Shared *> moved = std::move(shared[(round + 1) % 3]);
      shared[(round + 2) % 3] = copies[0];
      object = nullptr;
      if (const Strong<Shared *> other = moved) damaged += !other->intact;
    }
  });
  EXPECT_EQ(damaged, 0);
  EXPECT_FALSE(shared[0] || shared[1] || shared[2]);
}

TEST_F(Threads, RaceToMakeTheFirstWeakReference) {
  std::vector<Strong<Shared *>> objects(5000);
  for (auto &object : objects) object = adopt(new Shared);
  std::vector<Weak<Shared *>> watchers[threadCount];
  race([&](int index) { watchers[index].assign(objects.begin(), objects.end()); });
  objects.clear();
  int uncleared = 0;
  for (const auto &list : watchers)
    for (const auto &watcher : list) uncleared += detail::cellOf(&watcher) != nullptr;
  EXPECT_EQ(uncleared, 0);
}

TEST_F(Threads, AnOnlyWeakVariableEndsMovesOrIsCopiedWhileItsObjectDies) {
  // Objects of one size lie close together.
  struct Node : Shared {
    std::optional<Weak<Node *>> parent, other;
  };
  struct Pair {
    Strong<Node *> parent = adopt(new Node), child = adopt(new Node);
    std::atomic<int> ready = 0;
  };
  std::vector<Pair> pairs(6000);
  for (Pair &pair : pairs) pair.child->parent.emplace(pair.parent);
  auto meet = [](Pair &pair) {
    for (++pair.ready; pair.ready < 2;) std::this_thread::yield();
  };
  std::thread releasing([&] {
    for (Pair &pair : pairs) {
      meet(pair);
      pair.parent = nullptr;
    }
  });
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    Node *child = pairs[index].child;
    meet(pairs[index]);
    if (index % 4 == 1) child->other.emplace(std::move(*child->parent));
    if (index % 4 == 2) child->other.emplace(*child->parent);
    if (index % 4 == 3) const Strong<Node *> read = *child->parent;
    child->parent.reset();
  }
  releasing.join();
  int uncleared = 0;
  for (const Pair &pair : pairs) uncleared += pair.child->other && detail::cellOf(&*pair.child->other);
  EXPECT_EQ(uncleared, 0);
}

TEST_F(Threads, AnOverflowedCountStaysSoInARace) {
  static Probe *const immortal = new Probe;
  detail::Access::word(immortal) = ((detail::Word(1) << 33) - 2) * detail::countOne;
  race([](int) {
    for (int round = 0; round < 1000; ++round) objc_retain(immortal);
    for (int round = 0; round < 5000; ++round) objc_release(immortal);
  });
  EXPECT_EQ(retainCount(immortal), SIZE_MAX);
}

TEST_F(Threads, HaveTheirOwnPoolsAndDrainThemAtTheEnd) {
  const Pool pool;
  objc_autorelease(new Probe("main"));
  onAnotherThread([] {
    record(std::to_string(poolSize()));
    objc_autorelease(new Probe("outside"));
    objc_autoreleasePoolPush();
    objc_autorelease(new Probe("open"));
  });
  EXPECT_EVENTS("0 ~open ~outside");
}

TEST_F(Threads, AThreadLocalMayUseTheRuntimeAfterThePoolHasEnded) {
  onAnotherThread([] {
    thread_local Strong<id> local = adopt(new LastWords([](id) {
      const Weak<Probe *> watcher = objc_autorelease(new Probe("late"));
      RunLoop::current()->post([object = probe("task")] {});
    }));
    objc_autorelease(new Probe("early"));
  });
  EXPECT_EVENTS("~early ~task ~late");
}

TEST_F(Threads, ADestructorOfAPthreadKeyMayAutorelease) {
  pthread_key_t key;
  pthread_key_create(&key, [](void *object) { objc_autorelease(static_cast<id>(object)); });
  onAnotherThread([&] {
    pthread_setspecific(key, new Probe("specific"));
    objc_autorelease(new Probe("early"));
  });
  pthread_key_delete(key);
  EXPECT_EVENTS("~early ~specific");
}

TEST_F(Threads, PthreadExitPassesThroughGuardsAndFinally) {
  onAnotherThread([] {
    ARC_POOL_GUARD(pool, objc_autoreleasePoolPush());
    objc_autorelease(new Probe("pooled"));
    ARC_GUARD(guard, record("guard"));
    Finally finally;
    try {
      pthread_exit(nullptr);
    } catch (...) {
      finally.capture();
    }
  });
  EXPECT_EVENTS("guard ~pooled");
}

TEST_F(Threads, OwnTheirArguments) {
  std::thread([](Probe *object) { record(object->name); }, probe("a")).join();
  EXPECT_EVENTS("a ~a");
}

TEST_F(Threads, AThrownObjectCrossesToAnother) {
  std::exception_ptr exception;
  onAnotherThread([&] {
    try {
      throwObject(new Shared);
    } catch (Shared *object) {
      object->marks[0] = 1;
      exception = std::current_exception();
    }
  });
  try {
    std::rethrow_exception(std::exchange(exception, nullptr));
  } catch (Shared *object) {
    EXPECT_EQ(object->marks[0], 1);
  }
  EXPECT_EQ(Counted::alive, 0);
}

TEST_F(Threads, ShareAHeapBlockAndItsVariable) {
  ByRef<std::array<int, threadCount>> marks;
  const auto block = adopt(heapBlock([marks = marks.shareOnHeap()](int index) { ++(*marks)[index]; }));
  race([&](int index) {
    for (int round = 0; round < 1000; ++round) Strong<Block<void(int)>>{block}(index);
  });
  for (const int mark : *marks) EXPECT_EQ(mark, 1000);
}

TEST_F(Threads, PostToARunLoopThatWaits) {
  std::promise<Strong<RunLoop *>> started;
  std::thread worker([&] {
    started.set_value(RunLoop::current());
    RunLoop::current()->run();
  });
  const Strong<RunLoop *> loop = started.get_future().get();
  EXPECT_NE(loop, RunLoop::current());
  int next[threadCount] = {}, outOfOrder = 0;
  race([&](int index) {
    for (int turn = 0; turn < 1000; ++turn)
      loop->post([&, index, turn, object = adopt(new Shared)] { outOfOrder += next[index]++ != turn; });
  });
  loop->post([] { RunLoop::current()->stop(); });
  worker.join();
  EXPECT_EQ(outOfOrder, 0);
  for (const int turns : next) EXPECT_EQ(turns, 1000);
}

TEST_F(Threads, WaitingTasksAreReleasedAtTheEnd) {
  onAnotherThread([] {
    const Strong<RunLoop *> loop = RunLoop::current();
    loop->post([loop, object = probe("a")] { record("ran"); });
  });
  EXPECT_EVENTS("~a");
}

/// Releases a chain on a thread with a stack of that size. Gives how deep the destructors nested.
template <std::size_t frameSize> int deepestOnStack(std::size_t stackSize, int length) {
  static int depth, deepest;
  struct Nested : Counted {
    Nested *inner = nullptr;
    ~Nested() override {
      volatile char frame[frameSize];
      frame[0] = 1;
      deepest = std::max(deepest, ++depth);
      objc_release(inner);
      depth -= frame[0];
    }
  };
  Nested *head = nullptr;
  while (length--) {
    auto *link = new Nested;
    link->inner = std::exchange(head, link);
  }
  deepest = 0;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stackSize);
  const auto release = [](void *chain) -> void * {
    objc_release(static_cast<Nested *>(chain));
    return nullptr;
  };
  pthread_t thread;
  EXPECT_EQ(pthread_create(&thread, &attributes, release, head), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  return deepest;
}

TEST_F(Threads, ALongChainFitsASmallStack) { EXPECT_GT(deepestOnStack<256>(64 << 10, 20'000), 16); }
TEST_F(Threads, AChainOfLargeDestructorsFitsItsStack) { EXPECT_LT(deepestOnStack<8000>(2 << 20, 2000), 1024); }
TEST_F(Threads, DeathsWaitNoSoonerWhileThereIsStack) { EXPECT_EQ(deepestOnStack<8>(2 << 20, 2000), 1025); }

} // namespace
} // namespace arc::test
