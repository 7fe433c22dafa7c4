#include "internal.h"
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cxxabi.h>

namespace arc {
namespace detail {

const std::type_info *dynamicType(const Object *object) noexcept {
  // What typeid reads, which would crash on the null that -fno-rtti leaves there.
  const std::type_info *const *vtable;
  std::memcpy(&vtable, static_cast<const void *>(object), sizeof vtable);
  return vtable[-1];
}

std::string demangle(const std::type_info &type) {
  char *text = abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr);
  std::string name = text ? text : type.name();
  std::free(text);
  return name;
}

std::string className(const std::type_info *type) {
  if (!type) return "object";
  std::string name = demangle(*type);
  if (name.rfind("arc::detail::HeapVariable<", 0) == 0) return "__block variable";
  if (name.rfind("arc::detail::", 0) == 0 && name.find("Literal") < name.find('<')) return "block";
  if (name.rfind("arc::detail::PostedClosure<", 0) == 0) return "posted task";
  const std::string anonymous = "(anonymous namespace)::";
  for (std::size_t at; (at = name.find(anonymous)) != std::string::npos;) name.erase(at, anonymous.size());
  return name;
}

std::size_t countOf(const Object *object) noexcept {
  if (!object) return 0;
  const Word word = loadWord(object);
  if (isSaturated(word)) return SIZE_MAX;
  // One that lives by value dies without the bias. One that is released too often falls just below it.
  const bool biased = (word & (dyingBit | stackBlockKind)) && word >= countBias / 2;
  return (biased ? std::max(word, countBias) - countBias : word) >> countShift;
}

Description describeObject(const Object *object) noexcept {
  Description description = {"nil"};
  if (!object) return description;
  const char *const blockNames[] = {nullptr, "heap block", "stack block", "global block"};
  const char *blockName = blockNames[(loadWord(object) & kindMask) / heapBlockKind];
  const std::string name = blockName ? blockName : className(dynamicType(object));
  std::snprintf(description.text, sizeof description.text, "<%.200s %p, count %zu>", name.c_str(),
                static_cast<const void *>(object), countOf(object));
  return description;
}

} // namespace detail

using detail::thisThread;

std::size_t qualified::poolSize() noexcept {
  return std::count_if(thisThread.entries, thisThread.entries + thisThread.size, [](detail::PoolEntry entry) {
    return !detail::isPoolStart(entry) && entry != detail::cancelledEntry;
  });
}

void qualified::printPools() noexcept {
  std::fprintf(stderr, "releases pending on this thread: %zu\n", poolSize());
  int depth = 0;
  for (std::size_t index = 0; index < thisThread.size; ++index) {
    const detail::PoolEntry entry = thisThread.entries[index];
    if (detail::isPoolStart(entry)) {
      std::fprintf(stderr, "pool %d%s\n", ++depth, entry == detail::poolStart ? "" : " (left by an exception)");
      continue;
    }
    if (index == 0) std::fputs("outside any pool\n", stderr);
    if (entry != detail::cancelledEntry) std::fprintf(stderr, "  %s\n", describe(detail::objectIn(entry)).c_str());
  }
}

BlockKind qualified::blockKind(const void *block) noexcept {
  if (!block) return BlockKind::Global;
  const detail::Word kind = detail::loadWord(static_cast<const Object *>(block)) & detail::kindMask;
  if (kind == detail::globalBlockKind) return BlockKind::Global;
  return kind == detail::stackBlockKind ? BlockKind::Stack : BlockKind::Heap;
}

} // namespace arc
