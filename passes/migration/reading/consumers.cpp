#include "migration/reading/consumers.h"

using namespace clang;

namespace arc::rewriter::migration {
namespace {

const ParmVarDecl *parameterOf(const FunctionDecl *callee, const Consumer &consumer) {
  if (!callee) return nullptr;
  auto children = consumer.statement->children();
  auto index = std::distance(children.begin(), llvm::find(children, consumer.operand));
  index -=
      isa<CallExpr>(consumer.statement) + (isa<CXXOperatorCallExpr>(consumer.statement) && isa<CXXMethodDecl>(callee));
  if (index < 0 || callee->param_empty()) return nullptr;
  const ParmVarDecl *last = callee->parameters().back();
  return index < callee->getNumParams() ? callee->getParamDecl(index) : last->isParameterPack() ? last : nullptr;
}

/// The calls and constructions under `node` that are handed the parameter.
void addCallsWith(const ParmVarDecl *parameter, const Stmt *node, llvm::SmallVectorImpl<Consumer> &calls) {
  if (!node) return;
  for (const Stmt *child : node->children()) {
    const auto *operand = dyn_cast_or_null<Expr>(child);
    const Expr *value = operand ? operand->IgnoreParenCasts() : nullptr;
    if (const auto *call = dyn_cast_or_null<CallExpr>(value);
        call && call->getNumArgs() == 1 &&
        llvm::is_contained({"forward", "move"}, standardNameOf(call->getDirectCallee())))
      value = call->getArg(0)->IgnoreParenCasts();
    if (const auto *name = dyn_cast_or_null<DeclRefExpr>(value); name && name->getDecl() == parameter)
      calls.push_back({node, nullptr, operand});
    else
      addCallsWith(parameter, child, calls);
  }
}

} // namespace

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
  const FunctionTemplateDecl *primary = callee ? callee->getPrimaryTemplate() : nullptr;
  return parameterOf(primary ? primary->getTemplatedDecl() : callee, consumer);
}

llvm::SmallVector<const ParmVarDecl *> smartPointerParametersFor(const Consumer &consumer) {
  llvm::SmallVector<const ParmVarDecl *> found;
  llvm::DenseSet<const ParmVarDecl *> seen;
  for (llvm::SmallVector<Consumer> pending{consumer}; !pending.empty();) {
    Consumer next = pending.pop_back_val();
    const FunctionDecl *callee = functionCalledBy(next.statement);
    if (callee && callee->getDefinition()) callee = callee->getDefinition();
    const ParmVarDecl *parameter = parameterOf(callee, next);
    if (!parameter || !seen.insert(parameter).second) continue;
    const auto *method = dyn_cast<CXXMethodDecl>(callee);
    if (method && pointerIn(method->getFunctionObjectParameterType()).isSmart() && method->getNumParams() == 1) {
      found.push_back(parameter);
    } else if (parameter->getType()->isRValueReferenceType() && callee->isTemplateInstantiation()) {
      if (const auto *constructor = dyn_cast<CXXConstructorDecl>(callee))
        for (const CXXCtorInitializer *each : constructor->inits()) addCallsWith(parameter, each->getInit(), pending);
      addCallsWith(parameter, callee->getBody(), pending);
    }
  }
  return found;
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
