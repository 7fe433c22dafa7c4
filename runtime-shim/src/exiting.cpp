// Tells from the callers whether static variables are being destroyed. No handler can: later statics die before it
// runs.
#include "internal.h"
#include <cstdlib>
#include <cxxabi.h>
#include <unwind.h>

namespace arc::detail {

bool diesWithStatics(const Object *object) noexcept {
  std::uintptr_t exitFrame = 0;
  _Unwind_Backtrace(
      [](_Unwind_Context *context, void *found) {
        const std::uintptr_t function = _Unwind_GetRegionStart(context);
        if (function != reinterpret_cast<std::uintptr_t>(&std::exit) &&
            function != reinterpret_cast<std::uintptr_t>(&abi::__cxa_finalize))
          return _URC_NO_REASON;
        *static_cast<std::uintptr_t *>(found) = _Unwind_GetCFA(context);
        return _URC_END_OF_STACK;
      },
      &exitFrame);
  const auto address = reinterpret_cast<std::uintptr_t>(object);
  const bool isLocal = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) < address && address < exitFrame;
  return exitFrame && !isLocal;
}

} // namespace arc::detail
