// Notes what the compiler chose in one program: overloads, specialisations and constants.
#pragma once

#include "verify/output/reach.h"

namespace arc::rewriter {

class ChoiceRecorder : public CodeObserver {
public:
  ChoiceRecorder(const clang::ASTContext &ast, Identities &identities) : ast(ast), identities(identities) {}

  void see(const clang::Decl *decl, const CodeScope &scope) override;
  void see(const clang::Stmt *node, const CodeScope &scope) override;

  Meaning meaning;

private:
  Key targetOf(const clang::FunctionDecl *function);
  void noteCall(const clang::Expr *use, const clang::FunctionDecl *callee, const CodeScope &scope);
  void noteCallback(const clang::Expr *call, const clang::FunctionDecl *callee, const CodeScope &scope);
  void noteName(const clang::DeclRefExpr *name, const CodeScope &scope);
  void noteConstant(const clang::Expr *value, clang::SourceLocation location, std::string subject, Key context);
  void noteValue(const clang::APValue *value, clang::SourceLocation location, std::string subject, Key context);

  const clang::ASTContext &ast;
  Identities &identities;
  llvm::DenseSet<const clang::Expr *> callees;
};

} // namespace arc::rewriter
