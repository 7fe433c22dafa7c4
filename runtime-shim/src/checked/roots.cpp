#include "checked/roots.h"
#include "internal.h"
#include <algorithm>
#include <climits>
#include <cstdio>
#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <unistd.h>
#include <unwind.h>

extern "C" {
[[gnu::weak]] ARC_EXPORT void *__asan_get_current_fake_stack();
[[gnu::weak]] ARC_EXPORT void *__asan_addr_is_in_fake_stack(void *fakeStack, void *address, void **begin, void **end);
}

namespace arc::checked {
namespace {

/// The values of this thread's pthread keys, which lie in no segment.
void *specificValues[PTHREAD_KEYS_MAX];

int addSegments(dl_phdr_info *module, std::size_t, void *result) {
  auto &roots = *static_cast<std::vector<Range> *>(result);
  for (int index = 0; index < module->dlpi_phnum; ++index) {
    const auto &segment = module->dlpi_phdr[index];
    if (segment.p_type == PT_TLS && module->dlpi_tls_data) {
      roots.push_back({addressOf(module->dlpi_tls_data), addressOf(module->dlpi_tls_data) + segment.p_memsz});
    } else if (segment.p_type == PT_LOAD && (segment.p_flags & PF_W)) {
      const Range data{module->dlpi_addr + segment.p_vaddr, module->dlpi_addr + segment.p_vaddr + segment.p_memsz};
      if (!data.contains(addressOf(specificValues))) roots.push_back(data); // The runtime's own tables keep nothing.
    }
  }
  return 0;
}

void *moduleOf(const void *code) {
  Dl_info info;
  return dladdr(code, &info) ? info.dli_fbase : nullptr;
}

/// After main has returned, the only caller of exit() outside libc is the program's entry point.
bool exitWasCalledByProgram() {
  struct Walk {
    void *exit = dlsym(RTLD_NEXT, "exit");
    bool passedExit = false;
    int programFrames = 0;
  } walk;
  _Unwind_Backtrace(
      [](_Unwind_Context *frame, void *state) {
        auto &walk = *static_cast<Walk *>(state);
        void *module = moduleOf(reinterpret_cast<void *>(_Unwind_GetIP(frame)));
        if (walk.passedExit)
          walk.programFrames += module && module != moduleOf(walk.exit);
        else
          walk.passedExit = _Unwind_GetRegionStart(frame) == addressOf(walk.exit);
        return _URC_NO_REASON;
      },
      &walk);
  return walk.programFrames != 1;
}

void addStack(std::vector<Range> &roots, Address newest) {
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return;
  void *lowest;
  std::size_t size;
  pthread_attr_getstack(&attributes, &lowest, &size);
  pthread_attr_destroy(&attributes);
  const Range stack{addressOf(lowest), addressOf(lowest) + size};
  if (!stack.contains(newest)) return;
  roots.push_back({newest, stack.end});

  // AddressSanitizer may keep locals in frames of its own, to which the real stack points.
  void *fakeStack = __asan_get_current_fake_stack ? __asan_get_current_fake_stack() : nullptr;
  for (Address word = newest; fakeStack && word < stack.end; word += sizeof(void *))
    if (void *begin, *end; __asan_addr_is_in_fake_stack(fakeStack, *reinterpret_cast<void **>(word), &begin, &end))
      roots.push_back({addressOf(begin), addressOf(end)});
}

int threadCount() {
  int count = 1;
  if (std::FILE *status = std::fopen("/proc/self/status", "r")) {
    for (char line[256]; std::fgets(line, sizeof line, status) && std::sscanf(line, "Threads: %d", &count) != 1;) {
    }
    std::fclose(status);
  }
  return count;
}

} // namespace

std::vector<Range> findRoots(const void *newestFrame) {
  std::vector<Range> roots;
  dl_iterate_phdr(addSegments, &roots);

  for (pthread_key_t key = 0; key < PTHREAD_KEYS_MAX; ++key) specificValues[key] = pthread_getspecific(key);
  roots.push_back({addressOf(specificValues), addressOf(specificValues + PTHREAD_KEYS_MAX)});

  // A pool that exit() left open is reached through thisThread, but what was popped from it must not be.
  using detail::thisThread;
  std::fill(thisThread.entries + thisThread.size, thisThread.entries + thisThread.capacity, detail::poolStart);

  if (exitWasCalledByProgram()) addStack(roots, addressOf(newestFrame));
  return roots;
}

bool otherThreadsAreRunning() {
  if (detail::singleThreaded()) return false;
  const int expected = detail::underThreadSanitizer() ? 2 : 1; // It has a thread of its own.
  // The kernel goes on counting a thread for a moment after it was joined.
  for (int attempt = 0; attempt < 50; ++attempt, usleep(1000))
    if (threadCount() <= expected) return false;
  return true;
}

} // namespace arc::checked
