// Ten million objects die with two weak variables each. Prints the memory that is still held, as a part of the peak.
#include <arc/arc.h>
#include <cstdio>
#include <fstream>
#include <malloc.h>
#include <vector>

struct Watched : arc::Object {};

static double residentPages() {
  double total = 0, resident = 0;
  std::ifstream("/proc/self/statm") >> total >> resident;
  return resident;
}

static double peakOfWatching(std::size_t count) {
  std::vector<Watched * __weak> first(count), second(count);
  std::vector<Watched *> owners(count);
  for (std::size_t index = 0; index < count; ++index) {
    owners[index] = new Watched;
    first[index] = owners[index];
    second[index] = owners[index];
  }
  return residentPages();
}

int main() {
  const double peak = peakOfWatching(10'000'000);
  // What malloc holds for itself is not ours to give back.
  malloc_trim(0);
  std::printf("%f\n", residentPages() / peak);
}
