// C++ exceptions that own the object they carry.
#include "internal.h"
#include <arc/exceptions.h>
#include <cxxabi.h>
#include <new>
#include <utility>

namespace arc::detail {
namespace {

/// The Itanium ABI puts the exception of the innermost handler first in a thread's globals.
void *&caughtException() { return *reinterpret_cast<void **>(abi::__cxa_get_globals()); }

} // namespace

void *suspendForeign() noexcept { return std::exchange(caughtException(), nullptr); }

void resumeForeign(void *foreign) {
  caughtException() = foreign;
  throw;
}

void throwNative(Thrown thrown) {
  void *exception = new (abi::__cxa_allocate_exception(sizeof thrown)) Thrown(thrown);
  // The last handler may run on another thread, which the C++ runtime's own counting does not show to TSan.
  if (thrown.owned) announceRelease(&Access::word(thrown.owned));
  abi::__cxa_throw(exception, const_cast<std::type_info *>(thrown.type),
                   [](void *dying) { releaseVisibly(static_cast<Thrown *>(dying)->owned); });
}

std::exception_ptr wrapNative(Thrown thrown) noexcept {
  try {
    throwNative(thrown);
  } catch (...) {
    return std::current_exception();
  }
}

const std::type_info *typeThrownBy(void (*thrower)()) noexcept {
  try {
    thrower();
  } catch (...) {
    return abi::__cxa_current_exception_type();
  }
  return nullptr;
}

} // namespace arc::detail
