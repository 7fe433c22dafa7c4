#include "migration/reading/consumers.h"

using namespace clang;

namespace arc::rewriter::migration {

bool isPostfixOperand(const Reader &reader, const Expr *value) {
  Consumer consumer = reader.consumerOf(value);
  if (const auto *overloaded = dyn_cast_or_null<CXXOperatorCallExpr>(consumer.statement))
    return overloaded->getArg(0) == consumer.operand &&
           llvm::is_contained({OO_Arrow, OO_Subscript, OO_Call}, overloaded->getOperator());
  const auto *member = dyn_cast_or_null<MemberExpr>(consumer.statement);
  // An implicit `operator bool` has no dot.
  return member ? member->getOperatorLoc().isValid() : isa_and_nonnull<CXXDependentScopeMemberExpr>(consumer.statement);
}

bool standsAlone(const Reader &reader, const Expr *value) {
  const Stmt *parent = reader.consumerOf(value).statement;
  const auto *binary = dyn_cast_or_null<BinaryOperator>(parent);
  return !isa_and_nonnull<Expr>(parent) || isa<ParenExpr, InitListExpr, CXXConstructExpr>(parent) ||
         (isa<CallExpr>(parent) && !isa<CXXOperatorCallExpr>(parent)) || (binary && binary->isCommaOp());
}

const FunctionDecl *functionCalledBy(const Stmt *node) {
  if (const auto *construction = dyn_cast_or_null<CXXConstructExpr>(node)) return construction->getConstructor();
  const auto *call = dyn_cast_or_null<CallExpr>(node);
  return call ? call->getDirectCallee() : nullptr;
}

const ParmVarDecl *parameterFor(const Consumer &consumer) {
  const FunctionDecl *callee = functionCalledBy(consumer.statement);
  if (!callee) return nullptr;
  auto children = consumer.statement->children();
  auto index = std::distance(children.begin(), llvm::find(children, consumer.operand));
  index -=
      isa<CallExpr>(consumer.statement) + (isa<CXXOperatorCallExpr>(consumer.statement) && isa<CXXMethodDecl>(callee));
  if (const FunctionTemplateDecl *primary = callee->getPrimaryTemplate()) callee = primary->getTemplatedDecl();
  if (index < 0 || callee->param_empty()) return nullptr;
  const ParmVarDecl *last = callee->parameters().back();
  return index < callee->getNumParams() ? callee->getParamDecl(index) : last->isParameterPack() ? last : nullptr;
}

bool deduces(const Reader &reader, const Consumer &consumer) {
  if (consumer.variable) return consumer.variable->getType()->getContainedAutoType();
  if (const ParmVarDecl *parameter = parameterFor(consumer)) return parameter->getType()->isDependentType();
  const FunctionDecl *function = reader.enclosingFunction();
  if (isa_and_nonnull<ReturnStmt>(consumer.statement))
    return !function || function->getDeclaredReturnType()->getContainedAutoType();
  return true;
}

} // namespace arc::rewriter::migration
