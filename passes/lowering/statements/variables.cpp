#include "lowering/statements/variables.h"

#include "lowering/closures/captures.h"
#include "lowering/expressions/initializers.h"
#include "lowering/expressions/stores.h"
#include "lowering/expressions/values.h"
#include "lowering/libraries/prologue.h"
#include "lowering/partners.h"
#include "lowering/shortcuts.h"
#include "lowering/statements/bindings.h"
#include "lowering/templates/dependent-calls.h"
#include "lowering/templates/dependent-expressions.h"
#include "lowering/templates/evidence.h"
#include "lowering/types/printed-types.h"

using namespace clang;

namespace arc::rewriter {
namespace {

bool needsDestruction(const Context &cx, QualType type) {
  type = cx.ast.getBaseElementType(type);
  if (type->isReferenceType() || (type->isPointerType() && !cx.types.isManaged(type) && !mayBeManaged(type)))
    return false;
  return type->isDependentType() || type.isDestructedType() || cx.types.holdsSlots(type) ||
         (type->isRecordType() && cx.types.mentionsManaged(type));
}

bool hasExtendedTemporary(const Context &cx, const Stmt *node) {
  if (!node || isa<LambdaExpr>(node)) return false;
  const auto *temporary = dyn_cast<MaterializeTemporaryExpr>(node);
  if (temporary && temporary->getExtendingDecl() && needsDestruction(cx, temporary->getType())) return true;
  return llvm::any_of(node->children(), [&](const Stmt *child) { return hasExtendedTemporary(cx, child); });
}

bool hasBlockUsing(const Stmt *node, const VarDecl *variable) {
  if (isa<BlockExpr>(node)) return refersTo(node, variable);
  return llvm::any_of(node->children(), [&](const Stmt *child) { return child && hasBlockUsing(child, variable); });
}

class VariableLowering {
public:
  VariableLowering(Context &cx, const VarDecl *variable, const Declared &declared, const Expr *init)
      : cx(cx), variable(variable), declared(declared), init(init), type(variable->getType()),
        name(variable->getNameAsString()), quoted("`" + name + "`"),
        ownership(cx.types.isManaged(type) && !cx.isManual ? cx.types.ownershipOf(variable) : Ownership::None),
        isGeneric(!cx.types.isManaged(type) && servesManaged(cx, variable)) {}

  void run() {
    if (variable->hasAttr<BlocksAttr>()) return lowerShared();
    if (isGeneric && isBorrowed()) return lowerBorrowedGeneric();
    dropConstexpr();
    bool isLocal = variable->hasLocalStorage();
    bool isCounted = ownership == Ownership::Strong || ownership == Ownership::Weak;
    bool hasNoPlaceForCalls =
        isLocal && !isBorrowed() && (declared.position == Position::Header || cx.frame->isInStatementExpression);
    if (isCounted && isLocal && (hasNoPlaceForCalls || (ownership == Ownership::Weak && type.isConstQualified())))
      cx.slotVariables.insert(variable);
    bool isPlain = ownership != Ownership::None && formOf(cx, variable) == Form::Plain;
    bool linksItself = cx.isSjlj() && declared.position == Position::Header && isCounted && !isBorrowed();
    lowerType(isPlain && isLocal ? Role::Value : role(), linksItself ? Shim::Linked : genericWrapper());

    if (isPlain && isLocal) return lowerPlainLocal();
    lowerInitializer();
    if (const Expr *value = scalarIn(init); linksIfObject() && value && value->isTypeDependent())
      cx.wrapIn(Shim::GenericLink, cx.spanOf(value));
    if (!cx.frame) return;
    cx.frame->declare(cx, variable, SlotRole::Local);
    if (isLocal) noteDestructor(linksItself);
    if (isLocal) pin();
    if (const auto *decomposed = dyn_cast<DecompositionDecl>(variable); decomposed && isLocal)
      holdBindings(cx, decomposed, declared);
  }

private:
  /// Before C++20, a class that has a slot is no literal type. Its initialiser is still a constant.
  void dropConstexpr() {
    if (!variable->isConstexpr() || cx.isManual || cx.ast.getLangOpts().CPlusPlus20 || !type->isRecordType() ||
        !cx.types.holdsSlots(type))
      return;
    for (TokenIndex at = cx.tokenAt(variable->getBeginLoc()); at < nameSpan().begin; ++at)
      if (cx.tokens.is(at, "constexpr"))
        cx.draft.replace(only(at), variable->isStaticDataMember()
                                       ? Text{spell::inlineKeyword(), " ", spell::constKeyword()}
                                       : spell::constKeyword());
  }

