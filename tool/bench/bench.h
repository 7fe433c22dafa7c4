// What all sides of the benchmarks share. A case is a class: its constructor sets up, and `run` is timed.
#pragma once

#include <benchmark/benchmark.h>
#include <malloc.h>

constexpr int treeDepth = 12;
constexpr int listLength = 1000, searchKeys = 1023;
constexpr int sceneDepth = 5, sceneFanOut = 4;
constexpr int observerCount = 256;
constexpr int queueLength = 1000;

/// Stands for code that uses an object, and of which neither the rewriter nor the compiler knows anything.
inline void use(const void *object) noexcept { __asm__ volatile("" : : "r"(object) : "memory"); }

/// Visits every key below `searchKeys` once, in no order.
constexpr int scatteredKey(int index) { return index * 389 % searchKeys; }

/// The first result is reported, to show that all sides do the same work.
template <class Case> void measure(benchmark::State &state) {
  malloc_trim(0); // Or the order in which the last side freed its objects would decide where these lie.
  Case instance;
  state.counters["result"] = benchmark::Counter(double(instance.run()), benchmark::Counter::kAvgThreads);
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(instance.run());
}

#define BENCH_CASE(name, ...) BENCHMARK(measure<__VA_ARGS__>)->Name(name)
