// Runs one program of a batch.
#include "trace.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <malloc.h>
#include <vector>

namespace {
std::vector<void (*)()> clearers;

struct Freed {
  unsigned char *memory;
  std::size_t size;
  Freed *next;
} *freed;

constexpr unsigned char paint = 0xfe;

bool isPainted(const unsigned char *memory, std::size_t size) {
  return std::all_of(memory, memory + size, [](unsigned char byte) { return byte == paint; });
}

/// A weak variable that was never ended is still set to null when its object dies. So this paints all memory where
/// variables have been, the stack below it and what was freed, and lets the anchor die.
[[gnu::noinline]] bool anchorHasStaleWatchers() {
  unsigned char stack[1 << 17];
  Freed places{stack, sizeof stack, freed};
  for (Freed *place = &places; place; place = place->next) std::memset(place->memory, paint, place->size);
  releaseAnchor();
  for (Freed *place = &places; place; place = place->next)
    if (!isPainted(place->memory, place->size)) return true;
  return false;
}

/// Keeps the program's frames clear of the unpainted top of that function's.
[[gnu::noinline]] void runLower(void (*program)()) {
  volatile char gap[512] = {};
  program();
  (void)gap[0];
}

} // namespace

void atEnd(void (*clear)()) noexcept {
  if (std::find(clearers.begin(), clearers.end(), clear) == clearers.end()) clearers.push_back(clear);
}

#ifndef FUZZ_SANITIZED
// Freed memory is zeroed and never reused, so that a use of a dead object crashes even without a sanitizer.
void *operator new(std::size_t size) { return std::malloc(size); }
void operator delete(void *memory) noexcept {
  const std::size_t size = malloc_usable_size(memory);
  explicit_bzero(memory, size);
  if (memory) freed = new Freed{static_cast<unsigned char *>(memory), size, freed};
}
void operator delete(void *memory, std::size_t) noexcept { operator delete(memory); }
#endif

int main(int, char **arguments) {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  runLower(programs[std::atoi(arguments[1])]);
  for (auto *clear : clearers) clear();
  if (anchorHasStaleWatchers()) std::puts("a weak variable was not ended");
}
