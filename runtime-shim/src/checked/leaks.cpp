// The search for leaks, after the program's static destructors have run.
#include "checked/cycles.h"
#include "checked/registry.h"
#include "checked/report.h"
#include "checked/roots.h"
#include "internal.h"
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <unistd.h>

namespace arc::checked {
namespace {

constexpr std::size_t maxLeaksShown = 20;

std::vector<const Object *> liveObjects() {
  std::vector<const Object *> objects;
  const std::lock_guard guard(registryLock);
  histories.forEach([&](Address address, const History &history) {
    if (!history.dead) objects.push_back(reinterpret_cast<const Object *>(address));
  });
  return objects;
}

void reportLeaks(std::vector<const Object *> leaked) {
  std::sort(leaked.begin(), leaked.end());
  std::string text = "error: leak: " + std::to_string(leaked.size()) + (leaked.size() == 1 ? " object" : " objects") +
                     " still alive at exit, which no static variable reaches";
  for (std::size_t index = 0; index < leaked.size() && index < maxLeaksShown; ++index) {
    const History &history = *histories.find(addressOf(leaked[index]));
    text += "\n  " + label(leaked[index]) + ", count " + std::to_string(retainCount(leaked[index]));
    text += history.last.file ? mention(", last retained at", history.last) : mention(", first seen at", history.first);
  }
  if (leaked.size() > maxLeaksShown) text += "\n  and " + std::to_string(leaked.size() - maxLeaksShown) + " more";
  report(text);
}

[[gnu::noinline]] void searchForLeaks() {
  if (liveObjects().empty()) return;
  if (otherThreadsAreRunning()) return report("note: lost objects were not looked for: other threads are running");

  // In this order, or a stale pointer to the memory of the list would reach every object.
  const std::vector<Range> allocations = finalAllocations();
  const std::vector<const Object *> live = liveObjects();
  HeapGraph graph(allocations, live);
  const std::vector<Range> roots = findRoots(__builtin_frame_address(0));
  for (const Range root : roots) graph.reachFrom(root);

  std::vector<const Object *> leaked;
  for (const Object *object : live) {
    const Address address = addressOf(object);
    if (const std::size_t node = graph.nodeAt(address); node != HeapGraph::nowhere) {
      if (!graph.nodes()[node].reached) leaked.push_back(object);
    } else if (std::none_of(roots.begin(), roots.end(), [&](Range root) { return root.contains(address); })) {
      // Its size is unknown, so whatever it holds would look lost.
      return report("note: lost objects were not looked for: some objects did not come from malloc");
    }
  }
  if (leaked.empty()) return;

  reportLeaks(leaked);
  reportCycles(graph);
  std::fflush(nullptr);
  _exit(EXIT_FAILURE);
}

[[gnu::destructor]] void atExit() {
  const char *setting = std::getenv("ARC_LEAKS");
  if (setting && std::strcmp(setting, "0") == 0) return;
  __builtin_unwind_init(); // Puts the callers' registers on the stack.
  searchForLeaks();
  __asm__ volatile(""); // No tail call, which would take them off again.
}

} // namespace
} // namespace arc::checked
