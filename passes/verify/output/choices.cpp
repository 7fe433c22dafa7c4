#include "verify/output/choices.h"

#include "semantics/library-conventions.h"

using namespace clang;

namespace arc::rewriter {
namespace {

/// Slots change where these are called, and whether: a pointer is copied as bytes, and a result may wait for a finally.
bool isCopyOrImplicit(const FunctionDecl *function) {
  const auto *method = dyn_cast<CXXMethodDecl>(function);
  const auto *constructor = dyn_cast<CXXConstructorDecl>(function);
  if (constructor && constructor->isInheritingConstructor()) return false;
  if (!method) return false;
  if (method->getParent()->isLambda()) return method->getOverloadedOperator() != OO_Call;
  return method->isImplicit() || method->isDefaulted() || isa<CXXDestructorDecl>(method) ||
         method->isCopyAssignmentOperator() || method->isMoveAssignmentOperator() ||
         (constructor && constructor->isCopyOrMoveConstructor());
}

/// `is_pointer<T>::value` is better known by its class.
const NamedDecl *traitNamedBy(const DeclRefExpr *name) {
  const Type *qualifier = name->getQualifier() ? name->getQualifier()->getAsType() : nullptr;
  const NamedDecl *owner = qualifier ? qualifier->getAsCXXRecordDecl() : nullptr;
  return isa_and_nonnull<ClassTemplateSpecializationDecl>(owner) ? owner : name->getDecl();
}

} // namespace

void ChoiceRecorder::see(const Decl *decl, const CodeScope &scope) {
  if (scope.author != Author::User) return;
  meaning.contexts.insert(scope.context);
  const NamedDecl *pattern = nullptr;
  if (const auto *record = dyn_cast<ClassTemplateSpecializationDecl>(decl))
    pattern = record->getTemplateInstantiationPattern() ? record->getTemplateInstantiationPattern() : record;
  if (const auto *variable = dyn_cast<VarTemplateSpecializationDecl>(decl))
    pattern = variable->getTemplateInstantiationPattern() ? variable->getTemplateInstantiationPattern() : variable;
  if (pattern) {
    Origin written = identities.origins.of(pattern->getLocation());
    const auto *record = dyn_cast<ClassTemplateSpecializationDecl>(decl);
    Origin use = identities.origins.of(record ? record->getPointOfInstantiation()
                                              : cast<VarDecl>(decl)->getPointOfInstantiation());
    meaning.choices[{Question::Kind::Specialization, identities.of(decl).key, 0}].try_emplace(
        written.key(), Answer{use.isValid() ? use : written, shortNameOf(pattern), written});
  }
  const auto *variable = dyn_cast<VarDecl>(decl);
  if (variable && variable->hasGlobalStorage() && !variable->getType().isConstant(ast) &&
      !variable->getType()->isReferenceType()) {
    Meaning::StaticVariable &known =
        meaning.statics[identities.ofStorage(scope.context, variable->getLocation(), shortNameOf(variable))];
    known = {identities.origins.of(variable->getLocation()), shortNameOf(variable), known.copies + 1};
  }
  if (variable && variable->isUsableInConstantExpressions(ast))
    noteValue(variable->getEvaluatedValue(), variable->getLocation(), shortNameOf(variable), scope.context);
}

void ChoiceRecorder::see(const Stmt *node, const CodeScope &scope) {
  const FunctionDecl *callee = functionCalledBy(node);
  if (scope.author != Author::User) {
    if (callee) noteCallback(cast<Expr>(node), callee, scope);
    return;
  }
  if (const auto *call = dyn_cast<CallExpr>(node)) callees.insert(call->getCallee()->IgnoreParenImpCasts());
  const auto *choice = dyn_cast<IfStmt>(node);
  if (callee) {
    noteCall(cast<Expr>(node), callee, scope);
  } else if (const auto *name = dyn_cast<DeclRefExpr>(node)) {
    noteName(name, scope);
  } else if (choice && choice->isConstexpr()) {
    noteConstant(choice->getCond(), choice->getIfLoc(), "if constexpr", scope.context);
  } else if (const auto *constraint = dyn_cast<ConceptSpecializationExpr>(node)) {
    noteConstant(constraint, constraint->getConceptNameLoc(), shortNameOf(constraint->getNamedConcept()),
                 scope.context);
  } else if (const auto *trait = dyn_cast<TypeTraitExpr>(node)) {
    StringRef spelling = getTraitSpelling(trait->getTrait());
    // In the input, these are only a part of what a macro answers for ARC.
    if (!spelling.contains("trivial") && spelling != "__is_pod")
      noteConstant(trait, trait->getBeginLoc(), spelling.str(), scope.context);
  } else if (const auto *size = dyn_cast<UnaryExprOrTypeTraitExpr>(node)) {
    noteConstant(size, size->getOperatorLoc(), getTraitSpelling(size->getKind()), scope.context);
  } else if (isa<RequiresExpr, CXXNoexceptExpr>(node)) {
    noteConstant(cast<Expr>(node), node->getBeginLoc(), isa<RequiresExpr>(node) ? "requires" : "noexcept",
                 scope.context);
  }
}

/// Overloads for `const T &` and `T &&` are taken as one if `T` is managed: a weak read, for one, becomes a temporary.
Key ChoiceRecorder::targetOf(const FunctionDecl *function) {
  auto copiesOrMoves = [&](const ParmVarDecl *parameter) {
    QualType type = parameter->getType();
    QualType value = identities.erased(type);
    // Only the input shows that a class is managed where it is just declared.
    const CXXRecordDecl *pointee = value->getPointeeCXXRecordDecl();
    return (type->isRValueReferenceType() || (type->isReferenceType() && type->getPointeeType().isConstQualified())) &&
           (identities.isPlainManaged(value) || (pointee && !pointee->hasDefinition()));
  };
  const auto *method = dyn_cast<CXXMethodDecl>(function);
  const auto *constructor = dyn_cast<CXXConstructorDecl>(function);
  if (function->getPrimaryTemplate() || (method && method->getParent()->isLambda()) ||
      (constructor && constructor->isInheritingConstructor()) || llvm::none_of(function->parameters(), copiesOrMoves))
    return identities.of(function).key;
  Key target = llvm::hash_combine(identities.ofContext(function->getDeclContext()).key, shortNameOf(function),
                                  method && method->isConst());
  for (const ParmVarDecl *parameter : function->parameters())
    target = llvm::hash_combine(target, copiesOrMoves(parameter) ? identities.ofValue(parameter->getType())
                                                                 : identities.of(parameter->getType()).key);
  return target;
}

void ChoiceRecorder::noteCall(const Expr *use, const FunctionDecl *callee, const CodeScope &scope) {
  Author author = identities.authorOf(callee);
  if (author == Author::Runtime || isCopyOrImplicit(callee)) return;
  Answer answer{identities.origins.of(anchorOf(use)), shortNameOf(callee)};
  if (!answer.place.isValid()) return;
  Key target = targetOf(callee);
  if (author == Author::User) {
    answer.declaration = identities.origins.of(writtenFormOf(callee)->getLocation());
    bool isInGenerated = scope.function && !identities.origins.of(scope.function->getLocation()).isCopied;
    if (isInGenerated && !answer.place.isCopied) meaning.forwarded.insert(target);
  } else {
    // A library's overloads for copying and moving, or for pointers and things like them, are taken as one.
    answer.overload = identities.origins.keyInLibrary(writtenFormOf(callee)->getLocation());
    target = 0;
    for (const ParmVarDecl *parameter : callee->parameters())
      target = llvm::hash_combine(target, identities.ofValue(parameter->getType()));
  }
  Key site = llvm::hash_combine(answer.place.key(), answer.subject);
  meaning.choices[{Question::Kind::Call, scope.context, site}].try_emplace(target, std::move(answer));
}

void ChoiceRecorder::noteCallback(const Expr *call, const FunctionDecl *callee, const CodeScope &scope) {
  if (identities.authorOf(callee) != Author::User || isCopyOrImplicit(callee)) return;
  if (scope.author == Author::Runtime && hasRule(Rule::ByHand, callee, identities.types)) return;
  Key target = targetOf(callee);
  if (scope.author == Author::Runtime) meaning.forwarded.insert(target);
  Answer answer{scope.entry, shortNameOf(callee), identities.origins.of(writtenFormOf(callee)->getLocation())};
  Key site = llvm::hash_value(answer.subject);
  auto note = [&](QualType type) {
    site = llvm::hash_combine(site, identities.ofValue(type));
    answer.involvesObjects |= identities.isPlainManaged(identities.erased(type));
  };
  if (const auto *member = dyn_cast<CXXMemberCallExpr>(call))
    note(member->getImplicitObjectArgument()->IgnoreImpCasts()->getType());
  if (isa<CXXConstructExpr>(call) || isa<CXXConversionDecl>(callee)) note(call->getType());
  for (const Expr *argument : argumentsGivenBy(call))
    if (!isa<CXXDefaultArgExpr>(argument)) note(argument->IgnoreImplicit()->getType());
  meaning.choices[{Question::Kind::Callback, 0, site}].try_emplace(target, std::move(answer));
}

void ChoiceRecorder::noteName(const DeclRefExpr *name, const CodeScope &scope) {
  if (const auto *function = dyn_cast<FunctionDecl>(name->getDecl())) {
    if (!callees.erase(name)) noteCall(name, function, scope);
    return;
  }
  if (isa<VarTemplateSpecializationDecl>(name->getDecl()) || name->getQualifier())
    noteConstant(name, name->getLocation(), shortNameOf(traitNamedBy(name)), scope.context);
}

void ChoiceRecorder::noteConstant(const Expr *value, SourceLocation location, std::string subject, Key context) {
  Expr::EvalResult result;
  bool isKnown = !value->isValueDependent() && value->getType()->isIntegralOrEnumerationType() &&
                 value->EvaluateAsRValue(result, ast, /*InConstantContext=*/true);
  if (isKnown) noteValue(&result.Val, location, std::move(subject), context);
}

void ChoiceRecorder::noteValue(const APValue *value, SourceLocation location, std::string subject, Key context) {
  Origin place = identities.origins.of(location);
  if (!value || !value->isInt() || !place.isValid()) return;
  Answers &answers = meaning.choices[{Question::Kind::Constant, context, llvm::hash_combine(place.key(), subject)}];
  answers.try_emplace(value->getInt().extOrTrunc(64).getZExtValue(), Answer{place, std::move(subject)});
}

} // namespace arc::rewriter
