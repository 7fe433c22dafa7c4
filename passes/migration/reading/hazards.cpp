#include "migration/reading/parts.h"

using namespace clang;

namespace arc::rewriter::migration {
namespace {

void checkNew(Reader &reader, const CXXNewExpr *creation) {
  ClassKey key = reader.ownKeyOf(creation->getAllocatedType());
  if (key.empty() || creation->isTypeDependent()) return;
  // As in `emplace_back(new T)`.
  if (auto takers = smartPointerParametersFor(reader.consumerOf(creation)); !takers.empty() && !creation->isArray())
    return readSource(
        reader, pointerIn(cast<CXXMethodDecl>(takers.front()->getDeclContext())->getFunctionObjectParameterType()),
        creation);
  // The constructor of a `shared_ptr` is implicit, and so would be passed over.
  for (Node node : llvm::drop_begin(llvm::reverse(reader.path))) {
    const auto *parent = dyn_cast_or_null<Expr>(dyn_cast<const Stmt *>(node));
    if (isa_and_nonnull<ParenExpr, CastExpr, ConditionalOperator>(parent) && parent->getType()->isPointerType())
      continue;
    const auto *call = dyn_cast_or_null<CXXMemberCallExpr>(parent);
    QualType taker = parent ? parent->getType() : QualType();
    if (call) taker = call->getImplicitObjectArgument()->IgnoreImpCasts()->getType();
    Pointer owner = pointerIn(call && taker->isPointerType() ? taker->getPointeeType() : taker);
    bool isOwned = owner.kind == Pointer::Kind::Shared || owner.kind == Pointer::Kind::Unique;
    if (ClassKey base = owner.kind == Pointer::Kind::Unique ? reader.ownKeyOf(owner.pointee) : ""; !base.empty())
      reader.survey.classes[key].ownedAs.insert(base);
    if (!creation->isArray() && parent &&
        (parent->isInstantiationDependent() || isa<ParenListExpr>(parent) ||
         (isOwned && (call || isa<CXXConstructExpr>(parent)))))
      return;
    break;
  }
  reader.object(key, creation->getBeginLoc(), "the result of this 'new' does not go straight to a smart pointer");
}

/// Whether a library keeps the argument in a type that it deduces, which for a pointer is an owner.
bool keepsDeduced(const Reader &reader, const Consumer &consumer, Pointer given) {
  const FunctionDecl *callee = functionCalledBy(consumer.statement);
  if (!callee || !parameterFor(consumer) || !deduces(reader, consumer)) return false;
  const auto *call = cast<Expr>(consumer.statement);
  StringRef name = standardNameOf(isa<CXXConstructorDecl>(callee) ? cast<CXXMethodDecl>(callee)->getParent()
                                                                  : cast<NamedDecl>(callee));
  if (llvm::is_contained({"thread", "jthread", "async", "any", "bind", "bind_front"}, name)) return true;
  // The iterator that `find` gives has the type of another argument.
  auto hasResultsType = [&](const Stmt *child) {
    return reader.ast.hasSameUnqualifiedType(cast<Expr>(child)->getType(), call->getType());
  };
  if (llvm::any_of(call->children(), hasResultsType)) return false;
  bool isInResult = false;
  if (!isa<CXXConstructorDecl>(callee) && call->isPRValue() && pointerIn(call->getType()).kind == Pointer::Kind::None)
    forEachPointerIn(call->getType(), [&](Pointer held) {
      isInResult |= held.kind == given.kind && reader.ast.hasSameUnqualifiedType(held.pointee, given.pointee);
    });
  Consumer next = reader.consumerOf(call);
  return isInResult && (next.variable || isa_and_nonnull<ReturnStmt>(next.statement)) && deduces(reader, next);
}

void checkUnowningArgument(Reader &reader, const Expr *value, Pointer pointer) {
  bool keepsQualifier = pointer.kind == Pointer::Kind::Weak && value->isLValue();
  Consumer consumer = reader.consumerOf(value);
  if (keepsQualifier || !keepsDeduced(reader, consumer, pointer)) return;
  ClassKey key = reader.ownKeyOf(pointer.pointee);
  auto children = consumer.statement->children();
  auto before = std::adjacent_find(children.begin(), children.end(),
                                   [&](const Stmt *, const Stmt *next) { return next == consumer.operand; });
  if (pointer.kind == Pointer::Kind::Weak || before == children.end() ||
      !cast<Expr>(*before)->getType()->isMemberPointerType())
    return reader.object(key, value->getExprLoc(), "a library keeps this pointer, and would begin to own it");
  Change change(reader, value->getBeginLoc(), "receiver", Site::Need::Any, {key});
  change.wrap(value->getSourceRange(), "std::ref(*", ")");
}

void checkLibraryInterface(Reader &reader, const Expr *value, Pointer pointer) {
  Consumer consumer = reader.consumerOf(value);
  const ParmVarDecl *parameter = parameterFor(consumer);
  const auto *callee = parameter ? dyn_cast<NamedDecl>(parameter->getDeclContext()) : nullptr;
  if (!callee || reader.ownFileOf(callee->getLocation()) ||
      callee->getDeclContext()->getEnclosingNamespaceContext()->isStdNamespace())
    return;
  const auto *method = dyn_cast<CXXMethodDecl>(callee);
  const FunctionDecl *pattern = method ? method->getInstantiatedFromMemberFunction() : nullptr;
  if (pattern && parameter->getFunctionScopeIndex() < pattern->getNumParams())
    parameter = pattern->getParamDecl(parameter->getFunctionScopeIndex());
  if (pointerIn(parameter->getType()).isSmart())
    reader.object(reader.keyOf(pointer.pointee), value->getExprLoc(),
                  "a library's '" + callee->getNameAsString() + "' takes its smart pointer");
}

void checkLayout(Reader &reader, const Expr *expr) {
  if (const auto *list = dyn_cast<InitListExpr>(expr);
      list && !list->isTransparent() && (list->getSyntacticForm() ? list->getSyntacticForm() : list)->getNumInits())
    reader.object(reader.ownKeyOf(list->getType()), list->getBeginLoc(),
                  "it is initialised as an aggregate, which a managed class is not");
  if (const auto *offset = dyn_cast<OffsetOfExpr>(expr))
    reader.object(reader.ownKeyOf(offset->getTypeSourceInfo()->getType()), expr->getBeginLoc(),
                  "'offsetof' is used on it");
  const auto *call = dyn_cast<CallExpr>(expr);
  const FunctionDecl *callee = functionCalledBy(call);
  bool readsBytes = callee && callee->isExternC() && callee->getIdentifier() &&
                    llvm::is_contained({"memcpy", "memmove", "memset", "memcmp", "fread", "fwrite", "read", "write"},
                                       callee->getName());
  const auto *cast = dyn_cast<ExplicitCastExpr>(expr);
  readsBytes |= cast && cast->getType()->isPointerType() && cast->getType()->getPointeeType()->isCharType();
  if (!readsBytes) return;
  for (const Stmt *operand : expr->children())
    reader.object(reader.ownKeyOf(llvm::cast<Expr>(operand)->IgnoreParenCasts()->getType()->getPointeeType()),
                  expr->getBeginLoc(), "its bytes are read or written, and a managed class has more of them");
}

/// `arc::Object` has a member of this name.
void checkHiddenName(Reader &reader, const DeclRefExpr *name) {
  const ValueDecl *decl = name->getDecl();
  if (!decl->getIdentifier() || decl->getName() != "init" || name->hasQualifier() ||
      !decl->getDeclContext()->isFileContext())
    return;
  for (const DeclContext *context = reader.enclosingFunction(); context; context = context->getParent())
    if (const auto *record = dyn_cast<CXXRecordDecl>(context); record && !record->isLambda())
      reader.object(reader.keyOf(record), name->getLocation(),
                    "'init' here would mean the member of 'arc::Object'; qualify it");
}

} // namespace

void readHazards(Reader &reader, const Expr *expr) {
  checkLayout(reader, expr);
  if (const auto *creation = dyn_cast<CXXNewExpr>(expr)) checkNew(reader, creation);
  if (const auto *name = dyn_cast<DeclRefExpr>(expr)) checkHiddenName(reader, name);
  if (const auto *deletion = dyn_cast<CXXDeleteExpr>(expr); deletion && !deletion->isInstantiationDependent())
    reader.object(reader.ownKeyOf(deletion->getDestroyedType()), expr->getBeginLoc(), "it is deleted by hand");
  Pointer pointer = pointerIn(expr->getType());
  ClassKey key = reader.ownKeyOf(pointer.pointee);
  if (key.empty() || pointer.kind == Pointer::Kind::Unique || expr != expr->IgnoreImplicit() ||
      isa<CXXDefaultArgExpr>(expr))
    return;
  reader.mention(key, expr->getBeginLoc());
  if (pointer.isSmart()) checkLibraryInterface(reader, expr, pointer);
  if (pointer.kind != Pointer::Kind::Shared) checkUnowningArgument(reader, expr, pointer);
}

} // namespace arc::rewriter::migration
