// Google Benchmark's main, with `--threaded`: once a process has had a second thread, counts are atomic for good.
#include <benchmark/benchmark.h>

#include <string_view>
#include <thread>

int main(int count, char **arguments) {
  benchmark::Initialize(&count, arguments);
  if (count == 2 && std::string_view(arguments[1]) == "--threaded")
    std::thread([] {}).join();
  else if (benchmark::ReportUnrecognizedArguments(count, arguments))
    return 2;
  benchmark::RunSpecifiedBenchmarks();
}