  Role role() const { return isNeverReleased(variable) ? Role::Static : Role::Storage; }

  void lowerType(Role role, std::optional<Shim> wrapper) {
    if (declared.sharesType) return;
    Declarator declarator = declared.declarator(variable, variable->getTypeSourceInfo(), role);
    declarator.wrapper = wrapper;
    declarator.spellsDeduced =
        ownership != Ownership::None && role == Role::Value && (ownership == Ownership::Weak || refersToItself());
    lowerDeclarator(cx, declarator);
  }

  /// In a template. A range-for's variable has no need: it lives only in the body, which has a place for a guard.
  bool linksIfObject() const {
    const AutoType *deduced = type->getContainedAutoType();
    return cx.isSjlj() && declared.position == Position::Header && isGeneric && variable->hasLocalStorage() &&
           !variable->isCXXForRangeDecl() && !(deduced && deduced->isDecltypeAuto());
  }

  std::optional<Shim> genericWrapper() const {
    return linksIfObject() && !type->getContainedAutoType() ? std::optional(Shim::LinkedSlot) : std::nullopt;
  }

  bool isBorrowed() const { return !cx.optimizer.whyBorrowed(variable).empty(); }
  bool refersToItself() const { return init && refersTo(init, variable); }
  Span nameSpan() const { return only(cx.tokenAt(variable->getLocation())); }

  /// Puts text in place of everything between the declarator and its comma or semicolon.
  void replaceInitializer(const Text &text) {
    TokenIndex end = endOfDeclarator(cx, variable);
    cx.draft.replace({declared.begin, declared.terminator}, {Span{declared.begin, end}, text});
  }

  void addInitializer(const Text &text) {
    if (variable->isCXXForRangeDecl()) return;
    TokenIndex begin = declared.position == Position::Header ? nameSpan().begin : declared.begin;
    cx.draft.wrap({}, {begin, endOfDeclarator(cx, variable)}, text);
  }

  /// In a template, `auto` takes its ownership from what the initialiser is made to give.
  void lowerDeducedCopy(const Expr *value) {
    Ownership written = cx.types.writtenOwnership(variable);
    if (written != Ownership::Weak && written != Ownership::Unretained) return lowerGenericCopy(cx, value, quoted);
    lower(cx, value, Demand::Exact);
    if (written == Ownership::Weak) cx.wrapIn(Shim::GenericWeak, cx.spanOf(value));
  }

  void lowerInitializer() {
    const Expr *value = scalarIn(init);
    bool isPooled = isGeneric && cx.counts() && cx.types.writtenOwnership(variable) == Ownership::Autoreleasing &&
                    !type->isReferenceType();
    if (isPooled && value) {
      lowerAutoreleased(cx, value);
    } else if (isPooled && !init) {
      addInitializer(spell::emptyInitializer());
    } else if (isGeneric && value && role() == Role::Static) {
      lower(cx, value, Demand::Target);
      if (!variable->isConstexpr())
        cx.wrapInCall(Call::GenericRetain, cx.spanOf(value), quoted + " is strong if it is an object");
    } else if (isGeneric && value && type->getContainedAutoType() && !type->getContainedAutoType()->isDecltypeAuto()) {
      lowerDeducedCopy(value);
    } else {
      initialize(cx, init, storageFor(cx, variable));
    }
  }

  void pin() {
    Text statement = pinOfLocal(cx, variable);
    if (statement.empty()) return;
    if (declared.position != Position::Statement)
      return cx.refuse(variable->getLocation(),
                       "an object that starts at a count of 0 must be declared in a statement of its own");
    cx.draft.edits[declared.endEdit(cx)].text += {declared.line, statement};
  }

