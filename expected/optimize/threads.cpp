#define ARC_REWRITTEN // by arc-rewrite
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
  objc_retain(object);
  ARC_GUARD(objectGuard, objc_release(object));
  stage = 1;
  waitFor(2);
  show("atomic", object);
  objc_release(objectGuard.take(object));
}

void byBuiltin(id object, int *flag) {
  objc_retain(object);
  ARC_GUARD(objectGuard, objc_release(object));
  __atomic_store_n(flag, 1, __ATOMIC_RELEASE);
  while (__atomic_load_n(flag, __ATOMIC_ACQUIRE) != 2) {
  }
  show("builtin", object);
  objc_release(objectGuard.take(object));
}

void byMutex(id object, std::unique_lock<std::mutex> &lock) {
  objc_retain(object);
  ARC_GUARD(objectGuard, objc_release(object));
  while (owner) {
    lock.unlock();
    lock.lock();
  }
  show("mutex", object);
  objc_release(objectGuard.take(object));
}

// Another thread may make a weak read the last owner at any time.
void byWeakRead(arc::Weak<id> &watcher) {
  id object = objc_loadWeakRetained(&watcher);
  ARC_GUARD(objectGuard, objc_release(object));
  show("weak", object);
  objc_release(objectGuard.take(object));
}

int main() {
  int flag = 0;
  std::thread other([&flag] {
    waitFor(1);
    objc_storeStrong(&owner, nullptr);
    stage = 2;
    while (__atomic_load_n(&flag, __ATOMIC_ACQUIRE) != 1) {
    }
    objc_storeStrong(&owner, nullptr);
    __atomic_store_n(&flag, 2, __ATOMIC_RELEASE);
    waitFor(3);
    const std::lock_guard guard(mutex);
    objc_storeStrong(&owner, nullptr);
  });
  objc_storeStrong(&owner, arc::adopt(make("first")));
  byAtomic(owner);
  objc_storeStrong(&owner, arc::adopt(make("second")));
  byBuiltin(owner, &flag);
  objc_storeStrong(&owner, arc::adopt(make("third")));
  id watcher;
  objc_initWeak(&watcher, owner);
  ARC_AT_EXIT(watcherGuard, objc_destroyWeak(&watcher));
  byWeakRead(arc::asWeak(watcher));
  std::unique_lock lock(mutex);
  stage = 3;
  byMutex(owner, lock);
  other.join();
}
