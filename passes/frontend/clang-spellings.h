// Clang's spellings of ARC that the dialect does not have, and that Clang would ignore outside Objective-C.
#pragma once

#include "frontend/sources.h"
#include "model/diagnostic.h"

namespace arc::rewriter {

/// Whether this use of a built-in macro is `__has_feature(objc_arc)`, or one of its kin.
bool testsForArc(const clang::Token &macro, const clang::SourceManager &manager);

/// An error for each such attribute in a rewritten file, and for each of the `arcTests` that is in dialect code.
std::vector<Diagnostic> findIgnoredSpellings(const Sources &sources, llvm::ArrayRef<Range> arcTests);

bool isAboutArcTest(const Diagnostic &diagnostic);

} // namespace arc::rewriter
