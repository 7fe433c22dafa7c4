#include "semantics/callbacks.h"

#include "semantics/library-conventions.h"

#include <clang/AST/RecursiveASTVisitor.h>

using namespace clang;

namespace arc::rewriter {
namespace {

/// The function or lambda that an expression gives the address of. Else null.
const FunctionDecl *functionIn(const Expr *value) {
  value = value->IgnoreParenCasts();
  if (const auto *unary = dyn_cast<UnaryOperator>(value)) return functionIn(unary->getSubExpr());
  if (const auto *call = dyn_cast<CXXMemberCallExpr>(value);
      call && isa_and_nonnull<CXXConversionDecl>(call->getMethodDecl()))
    return call->getMethodDecl()->getParent()->getLambdaCallOperator();
  const auto *name = dyn_cast<DeclRefExpr>(value);
  const auto *variable = name ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
  if (variable && variable->isLocalVarDecl() && variable->getInit() &&
      !isa<DeclRefExpr>(variable->getInit()->IgnoreParenCasts()))
    return functionIn(variable->getInit());
  const Expr *inner = variable && variable->getInit() ? variable->getInit()->IgnoreParenCasts() : value;
  return isa<DeclRefExpr>(inner) ? dyn_cast<FunctionDecl>(cast<DeclRefExpr>(inner)->getDecl()) : nullptr;
}

// NOLINTBEGIN(readability-identifier-naming): RecursiveASTVisitor finds its hooks by name.
class CallbackFinder : public RecursiveASTVisitor<CallbackFinder> {
public:
  explicit CallbackFinder(Types &types) : types(types) {}

  static bool shouldVisitTemplateInstantiations() { return true; }

  bool VisitCallExpr(const CallExpr *call) {
    const FunctionDecl *callee = call->getDirectCallee();
    if (!callee || authoritiesOf(callee, types).empty()) return true;
    for (auto [parameter, argument] :
         llvm::zip(callee->parameters(), llvm::drop_begin(call->arguments(), implicitArgumentsOf(call))))
      note(argument, parameter);
    return true;
  }

  bool VisitCXXConstructExpr(const CXXConstructExpr *construction) {
    if (authoritiesOf(construction->getConstructor(), types).empty()) return true;
    for (auto [parameter, argument] :
         llvm::zip(construction->getConstructor()->parameters(), construction->arguments()))
      note(argument, parameter);
    return true;
  }

  bool VisitBinaryOperator(const BinaryOperator *store) {
    if (const auto *member = dyn_cast<MemberExpr>(store->getLHS()->IgnoreParens());
        member && store->getOpcode() == BO_Assign)
      note(store->getRHS(), member->getMemberDecl());
    return true;
  }

  bool VisitVarDecl(const VarDecl *variable) {
    if (variable->getInit()) note(variable->getInit(), variable);
    return true;
  }

  bool VisitInitListExpr(const InitListExpr *list) {
    if (!list->isSemanticForm()) list = list->getSemanticForm();
    const CXXRecordDecl *record = list->getType()->getAsCXXRecordDecl();
    if (record && record->hasDefinition() && !record->getNumBases())
      for (auto [field, value] : llvm::zip(record->fields(), list->inits())) note(value, field);
    return true;
  }

private:
  void note(const Expr *value, const ValueDecl *holder) {
    const FunctionDecl *function = value && holder->getType()->isFunctionPointerType() ? functionIn(value) : nullptr;
    llvm::SmallVector<const NamedDecl *, 2> roles = authoritiesOf(function ? holder : nullptr, types);
    if (roles.empty() || !types.isDialect(function) || !types.mentionsManaged(function->getType())) return;
    const Profiles &profiles = types.profiles(function->getASTContext());
    const auto *ruled = llvm::find_if(roles, [&](const NamedDecl *role) {
      return profiles.resultOf(role) || profiles.says(role, Rule::Consumed) || profiles.says(role, Rule::OutOwned);
    });
    bool hasOut = llvm::any_of(function->parameters(), [&](const ParmVarDecl *parameter) {
      return parameter->getType()->isPointerType() && types.isCounted(parameter->getType()->getPointeeType());
    });
    if (ruled != roles.end() || hasOut || types.isCounted(function->getReturnType()))
      types.callbacks[function->getCanonicalDecl()->getLocation()] = ruled != roles.end() ? *ruled : roles.back();
  }

  Types &types;
};
// NOLINTEND(readability-identifier-naming)

} // namespace

void findCallbacks(const Unit &unit, Types &types) {
  if (!unit.hasProfiles()) return;
  CallbackFinder finder(types);
  for (const Decl *decl : unit.userDeclarations()) finder.TraverseDecl(const_cast<Decl *>(decl));
}

} // namespace arc::rewriter
