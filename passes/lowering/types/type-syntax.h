// Takes a written type apart into its declarator's levels and their tokens.
#pragma once

#include "lowering/context.h"

namespace arc::rewriter {

/// One step from the specifier towards the name. Its type is the tokens before `prefixEnd` and from `suffixBegin`.
struct Level {
  clang::TypeLoc type;
  TokenIndex prefixEnd = 0, suffixBegin = 0;
};

struct TypeSyntax {
  std::vector<Level> levels; ///< The specifier first. Its tokens are unknown if `isWritten` is false.
  bool isWritten = false;    ///< A constructor has no specifier, and a trailing result only `auto`.
  TokenIndex begin = 0;      ///< With the `const` or `volatile` before the specifier.
  Span specifier;
  TokenIndex specifiersEnd = 0; ///< After the keywords that follow it.
  TokenIndex end = 0;           ///< After the last suffix. Zero if there is none.
};

/// Without qualifiers, attributes and adjustments.
clang::TypeLoc bare(clang::TypeLoc type);

TypeSyntax syntaxOf(const Context &cx, clang::TypeLoc type);

bool isCv(const Token &token);
/// A keyword among the specifiers that is no part of the type, such as `static`.
bool isStorageKeyword(const Token &token);

/// Accounts for the ownership qualifiers of a type, and reports those that have no meaning. `deduced` stands in for
/// `auto`.
Ownership claimQualifiers(Context &cx, const TypeSyntax &syntax, clang::QualType deduced);

} // namespace arc::rewriter
