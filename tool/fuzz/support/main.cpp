// Runs one program of a batch.
#include "trace.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <malloc.h>
#include <vector>

namespace {
std::vector<void (*)()> clearers;
} // namespace

void atEnd(void (*clear)()) noexcept {
  if (std::find(clearers.begin(), clearers.end(), clear) == clearers.end()) clearers.push_back(clear);
}

#ifndef FUZZ_SANITIZED
// Freed memory is zeroed and never reused, so that a use of a dead object crashes even without a sanitizer.
void *operator new(std::size_t size) { return std::malloc(size); }
void operator delete(void *memory) noexcept { explicit_bzero(memory, malloc_usable_size(memory)); }
void operator delete(void *memory, std::size_t) noexcept { operator delete(memory); }
#endif

int main(int, char **arguments) {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  programs[std::atoi(arguments[1])]();
  for (auto *clear : clearers) clear();
}
