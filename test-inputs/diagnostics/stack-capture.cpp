// RUN: %diagnoses
#include "Inputs/node.h"
#include <arc/foundation.h>
#include <atomic>
#include <functional>
#include <future>
#include <map>
#include <memory>
#include <string>
#include <thread>
#include <vector>

using Task = std::function<void()>;
static Task global;
void unknown(Task task);

struct Queue {
  std::vector<Task> tasks;
  void add(Task task) { tasks.push_back(std::move(task)); }
  template <class F> void emplace(F &&task) { tasks.emplace_back(std::forward<F>(task)); }
  void flush() {
    for (Task &task : tasks) task();
    tasks.clear();
  }
};

struct Job {
  explicit Job(Task task) : task(std::move(task)) {}
  Task task;
  std::string name;
};

struct View : arc::Object {
  Task onDraw;
  std::thread worker;
  int size = 0;
  explicit View(int first) : onDraw([&] { use(first); }) {} // expect: arc-stack-capture {'first'}
  void member(int value) {
    onDraw = [&] { use(value); };                  // expect: arc-stack-capture
    worker = std::thread([&value] { use(value); }); // expect: arc-stack-capture
  }
  void onlyThis(int &callers) {
    onDraw = [&] { use(size + callers); };
  }
};

void story() {
  int count = 0;
  auto closure = [&] { // expect: arc-stack-capture {outlives the local variable 'count'}
    use(count);        // note: {'count' is captured by reference}
  };
  global = closure; // note: {stored in 'global'}
} // note: {'count' dies here}

auto deduced(int value) {
  return [&](auto other) { return value + other; }; // expect: arc-stack-capture
}

Task conditional(bool which, int value) {
  return which ? Task([&] { use(value); }) // expect: arc-stack-capture
               : Task([=] { use(value); });
}

void callees(Queue &queue, int value) {
  queue.add([&] { use(value); });     // expect: arc-stack-capture
  queue.emplace([&] { use(value); }); // expect: arc-stack-capture
}

std::vector<Task> container() {
  std::vector<Task> tasks;
  for (int i = 0; i < 3; ++i) tasks.push_back([&i] { use(i); }); // expect: arc-stack-capture
  return tasks;
}

void innerScope() {
  Task later;
  {
    int value = 1;
    later = [&] { use(value); }; // expect: arc-stack-capture
  }
  later(); // note: {called here}
}

void loopOfThreads() {
  std::vector<std::thread> threads;
  for (int i = 0; i < 3; ++i) threads.emplace_back([&] { use(i); }); // expect: arc-stack-capture
  for (std::thread &thread : threads) thread.join();
}

void lateFlush() {
  Queue queue;
  for (int i = 0; i < 3; ++i) queue.add([&] { use(i); }); // expect: arc-stack-capture
  queue.flush();
}

void table(std::map<std::string, Task> &handlers, int value) {
  handlers["a"] = [&] { use(value); };           // expect: arc-stack-capture
  handlers.insert({"b", [&] { use(value); }}); // expect: arc-stack-capture
}

Job constructed(int value) {
  return Job([&] { use(value); }); // expect: arc-stack-capture
}

std::unique_ptr<Job> boxed(int value) {
  return std::make_unique<Job>([&] { use(value); }); // expect: arc-stack-capture
}

View *inObject(int value) {
  View *view = new View(0);
  view->onDraw = [&] { use(value); }; // expect: arc-stack-capture
  return view;
}

void registeredFirst(std::vector<View *> &views, int value) {
  View *view = new View(0);
  views.push_back(view);
  view->onDraw = [&] { use(value); }; // expect: arc-stack-capture
}

Task nested(int value) {
  auto inner = [&] { use(value); }; // expect: arc-stack-capture
  return [inner] { inner(); };
}

Action pointers(std::string text, int value) {
  char buffer[8] = "";
  char *cursor = buffer;
  const char *name = text.c_str();
  unknown(global = [pointer = &value] { use(*pointer); }); // expect: arc-stack-capture
  arc::RunLoop::current()->post([name] { use(*name); });   // expect: arc-stack-capture {'text'}
  return ^{ use(*cursor); };                               // expect: arc-stack-capture {'buffer'}
}

std::future<void> background(int value) {
  std::thread thread([&] { use(value); }); // expect: arc-stack-capture
  thread.detach();
  return std::async([&] { use(value); }); // expect: arc-stack-capture
}

void outParameter(Task *out, int value) {
  *out = [&] { use(value); }; // expect: arc-stack-capture
}

std::shared_ptr<int> deleter(int value) {
  return std::shared_ptr<int>(new int, [&](int *) { use(value); }); // expect: arc-stack-capture
}

