#include "lowering/statements/named-values.h"

#include "lowering/statements/value-names.h"

using namespace clang;

namespace arc::rewriter {
namespace {

/// A statement with more reads better as the one chain or list that it is.
constexpr size_t mostNames = 12;

void declareInPlace(Context &cx, const Nameable &nameable) {
  for (const Text &declaration : nameable.declarations)
    if (nameable.isLoose)
      hoistLoose(cx, declaration);
    else
      cx.site->hoisted += {declaration, cx.site->line};
}

/// It may jump out of its statement, or is a list that only an instantiation gives a meaning.
bool hasOpaquePart(const Stmt *node) {
  bool found = isa<StmtExpr, CoroutineSuspendExpr, ParenListExpr>(node);
  forEachOperand(node, [&](const Stmt *operand) { found = found || hasOpaquePart(operand); });
  return found;
}

/// Clang's range for a construction begins at the variable's own name.
Span initializerOf(const Context &cx, const VarDecl *variable) {
  return {cx.tokenAt(variable->getLocation()) + 1, cx.tokenAt(variable->getEndLoc()) + 1};
}

/// By its tokens, since `sizeof` and `decltype` count too.
bool mentions(const Context &cx, Span span, StringRef variable) {
  for (TokenIndex at = span.begin; at < span.end; ++at)
    if (cx.tokens.is(at, variable) && !llvm::is_contained({".", "->", "::"}, cx.tokens[at - 1].text)) return true;
  return false;
}

/// Compilers would warn of a bare name there.
bool isUnusedIn(const Expr *node, const Expr *operand) {
  const auto *binary = dyn_cast<BinaryOperator>(node);
  return binary && binary->isCommaOp() && !operand->getType()->isVoidType();
}

/// Whether no macro has to be expanded to cut it out, and no directive is passed.
bool isWrittenPlainly(const Context &cx, Span span) {
  auto cutsMacro = [&](TokenIndex at) {
    return cx.tokens[at].expansion != noExpansion && cx.tokens[at].expansion == cx.tokens[at - 1].expansion;
  };
  Range range = cx.tokens.rangeOf(span);
  StringRef text = StringRef(cx.unit.sources.files[range.file].text).slice(range.begin, range.end);
  return !cutsMacro(span.begin) && !cutsMacro(span.end) &&
         llvm::none_of(llvm::split(text, '\n'), [](StringRef line) { return line.ltrim().starts_with('#'); });
}

/// Walks an expression in the order of evaluation, and moves out each value that can pass what stays before it.
class ValueNamer {
public:
  ValueNamer(Context &cx, const Expr *whole, std::vector<Nameable> nameables, bool canFollow)
      : cx(cx), site(*cx.site), whole(whole), nameables(std::move(nameables)), canFollow(canFollow),
        effects(whole, cx.frame->declaration, *cx.frame->exposed, cx.types), throwsLeft(throwsAmong(stepsOf(whole))) {}

  void run() { visit(whole, {}); }

private:
  using Kind = Nameable::Kind;

  /// What is left in the statement of a node and its operands.
  struct Rest {
    Effect effect = Effect::None;
    unsigned throws = 0;
    bool hasTemporary = false;
    bool isNamed = false;

    void add(const Rest &other) {
      effect = std::max(effect, other.effect);
      throws += other.throws;
      hasTemporary |= other.hasTemporary;
    }
  };
  /// Where a node stands.
  struct Place {
    Effect before = Effect::None; ///< Of what stays in the statement, and runs earlier.
    unsigned throwsAround = 0;    ///< The steps of the nodes that are given its value.
    bool isCertain = true;
    bool isBuiltInPlace = false; ///< It is the object of a `new`, and so no temporary.
  };

  unsigned throwsAmong(const Steps &steps) const {
    return llvm::count_if(steps, [&](const Step &step) {
      return step.mayThrow && cx.frame->unwindLimit &&
             cx.optimizer.whyCannotThrow(step, cast<Decl>(cx.frame->declaration)).empty();
    });
  }

  Rest visit(const Expr *node, Place place) {
    unsigned ownThrows = throwsAmong(stepsBesideOperands(node));
    OrderedOperands ordered = orderedOperandsOf(node);
    Place inner = place;
    // The allocation comes first, and only its failure could show that.
    if (isa<CXXNewExpr>(node))
      inner.before = std::max(inner.before, Effect::Reads);
    else
      inner.throwsAround += ownThrows;
    Rest rest;
    for (auto [index, operand] : llvm::enumerate(ordered.operands)) {
      inner.isCertain = place.isCertain && index < ordered.certain && !isUnusedIn(node, operand);
      inner.isBuiltInPlace = isa<CXXNewExpr>(node);
      Rest part = visit(operand, inner);
      rest.add(part);
      rest.isNamed = part.isNamed && isa<ParenExpr, ImplicitCastExpr>(node);
      inner.before = std::max(inner.before, part.effect);
    }
    Effect ofOperands = rest.effect;
    rest.add(
        {rest.isNamed ? Effect::None : effects.of(node), ownThrows, !place.isBuiltInPlace && makesTemporary(node)});

    for (const Nameable &nameable : nameables)
      if (nameable.value == node) rest = settle(nameable, rest, ofOperands, place);
    if (rest.hasTemporary && (cx.types.isManaged(node->getType()) || node->getType()->isRecordType()))
      rest.effect = Effect::Writes;
    return rest;
  }

