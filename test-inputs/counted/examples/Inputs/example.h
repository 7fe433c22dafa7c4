// What every example shares with its twin: the trace, the checksum and the command line.
#pragma once

#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

namespace example {

inline bool isTracing = true;
inline std::uint64_t checksum = 0;

inline void mix(std::uint64_t value) { checksum = (checksum ^ value) * 1099511628211u + 1; }

[[gnu::format(printf, 1, 2)]] inline void step(const char *format, ...) {
  if (!isTracing) return;
  std::va_list arguments;
  va_start(arguments, format);
  std::vprintf(format, arguments);
  va_end(arguments);
  std::putchar('\n');
}

/// With no argument, traces one round. With a number, does that many in silence and prints their checksum.
inline int run(int argc, char **argv, void (*round)(int number)) {
  isTracing = argc < 2;
  const int rounds = isTracing ? 1 : std::atoi(argv[1]);
  if (argc > 2 || rounds < 1) {
    std::fprintf(stderr, "usage: %s [ROUNDS]\n", argv[0]);
    return 2;
  }
  for (int number = 0; number < rounds; ++number) round(number);
  step("done");
  if (!isTracing) std::printf("%016llx\n", static_cast<unsigned long long>(checksum));
  return 0;
}

} // namespace example
