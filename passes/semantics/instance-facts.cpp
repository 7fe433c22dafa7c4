#include "semantics/instance-facts.h"

#include "semantics/dependent-types.h"
#include "semantics/library-conventions.h"
#include "semantics/slots.h"
#include "semantics/walks.h"

#include <clang/AST/ASTLambda.h>

using namespace clang;

namespace arc::rewriter {
namespace {

/// The function as it is written. For an explicit specialisation, the template that it specialises.
const FunctionDecl *patternOf(const FunctionDecl *instance) {
  if (const FunctionTemplateDecl *owner = instance->getPrimaryTemplate()) {
    while (owner->getInstantiatedFromMemberTemplate() && !owner->isMemberSpecialization())
      owner = owner->getInstantiatedFromMemberTemplate();
    return owner->getTemplatedDecl();
  }
  if (const FunctionDecl *pattern = instance->getTemplateInstantiationPattern(/*ForDefinition=*/false)) return pattern;
  return instance;
}

bool hasStaticLocal(const Stmt *node) {
  const auto *declarations = dyn_cast<DeclStmt>(node);
  bool found = declarations && llvm::any_of(declarations->decls(), [](const Decl *decl) {
                 const auto *variable = dyn_cast<VarDecl>(decl);
                 return variable && variable->isStaticLocal() && !variable->isConstexpr();
               });
  forEachChild(node, [&](const Stmt *child) { found = found || hasStaticLocal(child); });
  return found;
}

const NamedDecl *namedWithArguments(const Expr *expr) {
  if (const auto *name = dyn_cast<DeclRefExpr>(expr))
    return name->hasExplicitTemplateArgs() ? name->getDecl() : nullptr;
  const auto *member = dyn_cast<MemberExpr>(expr);
  return member && member->hasExplicitTemplateArgs() ? member->getMemberDecl() : nullptr;
}

bool isNameless(const TemplateArgument &argument) {
  if (argument.getKind() == TemplateArgument::Pack) return llvm::any_of(argument.pack_elements(), isNameless);
  if (argument.getKind() != TemplateArgument::Type) return false;
  const CXXRecordDecl *record = argument.getAsType().getNonReferenceType()->getAsCXXRecordDecl();
  return record && !record->hasNameForLinkage();
}

} // namespace

Facts InstanceFacts::factsOf(const TemplateArgument &argument) const {
  Facts facts;
  if (argument.getKind() == TemplateArgument::Type) return factsOf(argument.getAsType());
  if (argument.getKind() == TemplateArgument::Pack)
    for (const TemplateArgument &each : argument.pack_elements()) facts = facts | factsOf(each);
  if (argument.getKind() == TemplateArgument::Template)
    if (const TemplateDecl *given = argument.getAsTemplate().getAsTemplateDecl())
      facts.add(types.isDialect(given) && isa<ClassTemplateDecl>(given) ? Fact::Rewritten : Fact::Foreign);
  return facts;
}

Facts InstanceFacts::factsOfManaged(const Expr *expr) const {
  Facts facts;
  const auto *call = dyn_cast<CallExpr>(expr);
  if (expr->isPRValue() && types.isManaged(expr->getType())) {
    switch (yieldOf(expr, types)) {
    case Yield::Owned:
      return {Fact::Retained, Fact::Anchored};
    case Yield::Floating:
      return {Fact::Retained, Fact::Floating};
    case Yield::OwnedOrFloating:
      return {Fact::Retained, Fact::OwnedOrFloating};
    case Yield::Unowned:
      return {Fact::Borrowed};
    case Yield::Borrowed:
      return {call && !givesAddress(call, types) ? Fact::Borrowed : Fact::Unowned};
    }
  }
  if (expr->isPRValue()) return facts;
  facts.add(types.isMixedChoice(expr) ? Fact::Unowned : expr->isLValue() ? Fact::Lvalue : Fact::Xvalue);
  const auto *name = dyn_cast<DeclRefExpr>(expr);
  const auto *member = dyn_cast<MemberExpr>(expr);
  const auto *variable = dyn_cast_or_null<VarDecl>(name ? name->getDecl() : member ? member->getMemberDecl() : nullptr);
  bool isStatic = isNeverReleased(variable) && !variable->getType()->isReferenceType();
  facts.add(Fact::PlainPlace, (isStatic || (call && mayReturnView(call->getDirectCallee(), types))) &&
                                  types.ownershipOf(expr) == Ownership::Strong);
  return facts;
}

void InstanceFacts::notePassing(const Signature &callee, llvm::ArrayRef<const Expr *> arguments) {
  for (auto [index, argument] : llvm::enumerate(arguments)) {
    if (isa<CXXDefaultArgExpr>(argument)) continue;
    const Expr *written = writtenPartOf(argument);
    bool isObject = !types.managedLevel(argument->getType()).isNull() || countedAddressIn(argument, types) ||
                    (!argument->getType()->isRecordType() && types.isManaged(written->getType()));
    const FunctionDecl *function = callee.function;
    if (!isObject && !(function && function->getPrimaryTemplate() && !types.isDialect(function))) continue;
    Passing passing = passingOf(callee, index, types);
    if (!isObject && (passing < Passing::Callable || passing > Passing::Producer)) continue;
    SourceLocation place = filingPlaceOf(written);
    found.add(place, Aspect::Passing, SetOf{passing});
    if (earlyDrops.endangers(function, argument, passing))
      found.add(place, Aspect::Expression, Facts{Fact::Endangered});
    // The elements of an expanded pack are written at one place.
    auto isSibling = [&](const Expr *other) {
      return !isa<CXXDefaultArgExpr>(other) && filingPlaceOf(writtenPartOf(other)) == place;
    };
    if (arguments.size() < hugePackSize && llvm::count_if(arguments, isSibling) > 1)
      found.add(place, aspectOfElement(llvm::count_if(arguments.take_front(index), isSibling)), SetOf{passing});
  }
}

void InstanceFacts::noteCall(const CallExpr *call) {
  llvm::ArrayRef<const Expr *> arguments(call->getArgs(), call->getNumArgs());
  notePassing(signatureOf(call), arguments.drop_front(implicitArgumentsOf(call)));
  const auto *method = dyn_cast_or_null<CXXMethodDecl>(call->getCalleeDecl());
  if (method && method->getIdentifier() && familyOf(method->getName()) == Family::Init &&
      types.isObjectClass(method->getParent()))
    found.add(filingPlaceOf(call), Aspect::Expression,
              Facts{conventionOf(method, types).consumesThis ? Fact::ConsumesThis : Fact::KeepsThis});
}

void InstanceFacts::noteExpression(const Expr *expr) {
  if (expr->getType().isNull() || expr->isTypeDependent()) return;
  if (const auto *construction = dyn_cast<CXXConstructExpr>(expr))
    notePassing(signatureOf(construction), {construction->getArgs(), construction->getNumArgs()});
  const auto *call = dyn_cast<CallExpr>(expr);
  if (call) noteCall(call);
  if (const NamedDecl *named = namedWithArguments(expr); named && !types.isDialect(named))
    found.add(filingPlaceOf(expr), Aspect::Expression, Facts{Fact::Foreign});
  if (types.managedLevel(expr->getType()).isNull() || isa<InitListExpr>(expr)) return;

  const auto *overloaded = dyn_cast<CXXOperatorCallExpr>(expr);
  bool isArrow = overloaded && overloaded->getOperator() == OO_Arrow;
  const Expr *written = writtenPartOf(isArrow ? call->getArg(0) : expr);
  if (written == expr)
    return found.add(filingPlaceOf(expr), Aspect::Expression,
                     factsOfType(expr->getType(), types.ownershipOf(expr), types) | factsOfManaged(expr));
  if (call && call->isPRValue() && types.isManaged(call->getType()) && types.isDialect(call->getCalleeDecl()))
    found.add(filingPlaceOf(written), Aspect::Expression, Facts{isArrow ? Fact::Arrow : Fact::Converted});
}

void InstanceFacts::noteType(TypeLoc type) {
  if (!types.mentionsManaged(type.getType())) return;
  Facts facts = factsOf(type.getType());
  if (auto instance = type.getAs<TemplateSpecializationTypeLoc>())
    if (const TemplateDecl *owner = instance.getTypePtr()->getTemplateName().getAsTemplateDecl())
      facts.add(Fact::Foreign, !types.isDialect(owner));
  found.add(filingPlaceOf(type), Aspect::Type, facts);
}

void InstanceFacts::noteVariable(const ValueDecl *variable) {
  if (variable->isImplicit() && !(isa<VarDecl>(variable) && cast<VarDecl>(variable)->isInitCapture())) return;
  Facts facts;
  if (types.mentionsManaged(variable->getType()) || types.startsAtZero(variable->getType()))
    facts = factsOfType(variable->getType(), types.ownershipOf(variable), types);
  facts.add(Fact::Destroyed, unit.options.exceptions == ExceptionModel::Sjlj && variable->getType().isDestructedType());
  if (facts.empty()) return;
  found.add(variable->getLocation(), Aspect::Declaration, facts);
  // A static member is declared in its class, and may be defined apart.
  const auto *member = dyn_cast<VarDecl>(variable);
  if (const VarDecl *pattern =
          member && member->hasGlobalStorage() ? member->getTemplateInstantiationPattern() : nullptr)
    for (const VarDecl *each : pattern->redecls()) found.add(each->getLocation(), Aspect::Declaration, facts);
}

void InstanceFacts::noteAlias(const TypedefNameDecl *alias) {
  if (types.mentionsManaged(alias->getUnderlyingType()))
    found.add(alias->getLocation(), Aspect::Declaration, factsOf(alias->getUnderlyingType()));
}

void InstanceFacts::noteClass(const CXXRecordDecl *instance) {
  if (const CXXRecordDecl *pattern = instance->getTemplateInstantiationPattern();
      pattern && types.isManagedClass(instance))
    found.add(pattern->getLocation(), Aspect::Declaration, factsOf(QualType(instance->getTypeForDecl(), 0)));
}

void InstanceFacts::noteLoop(const CXXForRangeStmt *loop) {
  const VarDecl *variable = loop->getLoopVariable();
  const Expr *element = variable->getInit() ? writtenPartOf(variable->getInit()) : nullptr;
  if (!element || !types.isManaged(element->getType())) return;
  bool copiesOther = !variable->getType()->isReferenceType() && types.ownershipOf(element) != Ownership::Strong;
  if (element->isPRValue() || copiesOther)
    found.add(variable->getLocation(), Aspect::Declaration, Facts{Fact::OwnsElement});
}

void InstanceFacts::addToFunction(const FunctionDecl *pattern, Facts facts) {
  for (const FunctionDecl *each : pattern->redecls()) found.add(each->getLocation(), Aspect::Declaration, facts);
}

void InstanceFacts::noteOverload(const FunctionDecl *instance, const FunctionDecl *pattern) {
  const FunctionTemplateDecl *owner = pattern->getDescribedFunctionTemplate();
  const TemplateArgumentList *arguments = instance->getTemplateSpecializationArgs();
  if (!owner || !arguments) return;
  unsigned mask = 0;
  for (auto [index, argument] : llvm::enumerate(arguments->asArray().take_front(mostOverloadedParameters))) {
    Facts facts = argument.getKind() == TemplateArgument::Type ? factsOf(argument) : Facts();
    if (facts.empty()) continue;
    Occurrences where = occurrencesOf(owner, index, types);
    bool isStrong = facts.has(Fact::Managed) && !facts.hasAny({Fact::Weak, Fact::Unretained});
    if (where.needsOverload() && (where.asStoredPointer ? facts.has(Fact::ManagedClass) : isStrong))
      mask |= 1U << index;
  }
  if (!mask && !unit.sources.isInMainFile(pattern->getLocation())) return;
  for (const FunctionDecl *each : pattern->redecls()) found.add(each->getLocation(), Aspect::Overloads, SetOf{mask});
}

void InstanceFacts::notePackSize(const FunctionDecl *instance, const FunctionDecl *pattern) {
  auto isPack = std::mem_fn(&Decl::isParameterPack);
  if (!instance->isDefined() || llvm::count_if(pattern->parameters(), isPack) != 1) return;
  unsigned size = std::min(instance->getNumParams() + 1 - pattern->getNumParams(), hugePackSize);
  for (const FunctionDecl *each : pattern->redecls())
    for (const ParmVarDecl *pack : llvm::make_filter_range(each->parameters(), isPack))
      found.add(pack->getLocation(), Aspect::PackSizes, SetOf{size});
}

void InstanceFacts::noteFunction(const FunctionDecl *instance) {
  if (instance->isImplicit()) return;
  if (instance->doesThisDeclarationHaveABody() && instance->getBody()) found.addInstance(instance);
  const FunctionDecl *pattern = patternOf(instance);
  noteOverload(instance, pattern);
  notePackSize(instance, pattern);
  bool isManaged = types.mentionsManaged(instance->getType());
  TemplateSpecializationKind kind = instance->getTemplateSpecializationKind();
  const auto *owner = dyn_cast<CXXRecordDecl>(instance->getDeclContext());
  if (kind >= TSK_ExplicitInstantiationDeclaration && instance->isFirstDecl() &&
      (instance->getPrimaryTemplate() || !owner || owner->getTemplateSpecializationKind() != kind))
    found.explicitInstances.push_back(instance);
  // Only a function template's name depends on how its signature is written.
  if (instance->getPrimaryTemplate() && !isLambdaCallOperator(instance) &&
      (kind != TSK_ImplicitInstantiation || (instance->isUsed() && !pattern->isDefined()) ||
       (!isManaged && instance->getBody() && hasStaticLocal(instance->getBody()))))
    noteNamed(instance);
  if (!isManaged) return;

  Facts result = factsOfType(instance->getReturnType(), types.ownershipOf(instance), types);
  result.add(Fact::Defined, instance->isDefined());
  addToFunction(pattern, result);
  // A generic lambda's instance within another template's has no link to what is written.
  found.add(instance->getLocation(), Aspect::Declaration, result);
  for (auto [index, parameter] : llvm::enumerate(instance->parameters())) {
    Facts facts = factsOfType(parameter->getType(), types.ownershipOf(parameter), types);
    for (const FunctionDecl *each : pattern->redecls())
      if (const ParmVarDecl *written = writtenParameter(each, instance, index))
        found.add(written->getLocation(), Aspect::Declaration, facts);
  }
}

void InstanceFacts::noteNamed(const FunctionDecl *instance) {
  if (!instance->getPrimaryTemplate() || !types.isDialect(instance->getPrimaryTemplate())) return;
  if (types.mentionsManaged(instance->getType()))
    addToFunction(patternOf(instance), {Fact::NamedManaged});
  else if (instance->isExternallyVisible())
    addToFunction(patternOf(instance), {Fact::NamedUnmanaged});
}

void InstanceFacts::noteArguments(const TemplateParameterList *parameters, llvm::ArrayRef<TemplateArgument> arguments) {
  for (auto [parameter, argument] : llvm::zip(*parameters, arguments))
    found.add(parameter->getLocation(), Aspect::Parameter, factsOf(argument));
}

void InstanceFacts::noteSubstitution(const Type *type) {
  if (type->isDependentType()) return;
  if (const auto *substituted = dyn_cast<SubstTemplateTypeParmType>(type)) {
    Facts facts = factsOf(substituted->getReplacementType());
    if (!facts.empty() && types.isDialect(substituted->getReplacedParameter()))
      found.add(substituted->getReplacedParameter()->getLocation(), Aspect::Parameter, facts);
  } else if (const auto *named = dyn_cast<TemplateSpecializationType>(type); named && named->isTypeAlias()) {
    Facts facts = factsOf(named->getAliasedType());
    const TemplateDecl *alias = named->getTemplateName().getAsTemplateDecl();
    if (facts.has(Fact::Mentions) && types.isDialect(alias))
      found.add(alias->getLocation(), Aspect::Declaration, facts);
  }
}

void InstanceFacts::noteDeduction(QualType written, const Expr *construction, bool isInInstance) {
  const auto *instance = dyn_cast_or_null<ClassTemplateSpecializationDecl>(written->getAsCXXRecordDecl());
  if (!instance || !construction || !types.isDialect(instance) ||
      !isa_and_nonnull<DeducedTemplateSpecializationType>(written->getContainedDeducedType()) ||
      (!isInInstance && llvm::none_of(instance->getTemplateArgs().asArray(), isNameless)))
    return;
  const auto *constructed = dyn_cast<CXXConstructExpr>(construction->IgnoreImplicit());
  if (constructed && !constructed->getConstructor()->isCopyOrMoveConstructor())
    addToFunction(patternOf(constructed->getConstructor()), {Fact::Guides});
  else if (const CXXRecordDecl *pattern = instance->getTemplateInstantiationPattern(); pattern && !constructed)
    found.add(pattern->getLocation(), Aspect::Declaration, Facts{Fact::Guides});
}

} // namespace arc::rewriter
