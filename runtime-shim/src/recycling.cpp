// When a thread starts and stops keeping the memory of dead objects, and how much.
#include <arc/detail/recycling.h>
#include <cstdlib>
#include <dlfcn.h>
#include <iterator>
#include <pthread.h>
#include <string_view>

namespace arc::detail {

__thread Recycler recycler;

namespace {

constexpr std::size_t recycledBytesPerThread = 2 << 20;

enum class Recycling : unsigned char { NotYet, Running, Ended };

bool mayRecycle;
pthread_key_t recyclerKey;
__thread Recycling recycling;
__thread unsigned char nextEvicted;

void endRecycling(void *) {
  for (std::size_t size = 0; size <= Recycler::largest; size += Recycler::step)
    while (void *spare = recycler.take(size)) ::operator delete(spare);
  recycler.room = 0;
  recycling = Recycling::Ended;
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

void freeWithoutRoom(void *memory, std::size_t size) noexcept {
  ::operator delete(memory);
  if (recycling == Recycling::Running) {
    // Sizes that are no longer in use must not keep the room.
    nextEvicted = (nextEvicted + 1) % std::size(recycler.bySize);
    if (const std::size_t evicted = nextEvicted * Recycler::step; evicted != size)
      if (void *spare = recycler.take(evicted)) ::operator delete(spare);
  } else if (recycling == Recycling::NotYet && mayRecycle && pthread_setspecific(recyclerKey, &recycler) == 0) {
    recycler.room = recycledBytesPerThread;
    recycling = Recycling::Running;
  }
}

} // namespace arc::detail
