// Carries out the optimiser's decisions, and records each operation that they leave out.
#pragma once

#include "lowering/expressions/expressions.h"
#include "lowering/frame.h"

namespace arc::rewriter {

/// Records an operation that would run at the start of `source`, were it needed.
OperationIndex drop(Context &cx, Call call, Span source, const std::string &reason, const Excuse &why);
/// The same for a store to a borrowed variable.
OperationIndex dropStore(Context &cx, const clang::Expr *assignment, const clang::Expr *target, const Excuse &why);

/// Gives a borrowed local its first value. Returns the retain that it goes without.
OperationIndex initializeBorrowed(Context &cx, const clang::VarDecl *variable, const clang::Expr *value);

/// Each of these returns false, or nothing, if the optimiser has no shorter way.
bool lowerShortStore(Context &cx, const clang::BinaryOperator *assignment);
bool lowerMovedArgument(Context &cx, const clang::Expr *argument);
Text shortCapture(Context &cx, const clang::BlockExpr *block, const clang::VarDecl *variable, bool isOnHeap);
/// For a value that is wanted at +1, which it then is.
bool lowerAdoptedChoice(Context &cx, const clang::Expr *value);
/// `isManual` is for a callee that makes no offer.
std::optional<Value> takeKnownResult(Context &cx, const clang::CallExpr *call, Span span, bool isManual);
void borrowGenericResult(Context &cx, const clang::Expr *call);
std::optional<ExitForm> lowerShortResult(Context &cx, const clang::Expr *value, Exit &exit);

/// The form for returning an object that is lowered already, and is owned or not as `result` says.
ExitForm handOver(Context &cx, const clang::Expr *value, Value result, Exit &exit);

} // namespace arc::rewriter
