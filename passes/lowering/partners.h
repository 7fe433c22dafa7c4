// Notes what a release balances, where that is no retain. Only the views read this.
#pragma once

#include "lowering/expressions/expressions.h"

namespace arc::rewriter {

Provenance originAt(const Context &cx, OriginKind kind, Span span);
/// A value that is +1 without a call.
Value ownedFrom(const Context &cx, OriginKind kind, Span span);

/// Notes that an operation gives up a +1 value.
void noteGivenUp(Context &cx, CallName name, const Value &value);
/// Notes what the variable starts with whose cleanup was pushed last.
void noteFirstValue(Context &cx, Provenance origin);
/// Notes that an operation stores into `target`, if that is a variable which the output releases by name.
void noteStore(Context &cx, OperationIndex store, const clang::Expr *target);

} // namespace arc::rewriter
