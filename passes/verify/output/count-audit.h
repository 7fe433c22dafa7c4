// Sees that each managed value in the output comes with the count that its consumer expects.
#pragma once

#include "verify/output/findings.h"
#include "verify/output/reach.h"
#include "verify/output/runtime-calls.h"

#include <llvm/ADT/MapVector.h>

namespace arc::rewriter {

class CountAudit : public CodeObserver {
public:
  CountAudit(Identities &identities, const Obligations &obligations, bool isOptimized, Findings &findings)
      : identities(identities), obligations(obligations), isOptimized(isOptimized), findings(findings) {}

  void see(const clang::Decl *decl, const CodeScope &scope) override;
  void see(const clang::Stmt *node, const CodeScope &scope) override;
  /// Checks the first values of the rewriter's own variables, against what became of them.
  void finish();

private:
  /// Also for a library's own retain and release, which the output may call directly.
  std::optional<RuntimeCall> asRuntimeCall(const clang::FunctionDecl *callee, const CodeScope &scope) const;
  struct NamedValue {
    CodeScope scope;
    Expectation expected = Expectation::Borrowed;
  };

  void noteUse(const clang::Expr *value, Expectation expected);
  const Obligations::Function *obligationsOf(const clang::FunctionDecl *function) const;
  const Obligations::Function *obligationsOfResult(const clang::FunctionDecl *function) const;
  /// False for a parameter that is neither consumed nor retained.
  bool mayOwn(const clang::ValueDecl *variable) const;
  Count countOf(const clang::Expr *value, const CodeScope &scope) const;
  Count countOfVariable(const clang::DeclRefExpr *name, const CodeScope &scope) const;
  Expectation expectationOfResult(const CodeScope &scope) const;
  void checkCall(const clang::Expr *call, const CodeScope &scope);
  void checkDiscarded(const clang::Stmt *node, const CodeScope &scope);
  void check(const clang::Expr *value, Expectation expected, const CodeScope &scope);
  void report(const clang::Expr *value, const CodeScope &scope, llvm::StringRef problem);

  Identities &identities;
  const Obligations &obligations;
  bool isOptimized;
  Findings &findings;
  llvm::MapVector<const clang::VarDecl *, NamedValue> namedValues;
  llvm::DenseSet<const clang::Decl *> retainedInPlace, loopVariables;
  /// What a parent has dealt with: the receivers of `init`, and the last statements of statement expressions.
  llvm::DenseSet<const clang::Stmt *> settled;
};

} // namespace arc::rewriter
