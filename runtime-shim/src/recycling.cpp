// When a thread starts and stops keeping the memory of dead objects, and how much.
#include <arc/detail/recycling.h>
#include <cstdlib>
#include <dlfcn.h>
#include <pthread.h>
#include <string_view>

namespace arc::detail {

__thread Recycler recycler;

namespace {

/// Kept blocks stop their neighbours from merging. That costs little only while they fit in the processor's cache.
constexpr std::size_t recycledBytesPerThread = 512 << 10;
/// A thread that has had more to keep than that keeps nothing for so many deaths.
constexpr unsigned deathsInAPause = 1 << 18;

bool mayRecycle;
pthread_key_t recyclerKey;
__thread bool isRecycling;
__thread unsigned deathsToWait;

void stopRecycling() {
  for (std::size_t size = 0; size <= Recycler::largest; size += Recycler::step)
    while (void *spare = recycler.take(size)) ::operator delete(spare);
  recycler.room = 0;
  isRecycling = false;
}

void endRecycling(void *) {
  stopRecycling();
  recycler.isOffForGood = true;
}

/// Sanitizers, other allocators and programs that count or arrange their memory all replace it.
bool hasStandardOperatorNew() {
  Dl_info info;
  return dladdr(reinterpret_cast<void *>(static_cast<void *(*)(std::size_t)>(::operator new)), &info) &&
         std::string_view(info.dli_fname).find("libstdc++.so") != std::string_view::npos;
}

// A static copy of the runtime may be unloaded before a thread ends.
#ifdef ARC_STAYS_LOADED
[[gnu::constructor]]
#else
[[maybe_unused]]
#endif
void allowRecycling() {
  const char *wish = std::getenv("ARC_RECYCLING");
  mayRecycle = !(wish && wish == std::string_view("off")) && hasStandardOperatorNew() &&
               pthread_key_create(&recyclerKey, endRecycling) == 0;
}

} // namespace

void freeWithoutRoom(void *memory) noexcept {
  if (deathsToWait) {
    --deathsToWait;
  } else if (isRecycling) {
    stopRecycling();
    deathsToWait = deathsInAPause;
  } else if (mayRecycle && pthread_setspecific(recyclerKey, &recycler) == 0) {
    recycler.room = recycledBytesPerThread;
    isRecycling = true;
  } else {
    recycler.isOffForGood = true;
  }
  ::operator delete(memory);
}

} // namespace arc::detail
