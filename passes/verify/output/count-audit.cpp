#include "verify/output/count-audit.h"

#include "verify/output/obligations.h"

using namespace clang;

namespace arc::rewriter {
namespace {

/// The operand whose value an expression has, with the same count. `?:` is apart, since it has two.
const Expr *passedThrough(const Expr *expr, const Identities &identities) {
  if (const auto *parenthesized = dyn_cast<ParenExpr>(expr)) return parenthesized->getSubExpr();
  if (const auto *full = dyn_cast<FullExpr>(expr)) return full->getSubExpr();
  if (const auto *temporary = dyn_cast<MaterializeTemporaryExpr>(expr)) return temporary->getSubExpr();
  if (const auto *comma = dyn_cast<BinaryOperator>(expr)) return comma->isCommaOp() ? comma->getRHS() : nullptr;
  const Expr *operand = nullptr;
  if (const auto *conversion = dyn_cast<CastExpr>(expr)) operand = conversion->getSubExpr();
  if (const auto *list = dyn_cast<InitListExpr>(expr); list && list->getNumInits() == 1) operand = list->getInit(0);
  // A block is a class in the output.
  if (const auto *copy = dyn_cast<CXXConstructExpr>(expr); copy && copy->getNumArgs() == 1) operand = copy->getArg(0);
  bool keepsPointer =
      operand && identities.isPlainManaged(expr->getType()) && identities.isPlainManaged(operand->getType());
  return keepsPointer ? operand : nullptr;
}

const VarDecl *variableNamedBy(const Expr *expr) {
  const auto *name = dyn_cast<DeclRefExpr>(expr->IgnoreParenImpCasts());
  return name ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
}

/// Whether the argument's slot is emptied into a parameter whose type the callee deduces.
bool movesIntoDeduced(const Expr *argument, const ParmVarDecl *parameter, const Identities &identities) {
  const auto *construction = dyn_cast<CXXConstructExpr>(argument->IgnoreImplicit());
  const auto *deduced = dyn_cast<SubstTemplateTypeParmType>(parameter->getType().getTypePtr());
  return construction && construction->getConstructor()->isMoveConstructor() && deduced &&
         deduced->getAssociatedDecl()->getAsFunction() &&
         identities.ownershipOfSlot(parameter->getType()) == Ownership::Strong;
}

} // namespace

std::optional<RuntimeCall> CountAudit::asRuntimeCall(const FunctionDecl *callee, const CodeScope &scope) const {
  if (!callee) return std::nullopt;
  if (identities.authorOf(callee) == Author::Runtime) return describeRuntimeCall(callee);
  if (scope.author != Author::User || !callee->getIdentifier() || isa<CXXMethodDecl>(callee)) return std::nullopt;
  for (const Profile &profile : identities.types.profiles(callee->getASTContext()).all) {
    if (callee->getName() == profile.retain) return RuntimeCall{Expectation::NotOwned, Count::Owned};
    if (callee->getName() == profile.release)
      return RuntimeCall{Expectation::Owned, Count::Unknown, Ownership::None, true};
  }
  return std::nullopt;
}

const Obligations::Function *CountAudit::obligationsOf(const FunctionDecl *function) const {
  if (!function) return nullptr;
  auto found = obligations.functions.find(identities.of(function).key);
  return found == obligations.functions.end() ? nullptr : &found->second;
}

/// With `-O`, a function whose callers are all in sight may agree with them on another count for its result.
const Obligations::Function *CountAudit::obligationsOfResult(const FunctionDecl *function) const {
  bool mayDiffer = isOptimized && function && !function->isExternallyVisible() && !function->isTemplateInstantiation();
  return mayDiffer ? nullptr : obligationsOf(function);
}

void CountAudit::see(const Decl *decl, const CodeScope &scope) {
  if (scope.author == Author::Runtime) return;
  if (const auto *constructor = dyn_cast<CXXConstructorDecl>(decl))
    for (const CXXCtorInitializer *initializer : constructor->inits())
      check(initializer->getInit(), Expectation::NotOwned, scope);
  const auto *variable = dyn_cast<VarDecl>(decl);
  if (!variable || !variable->getInit() || scope.author != Author::User || loopVariables.contains(variable) ||
      !identities.isPlainManaged(variable->getType()))
    return;
  unsigned ownerships =
      obligations.ownershipsOf(identities.ofStorage(scope.context, variable->getLocation(), shortNameOf(variable)));
  if (!ownerships && variable->isLocalVarDecl() && !variable->isImplicit() && !variable->getLocation().isMacroID() &&
      !identities.origins.of(variable->getLocation()).isCopied)
    namedValues.try_emplace(variable, NamedValue{scope});
  // With `-O`, a variable may borrow.
  if (ownerships == bitOf(Ownership::Strong) && !isOptimized)
    check(variable->getInit(), Expectation::Owned, scope);
  else if (ownerships && !(ownerships & bitOf(Ownership::Strong)))
    check(variable->getInit(), Expectation::NotOwned, scope);
}

void CountAudit::see(const Stmt *node, const CodeScope &scope) {
  if (scope.author == Author::Runtime) return;
  const auto *expr = dyn_cast<Expr>(node);
  const auto *binary = dyn_cast<BinaryOperator>(node);
  if (const auto *exit = dyn_cast<ReturnStmt>(node)) {
    noteUse(exit->getRetValue(), Expectation::Anything);
    return check(exit->getRetValue(), expectationOfResult(scope), scope);
  }
  if (const auto *loop = dyn_cast<CXXForRangeStmt>(node)) loopVariables.insert(loop->getLoopVariable());
  if (const auto *compound = dyn_cast<StmtExpr>(node)) settled.insert(compound->getSubStmt()->getStmtExprResult());
  if (binary && binary->isCommaOp()) return checkDiscarded(binary->getLHS(), scope);
  if (isa<DeclStmt, LambdaExpr, AbstractConditionalOperator, StmtExpr, UnaryExprOrTypeTraitExpr, CXXNoexceptExpr,
          CXXTypeidExpr>(node) ||
      (expr && passedThrough(expr, identities)))
    return;
  if (isa<CallExpr, CXXConstructExpr>(node)) return checkCall(expr, scope);
  if (!expr) {
    for (const Stmt *child : node->children()) checkDiscarded(child, scope);
    return;
  }
  // A bridge may take a reference along, and a library's variables are its own affair.
  const auto *implicit = dyn_cast<ImplicitCastExpr>(expr);
  bool isWrittenCast = implicit ? implicit->isPartOfExplicitCast() : isa<CastExpr>(expr);
  if (isWrittenCast && expr->getType()->isPointerType()) return;
  if (binary && binary->isAssignmentOp() && scope.author != Author::User) return;
  if (settled.erase(expr)) return;
  for (const Stmt *child : node->children()) check(dyn_cast_or_null<Expr>(child), Expectation::Borrowed, scope);
}

void CountAudit::noteUse(const Expr *value, Expectation expected) {
  const VarDecl *variable = value ? variableNamedBy(value->IgnoreUnlessSpelledInSource()) : nullptr;
  if (auto *named = namedValues.find(variable); named != namedValues.end()) named->second.expected = expected;
}

void CountAudit::finish() {
  for (const auto &[variable, named] : namedValues) check(variable->getInit(), named.expected, named.scope);
}

void CountAudit::checkDiscarded(const Stmt *node, const CodeScope &scope) {
  const auto *value = dyn_cast_or_null<Expr>(node);
  if (!value || settled.erase(value)) return;
  const auto *call = dyn_cast<CallExpr>(value->IgnoreImplicit());
  std::optional<RuntimeCall> runtime = asRuntimeCall(call ? call->getDirectCallee() : nullptr, scope);
  // `objc_retain(parameter);` gives its reference to the variable.
  if (runtime && call->getNumArgs() > 0 && variableNamedBy(call->getArg(0)) &&
      runtime->argument == Expectation::NotOwned)
    retainedInPlace.insert(variableNamedBy(call->getArg(0)));
  else
    check(value, Expectation::Borrowed, scope);
}

void CountAudit::checkCall(const Expr *call, const CodeScope &scope) {
  const FunctionDecl *callee = functionCalledBy(call);
  if (!callee) return;
  llvm::ArrayRef<const Expr *> arguments = argumentsGivenBy(call);
  if (const auto *written = dyn_cast<CallExpr>(call)) arguments = arguments.drop_front(implicitArgumentsOf(written));
  const Obligations::Function *known = obligationsOf(callee);
  if (const auto *member = dyn_cast<CXXMemberCallExpr>(call)) {
    const Expr *receiver = member->getImplicitObjectArgument();
    if (known && known->convention.consumesThis) check(receiver, Expectation::Owned, scope);
    bool isBlock = !receiver->getType()->isPointerType() && identities.isPlainManaged(receiver->getType());
    if (isBlock || (known && known->convention.consumesThis)) settled.insert(member->getCallee()->IgnoreParens());
  }
  if (std::optional<RuntimeCall> runtime = asRuntimeCall(callee, scope)) {
    Expectation expected = runtime->argument;
    // A release of a variable ends its own reference, which is for the check of the balance to follow.
    const VarDecl *released = runtime->isRelease ? variableNamedBy(arguments.front()) : nullptr;
    bool endsVariable = released && (scope.author != Author::User || mayOwn(released));
    if (expected == Expectation::Owned) noteUse(arguments.front(), expected);
    for (const Expr *argument : arguments) check(argument, endsVariable ? Expectation::Anything : expected, scope);
    return;
  }
  if (scope.author == Author::User && identities.authorOf(callee) == Author::User)
    for (auto [argument, parameter] : llvm::zip(arguments, callee->parameters()))
      if (movesIntoDeduced(argument, parameter, identities))
        findings.add(Problem::LostOwnership, identities.origins.of(anchorOf(call)),
                     "this call would take an object away from its owner, since one argument or pack goes both to a "
                     "deduced parameter and to a reference to a strong variable; take the latter by value");
  for (auto [index, argument] : llvm::enumerate(arguments))
    check(argument, known && known->convention.consumes(index) ? Expectation::Owned : Expectation::Borrowed, scope);
}

Expectation CountAudit::expectationOfResult(const CodeScope &scope) const {
  const Obligations::Function *known = obligationsOfResult(scope.function);
  if (!known) return scope.author == Author::User ? Expectation::Anything : Expectation::NotOwned;
  if (known->convention.returnsRetained)
    return scope.author == Author::User ? Expectation::Owned : Expectation::Anything;
  return scope.author == Author::User ? Expectation::Offered : Expectation::NotOwned;
}

bool CountAudit::mayOwn(const ValueDecl *variable) const {
  const auto *parameter = dyn_cast<ParmVarDecl>(variable);
  if (!parameter || retainedInPlace.contains(parameter)) return true;
  // A block's lambda is not in the input.
  const auto *function = dyn_cast<FunctionDecl>(parameter->getDeclContext());
  if (!function || !identities.origins.of(function->getLocation()).isCopied) return true;
  const Obligations::Function *known = obligationsOf(function);
  return known && known->convention.consumes(parameter->getFunctionScopeIndex());
}

Count CountAudit::countOfVariable(const DeclRefExpr *name, const CodeScope &scope) const {
  if (scope.author != Author::User) return isa<ParmVarDecl>(name->getDecl()) ? Count::Borrowed : Count::Unknown;
  // The rewriter's own variables hold whatever they were given.
  if (!identities.origins.of(name->getDecl()->getLocation()).isCopied) return Count::Unknown;
  // With `-O`, a variable's last use may take its reference.
  return isOptimized && mayOwn(name->getDecl()) ? Count::Unknown : Count::Borrowed;
}

Count CountAudit::countOf(const Expr *value, const CodeScope &scope) const {
  if (isa<CXXNewExpr>(value))
    return scope.author == Author::User && !identities.types.startsAtZero(value->getType()) ? Count::Owned
                                                                                            : Count::Unknown;
  if (const auto *name = dyn_cast<DeclRefExpr>(value)) return countOfVariable(name, scope);
  const auto *call = dyn_cast<CallExpr>(value);
  const FunctionDecl *callee = call ? call->getDirectCallee() : nullptr;
  bool isIndirect =
      call &&
      (!callee || (callee->getOverloadedOperator() == OO_Call && identities.authorOf(callee) == Author::Runtime));
  if (isIndirect && call->isPRValue()) {
    auto known = obligations.indirectCalls.find(indirectCallKey(call, scope, identities));
    if (known == obligations.indirectCalls.end() || !known->second) return Count::Unknown;
    return *known->second ? Count::Owned : Count::Offered;
  }
  if (std::optional<RuntimeCall> runtime = asRuntimeCall(callee, scope)) return runtime->result;
  if (value->isGLValue()) return Count::Borrowed;
  const Obligations::Function *known = obligationsOfResult(callee);
  if (!known) return Count::Unknown;
  if (known->convention.returnsRetained) return Count::Owned;
  // No call can be written in a library, so an offer waits in the pool there.
  return known->isDialect && scope.author == Author::User ? Count::Offered : Count::Unknown;
}

void CountAudit::check(const Expr *value, Expectation expected, const CodeScope &scope) {
  if (!value || expected == Expectation::Anything || !identities.isPlainManaged(value->getType())) return;
  // A counting library counts its own objects.
  if (scope.author == Author::Library && identities.types.isCounted(value->getType()) &&
      !(scope.function && scope.function->isInStdNamespace()))
    return;
  while (const Expr *operand = passedThrough(value, identities)) value = operand;
  if (const auto *choice = dyn_cast<ConditionalOperator>(value)) {
    check(choice->getTrueExpr(), expected, scope);
    return check(choice->getFalseExpr(), expected, scope);
  }
  if (!identities.isPlainManaged(value->getType())) return;
  Count count = countOf(value, scope);
  if (count == Count::Owned && expected != Expectation::Owned)
    report(value, scope, "is +1, and the rewritten code never releases it");
  else if ((count == Count::Borrowed || count == Count::Offered) && expected == Expectation::Owned)
    report(value, scope, "is +0, and the rewritten code releases it as if it were +1");
  else if (count == Count::Offered && expected == Expectation::Borrowed)
    report(value, scope, "is a +0 result that the rewritten code does not take over, so it would live on in the pool");
  else if (count == Count::Borrowed && expected == Expectation::Offered && !isOptimized)
    report(value, scope, "is returned by the rewritten code with nothing to keep it alive");
}

void CountAudit::report(const Expr *value, const CodeScope &scope, StringRef problem) {
  if (scope.author == Author::User)
    return findings.add(Problem::LostOwnership, identities.origins.of(anchorOf(value)),
                        ("this value " + problem + "; put it in a local variable whose type is written out").str());
  std::string library = scope.entered ? "'" + shortNameOf(scope.entered) + "'" : "a library";
  findings.add(Problem::LostOwnership, scope.entry,
               ("a value inside " + library + " " + problem +
                "; a library cannot count, so call +1 and consuming functions yourself")
                   .str());
}

} // namespace arc::rewriter
