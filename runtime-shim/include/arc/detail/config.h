// Modes, annotations and the hooks of the checked runtime.
#pragma once

#if __cplusplus < 201703L
#error "The ARC dialect and its runtime need C++17 or later; compile with -std=c++17."
#endif

#include <cstddef>
#include <cstdint>

// The compiler sees the user's source, with native blocks, and not the rewriter's output.
#if defined(ARC_PARSING) || (defined(ARC_EDITOR) && !defined(ARC_REWRITTEN))
#define ARC_SOURCE_VIEW
#endif

#ifndef ARC_PARSING
#define ARC_OBJECT
#define ARC_CONSUMED
#define ARC_NOESCAPE
#define ARC_ESCAPING
#define ARC_WAITS
#define ARC_RETURNS_RETAINED
#define ARC_RETURNS_NOT_RETAINED
#define ARC_RELEASED_AT_EXIT
#define ARC_MANUAL_FILE
#endif

#define ARC_EXPORT __attribute__((visibility("default")))
#define ARC_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define ARC_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

// A variable at a fixed offset from the thread needs no call, but the loader has room for only a few libraries that
// define such. So code that may end up in a plugin, with its own copy of the runtime, leaves the choice to the linker.
#if defined(__PIC__) && !defined(__PIE__) && !defined(ARC_SHARED_RUNTIME) && !defined(ARC_CHECKED)
#define ARC_TLS_MODEL
#else
#define ARC_TLS_MODEL __attribute__((tls_model("initial-exec")))
#endif

/// Makes a link fail if another file, or a shared library, was built in the other mode. Each file defines the symbol
/// of its own mode as thread-local, and refers weakly to the other as plain data, which linkers refuse if it exists.
/// GCC's link-time optimiser merges the files first, so there the assembler has to object.
#define ARC_LINK_MODE(mode, otherMode, otherSymbol)                                                                    \
  [[gnu::weak]] ARC_EXPORT __thread char mode;                                                                         \
  __asm__(".weak " otherSymbol "\n.type " otherSymbol ", %object\n"                                                    \
          ".pushsection .arc.modes\n.reloc ., BFD_RELOC_NONE, " otherSymbol "\n.byte 0\n.popsection\n"                 \
          ".set .Larc_" #mode ", 1\n.ifdef .Larc_" #otherMode "\n"                                                     \
          ".error \"files built in the modes " #mode " and " #otherMode " cannot be mixed\"\n.endif")

#ifdef __cpp_constexpr_dynamic_alloc
#define ARC_CONSTEXPR_DESTRUCTOR constexpr
#else
#define ARC_CONSTEXPR_DESTRUCTOR
#endif

namespace arc {

class ARC_EXPORT Object;
using id = Object *;

// Every managed pointer brings `arc` into argument-dependent lookup, where `arc::take` would capture calls meant for
// the user's own `take`. That lookup ignores using-directives, so free functions live here.
namespace qualified {}
using namespace qualified;

// For the same reason, base classes of public types live apart from the functions in `detail`.
namespace bases {}

namespace allFilesMustAgreeOnArcChecked {
#if defined(ARC_SOURCE_VIEW)
#elif defined(ARC_CHECKED)
ARC_LINK_MODE(checked, unchecked, "_ZN3arc29allFilesMustAgreeOnArcChecked9uncheckedE");
#else
ARC_LINK_MODE(unchecked, checked, "_ZN3arc29allFilesMustAgreeOnArcChecked7checkedE");
#endif
} // namespace allFilesMustAgreeOnArcChecked

namespace detail {
[[noreturn]] ARC_EXPORT void fatal(const char *message) noexcept;
} // namespace detail

} // namespace arc

#if defined(ARC_CHECKED) && !defined(ARC_SOURCE_VIEW)
#include <arc/detail/checked.h>
/// A last parameter that receives the caller's source line.
#define ARC_SITE , ARC_ONLY_SITE
#define ARC_ONLY_SITE ::arc::checked::Site site = ::arc::checked::Site::here()
/// Attributes the operations in the rest of the function to that line.
#define ARC_AT_SITE const ::arc::checked::AtSite atSite(site)
/// Attributes them to the line where a strong variable got its value.
#define ARC_AT_SITE_OF(slot) const ::arc::checked::AtSite atSite(::arc::checked::whereStored(slot))
#define ARC_PASS_SITE , site
#define ARC_CHECK(...) ::arc::checked::__VA_ARGS__
#else
#define ARC_SITE
#define ARC_ONLY_SITE
#define ARC_PASS_SITE
#define ARC_AT_SITE static_cast<void>(0)
#define ARC_AT_SITE_OF(slot) static_cast<void>(0)
#define ARC_CHECK(...) static_cast<void>(0)
#endif
