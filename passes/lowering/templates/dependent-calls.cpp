#include "lowering/templates/dependent-calls.h"

#include "lowering/expressions/arguments.h"
#include "lowering/expressions/temporaries.h"
#include "lowering/templates/type-parameters.h"

using namespace clang;

namespace arc::rewriter {
namespace {

void addCandidate(const NamedDecl *found, size_t arguments, std::vector<Signature> &candidates) {
  const FunctionDecl *function = found->getUnderlyingDecl()->getAsFunction();
  if (!function) return;
  bool takesMore = function->isVariadic() || llvm::any_of(function->parameters(), std::mem_fn(&Decl::isParameterPack));
  if (takesMore || (arguments >= function->getMinRequiredArguments() && arguments <= function->getNumParams()))
    candidates.push_back(signatureOf(function));
}

/// What the template's own text says that the call may reach. Empty if it says nothing.
std::vector<Signature> lookUp(const CallExpr *call) {
  std::vector<Signature> candidates;
  const Expr *callee = call->getCallee()->IgnoreParenImpCasts();
  if (const auto *overloads = dyn_cast<OverloadExpr>(callee)) {
    for (const NamedDecl *found : overloads->decls()) addCandidate(found, call->getNumArgs(), candidates);
  } else if (const auto *member = dyn_cast<CXXDependentScopeMemberExpr>(callee)) {
    QualType object = member->isArrow() ? member->getBaseType()->getPointeeType() : member->getBaseType();
    const auto *instance = object.isNull() ? nullptr : dyn_cast<TemplateSpecializationType>(object.getCanonicalType());
    const auto *primary =
        dyn_cast_or_null<ClassTemplateDecl>(instance ? instance->getTemplateName().getAsTemplateDecl() : nullptr);
    if (const CXXRecordDecl *record =
            primary && primary->isInStdNamespace() ? primary->getTemplatedDecl()->getDefinition() : nullptr)
      for (const NamedDecl *found : record->lookup(member->getMember()))
        addCandidate(found, call->getNumArgs(), candidates);
  } else if (Signature direct = signatureOf(call); direct.prototype) {
    candidates.push_back(direct);
  }
  return candidates;
}

std::vector<Signature> instancesOf(const Context &cx, const Expr *user) {
  std::vector<Signature> instances;
  for (const Expr *instance : cx.instantiations.of(user))
    if (const auto *call = dyn_cast<CallExpr>(instance);
        call && !isa_and_nonnull<CXXConversionDecl>(call->getCalleeDecl()))
      instances.push_back(signatureOf(call));
    else if (const auto *construction = dyn_cast<CXXConstructExpr>(instance))
      instances.push_back(signatureOf(construction->getConstructor()));
  return instances;
}

Family familyOf(const Expr *callee) {
  DeclarationName name;
  if (const auto *member = dyn_cast<CXXDependentScopeMemberExpr>(callee)) name = member->getMember();
  if (const auto *scoped = dyn_cast<DependentScopeDeclRefExpr>(callee)) name = scoped->getDeclName();
  return name.isIdentifier() && !name.isEmpty() ? rewriter::familyOf(name.getAsIdentifierInfo()->getName())
                                                : Family::None;
}

Convention assumedConvention(const Context &cx, const CallExpr *call, const std::vector<Signature> &candidates) {
  if (!candidates.empty())
    return conventionOf(candidates.front().function ? candidates.front().function : calleeOf(call), cx.types);
  const Expr *callee = call->getCallee()->IgnoreParenImpCasts();
  Family family = familyOf(callee);
  bool consumes = family == Family::Init && isa<CXXDependentScopeMemberExpr>(callee);
  return {family != Family::None && (family != Family::Init || consumes), consumes, {}};
}

void checkConvention(const Context &cx, const CallExpr *call, const Convention &assumed) {
  for (const Expr *instance : cx.instantiations.of(call)) {
    const auto *resolved = dyn_cast<CallExpr>(instance);
    if (!resolved || !resolved->isPRValue() || !cx.types.isManaged(resolved->getType())) continue;
    const auto *callee = dyn_cast_or_null<NamedDecl>(calleeOf(resolved));
    Convention actual = conventionOf(callee, cx.types);
    if (!callee || isa<CXXConversionDecl>(callee) ||
        (actual.returnsRetained == assumed.returnsRetained && actual.consumesThis == assumed.consumesThis))
      continue;
    Diagnostic &error =
        cx.unit.report(Problem::ConventionMismatch, call->getSourceRange(),
                       std::string("a dependent call takes its convention from its name, which says ") +
                           (assumed.returnsRetained ? "+1" : "+0") + ", but '" + callee->getNameAsString() +
                           "' has another; rename it, or call it from a function that is no template");
    error.notes.push_back({cx.unit.sources.rangeOf(callee->getLocation()), "the instantiation calls this"});
  }
}

/// An argument whose callee is unknown is passed as a strong slot, which two kinds of parameter cannot take.
void checkUnknown(const Context &cx, const Expr *argument, const ParmVarDecl *parameter) {
  QualType type = parameter->getType(), referent = type.getNonReferenceType();
  const auto *deduced = cx.types.isManaged(type) ? type->getPointeeType()->getAs<SubstTemplateTypeParmType>() : nullptr;
  bool deducesClass = deduced && !type->getAs<SubstTemplateTypeParmType>() &&
                      isa<FunctionDecl, FunctionTemplateDecl>(deduced->getAssociatedDecl());
  const Expr *written = argument->IgnoreParens();
  bool changesWeak = type->isLValueReferenceType() && !referent.isConstQualified() && cx.types.isManaged(referent) &&
                     cx.types.ownershipOf(parameter) == Ownership::Weak &&
                     !referent->getAs<SubstTemplateTypeParmType>() && written->isTypeDependent();
  if (deducesClass || changesWeak)
    cx.refuse(argument->getSourceRange(),
              "an instantiation passes this to '" + parameter->getNameAsString() +
                  "', which needs a form that this header's text does not show; name the callee so "
                  "that it is found where the template is written");
}

/// `object->init()` takes over a reference, if it turns out to be an `init` function.
void lowerConsumedReceiver(Context &cx, const CallExpr *call) {
  const Expr *callee = call->getCallee()->IgnoreParenImpCasts();
  const auto *dependent = dyn_cast<CXXDependentScopeMemberExpr>(callee);
  const auto *overloaded = dyn_cast<UnresolvedMemberExpr>(callee);
  const auto *member = dyn_cast<MemberExpr>(callee);
  Span whole = cx.spanOf(call), span = cx.spanOf(callee);
  std::string receiver = "arc::receiver<decltype(" + cx.tokens.spell(whole, ~0U) + ")>";
  bool isImplicit = dependent    ? dependent->isImplicitAccess()
                    : overloaded ? overloaded->isImplicitAccess()
                                 : member->isImplicitAccess();
  if (isImplicit) return cx.draft.wrap(receiver + "(this)->", span, {});
  if (dependent ? dependent->isArrow() : overloaded ? overloaded->isArrow() : member->isArrow())
    cx.wrapIn(receiver, cx.spanOf(dependent    ? dependent->getBase()
                                  : overloaded ? overloaded->getBase()
                                               : member->getBase()));
}

/// In `slot->~T()`, the object is a slot class, and no longer a `T`.
bool lowerDestructorCall(Context &cx, const CallExpr *call) {
  const auto *destructor = dyn_cast<CXXPseudoDestructorExpr>(call->getCallee()->IgnoreParens());
  if (!destructor || !cx.templates.mayTakeManaged) return false;
  lower(cx, destructor->getBase(), Demand::Reference);
  Span object = cx.spanOf(destructor->getBase());
  cx.draft.replace(cx.spanOf(call), {destructor->isArrow() ? "arc::destroy(*" : "arc::destroy(", object, ")"});
  return true;
}

} // namespace

void lowerGenericArguments(Context &cx, const Expr *user, llvm::ArrayRef<const Expr *> arguments) {
  const auto *call = dyn_cast<CallExpr>(user);
  std::vector<Signature> instances = instancesOf(cx, user);
  std::vector<Signature> candidates = cx.templates.isPruned && !instances.empty() ? instances
                                      : call                                      ? lookUp(call)
                                                                                  : std::vector<Signature>();
  std::vector<Passing> passings = lowerArguments(cx, arguments, candidates, false).passings;
  for (const Signature &instance : instances)
    for (auto [index, assumed] : llvm::enumerate(passings)) {
      Passing actual = passingOf(cx, instance, index);
      if (assumed == Passing::Unknown && !cx.templates.isPruned && index < instance.parameters.size())
        checkUnknown(cx, arguments[index], instance.parameters[index]);
      bool isSpecial = actual == Passing::Consumed || actual == Passing::Out || assumed == Passing::Consumed;
      if (isSpecial && actual != assumed && cx.counts())
        cx.refuse(arguments[index]->getSourceRange(),
                  "an instantiation passes this to a consumed parameter or an out-parameter, which the template's text "
                  "does not show; call it from a function that is no template",
                  Problem::ConventionMismatch);
    }
}

void lowerGenericCall(Context &cx, const CallExpr *call) {
  if (lowerDestructorCall(cx, call)) return;
  std::vector<Signature> candidates = lookUp(call);
  Convention convention = assumedConvention(cx, call, candidates);
  lower(cx, call->getCallee(), Demand::Convertible);
  noteOperand(cx, call->getCallee());
  lowerGenericArguments(cx, call, {call->getArgs(), call->getNumArgs()});
  if (!cx.counts() || !cx.templates.mayBeManaged) return;

  bool returnsObject = llvm::any_of(cx.instantiations.of(call), [&](const Expr *instance) {
    return isa<CallExpr>(instance) && instance->isPRValue() && cx.types.isManaged(instance->getType());
  });
  bool mayReturnObject = candidates.empty() || llvm::any_of(candidates, [&](const Signature &candidate) {
                           QualType result = candidate.prototype->getReturnType();
                           return cx.types.isManaged(result) || mayBeManaged(result);
                         });
  if (!(cx.templates.isPruned ? returnsObject : mayReturnObject)) {
    if (returnsObject)
      cx.refuse(call->getSourceRange(), "an instantiation finds a function that returns an object, but no overload "
                                        "declared before this template does; declare it first");
    return;
  }
  checkConvention(cx, call, convention);
  if (convention.consumesThis) lowerConsumedReceiver(cx, call);
  if (convention.returnsRetained)
    cx.wrapInCall(Call::GenericAdopt, cx.spanOf(call), "by its name, the call returns an object at +1");
  else
    cx.wrapInCall(Call::GenericClaim, cx.spanOf(call), "if the call returns an object, that is +0 and is taken over");
}

} // namespace arc::rewriter
