// How each argument of a call is passed.
#pragma once

#include "lowering/expressions/expressions.h"

namespace arc::rewriter {

/// When a variable that is lent to an out-parameter gets its new value.
enum class StoreBack {
  Later,        ///< At the end of the full-expression.
  AfterCall,    ///< The caller writes `storeBack` after the call.
  AfterAnyCall, ///< The same in a template, where the call may or may not have a result.
};

/// The arguments of one call, while they are lowered.
struct Arguments {
  StoreBack storeBack = StoreBack::Later;
  const clang::FunctionDecl *callee = nullptr;   ///< Null if it is not known.
  const clang::ParmVarDecl *parameter = nullptr; ///< Of the argument at hand, if it is known.
  std::vector<std::string> writeBacks = {};      ///< The variables that must store back after the call.
  std::vector<Text> holders = {};                ///< Their declarations, unless they are hoisted already.
  std::vector<Lent> lent = {};                   ///< Those for which a plain copy would do.
};

void lowerArgument(Context &cx, const clang::Expr *argument, Passing passing, Arguments &lowered);

Arguments lowerArguments(Context &cx, llvm::ArrayRef<const clang::Expr *> arguments, const Signature &callee,
                         StoreBack storeBack);

/// Holds an argument that is already lowered to the end of the full-expression.
void keepThroughCall(Context &cx, const clang::Expr *argument);

} // namespace arc::rewriter