  /// A reference to the whole of a temporary, through which a `longjmp` can destroy that.
  bool namesItsTemporary() const {
    const Expr *bound = init;
    if (const auto *full = dyn_cast_or_null<FullExpr>(bound)) bound = full->getSubExpr();
    return isa_and_nonnull<MaterializeTemporaryExpr>(bound) && !hasExtendedTemporary(cx, *bound->child_begin());
  }

  void noteDestructor(bool linksItself) {
    bool isExtended = extendsTemporary(cx, variable);
    if (!isExtended && !needsDestruction(cx, type)) return;
    bool ownsObjects = !cx.isManual && ((isGeneric && !isBorrowed()) || cx.types.holdsSlots(type));
    bool hasPlace = declared.position != Position::Header && (!isExtended || namesItsTemporary()) && !name.empty();
    // A range-for links its own variable.
    bool isKnown = !type->isDependentType() ||
                   (cx.instantiations.of(variable).has(Fact::Destroyed) && !variable->isCXXForRangeDecl());
    if (!hasPlace && !linksItself && isKnown) cx.frame->live.back().unlinked = cx.frame->live.size() - 1;
    if (hasPlace && (ownsObjects || cx.isSjlj()))
      return pushCleanup(cx, Cleanup::Kind::Destructor, name, nameSpan(), declared.endEdit(cx), declared.line,
                         std::nullopt);
    pushUnguarded(Cleanup::Kind::Destructor);
  }

  void pushUnguarded(Cleanup::Kind kind) {
    Cleanup cleanup;
    cleanup.kind = kind;
    cleanup.variable = name;
    cleanup.declaration = nameSpan();
    cleanup.forbidsEntry = true;
    cx.frame->exits.cleanups.push(cleanup);
  }

  /// For an initialiser that uses its own variable, which must be null by then.
  Text storeAfterwards(const Expr *value, const Text &target) {
    if (type.isConstQualified())
      cx.refuse(variable->getLocation(), "a const managed variable cannot be used in its own initialiser");
    lowerFirstStore(cx, variable, value, spell::addressOf(target));
    return spell::thenRun(declared.line, cx.spanOf(value));
  }

  OperationIndex initializeWeak(Call call, Span source, const Text &argument) {
    CallName start =
        cx.draft.operation(call, source, name, quoted + " is weak: it watches its value without keeping it");
    replaceInitializer(spell::thenRun(declared.line, spell::store(start, spell::addressOf(name), argument)));
    return start.operation;
  }

  OperationIndex initializeWeak(const Expr *value) {
    if (!value) return initializeWeak(Call::InitWeak, nameSpan(), spell::null());
    const Expr *source = value->IgnoreParenImpCasts(), *moved = movedBy(source);
    bool isCopy = source->isGLValue() && cx.types.ownershipOf(source) == Ownership::Weak &&
                  (source->isLValue() || (moved && !isMoveInBraces(init))) &&
                  !isa<AbstractConditionalOperator, BinaryOperator>(source);
    if (moved && isCopy) source = moved;
    lower(cx, isCopy ? source : value, isCopy ? Demand::Target : Demand::Convertible);
    Call call = !isCopy ? Call::InitWeak : moved ? Call::MoveWeak : Call::CopyWeak;
    return initializeWeak(call, cx.spanOf(value), isCopy ? cx.addressOf(source) : Text{cx.spanOf(value)});
  }

  void lowerPlainLocal() {
    const Expr *value = scalarIn(init);
    bool isCounted = ownership == Ownership::Strong || ownership == Ownership::Weak;
    Value first;
    std::optional<OperationIndex> &origin = first.origin;
    if (value && isCounted && refersToItself())
      replaceInitializer({spell::nullInitializer(), storeAfterwards(value, name)});
    else if (ownership == Ownership::Weak)
      origin = initializeWeak(value);
    else if (!init && ownership != Ownership::Unretained)
      addInitializer(spell::nullInitializer());
    else if (!isBorrowed())
      first = initialize(cx, init, storageFor(cx, variable));
    if (isBorrowed()) origin = initializeBorrowed(cx, variable, value);

    cx.frame->declare(cx, variable, SlotRole::Local);
    if (isCounted)
      pushCleanup(cx, ownership == Ownership::Weak ? Cleanup::Kind::DestroyWeak : Cleanup::Kind::Release, name,
                  nameSpan(), isBorrowed() ? cx.draft.reserve(nameSpan()) : declared.endEdit(cx), declared.line,
                  origin);
    else if (ownership == Ownership::Autoreleasing)
      pushUnguarded(Cleanup::Kind::Shadow);
    if (isCounted && !origin)
      noteFirstValue(cx, first.uncalledOrigin.value_or(originAt(cx, OriginKind::Empty, nameSpan())));
  }

