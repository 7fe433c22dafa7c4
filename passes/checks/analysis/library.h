// What the standard library and the shim do with their arguments, since their code is never walked.
#pragma once

#include "checks/analysis/transfers.h"

namespace arc::rewriter::checks {

/// The name of a class in `std`. Empty for any other type.
llvm::StringRef standardName(clang::QualType type);

/// The types among a class's template arguments, with packs opened.
llvm::SmallVector<clang::QualType, 4> typeArguments(clang::QualType type);

/// A standard class that holds values of its type arguments: `vector`, `map`, `optional`, `pair`.
bool isContainer(clang::QualType type);

/// A standard class that can hold a closure of any type: `function`, `any`, `thread`, `future`.
bool erasesType(clang::QualType type);

/// Puts its arguments in its object: `push_back`, `operator=`, `arc::Array::add`.
bool insertsIntoObject(const Invocation &call);

/// Gives a part of its object, or what that points to: `at`, `begin`, `operator*`.
bool accessesObject(const Invocation &call);

/// Makes its object let go of what it holds: `clear`, `pop_back`, `join`.
bool emptiesObject(const Invocation &call);

/// Gives its one argument back: `std::move`, `objc_retain`.
bool forwardsArgument(const Invocation &call);

/// Its result holds its arguments: a constructor, `std::make_pair`, `std::bind`, `arc::Array::of`.
bool wrapsArguments(const Invocation &call);

/// Returns only when other threads or queued tasks have done their work.
bool waitsForWork(const Invocation &call);

/// Moves a block to the heap: `Block_copy`, or a collection that copies its items.
bool copiesBlock(const Invocation &call);

bool postsTask(const Invocation &call);

/// Known to be done with a `void *` or `...` argument when it returns: `printf`, `qsort_r`, `arc::blockKind`.
bool onlyBorrows(const Invocation &call);

} // namespace arc::rewriter::checks
