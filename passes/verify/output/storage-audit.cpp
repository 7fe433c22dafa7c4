#include "verify/output/storage-audit.h"

#include "verify/output/runtime-calls.h"

#include <llvm/Support/FormatVariadic.h>

using namespace clang;

namespace arc::rewriter {

void StorageAudit::see(const Decl *decl, const CodeScope &scope) {
  const auto *value = dyn_cast<ValueDecl>(decl);
  if (!value || scope.author != Author::User) return;
  Origin place = identities.origins.of(value->getLocation());
  std::string name = shortNameOf(value);
  if (const auto *function = dyn_cast<FunctionDecl>(value)) {
    if (!identities.isPlainManaged(function->getReturnType()))
      checkHolder(function->getReturnType(), place, "the result of '" + name + "'");
    return;
  }
  QualType element = decl->getASTContext().getBaseElementType(value->getType());
  // A variable may be a plain pointer, with calls around it.
  const auto *variable = dyn_cast<VarDecl>(value);
  bool mayBePlain = variable && (!variable->getType()->isArrayType() || variable->hasGlobalStorage());
  if (!mayBePlain || !identities.isPlainManaged(element))
    checkSlot(element, identities.ofStorage(scope.context, value->getLocation(), name), place, "'" + name + "'");
  if (!identities.isPlainManaged(element) && !value->isImplicit())
    checkHolder(element, place, name.empty() ? "this" : "'" + name + "'");
}

void StorageAudit::see(const Stmt *node, const CodeScope &scope) {
  noteTypeQuery(node, scope);
  if (scope.author == Author::Runtime) return;
  if (const auto *store = dyn_cast<BinaryOperator>(node); store && store->getOpcode() == BO_Assign)
    checkStore(store, scope);
  QualType allocated = KeptPointers::allocatedBy(node);
  if (scope.author == Author::Library) {
    if (!allocated.isNull())
      checkHolder(allocated, scope.entry, scope.entered ? "'" + shortNameOf(scope.entered) + "'" : "a library");
    return;
  }
  if (!allocated.isNull()) checkHolder(allocated, identities.origins.of(node->getBeginLoc()), "this memory");
  if (const auto *lambda = dyn_cast<LambdaExpr>(node)) checkCaptures(lambda, scope);
  if (const auto *call = dyn_cast<CallExpr>(node)) noteLoans(call, scope);
  if (const auto *expr = dyn_cast<Expr>(node)) checkAccess(expr, scope);
  const auto *exit = dyn_cast<ReturnStmt>(node);
  if (exit && returnsTemporary(exit) && !obligations.returnedTemporaries.contains(scope.context) &&
      identities.isPlainManaged(identities.erased(exit->getRetValue()->getType())))
    findings.add(Problem::LostOwnership, identities.origins.of(exit->getReturnLoc()),
                 "the rewritten code returns a reference to a temporary slot here; return the pointer by value");
}

void StorageAudit::checkSlot(QualType type, Key storage, Origin place, const std::string &subject) {
  Ownership actual = identities.isPlainManaged(type) ? Ownership::Unretained : identities.ownershipOfSlot(type);
  unsigned wanted = obligations.ownershipsOf(storage);
  unsigned owning = bitOf(Ownership::Strong) | bitOf(Ownership::Weak);
  if (actual == Ownership::None || !wanted || (wanted & ~owning) || (wanted & bitOf(actual))) return;
  StringRef qualifier = wanted & bitOf(Ownership::Strong) ? "__strong" : "__weak";
  findings.add(Problem::LostOwnership, place,
               llvm::formatv("{0} is {1}, but is {2} in the rewritten code; write its type out, as in 'Node *{1}'",
                             subject, qualifier, actual == Ownership::Unretained ? "a plain pointer" : nameOf(actual)));
}

void StorageAudit::checkHolder(QualType type, Origin place, const std::string &subject) {
  if (kept.in(type).isNull() || obligations.unretainedHolders.contains(identities.ofValue(type))) return;
  findings.add(Problem::LostOwnership, place,
               subject + " keeps a managed pointer without owning its object; write the pointer's type as a template "
                         "argument, as in 'std::vector<Node *>', or mark it __unsafe_unretained");
}

void StorageAudit::checkCaptures(const LambdaExpr *lambda, const CodeScope &scope) {
  for (auto [capture, field] : llvm::zip(lambda->captures(), lambda->getLambdaClass()->fields())) {
    if (!capture.capturesVariable()) continue;
    std::string name = shortNameOf(capture.getCapturedVar());
    checkSlot(field->getASTContext().getBaseElementType(field->getType()),
              identities.ofStorage(scope.context, lambda->getBeginLoc(), name),
              identities.origins.of(lambda->getBeginLoc()), "the capture '" + name + "'");
  }
}

bool StorageAudit::mustBeCounted(const Expr *storage, const CodeScope &scope) const {
  unsigned ownerships = obligations.ownershipsOf(storageNamedBy(storage->IgnoreParens(), scope, identities));
  return ownerships && !(ownerships & bitOf(Ownership::Unretained));
}

void StorageAudit::checkStore(const BinaryOperator *store, const CodeScope &scope) {
  const Expr *target = store->getLHS()->IgnoreParens();
  if (!identities.isPlainManaged(target->getType())) return;
  if (scope.author == Author::Library) {
    const auto *name = dyn_cast<DeclRefExpr>(target);
    if (name ? name->getDecl()->getType()->isReferenceType() : !isa<MemberExpr>(target))
      assignedByLibraries.insert(identities.ofValue(target->getType()));
    return;
  }
  // With `-O`, a local may borrow.
  if (isOptimized && isa<DeclRefExpr>(target)) return;
  unsigned ownerships = obligations.ownershipsOf(storageNamedBy(target, scope, identities));
  if (mustBeCounted(target, scope) && !(ownerships & bitOf(Ownership::Autoreleasing)))
    findings.add(Problem::LostOwnership, identities.origins.of(anchorOf(target)),
                 "the rewritten code stores here without counting; write out the type of what is assigned to");
}

/// A weak local is a plain pointer too, which only the functions and the view for weak variables may touch.
void StorageAudit::checkAccess(const Expr *access, const CodeScope &scope) {
  const Expr *storage = nullptr;
  bool isAsWeak = false;
  const auto *call = dyn_cast<CallExpr>(access);
  const FunctionDecl *callee = call && call->getNumArgs() > 0 ? call->getDirectCallee() : nullptr;
  if (const auto *read = dyn_cast<ImplicitCastExpr>(access); read && read->getCastKind() == CK_LValueToRValue) {
    storage = read->getSubExpr();
  } else if (callee && identities.authorOf(callee) == Author::Runtime) {
    Ownership view = call->isGLValue() ? identities.ownershipOfSlot(call->getType()) : Ownership::None;
    const auto *address = dyn_cast<UnaryOperator>(call->getArg(0)->IgnoreParenImpCasts());
    Ownership slot = describeRuntimeCall(callee).slot;
    if (slot != Ownership::None && address && address->getOpcode() == UO_AddrOf)
      storage = address->getSubExpr();
    else if (view != Ownership::None && callee->getNumParams() == 1 && callee->getOverloadedOperator() != OO_Equal)
      storage = call->getArg(call->getNumArgs() - 1);
    isAsWeak = slot == Ownership::Weak || view == Ownership::Weak;
  }
  if (!storage || !identities.isPlainManaged(storage->getType())) return;
  unsigned ownerships = obligations.ownershipsOf(storageNamedBy(storage->IgnoreParens(), scope, identities));
  unsigned weak = bitOf(Ownership::Weak);
  if (ownerships && !(ownerships & (isAsWeak ? weak : ~weak)))
    findings.add(
        Problem::LostOwnership, identities.origins.of(anchorOf(storage)),
        llvm::formatv("this is {0}, but the rewritten code uses it as if it were{1}; copy it to a strong local first",
                      isAsWeak ? "not __weak" : "__weak", isAsWeak ? "" : " not"));
}

/// Notes the plain variables that a library could assign to.
void StorageAudit::noteLoans(const CallExpr *call, const CodeScope &scope) {
  const FunctionDecl *callee = call->getDirectCallee();
  if (!callee || identities.authorOf(callee) != Author::Library || callee->getBuiltinID()) return;
  for (const Expr *argument : call->arguments())
    if (argument->isLValue() && !argument->getType().isConstQualified() &&
        identities.isPlainManaged(argument->getType()) && mustBeCounted(argument, scope))
      loans.push_back({identities.ofValue(argument->getType()), identities.origins.of(anchorOf(argument))});
}

void StorageAudit::noteTypeQuery(const Stmt *node, const CodeScope &scope) {
  if (const FunctionDecl *callee = functionCalledBy(node); callee && scope.author == Author::User) {
    const CXXRecordDecl *result = callee->getReturnType()->getPointeeCXXRecordDecl();
    asksLibraryForType |= result && result->isInStdNamespace() && shortNameOf(result) == "type_info" &&
                          identities.authorOf(callee) == Author::Library;
  }
  const auto *query = dyn_cast<CXXTypeidExpr>(node);
  if (!query) return;
  QualType type =
      (query->isTypeOperand() ? query->getTypeOperandSourceInfo()->getType() : query->getExprOperand()->getType())
          .getNonReferenceType();
  if (scope.author == Author::User && identities.isPlainManaged(type))
    plainTypeQueries.push_back({identities.ofValue(type), identities.origins.of(query->getBeginLoc())});
  if (scope.author == Author::Library && identities.ownershipOfSlot(type) == Ownership::Strong)
    slotsKnownAtRunTime.insert(identities.ofValue(type));
}

void StorageAudit::finish() {
  for (const Sighting &loan : loans)
    if (assignedByLibraries.contains(loan.type))
      findings.add(Problem::LostOwnership, loan.place,
                   "a library assigns to this through a reference, without counting; give it a strong local, and "
                   "assign that afterwards");
  for (const Sighting &query : plainTypeQueries)
    if (asksLibraryForType && slotsKnownAtRunTime.contains(query.type))
      findings.add(Problem::ChangedMeaning, query.place,
                   "a library holds this pointer in a slot class, whose typeid is another; ask it for the value, as "
                   "with 'std::any_cast<Node *>(&any)'");
}

} // namespace arc::rewriter