  /// It stays a plain pointer in the instances that make it an object, and may be a class in the others.
  void lowerBorrowedGeneric() {
    lowerType(Role::Value, std::nullopt);
    lowerOperand(cx, init, Demand::Exact);
    drop(cx, Call::Retain, nameSpan(), quoted + " is strong if it is an object", cx.optimizer.whyBorrowed(variable));
    cx.frame->declare(cx, variable, SlotRole::Local);
    noteDestructor(false);
  }

  /// A class is built in place, with the initialiser that it was given.
  Text buildInPlace() {
    initialize(cx, init, storageFor(cx, variable));
    Span written{endOfDeclarator(cx, variable), declared.terminator};
    if (written.empty()) return {};
    std::string printed = type->isDependentType() ? "" : printType(cx, type);
    if (printed.empty()) printed = spell::typeOfShared(name);
    Text value = cx.tokens.is(written.begin, "=") ? Text{Span{written.begin + 1, written.end}} : Text{printed, written};
    return spell::builtInPlace(printed, value);
  }

  void lowerShared() {
    if (declared.position == Position::Header || type->isArrayType() || type->isReferenceType())
      return cx.refuse(variable->getLocation(),
                       "a '__block' variable must be a statement of its own, and no array or reference");
    lowerType(Role::Storage, Shim::ByRef);
    const Expr *value = scalarIn(init);
    bool isCounted = ownership == Ownership::Strong || ownership == Ownership::Weak;
    if (type->isDependentType() || !type->isScalarType()) {
      if (init && hasBlockUsing(init, variable))
        cx.refuse(variable->getLocation(), "a block could move this '__block' variable before it is built; declare it "
                                           "first, and then assign to it");
      replaceInitializer(buildInPlace());
    } else if (!value) {
      replaceInitializer({});
    } else if (refersToItself()) {
      if (!isCounted) lower(cx, value, Demand::Exact);
      replaceInitializer(
          isCounted ? storeAfterwards(value, spell::pointee(name))
                    : spell::thenRun(declared.line, spell::assignment(spell::pointee(name), cx.spanOf(value))));
    } else {
      initialize(cx, init, storageFor(cx, variable));
      bool converts =
          type->isArithmeticType() && !cx.ast.hasSameUnqualifiedType(type, value->IgnoreImpCasts()->getType());
      replaceInitializer(spell::directInitializer(cx.spanOf(value), converts));
    }
    cx.frame->declare(cx, variable, SlotRole::Local);
    pushUnguarded(Cleanup::Kind::Destructor);
  }

