// Works out the facts of one node of an instance.
#pragma once

#include "semantics/early-drops.h"
#include "semantics/instantiations.h"

namespace arc::rewriter {

class InstanceFacts {
public:
  InstanceFacts(const Unit &unit, Instantiations &found)
      : unit(unit), types(unit.types), found(found), earlyDrops(unit) {}

  void noteExpression(const clang::Expr *expr);
  void noteType(clang::TypeLoc type);
  void noteVariable(const clang::ValueDecl *variable);
  void noteAlias(const clang::TypedefNameDecl *alias);
  void noteClass(const clang::CXXRecordDecl *instance);
  void noteLoop(const clang::CXXForRangeStmt *loop);
  void noteFunction(const clang::FunctionDecl *instance);
  /// For an instance that is used in some way other than a call.
  void noteNamed(const clang::FunctionDecl *instance);
  void noteArguments(const clang::TemplateParameterList *parameters, llvm::ArrayRef<clang::TemplateArgument> arguments);
  /// For each type that Clang has made, which tells of substitutions that leave no declaration behind.
  void noteSubstitution(const clang::Type *type);
  /// For a construction whose class template's arguments are deduced.
  void noteDeduction(clang::QualType written, const clang::Expr *construction, bool isInInstance);

private:
  Facts factsOf(clang::QualType type) const { return factsOfType(type, types.ownershipOf(type), types); }
  Facts factsOf(const clang::TemplateArgument &argument) const;
  Facts factsOfManaged(const clang::Expr *expr) const;
  void notePassing(const Signature &callee, llvm::ArrayRef<const clang::Expr *> arguments);
  void noteCall(const clang::CallExpr *call);
  void noteOverload(const clang::FunctionDecl *instance, const clang::FunctionDecl *pattern);
  void notePackSize(const clang::FunctionDecl *instance, const clang::FunctionDecl *pattern);
  void addToFunction(const clang::FunctionDecl *pattern, Facts facts);

  const Unit &unit;
  const Types &types;
  Instantiations &found;
  EarlyDrops earlyDrops;
};

} // namespace arc::rewriter
