// What `-O` leaves out, and why. It only answers questions; without `-O`, every answer is no.
//
// The rule throughout: a retain and its release go only where that release could not have been the last.
#pragma once

#include "optimize/callers.h"
#include "semantics/instantiations.h"

namespace arc::rewriter {

/// Why an operation is not needed, in plain words. Empty if it is needed.
using Excuse = std::string;

/// How a function hands over a result that its declaration says is +0.
struct Handover {
  enum class Form {
    Offered,  ///< By the return-value pair.
    Retained, ///< At +1.
    Borrowed, ///< As it is, for its owner lives on.
  };
  Form form = Form::Offered;
  Excuse why;
};

/// What a call needs to do with a +0 result.
struct ResultUse {
  bool isLent = false; ///< The call only reads, so the result is still owned by something else when it returns.
  Excuse unretained;   ///< The same holds to the end of the full-expression.
};

class Optimizer {
public:
  Optimizer(const Unit &unit, const Instantiations &instantiations)
      : unit(unit), instantiations(instantiations), summaries(unit) {}

  bool isOn() const { return unit.options.optimize; }
  /// Decides about the variables and expressions of a function or block. Call it before asking about them.
  void study(const clang::Decl *code);

  /// A borrowed variable is neither retained nor released, and its stores are plain.
  Excuse whyBorrowed(const clang::ValueDecl *variable) const { return borrowed.lookup(variable); }
  /// For a capture of a block on the stack.
  Excuse whyBorrowed(const clang::BlockExpr *block, const clang::VarDecl *captured) const {
    return borrowedCaptures.lookup({block, captured});
  }
  /// A borrowed parameter that nothing reads, of which a compiler would warn.
  bool isUnread(const clang::ValueDecl *variable) const { return unread.contains(variable); }
  /// For a value that names a local, where it is returned, stored or added to a container.
  Excuse whyMoved(const clang::Expr *value) const { return moved.lookup({value, nullptr}); }
  /// For a capture of a block that starts on the heap.
  Excuse whyMoved(const clang::BlockExpr *block, const clang::VarDecl *captured) const {
    return moved.lookup({block, captured});
  }
  /// For a `?:` whose arms may each be +1, in place of its value being retained.
  Excuse whyAdopted(const clang::Expr *choice) const { return adopted.lookup(choice); }
  /// For a literal that is copied to the heap at once.
  Excuse whyNotOnStack(const clang::BlockExpr *block) const { return stackless.lookup(block); }
  ResultUse useOf(const clang::CallExpr *call) const { return results.lookup(call); }
  /// For a call whose callee depends on a template parameter.
  Excuse whyLentInAllInstances(const clang::Expr *call) const;
  /// For a returned variable whose type does.
  Excuse whyMovedInAllInstances(const clang::Expr *value) const { return movedResults.lookup(value->getExprLoc()); }
  Handover handoverOf(const clang::FunctionDecl *function);
  /// For a step in `code` that may throw as far as its declaration says.
  Excuse whyCannotThrow(const Step &step, const clang::Decl *code);

private:
  class Study;

  const Callers &callers();
  void studyInstances(const clang::Decl *pattern);
  /// Borrows each variable of a template that every instance can do without, and moves those that all can return.
  void borrowAsInstancesDo(const clang::Decl *pattern);

  const Unit &unit;
  const Instantiations &instantiations;
  Summaries summaries;
  std::optional<Callers> foundCallers;
  llvm::DenseMap<const clang::ValueDecl *, Excuse> borrowed;
  llvm::DenseSet<const clang::ValueDecl *> unread;
  llvm::DenseMap<const clang::Expr *, Excuse> stackless, adopted;
  llvm::DenseMap<std::pair<const clang::Expr *, const clang::VarDecl *>, Excuse> moved, borrowedCaptures;
  llvm::DenseMap<const clang::CallExpr *, ResultUse> results;
  llvm::DenseMap<clang::SourceLocation, Excuse> lentResults, movedResults;
};

} // namespace arc::rewriter
