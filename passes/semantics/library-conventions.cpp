#include "semantics/library-conventions.h"

#include "semantics/library-table.h"

using namespace clang;

namespace arc::rewriter {
namespace {

using Authorities = llvm::SmallVector<const NamedDecl *, 2>;

/// Such a template is given slot classes, and so counts as the dialect does.
bool isGivenSlots(const FunctionDecl *function, const Types &types) {
  if (isKnownAs(function, Known::HasNoFamily) || isKnownAs(function, Known::Runtime)) return true;
  if (!types.isLibraryTemplate(function)) return false;
  const auto *owner = dyn_cast<CXXRecordDecl>(function->getDeclContext());
  const TemplateArgumentList *own = function->getTemplateSpecializationArgs();
  return (own && types.mentionsManaged(own->asArray())) ||
         (owner && types.mentionsManaged(QualType(owner->getTypeForDecl(), 0)));
}

void addAuthorities(const FunctionDecl *function, const Types &types, Authorities &found) {
  bool isForeign = llvm::any_of(function->redecls(), [&](const Decl *each) { return !types.isDialect(each); }) ||
                   (function->isExternC() && !function->isDefined());
  if (isForeign && !isGivenSlots(function, types)) found.push_back(function);
  if (const NamedDecl *role = types.callbacks.lookup(function->getCanonicalDecl()->getLocation()))
    found.push_back(role);
  if (const auto *method = dyn_cast<CXXMethodDecl>(function))
    for (const CXXMethodDecl *base : method->overridden_methods()) addAuthorities(base, types, found);
}

const Expr *operandOfCast(const Expr *expr) {
  const auto *cast = dyn_cast<CastExpr>(expr->IgnoreParens());
  return cast && cast->getCastKind() != CK_LValueToRValue && cast->getType()->isPointerType() ? cast->getSubExpr()
                                                                                              : nullptr;
}

/// What a cast, or a call that stands for one, is given. Null for anything else.
const Expr *operandOfConversion(const Expr *expr, const Types &types) {
  const auto *call = dyn_cast<CallExpr>(expr->IgnoreParens());
  if (!call) return operandOfCast(expr);
  return call->getNumArgs() && resultRuleOf(calleeOf(call), types) == Rule::Argument ? call->getArg(0) : nullptr;
}

/// A library's inline function that only casts its one parameter needs no rule.
bool onlyCasts(const FunctionDecl *function, const Types &types) {
  const FunctionDecl *definition = function && !isa<CXXMethodDecl>(function) ? function->getDefinition() : nullptr;
  const auto *body =
      definition && !types.isDialect(definition) ? dyn_cast_or_null<CompoundStmt>(definition->getBody()) : nullptr;
  const auto *exit =
      body && body->size() == 1 && definition->getNumParams() == 1 ? dyn_cast<ReturnStmt>(body->body_front()) : nullptr;
  const Expr *value = exit ? exit->getRetValue() : nullptr;
  while (value) {
    const auto *call = dyn_cast<CallExpr>(value->IgnoreParenCasts());
    if (!call) break;
    bool passesOn = call->getNumArgs() && call->getDirectCallee() &&
                    types.profiles(function->getASTContext()).resultOf(call->getDirectCallee()) == Rule::Argument;
    value = passesOn ? call->getArg(0) : nullptr;
  }
  const auto *name = value ? dyn_cast<DeclRefExpr>(value->IgnoreParenCasts()) : nullptr;
  return name && name->getDecl() == definition->getParamDecl(0) && name->getType()->isPointerType();
}

Yield yieldOfRule(std::optional<Rule> rule) {
  return rule == Rule::Owned             ? Yield::Owned
         : rule == Rule::Floating        ? Yield::Floating
         : rule == Rule::OwnedOrFloating ? Yield::OwnedOrFloating
                                         : Yield::Borrowed;
}

} // namespace

Authorities authoritiesOf(const Decl *callee, const Types &types) {
  Authorities found;
  if (!callee || types.profiles(callee->getASTContext()).empty()) return found;
  if (const FunctionDecl *function = callee->getAsFunction()) {
    addAuthorities(function, types, found);
  } else if (const auto *pointer = dyn_cast<ValueDecl>(callee)) {
    if (!types.isDialect(pointer) && !types.isLibraryTemplate(pointer)) found.push_back(pointer);
    if (const auto *alias = pointer->getType()->getAs<TypedefType>(); alias && !types.isDialect(alias->getDecl()))
      found.push_back(alias->getDecl());
  }
  return found;
}

std::optional<Rule> resultRuleOf(const Decl *callee, const Types &types) {
  for (const NamedDecl *authority : authoritiesOf(callee, types))
    if (std::optional<Rule> rule = types.profiles(callee->getASTContext()).resultOf(authority))
      return rule;
    else if (onlyCasts(authority->getAsFunction(), types))
      return Rule::Argument;
  return std::nullopt;
}

llvm::SmallVector<unsigned, 2> parametersWith(Rule rule, const Decl *callee, const Types &types) {
  for (const NamedDecl *authority : authoritiesOf(callee, types))
    if (auto found = types.profiles(callee->getASTContext()).parametersOf(authority, rule); !found.empty())
      return found;
  return {};
}

bool hasRule(Rule rule, const Decl *callee, const Types &types) {
  // A class of the dialect may be the root of a profile itself.
  const auto *named = dyn_cast_or_null<NamedDecl>(callee);
  if (!named || types.profiles(named->getASTContext()).empty()) return false;
  const auto *method = dyn_cast<CXXMethodDecl>(named);
  return types.profiles(named->getASTContext()).says(named, rule) ||
         (method &&
          llvm::any_of(method->overridden_methods(), [&](const Decl *base) { return hasRule(rule, base, types); }));
}

const CallExpr *untypedCallIn(const Expr *cast, const Types &types) {
  if (!isa<ExplicitCastExpr, CallExpr>(cast) || !cast->isPRValue() || !types.isCounted(cast->getType())) return nullptr;
  for (const Expr *source = operandOfConversion(cast, types); source && !types.isManaged(source->getType());) {
    const Expr *operand = operandOfConversion(source, types);
    if (!operand) return source->getType()->isVoidPointerType() ? dyn_cast<CallExpr>(source->IgnoreParens()) : nullptr;
    source = operand;
  }
  return nullptr;
}

Yield yieldOf(const Expr *expr, const Types &types) {
  if (isa<CXXNewExpr>(expr)) return types.startsAtZero(expr->getType()) ? Yield::Unowned : Yield::Owned;
  if (const CallExpr *source = untypedCallIn(expr, types)) return yieldOfRule(resultRuleOf(calleeOf(source), types));
  const auto *call = dyn_cast<CallExpr>(expr);
  if (!call || !conventionOf(calleeOf(call), types).returnsRetained) return Yield::Borrowed;
  Yield yield = yieldOfRule(resultRuleOf(calleeOf(call), types));
  return yield == Yield::Borrowed ? Yield::Owned : yield;
}

const Expr *countedValueIn(const Expr *argument, const Types &types) {
  while (argument && !types.isCounted(argument->getType())) argument = operandOfCast(argument);
  return argument;
}

const Expr *countedAddressIn(const Expr *argument, const Types &types) {
  const Expr *found = nullptr;
  for (; argument; argument = operandOfCast(argument))
    if (argument->getType()->isPointerType() && types.isCounted(argument->getType()->getPointeeType()))
      found = argument;
  return found;
}

bool lendsResultToLibrary(const FunctionDecl *function, const Types &types) {
  return function && types.isCounted(function->getReturnType()) && !authoritiesOf(function, types).empty() &&
         !conventionOf(function, types).returnsRetained;
}

const Expr *unconverted(const Expr *expr, const Types &types) {
  while (const Expr *operand = operandOfConversion(expr, types)) expr = operand;
  return expr->IgnoreParens();
}

} // namespace arc::rewriter
