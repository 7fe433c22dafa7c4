// Which elements of a clang::CFG can throw. On purpose, this asks nothing of the steps that the lowering goes by.
#pragma once

#include "frontend/sources.h"

#include <clang/Analysis/CFG.h>

namespace arc::rewriter {

/// False for `main` and for a noexcept function, where an exception ends the program.
bool letsExceptionsOut(const clang::Decl *code);

/// The kinds of expression that `graphOf` lists even as operands.
bool mayBeStep(const clang::Stmt *node);
/// Visits the operands that are evaluated where the node is, and that the graph has as elements of their own.
void forEachEvaluated(const clang::Stmt *node, llvm::function_ref<void(const clang::Stmt *)> visit);

/// Null if Clang cannot build it, as for a template with a range-for over a dependent type.
std::unique_ptr<clang::CFG> graphOf(const clang::Decl *code);

class Throws {
public:
  enum class Verdict {
    No,
    AsDeclared, ///< But the bodies that it calls do not, so `-O` may say no.
    Yes,
  };

  Throws(const Sources &sources, bool readsBodies) : sources(sources), readsBodies(readsBodies) {}

  Verdict ofElement(const clang::Stmt *element);
  /// For its destructor and its cleanup function.
  Verdict atEndOf(const clang::VarDecl *variable);

private:
  Verdict ofCall(const clang::CallExpr *call);
  Verdict ofFunction(const clang::FunctionDecl *function);
  Verdict ofDestroying(clang::QualType type);
  Verdict ofTree(const clang::Stmt *node);
  bool bodyThrows(const clang::FunctionDecl *function);

  const Sources &sources;
  bool readsBodies;
  llvm::DenseMap<const clang::FunctionDecl *, bool> bodies;
  llvm::DenseMap<const clang::Stmt *, Verdict> trees;
};

} // namespace arc::rewriter
