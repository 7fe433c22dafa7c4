// Runs the runtime's cleanups when a thread ends.
//
// They run among the destructors of thread_local variables, so that dying objects can still use the older of those.
// Whatever is registered after that runs among the destructors of pthread keys, which come later.
#include "internal.h"
#include <cxxabi.h>
#include <pthread.h>
#include <unistd.h>

extern "C" void *__dso_handle;

namespace arc::detail {
namespace {

__thread ThreadEndHook *newestHook;
__thread bool hooksHaveRun;

void runHooks(void *) {
  hooksHaveRun = true;
  while (ThreadEndHook *hook = newestHook) {
    newestHook = hook->older;
    hook->waiting = false;
    hook->function();
  }
}

pthread_key_t hooksKey() noexcept {
  static pthread_once_t once = PTHREAD_ONCE_INIT; // Unlike the guard of a static variable, it survives a fork.
  static pthread_key_t key;
  pthread_once(&once, [] {
    if (pthread_key_create(&key, runHooks) != 0) fatal("no pthread key is left for the runtime");
  });
  return key;
}

} // namespace

bool onMainThread() noexcept { return gettid() == getpid(); }

void ThreadEndHook::enlist() noexcept {
  if (!newestHook) {
    // exit() runs no destructors of keys.
    if (!hooksHaveRun || onMainThread()) abi::__cxa_thread_atexit(runHooks, nullptr, &__dso_handle);
    pthread_setspecific(hooksKey(), this);
  }
  older = newestHook;
  newestHook = this;
  waiting = true;
}

} // namespace arc::detail