  bool makesTemporary(const Expr *node) const {
    if (const auto *given = dyn_cast<CXXDefaultArgExpr>(node))
      return effects.of(given) != Effect::None || given->isGLValue();
    return isa<MaterializeTemporaryExpr, CXXDefaultInitExpr, CompoundLiteralExpr>(node) ||
           (node->isPRValue() && node->getType()->isRecordType());
  }

  /// The lowering makes some that the source does not show.
  bool keepsTemporary(const Nameable &nameable) const {
    Span span = cx.draft.edits[nameable.edit].span;
    bool isOneItself = nameable.kind != Kind::Borrowed && nameable.kind != Kind::WriteBack;
    return llvm::any_of(site.temporaries,
                        [&](Span each) { return span.contains(each) && !(isOneItself && each == span); });
  }

  /// What the runtime's call around the value does is not in the source.
  Effect effectOf(const Nameable &nameable, const Rest &rest) const {
    if (nameable.kind == Kind::Literal || nameable.kind == Kind::Borrowed) return rest.effect;
    const auto *block = dyn_cast<BlockExpr>(nameable.value->IgnoreParenCasts());
    if (block && nameable.kind == Kind::Adopted &&
        llvm::none_of(capturesOf(block), [](const Captured &capture) { return capture.kind == Captured::Shared; }))
      return effects.ofCaptures(block);
    // A copy moves `__block` variables to the heap.
    bool isWeakRead = nameable.value->isGLValue();
    bool mayCopy = !isWeakRead && nameable.value->IgnoreParenCasts()->getType()->isBlockPointerType();
    return std::max(rest.effect, mayCopy ? Effect::Writes : Effect::Reads);
  }

  bool canLeave(const Nameable &nameable, const Rest &rest, const Place &place) const {
    return place.isCertain && !rest.hasTemporary && !keepsTemporary(nameable) &&
           (canFollow || nameable.kind != Kind::Temporary) && commute(place.before, effectOf(nameable, rest)) &&
           isWrittenPlainly(cx, cx.draft.edits[nameable.edit].span);
  }

  Rest settle(const Nameable &nameable, Rest rest, Effect ofOperands, const Place &place) {
    bool isSettled = nameable.kind == Kind::Borrowed && rest.effect == Effect::None && !keepsTemporary(nameable);
    bool leaves = !isSettled && canLeave(nameable, rest, place) &&
                  (nameable.kind != Kind::WriteBack || (ofOperands != Effect::Writes && canStoreBack(nameable)));
    if (nameable.unordered && (isSettled || leaves))
      cx.draft.edits[nameable.unordered->first].text = nameable.unordered->second;
    if (!leaves) {
      declareInPlace(cx, nameable);
      if (nameable.kind != Kind::Literal && nameable.kind != Kind::Borrowed) rest.effect = Effect::Writes;
      rest.isNamed = false;
      return rest;
    }
    if (nameable.kind == Kind::WriteBack) {
      lendCopies(nameable);
      if (!isScalar(nameable.value) || (isWhole(nameable.value) && canFollow)) return rest;
    }
    throwsLeft -= rest.throws;
    moveOut(nameable, place);
    return {.isNamed = true};
  }

  bool isScalar(const Expr *value) const { return value->getType()->isScalarType() && !isObject(value); }
  bool isObject(const Expr *value) const { return cx.types.isManaged(value->getType()); }
  bool isWhole(const Expr *value) const {
    const Expr *root = isa<FullExpr>(whole) ? cast<FullExpr>(whole)->getSubExpr() : whole;
    return root->IgnoreParenImpCasts() == value;
  }

  /// The stores must follow the call at once, and the claim of its result.
  bool canStoreBack(const Nameable &call) const {
    const Nameable *next = &call + 1;
    if (call.lent.empty() || !call.value->isPRValue()) return false;
    if (next != nameables.data() + nameables.size() && next->value == call.value && isObject(call.value))
      return canFollow && next->kind == Kind::Discarded;
    return isScalar(call.value) || (isWhole(call.value) && canFollow && site.temporaries.empty());
  }

