// Every name of the runtime that the output can hold.
#pragma once

#include "model/plan.h"

namespace arc::rewriter {

/// A name that makes no ARC operation, and so has no entry in the plan.
enum class Shim {
  // Types.
  Object,
  Strong,
  Weak,
  Unretained,
  Linked,
  Block,
  ByRef,
  // Types that an instantiation decides.
  Slot,
  Stored,
  WeakSlot,
  LinkedSlot,
  Plain,
  Bare,
  Unqualified,
  IfSlotOf,
  // Values and variables.
  Adopt,
  Load,
  LoadLent,
  Destroy,
  Link,
  Evaluated,
  InPlace,
  Unwrap,
  AsStrong,
  AsWeak,
  AsUnretained,
  AsAutoreleasing,
  AsPlain,
  AsConst,
  ToConst,
  Pin,
  LentResult,
  OwnedOut,
  // The same in templates.
  GenericSlot,
  GenericForwarded,
  GenericLoad,
  GenericUnwrap,
  GenericPass,
  GenericWeak,
  GenericLink,
  GenericBare,
  GenericElement,
  // Closures.
  Captured,
  GlobalBlock,
  StackBlock,
  BlockFrame,
  TemporaryBlock,
  MemberBlock,
  Adapted,
  AdaptedToWeak,
  Owning,
  // Exits.
  Guard,
  AtExit,
  PoolGuard,
  Unwind,
  Result,
  RetainedResult,
  Deduced,
  Pending,
  KeepResult,
  // Exceptions.
  Try,
  Finally,
  Any,
  Rethrow,
  ThrowUnowned,
  MakeExceptionPtr,
  // Files and declarations.
  RewrittenMark,
  SjljMark,
  DeclareManaged,
  MayLiveByValue,
};

std::string spellingOf(Shim name);
std::string_view spellingOf(Call call);
std::string_view spellingOf(const Operation &operation);
/// For a retain, release, sink or take by a library's function that must not be given null.
std::string spellingThrough(Call call, const std::string &function);

/// The class of a slot that has this ownership.
Shim slotClassOf(Ownership ownership);

/// Generated text with each of the runtime's names qualified from the global scope, for a file in which `arc` may
/// mean something else.
std::string withGlobalNames(std::string_view text);

} // namespace arc::rewriter
