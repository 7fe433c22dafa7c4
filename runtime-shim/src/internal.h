// What the library's files share.
#pragma once

#include "sanitizers.h"
#include <arc/runtime.h>
#include <string>
#include <typeinfo>

namespace arc::detail {

/// Null for a class compiled without RTTI.
const std::type_info *dynamicType(const Object *object) noexcept;

std::string demangle(const std::type_info &type);

/// The name that users know: blocks and __block variables do not show their implementation.
std::string className(const std::type_info *type);

/// Calls `function` when this thread ends. It may be registered again from there.
void atThreadExit(void (*function)(void *), void *argument = nullptr) noexcept;

/// objc_autorelease, but a checked report keeps the line of the user's call.
template <class T> T *autoreleased(T *object) noexcept {
  autorelease(object);
  return object;
}

inline bool isPoolStart(PoolEntry entry) noexcept { return entry == poolStart || entry == abandonedPoolStart; }
inline Object *objectIn(PoolEntry entry) noexcept { return reinterpret_cast<Object *>(entry & ~offerBit); }

} // namespace arc::detail