  void lendCopies(const Nameable &call) {
    cx.draft.edits[call.edit].text = cx.draft.edits[call.edit].span;
    std::vector<Text> stores;
    for (const Lent &lent : call.lent) {
      std::string copy = cx.frame->names.fresh(lent.copy);
      hoist(spell::namedValue(copy, lent.isOwned ? spell::null() : Text{lent.variable}, lent.type));
      cx.draft.edits[lent.argument].text = spell::addressOf(copy);
      cx.draft[lent.holder].call = Call::StoreStrong;
      cx.draft[lent.holder].site = cx.tokens.rangeOf(cx.draft.edits[call.edit].span).end;
      stores.push_back(spell::statement(spell::store(lent.holder, spell::addressOf(lent.variable),
                                                     lent.isOwned ? spell::call(Shim::Adopt, copy) : Text{copy})));
    }
    site.endings.insert(site.endings.begin(), stores.begin(), stores.end());
    waitingStores = stores.size();
  }

  void moveOut(const Nameable &nameable, const Place &place) {
    Text value{Indent{site.line.levels}, Moved{nameable.edit}, Indent{-site.line.levels}};
    Edit &edit = cx.draft.edits[nameable.edit];
    edit.isMoved = true;
    if (nameable.kind == Kind::Literal) {
      edit.text = spell::pointerIn(nameable.name);
      return hoist(spell::stackBlock(nameable.name, value));
    }
    std::string name = cx.frame->names.fresh(nameFor(cx, nameable));
    edit.text = name;
    hoist(spell::namedValue(name, value));
    for (; waitingStores; --waitingStores) {
      hoist(site.endings.front());
      site.endings.erase(site.endings.begin());
    }
    if (nameable.kind == Kind::Adopted && throwsLeft > place.throwsAround) edit.text = guarded(nameable, name);
    if (nameable.kind == Kind::Temporary) releaseAfter(nameable, throwsLeft ? guarded(nameable, name) : name);
  }

  /// Declares a guard, and gives what takes the value from it.
  Text guarded(const Nameable &nameable, const std::string &name) {
    Span span = cx.draft.edits[nameable.edit].span;
    std::string guard = cx.frame->names.fresh(name + "Guard");
    CallName release = cx.draft.operation(Call::Release, span, name, "`" + name + "` also ends if an exception passes");
    cx.draft[release].isGuard = true;
    cx.draft[release].site = cx.tokens.rangeOf(span).end;
    cx.draft[release].partner = nameable.partner;
    cx.draft[release].origin = nameable.origin;
    hoist(spell::guard(Shim::Guard, guard, spell::call(release, name)));
    return spell::takenFrom(guard, name);
  }

  void releaseAfter(const Nameable &temporary, const Text &value) {
    site.temporaries.erase(llvm::find(site.temporaries, cx.draft.edits[temporary.edit].span));
    CallName release = temporary.release;
    cx.draft[release].call = Call::Release;
    cx.draft[release].site = cx.tokens.rangeOf(cx.spanOf(whole)).end;
    site.endings.insert(site.endings.begin(), spell::statement(spell::call(release, value)));
  }

  void hoist(const Text &statement) {
    site.hoisted += {statement, site.line};
    site.needsScope = site.isBeforeLabel;
  }

  Context &cx;
  Site &site;
  const Expr *whole;
  std::vector<Nameable> nameables;
  bool canFollow;
  Effects effects;
  unsigned throwsLeft;      ///< Steps that may throw, and have not left the statement.
  size_t waitingStores = 0; ///< The first endings, which follow their call if that leaves.
};

} // namespace

void offerToName(Context &cx, Nameable nameable) {
  if (cx.site->nameables)
    cx.site->nameables->push_back(std::move(nameable));
  else
    declareInPlace(cx, nameable);
}

NamedValues::NamedValues(Context &cx, const Expr *whole, const VarDecl *declared)
    : cx(cx), whole(whole), declared(declared), earlierOperations(cx.draft.plan.operations.size()) {
  if (whole && !cx.isUnevaluated) cx.site->nameables.emplace();
}

void NamedValues::finish(bool canFollow) {
  std::vector<Nameable> nameables = std::exchange(cx.site->nameables, std::nullopt).value_or(std::vector<Nameable>());
  if (nameables.empty()) return;
  auto isLiteral = [](const Nameable &each) { return each.kind == Nameable::Kind::Literal; };
  bool isOneOperation = cx.draft.plan.operations.size() == earlierOperations + 1 && nameables.size() == 1 &&
                        nameables.front().kind <= Nameable::Kind::Discarded;
  // Braces would end a block too soon.
  bool needsScopeForBlock = cx.site->isBeforeLabel && llvm::any_of(nameables, isLiteral);
  if (isOneOperation || needsScopeForBlock || nameables.size() > mostNames || whole->isInstantiationDependent() ||
      (declared && mentions(cx, initializerOf(cx, declared), declared->getName())) || hasOpaquePart(whole) ||
      !isWrittenPlainly(cx, cx.spanOf(whole)) || cx.tokens[cx.site->line.anchor].expansion != noExpansion) {
    for (const Nameable &nameable : nameables) declareInPlace(cx, nameable);
    return;
  }
  if (!cx.frame->exposed) cx.frame->exposed = exposedIn(cx.frame->body);
  ValueNamer(cx, whole, std::move(nameables), canFollow).run();
}

} // namespace arc::rewriter
