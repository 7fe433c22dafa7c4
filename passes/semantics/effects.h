// What an expression does to the values that others read, and so which may change places.
#pragma once

#include "semantics/types.h"

namespace arc::rewriter {

enum class Effect {
  None,   ///< It gives the same value anywhere in its statement.
  Reads,  ///< It reads something that other code may change.
  Writes, ///< It changes something, or runs other code.
};

inline bool commute(Effect left, Effect right) {
  return std::min(left, right) == Effect::None || std::max(left, right) == Effect::Reads;
}

using VariableSet = llvm::DenseSet<const clang::ValueDecl *>;

/// The variables that code in `body` refers to, so that they may change where no assignment names them.
VariableSet exposedIn(const clang::Stmt *body);

/// Answers for the parts of one full-expression in `function`.
class Effects {
public:
  Effects(const clang::Expr *whole, const clang::DeclContext *function, const VariableSet &exposed, const Types &types);

  /// What the node does itself, apart from its operands.
  Effect of(const clang::Expr *node) const;
  /// Of making a block's copies.
  Effect ofCaptures(const clang::BlockExpr *block) const;

private:
  Effect ofRead(const clang::Expr *place) const;
  bool isSteady(const clang::ValueDecl *variable) const;

  const clang::DeclContext *function;
  const VariableSet &exposed;
  VariableSet assigned;
  const Types &types;
};

struct OrderedOperands {
  llvm::SmallVector<const clang::Expr *, 4> operands; ///< As Clang evaluates them.
  size_t certain = 0; ///< So many of the first are evaluated exactly once, and before the node.
};

OrderedOperands orderedOperandsOf(const clang::Expr *node);

} // namespace arc::rewriter
