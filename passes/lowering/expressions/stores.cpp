#include "lowering/expressions/stores.h"

#include "lowering/expressions/values.h"
#include "lowering/partners.h"
#include "lowering/shortcuts.h"

using namespace clang;

namespace arc::rewriter {
namespace {

/// True if its address is the same whenever it is taken.
bool isFixed(const Expr *target) {
  target = target->IgnoreParenImpCasts();
  if (const auto *member = dyn_cast<MemberExpr>(target))
    return member->isArrow() ? isa<CXXThisExpr>(member->getBase()->IgnoreParenImpCasts()) : isFixed(member->getBase());
  const auto *name = dyn_cast<DeclRefExpr>(target);
  return name && !name->getDecl()->hasAttr<BlocksAttr>();
}

void writeStore(Context &cx, const BinaryOperator *assignment, Call call, const std::string &reason) {
  const Expr *target = assignment->getLHS(), *value = assignment->getRHS();
  Span span = cx.spanOf(assignment);
  CallName name = cx.draft.operation(call, span, cx.tokens.spell(cx.spanOf(target)), reason);
  noteStore(cx, name.operation, target);
  const auto *list = dyn_cast<InitListExpr>(value->IgnoreImplicit());
  Text stored = !list                 ? Text{cx.spanOf(value)}
                : list->getNumInits() ? Text{cx.spanOf(list->getInit(0))}
                                      : spell::null();
  // Copying a block moves the `__block` variables that it uses, and the target may be one.
  bool hasEffects =
      value->HasSideEffects(cx.ast) || value->getType()->isBlockPointerType() || target->HasSideEffects(cx.ast);
  if (isNull(cx, value) || isFixed(target) || !hasEffects)
    cx.draft.replace(span, spell::store(name, cx.addressOf(target), stored));
  else
    cx.draft.replace(span, spell::orderedStore(name, cx.addressOf(target), stored));
}

} // namespace

void lowerStoredValue(Context &cx, const Expr *value, const std::string &target) {
  Value stored = lowerToKeep(cx, value);
  if (value->getType()->isBlockPointerType()) stored = retain(cx, value, stored, "it is stored in " + target);
  const auto *list = dyn_cast<InitListExpr>(value->IgnoreImplicit());
  if (stored.isOwned()) cx.wrapIn(Shim::Adopt, cx.spanOf(list ? list->getInit(0) : value));
}

Place lowerStore(Context &cx, const BinaryOperator *assignment, bool asSlot) {
  const Expr *target = assignment->getLHS(), *value = assignment->getRHS();
  if (lowerShortStore(cx, assignment)) return {Ownership::Strong, Form::Plain};
  Ownership ownership = cx.counts() ? cx.types.ownershipOf(target) : Ownership::Unretained;
  std::string quoted = cx.quote(cx.spanOf(target));
  if (ownership == Ownership::Strong)
    lowerStoredValue(cx, value, quoted);
  else if (ownership == Ownership::Autoreleasing)
    lowerAutoreleased(cx, value);
  else
    lower(cx, value, Demand::Convertible);

  const auto *name = dyn_cast<DeclRefExpr>(target->IgnoreParens());
  if (name && isa<ParmVarDecl>(name->getDecl()) && name->getDecl()->getDeclContext() == cx.initializing && cx.counts())
    cx.refuse(assignment->getSourceRange(),
              "a member initialiser cannot assign to a managed parameter; do it in the body");
  Place place = lowerPlace(cx, target, asSlot || ownership == Ownership::Weak);
  if (ownership == Ownership::Strong)
    writeStore(cx, assignment, Call::StoreStrong,
               quoted + " is strong: it keeps the new value and releases the old one");
  return {place.ownership, place.form == Form::Plain ? Form::Plain : Form::Either};
}

void lowerWatchedValue(Context &cx, const Expr *value) {
  // `arc::ValueFirst` would empty an expiring slot, but a weak variable takes nothing.
  lower(cx, value, endsInMove(value) ? Demand::Exact : Demand::Convertible);
}

void lowerWeakStore(Context &cx, const BinaryOperator *assignment) {
  lowerWatchedValue(cx, assignment->getRHS());
  lowerPlace(cx, assignment->getLHS(), false);
  writeStore(cx, assignment, Call::StoreWeak,
             cx.quote(cx.spanOf(assignment->getLHS())) + " is weak: it watches the new value without keeping it");
}

void refuseArithmetic(const Context &cx, const Expr *expr) {
  if (cx.counts())
    cx.refuse(expr->getSourceRange(),
              "arithmetic on a managed pointer has no meaning, since each object is allocated alone");
}

} // namespace arc::rewriter