  Context &cx;
  const VarDecl *variable;
  const Declared &declared;
  const Expr *init;
  QualType type;
  std::string name, quoted;
  Ownership ownership; ///< `None` unless the variable itself is a managed pointer.
  bool isGeneric;
};

} // namespace

bool extendsTemporary(const Context &cx, const VarDecl *variable) {
  QualType type = variable->getType();
  if (type->isDependentType())
    return type->isReferenceType() && variable->getInit() && variable->getInit()->isPRValue();
  return (type->isReferenceType() || type->isRecordType()) && hasExtendedTemporary(cx, variable->getInit());
}

void pushCleanup(Context &cx, Cleanup::Kind kind, const std::string &variable, Span declaration, EditIndex edit,
                 Break line, std::optional<OperationIndex> partner) {
  Cleanup cleanup;
  cleanup.kind = kind;
  cleanup.variable = variable;
  cleanup.declaration = declaration;
  cleanup.forbidsEntry = true;
  cleanup.guard = cx.frame->names.fresh(variable + "Guard");
  cleanup.guardEdit = edit;
  cleanup.line = line;
  cleanup.partner = partner;
  if (partner) cleanup.dropped = cx.draft.plan.operations[*partner].dropped;
  cx.frame->exits.cleanups.push(std::move(cleanup));
}

void holdVariable(Context &cx, const VarDecl *variable, const std::string &name, std::optional<Call> retain,
                  EditIndex edit, Break line) {
  Ownership ownership = cx.types.ownershipOf(variable);
  Span source = only(cx.tokenAt(variable->getLocation()) - (variable->getIdentifier() ? 0 : 1));
  auto write = [&](Call call, const Text &arguments, const std::string &reason) {
    CallName written = cx.draft.operation(call, source, name, "`" + name + "` " + reason);
    cx.draft[written].site = cx.tokens.rangeOf(cx.draft.edits[edit].span).end;
    cx.draft[written].dropped = cx.optimizer.whyBorrowed(variable);
    if (cx.draft[written].dropped.empty())
      cx.draft.edits[edit].text += {line, spell::statement(spell::call(written, arguments))};
    else if (variable->getIdentifier() && cx.optimizer.isUnread(variable))
      cx.draft.edits[edit].text += {line, spell::unused(name)};
    return written.operation;
  };
  if (ownership == Ownership::Strong) {
    std::optional<OperationIndex> origin;
    if (retain) origin = write(*retain, name, "is strong, so it holds its object for as long as it is in scope");
    pushCleanup(cx, Cleanup::Kind::Release, name, source, edit, line, origin);
    if (!retain) noteFirstValue(cx, {OriginKind::Consumed, cx.tokens.rangeOf(source), name});
    return;
  }
  if (!retain) cx.refuse(source, "a consumed parameter must be strong", Problem::BadQualifier);
  if (ownership == Ownership::Weak)
    pushCleanup(cx, Cleanup::Kind::DestroyWeak, name, source, edit, line,
                write(Call::InitWeak, spell::list(spell::addressOf(name), name), "is weak"));
}

void lowerVariableDeclaration(Context &cx, const VarDecl *variable, const Declared &declared) {
  noteStep(cx, variable);
  VariableLowering(cx, variable, declared, variable->getInit()).run();
  noteCleanupStep(cx, variable,
                  declared.position == Position::Statement ? std::optional(declared.terminator) : std::nullopt,
                  declared.line);
}

bool hoistConditionVariable(Context &cx, const VarDecl *variable) {
  const Expr *value = variable ? scalarIn(variable->getInit()) : nullptr;
  if (!value || !cx.counts() || !cx.optimizer.whyBorrowed(variable).empty()) return false;
  QualType type = variable->getType().getUnqualifiedType();
  Place place{cx.types.isManaged(type) ? cx.types.ownershipOf(variable) : Ownership::None, Form::Slot};
  std::string printed = printType(cx, type, Role::Storage, place.ownership), name = variable->getNameAsString();
  if (!place.isCounted() || printed.empty()) return false;

  cx.slotVariables.insert(variable);
  cx.site->hoisted +=
      {spell::variable(cx.isSjlj() ? spell::instanceName(Shim::Linked, printed) : printed, name), cx.site->line};
  cx.frame->declare(cx, variable, SlotRole::Local);
  cx.frame->pushDestructor();
  initialize(cx, variable->getInit(), storageFor(cx, variable));
  Span whole = cx.spanOf(variable->getSourceRange());
  while (isQualifier(cx.tokens[whole.begin - 1].keyword)) --whole.begin;
  for (TokenIndex at = whole.begin; at < cx.tokenAt(variable->getLocation()); ++at) cx.claimedTokens.insert(at);
  cx.draft.replace(whole, spell::parenthesized(spell::list(spell::assignment(name, spell::null()),
                                                           spell::assignment(name, cx.spanOf(value)))));
  return true;
}

void lowerLoopVariable(Context &cx, const VarDecl *variable) {
  Declared declared;
  declared.position = Position::Header;
  VariableLowering(cx, variable, declared, nullptr).run();
  noteCleanupStep(cx, variable, std::nullopt, declared.line);
}

} // namespace arc::rewriter
