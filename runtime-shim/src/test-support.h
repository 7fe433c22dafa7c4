// Objects that record their deaths, for the runtime's tests.
#pragma once

#include <arc/arc.h>
#include <atomic>
#include <gtest/gtest.h>
#include <mutex>
#include <string>
#include <thread>
#include <utility>

namespace arc::test {

inline std::mutex eventsMutex;
inline std::string recordedEvents;

inline void record(const std::string &event) {
  const std::lock_guard lock(eventsMutex);
  recordedEvents += (recordedEvents.empty() ? "" : " ") + event;
}

/// What was recorded since the last call, joined by spaces.
inline std::string events() {
  const std::lock_guard lock(eventsMutex);
  return std::exchange(recordedEvents, {});
}

/// Records `~NAME` when it dies.
struct Probe : Object {
  explicit Probe(const char *name = "probe") : name(name) {}
  ~Probe() override { record(std::string("~") + name); }
  const char *name;
};

inline Strong<Probe *> probe(const char *name) { return arc::adopt(new Probe(name)); }

/// For tests with too many objects to record.
struct Counted : Object {
  static inline std::atomic<long> alive;
  Counted() { ++alive; }
  ~Counted() override { --alive; }
};

/// Calls a function from its destructor.
template <class F> struct LastWords : Object {
  explicit LastWords(F speak) : speak(speak) {}
  ~LastWords() override { speak(this); }
  F speak;
};

/// Its arc::Object is not at offset 0.
struct Padding {
  virtual ~Padding() = default;
  long padding = 0;
};
struct Shifted : Padding, Probe {
  using Probe::Probe;
};

struct Reader : virtual Object {
  int read = 1;
};
struct Writer : virtual Object {
  int written = 2;
};
struct Stream : Reader, Writer {
  ~Stream() override { record("~stream"); }
};

/// A pool for the rest of the scope.
class Pool {
public:
  Pool() = default;
  Pool(const Pool &) = delete;
  ~Pool() { objc_autoreleasePoolPop(token_); }

private:
  void *token_ = objc_autoreleasePoolPush();
};

template <class F> void onAnotherThread(F function) { std::thread(function).join(); }

/// Checks that each test leaves the thread as it found it.
class RuntimeTest : public testing::Test {
protected:
  void SetUp() override {
    // The runtime takes other paths once a process has had a second thread.
    if (std::getenv("ARC_TEST_THREADED")) onAnotherThread([] {});
    events();
  }
  void TearDown() override {
    EXPECT_EQ(detail::thisThread.size, 0u);
    EXPECT_EQ(detail::thisThread.cleanups, nullptr);
    EXPECT_EQ(Counted::alive, 0);
  }
};

} // namespace arc::test

#define EXPECT_EVENTS(expected) EXPECT_EQ(::arc::test::events(), expected)