void views(std::vector<Task> *out, std::string text, std::vector<int> numbers) {
  std::string_view view = text;
  int &first = numbers[0];
  out->push_back([view] { use(view.size()); });                // expect: arc-stack-capture {'text'}
  out->push_back([&] { use(first); });                         // expect: arc-stack-capture {'numbers'}
  out->push_back([same = std::ref(first)] { use(same.get()); }); // expect: arc-stack-capture
}

Task madeByALambda(int value) {
  auto make = [&] { return Task([&] { use(value); }); }; // expect: arc-stack-capture
  return make();
}

static std::vector<Task> &registry() {
  static std::vector<Task> tasks;
  return tasks;
}

void throughGetter(int value) {
  registry().push_back([&] { use(value); }); // expect: arc-stack-capture
}

// What follows is correct.

static void empty(std::map<std::string, Task> &handlers) { handlers.clear(); }

void takenBackIndirectly(std::map<std::string, Task> &handlers, Task *&boxed, int value) {
  registry().push_back([&] { use(value); });
  registry().clear();
  handlers["a"] = [&] { use(value); };
  empty(handlers);
  handlers["b"] = [&] { use(value); };
  handlers["b"] = nullptr;
  boxed = new Task([&] { use(value); });
  delete boxed;
}

void spinsUntilDone() {
  std::atomic<bool> done = false;
  std::thread([&] { done = true; }).detach();
  while (!done) std::this_thread::yield();
}

Job *releasedFromItsDeleter(Job *job, int value) {
  auto deleter = [&](Job *) { use(value); };
  std::unique_ptr<Job, decltype(deleter)> guard(job, deleter);
  return guard.release();
}

struct ScopedHook {
  explicit ScopedHook(Task task) { global = task; }
  ~ScopedHook() { global = nullptr; }
};

void takenBack(Queue &queue, int value) {
  global = [&] { use(value); };
  global();
  global = nullptr;
  queue.add([&] { use(value); });
  queue.flush();
}

void guarded(int value) {
  ScopedHook hook([&] { use(value); });
}

void awaited(int value) {
  arc::RunLoop::current()->post([&] { use(value); });
  arc::RunLoop::current()->runUntilIdle();
  std::promise<void> done;
  std::thread([&] { done.set_value(); }).detach();
  done.get_future().wait();
}

void rejoinWords();
void joinRoom(int room);
void setWaitTime(int seconds);
std::string join(const std::vector<std::string> &words);
void onlySoundsLikeWaiting(int value) {
  global = [&] { use(value); }; // expect: arc-stack-capture
  rejoinWords();
  joinRoom(1);
  setWaitTime(2);
  join({});
}

void waitForIdle();
void pool_join_all();
ARC_WAITS void settle();
void byName(int value) { global = [&] { use(value); }; waitForIdle(); }
void bySnakeName(int value) { global = [&] { use(value); }; pool_join_all(); }
void byMark(int value) { global = [&] { use(value); }; settle(); }

std::string staysInside(int value) {
  static int forever;
  __block int shared = 0;
  unknown([&] { use(value); });
  Queue queue;
  queue.add([&] { use(value); });
  View *view = new View(0);
  view->onDraw = [&] { use(value); };
  view->onDraw();
  std::function<int(int)> recursive = [&](int n) { return n ? recursive(n - 1) : value; };
  global = [&] { use(forever); };
  global = ^{ ++shared; };
  Job job([&] { use(value); });
  return job.name;
}

Task outerCopy(int value) {
  return [value] {
    auto inner = [&] { use(value); };
    inner();
  };
}

int replacedInTime() {
  std::function<int()> function;
  std::vector<Task> tasks;
  {
    int value = 1;
    function = [&] { return value; };
    tasks.push_back([&] { use(value); });
  }
  function = [] { return 2; };
  return function() + tasks.size();
}

int main() {
  int value = 0;
  global = [&] { use(value); };
  global();
}

// A block takes a variable as the lambda around it has it.
void (^blockInLambda)();
void blockRefersThroughLambda() {
  int count = 0;
  [&] { blockInLambda = ^{ (void)(count + 1); }; }(); // expect: arc-stack-capture
}
void blockCopiesThroughLambda() {
  int count = 0, &same = count;
  [same] { blockInLambda = ^{ (void)(same + 1); }; }();
}

// A cleanup function takes the closure back in time.
void (^untilCleanup)();
void forgetClosure(int *) { untilCleanup = nullptr; }
void takenBackByCleanup() {
  int count = 0, &same = count;
  __attribute__((cleanup(forgetClosure))) int scope = 0;
  untilCleanup = ^{ ++same; };
}

// As GoogleTest's TEST_F declares it. The fixture ends with the test.
struct Options_Counts_Test {
  Task onChange;
  void TestBody() {
    int count = 0;
    onChange = [&] { ++count; };
    global = [&] { ++count; }; // expect: arc-stack-capture
  }
};
