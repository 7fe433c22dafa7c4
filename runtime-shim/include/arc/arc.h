// Makes a file dialect code, and declares everything that the rewriter's output uses.
#pragma once

#if !defined(ARC_REWRITTEN) && !defined(ARC_PARSING) && !defined(ARC_EDITOR)
#error "This file includes <arc/arc.h> but was not rewritten, so nothing would retain or release its objects. \
Build it with arc-c++, or compile the output of arc-rewrite. Manual code includes <arc/runtime.h>; \
editors define ARC_EDITOR."
#endif

#include <arc/exceptions.h>
#include <arc/runtime.h>

// Only Clang knows these, and not on the classes that stand for pointers in the output.
#if !defined(ARC_EDITOR) && !defined(_Nullable)
#define _Nullable
#define _Nullable_result
#define _Nonnull
#define _Null_unspecified
#endif

#ifdef ARC_SOURCE_VIEW
#include <arc/detail/editor.h>
#else
#include <arc/detail/block-literal.h>
#include <arc/detail/by-ref.h>
#include <arc/detail/callables.h>
#include <arc/detail/captured.h>
#include <arc/detail/elements.h>
#include <arc/detail/generic.h>
#include <arc/detail/guards.h>
#include <arc/detail/library-calls.h>
#include <arc/detail/linked.h>
#include <arc/detail/ordered-store.h>
#include <arc/detail/released.h>
#include <arc/detail/result.h>
#include <arc/detail/shortcuts.h>
#include <arc/detail/slots.h>
#include <arc/detail/write-back.h>
#ifdef ARC_SJLJ
#include <arc/sjlj.h>
#endif

namespace arc::allFilesMustUseOneExceptionModel {
#ifdef ARC_SJLJ
ARC_LINK_MODE(sjlj, zeroCost, "_ZN3arc32allFilesMustUseOneExceptionModel8zeroCostE");
#else
ARC_LINK_MODE(zeroCost, sjlj, "_ZN3arc32allFilesMustUseOneExceptionModel4sjljE");
#endif
} // namespace arc::allFilesMustUseOneExceptionModel
#endif
