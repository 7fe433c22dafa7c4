// RUN: %golden -O
// RUN: %behaves
// Whatever lets another thread go on may let it release the owner.
#include "probe.h"

#include <atomic>
#include <mutex>
#include <thread>

id owner;
std::atomic<int> stage;
std::mutex mutex;

void waitFor(int wanted) {
  while (stage != wanted) {
  }
}

void byAtomic(id object) {
  stage = 1;
  waitFor(2);
  show("atomic", object);
}

void byBuiltin(id object, int *flag) {
  __atomic_store_n(flag, 1, __ATOMIC_RELEASE);
  while (__atomic_load_n(flag, __ATOMIC_ACQUIRE) != 2) {
  }
  show("builtin", object);
}

void byMutex(id object, std::unique_lock<std::mutex> &lock) {
  while (owner) {
    lock.unlock();
    lock.lock();
  }
  show("mutex", object);
}

// Another thread may make a weak read the last owner at any time.
void byWeakRead(id __weak &watcher) {
  id object = watcher;
  show("weak", object);
}

int main() {
  int flag = 0;
  std::thread other([&flag] {
    waitFor(1);
    owner = nullptr;
    stage = 2;
    while (__atomic_load_n(&flag, __ATOMIC_ACQUIRE) != 1) {
    }
    owner = nullptr;
    __atomic_store_n(&flag, 2, __ATOMIC_RELEASE);
    waitFor(3);
    const std::lock_guard guard(mutex);
    owner = nullptr;
  });
  owner = make("first");
  byAtomic(owner);
  owner = make("second");
  byBuiltin(owner, &flag);
  owner = make("third");
  id __weak watcher = owner;
  byWeakRead(watcher);
  std::unique_lock lock(mutex);
  stage = 3;
  byMutex(owner, lock);
  other.join();
}
