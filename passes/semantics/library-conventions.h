// Who owns what across a call to or from a library that counts its own objects.
#pragma once

#include "semantics/unit.h"

namespace arc::rewriter {

/// The library's declarations whose rules bind a function, or a pointer to one: itself, what it overrides, or the
/// typedef or member as which it is called. Empty for what follows the dialect's conventions.
llvm::SmallVector<const clang::NamedDecl *, 2> authoritiesOf(const clang::Decl *callee, const Types &types);

std::optional<Rule> resultRuleOf(const clang::Decl *callee, const Types &types);
llvm::SmallVector<unsigned, 2> parametersWith(Rule rule, const clang::Decl *callee, const Types &types);
bool hasRule(Rule rule, const clang::Decl *callee, const Types &types);

/// How an expression gives a managed pointer, where that takes more than reading it or taking an offer.
enum class Yield {
  Borrowed,
  Owned,
  Floating, ///< +0 unless it floats.
  OwnedOrFloating,
  Unowned, ///< A new object whose count is 0.
};

/// For a call, a `new`, or a cast of a call's `void *`.
Yield yieldOf(const clang::Expr *expr, const Types &types);

/// The call whose `void *` a cast makes a counted pointer of, through other casts and cast macros. Else null.
const clang::CallExpr *untypedCallIn(const clang::Expr *cast, const Types &types);

/// The counted pointer, or the address of one, that an argument is before it is cast to something else. Else null.
const clang::Expr *countedValueIn(const clang::Expr *argument, const Types &types);
const clang::Expr *countedAddressIn(const clang::Expr *argument, const Types &types);

/// True for a dialect function whose +0 result goes to a library, which takes no offer.
bool lendsResultToLibrary(const clang::FunctionDecl *function, const Types &types);

/// Without its pointer casts, and the calls that stand for them.
const clang::Expr *unconverted(const clang::Expr *expr, const Types &types);

} // namespace arc::rewriter
