#include "checks/analysis/calls.h"

#include "semantics/conventions.h"

using namespace clang;

namespace arc::rewriter::checks {

bool Invocation::isOperator(OverloadedOperatorKind kind) const {
  return function && function->getOverloadedOperator() == kind;
}

const CXXRecordDecl *Invocation::owner() const {
  const auto *method = dyn_cast_or_null<CXXMethodDecl>(function);
  return method ? method->getParent() : nullptr;
}

Invocation invocationOf(const Stmt *statement) {
  Invocation found;
  if (const auto *construction = dyn_cast<CXXConstructExpr>(statement)) {
    found = {
        construction, construction->getConstructor(), nullptr, {construction->getArgs(), construction->getNumArgs()}};
  } else if (const auto *call = dyn_cast<CallExpr>(statement)) {
    found = {call, call->getDirectCallee(), nullptr, {call->getArgs(), call->getNumArgs()}};
    if (const auto *memberCall = dyn_cast<CXXMemberCallExpr>(call)) {
      found.object = memberCall->getImplicitObjectArgument();
    } else if (implicitArgumentsOf(call)) {
      found.object = found.arguments.front();
      found.arguments = found.arguments.drop_front();
    } else if (!found.function) {
      found.object = call->getCallee();
    }
  }
  if (found.function && found.function->getDefinition()) found.function = found.function->getDefinition();
  return found;
}

bool insertsIntoObject(const Invocation &call) {
  return call.object && (call.is(Known::Inserts) || call.is(Known::AddsMember) ||
                         (call.isOperator(OO_Equal) && call.function->isDefaulted()));
}

bool accessesObject(const Invocation &call) { return call.object && call.is(Known::Accesses); }

bool forwardsArgument(const Invocation &call) {
  return call.arguments.size() == 1 && !call.object && call.is(Known::GivesArgument);
}

bool wrapsArguments(const Invocation &call) {
  const auto *constructor = dyn_cast_or_null<CXXConstructorDecl>(call.function);
  return call.is(Known::WrapsArguments) ||
         (constructor && constructor->isCopyOrMoveConstructor() && constructor->isDefaulted());
}

bool copiesBlock(const Invocation &call) {
  if (!call.is(Known::CopiesItemsIfAsked)) return call.is(Known::CopiesBlock);
  bool copiesItems = true;
  call.arguments.back()->EvaluateAsBooleanCondition(copiesItems, call.function->getASTContext());
  return copiesItems;
}

bool onlyBorrows(const Invocation &call) {
  return call.function &&
         (call.function->getBuiltinID() != 0 || call.function->hasAttr<FormatAttr>() || call.is(Known::Borrows));
}

} // namespace arc::rewriter::checks
