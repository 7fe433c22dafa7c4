#include "lowering/expressions/stores.h"

#include "lowering/expressions/values.h"
#include "lowering/partners.h"
#include "lowering/shortcuts.h"
#include "lowering/statements/named-values.h"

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

/// The value of one store, from its lowering until the store is written.
class StoredValue {
public:
  /// `target` is null if it is a variable's name. `mayMove` says that its address may depend on the value.
  StoredValue(Context &cx, const Expr *written, const Expr *target, bool mayMove)
      : cx(cx), written(written), value(written), targetHasEffects(target && target->HasSideEffects(cx.ast)) {
    if (const auto *list = dyn_cast<InitListExpr>(written->IgnoreImplicit()))
      value = list->getNumInits() ? list->getInit(0) : nullptr;
    // Copying a block moves the `__block` variables that it uses, and the target may be one.
    isOrdered = mayMove && value && !isNull(cx, value) &&
                (targetHasEffects || written->HasSideEffects(cx.ast) || written->getType()->isBlockPointerType());
  }

  void lowerToKeep(const std::string &target, bool isBlock) {
    bool isDependent = written->isTypeDependent();
    stored = rewriter::lowerToKeep(cx, written, isOrdered && !isDependent ? Demand::OwnedExact : Demand::Owned);
    if (written->getType()->isBlockPointerType()) stored = retain(cx, written, stored, "it is stored in " + target);
    if (stored.isOwned() && targetHasEffects && cx.isSjlj()) return keepAsLinkedSlot(cx, value, stored);
    if (stored.isOwned()) {
      if (isOrdered || stored.origin) nameable = adoptedValue(cx, value, stored);
      return cx.wrapIn(Shim::Adopt, cx.spanOf(value));
    }
    if (isOrdered && isBlock && stored.kind == Value::Kind::Generic)
      cx.wrapInCall(Call::GenericOwn, cx.spanOf(value), "it is stored in " + target);
    noteBorrowed();
  }

  void lowerToWatch() {
    // A weak variable takes nothing from an expiring slot.
    stored =
        lower(cx, written, endsInMove(written) || (isOrdered && !isTemporary()) ? Demand::Exact : Demand::Convertible);
    noteBorrowed();
  }

  void write(CallName name, Span span, const Text &address) {
    Text operand = value ? Text{cx.spanOf(value)} : spell::null(), plain = spell::store(name, address, operand);
    // A variable would be read only once the target is found.
    if (targetHasEffects && !stored.isOwned() && value && !isTemporary())
      operand = spell::call(Shim::Evaluated, operand);
    EditIndex edit = cx.draft.replace(span, isOrdered ? spell::orderedStore(name, address, operand) : plain);
    if (!nameable) return;
    nameable->unordered = {edit, plain};
    offerToName(cx, std::move(*nameable));
  }

private:
  bool isTemporary() const {
    return !written->isTypeDependent() && isa<CallExpr, CXXNewExpr>(value->IgnoreParenImpCasts()) &&
           value->IgnoreParenImpCasts()->isPRValue();
  }

  void noteBorrowed() {
    if (isOrdered && !written->isTypeDependent())
      nameable = {Nameable::Kind::Borrowed, value, cx.draft.reserve(cx.spanOf(value))};
  }

  Context &cx;
  const Expr *written, *value; ///< With its braces, and without. The latter is null for `{}`.
  bool targetHasEffects, isOrdered;
  Value stored;
  std::optional<Nameable> nameable;
};

void writeStore(Context &cx, const BinaryOperator *assignment, StoredValue &value, Call call,
                const std::string &reason) {
  const Expr *target = assignment->getLHS();
  Span span = cx.spanOf(assignment);
  CallName name = cx.draft.operation(call, span, cx.tokens.spell(cx.spanOf(target)), reason);
  noteStore(cx, name.operation, target);
  value.write(name, span, cx.addressOf(target));
}

} // namespace

void lowerFirstStore(Context &cx, const VarDecl *variable, const Expr *value, const Text &address) {
  std::string quoted = "`" + variable->getNameAsString() + "`";
  bool isWeak = cx.types.ownershipOf(variable) == Ownership::Weak;
  StoredValue stored(cx, value, nullptr, variable->hasAttr<BlocksAttr>());
  if (isWeak)
    stored.lowerToWatch();
  else
    stored.lowerToKeep(quoted, variable->getType()->isBlockPointerType());
  Span span = cx.spanOf(value);
  CallName name = cx.draft.operation(isWeak ? Call::StoreWeak : Call::StoreStrong, span, variable->getNameAsString(),
                                     quoted + " is null while its initialiser runs");
  cx.draft[name].storesInto = cx.tokenAt(variable->getLocation());
  stored.write(name, span, address);
}

Place lowerStore(Context &cx, const BinaryOperator *assignment, bool asSlot) {
  const Expr *target = assignment->getLHS(), *value = assignment->getRHS();
  if (lowerShortStore(cx, assignment)) return {Ownership::Strong, Form::Plain};
  Ownership ownership = cx.counts() ? cx.types.ownershipOf(target) : Ownership::Unretained;
  std::string quoted = cx.quote(cx.spanOf(target));
  StoredValue stored(cx, value, target, !isFixed(target));
  if (ownership == Ownership::Strong)
    stored.lowerToKeep(quoted, target->getType()->isBlockPointerType());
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
    writeStore(cx, assignment, stored, Call::StoreStrong,
               quoted + " is strong: it keeps the new value and releases the old one");
  return {place.ownership, place.form == Form::Plain ? Form::Plain : Form::Either};
}

void lowerWeakStore(Context &cx, const BinaryOperator *assignment) {
  StoredValue stored(cx, assignment->getRHS(), assignment->getLHS(), !isFixed(assignment->getLHS()));
  stored.lowerToWatch();
  lowerPlace(cx, assignment->getLHS(), false);
  writeStore(cx, assignment, stored, Call::StoreWeak,
             cx.quote(cx.spanOf(assignment->getLHS())) + " is weak: it watches the new value without keeping it");
}

void refuseArithmetic(const Context &cx, const Expr *expr) {
  if (cx.counts())
    cx.refuse(expr->getSourceRange(),
              "arithmetic on a managed pointer may give one that points to no object; use a range-for or an index");
}

} // namespace arc::rewriter
