#include "verify/output/obligations.h"

#include "semantics/library-table.h"

#include <clang/Basic/Builtins.h>

using namespace clang;

namespace arc::rewriter {

QualType KeptPointers::in(QualType type) {
  while (const ArrayType *array = type->getAsArrayTypeUnsafe()) type = array->getElementType();
  if (identities.isPlainManaged(type)) return type;
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  if (!record || !(record = record->getDefinition()) || identities.authorOf(record) != Author::Library) return {};
  if (isKnownAs(record, Known::KeepsToDelete) || identities.types.profileOf(record)) return {};
  auto [entry, isNew] = known.try_emplace(record);
  if (!isNew) return entry->second;
  QualType found;
  for (const CXXBaseSpecifier &base : record->bases())
    if (found.isNull()) found = in(base.getType());
  for (const FieldDecl *field : record->fields()) {
    QualType element = field->getType();
    while (const ArrayType *array = element->getAsArrayTypeUnsafe()) element = array->getElementType();
    // A `T *` that the library wrote itself was never meant to own.
    bool isLibrarysOwn = identities.isPlainManaged(element) && !element->getAs<SubstTemplateTypeParmType>();
    if (found.isNull() && !isLibrarysOwn) found = in(element);
  }
  return known[record] = found;
}

QualType KeptPointers::allocatedBy(const Stmt *node) {
  if (const auto *allocation = dyn_cast<CXXNewExpr>(node)) return allocation->getAllocatedType();
  // An allocator casts raw memory.
  const auto *conversion = dyn_cast<ExplicitCastExpr>(node);
  const auto *call = conversion ? dyn_cast<CallExpr>(conversion->getSubExpr()->IgnoreParenImpCasts()) : nullptr;
  const FunctionDecl *callee = call ? call->getDirectCallee() : nullptr;
  bool allocates = callee && (callee->getOverloadedOperator() == OO_New ||
                              callee->getBuiltinID() == Builtin::BI__builtin_operator_new);
  return allocates ? conversion->getType()->getPointeeType() : QualType();
}

Key storageNamedBy(const Expr *expr, const CodeScope &scope, const Identities &identities) {
  const auto *unary = dyn_cast<UnaryOperator>(expr);
  std::string name;
  if (const auto *variable = dyn_cast<DeclRefExpr>(expr))
    name = shortNameOf(variable->getDecl());
  else if (const auto *member = dyn_cast<MemberExpr>(expr))
    name = shortNameOf(member->getMemberDecl());
  else if (!isa<ArraySubscriptExpr>(expr) && (!unary || unary->getOpcode() != UO_Deref))
    return 0;
  return identities.ofStorage(scope.context, anchorOf(expr), name);
}

Key indirectCallKey(const CallExpr *call, const CodeScope &scope, const Identities &identities) {
  return identities.ofStorage(scope.context, call->getRParenLoc(), "()");
}

bool returnsTemporary(const ReturnStmt *exit) {
  const Expr *value = exit->getRetValue();
  if (const auto *full = dyn_cast_or_null<FullExpr>(value)) value = full->getSubExpr();
  while (const auto *conversion = dyn_cast_or_null<ImplicitCastExpr>(value)) {
    if (!conversion->isGLValue()) return false;
    value = conversion->getSubExpr();
  }
  return isa_and_nonnull<MaterializeTemporaryExpr>(value);
}

void ObligationRecorder::noteFunction(const FunctionDecl *function) {
  if (!noted.insert(function).second) return;
  Convention convention = conventionOf(function, identities.types);
  if (convention.isPlain() && !identities.types.isManaged(function->getReturnType())) return;
  const FunctionDecl *body = function->getDefinition() ? function->getDefinition() : function;
  obligations.functions[identities.of(function).key] = {convention, identities.types.isDialect(body)};
}

void ObligationRecorder::noteHolder(QualType type) {
  QualType pointer = type.isNull() ? type : kept.in(type);
  if (!pointer.isNull() && identities.types.ownershipOf(pointer) == Ownership::Unretained)
    obligations.unretainedHolders.insert(identities.ofValue(type));
}

void ObligationRecorder::noteStorage(const ValueDecl *decl, SourceLocation location, const CodeScope &scope) {
  if (identities.types.isManaged(decl->getASTContext().getBaseElementType(decl->getType().getNonReferenceType())))
    obligations.ownerships[identities.ofStorage(scope.context, location, shortNameOf(decl))] |=
        bitOf(identities.types.ownershipOf(decl));
}

void ObligationRecorder::see(const Decl *decl, const CodeScope &scope) {
  if (const auto *function = dyn_cast<FunctionDecl>(decl)) {
    noteFunction(function);
    noteHolder(function->getReturnType());
  } else if (const auto *value = dyn_cast<ValueDecl>(decl); value && scope.author == Author::User) {
    noteStorage(value, value->getLocation(), scope);
    noteHolder(value->getType());
  }
}

void ObligationRecorder::see(const Stmt *node, const CodeScope &scope) {
  const auto *expr = dyn_cast<Expr>(node);
  bool isObject = expr && !expr->getType().isNull() && identities.types.isManaged(expr->getType());
  hasSeenObjects |= isObject;
  if (const FunctionDecl *callee = functionCalledBy(node)) noteFunction(callee);
  noteHolder(KeptPointers::allocatedBy(node));
  if (scope.author != Author::User) return;
  if (const auto *call = dyn_cast<CallExpr>(node); call && !call->getDirectCallee()) {
    bool isRetained = conventionOf(calleeOf(call), identities.types).returnsRetained;
    auto known = obligations.indirectCalls.try_emplace(indirectCallKey(call, scope, identities), isRetained).first;
    if (known->second != isRetained) known->second.reset();
  }
  if (const auto *exit = dyn_cast<ReturnStmt>(node); exit && returnsTemporary(exit))
    obligations.returnedTemporaries.insert(scope.context);
  if (const auto *lambda = dyn_cast<LambdaExpr>(node))
    for (const LambdaCapture &capture : lambda->captures())
      if (capture.capturesVariable() && capture.getCaptureKind() == LCK_ByCopy)
        noteStorage(capture.getCapturedVar(), lambda->getBeginLoc(), scope);
  if (const auto *block = dyn_cast<BlockExpr>(node))
    for (const BlockDecl::Capture &capture : block->getBlockDecl()->captures())
      if (!capture.getVariable()->getType()->isReferenceType())
        noteStorage(capture.getVariable(), block->getCaretLocation(), scope);
  if (!isObject || !expr->isGLValue()) return;
  if (Key storage = storageNamedBy(expr, scope, identities))
    obligations.ownerships[storage] |= bitOf(identities.types.ownershipOf(expr));
}

} // namespace arc::rewriter
