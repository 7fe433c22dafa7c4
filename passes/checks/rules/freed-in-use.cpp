// arc-freed-in-use: a reference into an object does not own it, and is used after the object's only owner has let go.
#include "checks/analysis/locals.h"
#include "checks/analysis/owners.h"
#include "checks/fixes.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

constexpr unsigned deepestPart = 8;

/// The managed pointer into whose object an lvalue, or a pointer or view that owns nothing, leads. Else null.
const Expr *pointerBehind(const Program &program, const Expr *part, unsigned depth = 0) {
  part = bare(part);
  const Expr *whole = nullptr;
  const auto *unary = dyn_cast<UnaryOperator>(part);
  Invocation call = invocationOf(part);
  if (const auto *member = dyn_cast<MemberExpr>(part)) {
    const auto *field = dyn_cast<FieldDecl>(member->getMemberDecl());
    if (field && !field->getType()->isReferenceType() && !isView(field->getType())) whole = member->getBase();
  } else if (const auto *element = dyn_cast<ArraySubscriptExpr>(part)) {
    whole = element->getBase();
  } else if (unary && (unary->getOpcode() == UO_Deref || unary->getOpcode() == UO_AddrOf)) {
    whole = unary->getSubExpr();
  } else if (call.object && (part->isGLValue() || isView(part->getType()))) {
    const Expr *result = program.places.onlyResultOf(call.function);
    const Expr *inCallee = result && depth < deepestPart ? pointerBehind(program, result, depth + 1) : nullptr;
    if (call.is(Known::ViewsSource) || (inCallee && isa<CXXThisExpr>(inCallee))) whole = call.object;
  } else if (call && call.isConstruction() && isView(part->getType()) && call.arguments.size() == 1) {
    whole = call.arguments.front();
  }
  if (!whole || depth > deepestPart) return nullptr;
  return program.types.isManaged(bare(whole)->getType()) ? bare(whole) : pointerBehind(program, whole, depth + 1);
}

std::string objectOf(const Place &place) {
  return (place.isElement ? "an element of '" : "the object of '") + place.spell() + "'";
}

/// Where the expression, which lies in the one at `outer`, stands.
Position positionIn(const Index &index, Position outer, const Expr *inner) {
  while (index[outer].stmt != inner) ++outer;
  return outer;
}

class FreedInUseChecker {
public:
  explicit FreedInUseChecker(const Program &program)
      : program(program), index(program.index), owners(program, /*poolsOwn=*/true), names(program) {}

  /// For each expression that initialises a variable or a parameter.
  void check(const Expr *value, Position position) {
    if (!value->isGLValue() && (!isView(value->getType()) || program.types.isManaged(value->getType()))) return;
    std::optional<Transfer> binding = transferOf(index, position);
    const auto *name = binding ? dyn_cast_or_null<VarDecl>(binding->target) : nullptr;
    if (!index.localOf(name) || binding->kind == Transfer::Assign ||
        !(name->getType()->isReferenceType() ? value->isGLValue() : program.places.writesOf(name).empty()))
      return;
    const Expr *pointer = pointerBehind(program, value);
    if (!pointer) return;
    if (binding->kind == Transfer::Pass)
      checkArgument(name, positionIn(index, position, pointer), binding->site);
    else if (pointer->isPRValue())
      checkResult(name, positionIn(index, position, pointer));
    else
      checkLocal(name, positionIn(index, position, pointer));
  }

private:
  /// The range-for whose hidden reference this is. Else `nowhere`.
  Position loopOf(const VarDecl *name) const {
    Position parent = index[index.localOf(name)->declaration].parent;
    return name->isImplicit() && index.get<CXXForRangeStmt>(parent) ? parent : nowhere;
  }

  Position firstUseAfter(const VarDecl *name, Position drop) const {
    Position found = nowhere;
    program.order.forEachAfter(drop, index.usesOf(name), [&](Position use) { return (found = use) == nowhere; });
    return found;
  }

  bool isSoleOwner(Position pointer) {
    const Expr *slot = index.get(pointer);
    const ValueDecl *holder = program.places.of(slot).holder();
    if (!holder || !slot->isGLValue() || program.types.ownershipOf(slot) != Ownership::Strong) return false;
    if (!index.localOf(holder)) return owners.seemsSoleOwner(holder);
    return !isa<ParmVarDecl>(holder) && owners.isGivenOnlyFresh(holder) && owners.firstSharingUse(holder) == nowhere;
  }

  /// By a copy of the pointer that the function takes before `end`.
  bool isHeldMeanwhile(const Place &place, Position end) const {
    return llvm::any_of(between(index.usesOf(place.holder()), index[end].body->begin, index[end].end),
                        [&](Position use) {
                          if (auto [call, site] = invocationOn(index, use); accessesObject(call)) use = site;
                          std::optional<Transfer> copy = transferOf(index, outermostValue(index, use));
                          if (!copy || copy->type.isNull()) return false;
                          if (copy->kind != Transfer::Pass) return !copy->type->isReferenceType();
                          return invocationOf(index[copy->site].stmt).is(Known::EmptiesArgument);
                        });
  }

  void checkResult(const VarDecl *name, Position pointer) {
    Position loop = loopOf(name), statement = fullExpressionAround(index, pointer);
    Position use = loop != nowhere ? loop : firstUseAfter(name, statement);
    // Since C++23, the temporaries of a range last as long as the loop.
    if (use == nowhere || (loop != nowhere && program.unit.ast.getLangOpts().CPlusPlus23) ||
        !owners.isFresh(index.get(pointer)))
      return;
    Diagnostic &diagnostic = program.report(
        Problem::FreedInUse, pointer,
        "nothing holds this new object, so it dies before " +
            (loop != nowhere ? "the loop over its part begins" : quoted(name) + ", which refers into it, is used"));
    diagnostic.notes.push_back(program.note(index[statement].stmt->getEndLoc(), "the object dies here"));
    diagnostic.notes.push_back(program.note(index[use].stmt->getBeginLoc(), "it is used here"));
    offerHold(pointer, loop != nowhere ? loop : statement, diagnostic);
  }

  void checkLocal(const VarDecl *name, Position pointer) {
    Place place = program.places.of(index.get(pointer));
    Position loop = loopOf(name), declaration = index.localOf(name)->declaration;
    Position end = index[loop != nowhere ? loop : index.scopeOf(*index.localOf(name))].end;
    for (Position drop : program.drops.certainIn(place, index[declaration].end, end)) {
      Position statement = fullExpressionAround(index, drop);
      Position use = loop == nowhere                             ? firstUseAfter(name, statement)
                     : program.order.mayGoRound(statement, loop) ? loop
                                                                 : nowhere;
      if (use == nowhere || index[drop].body != index[pointer].body || isHeldMeanwhile(place, statement) ||
          !isSoleOwner(pointer))
        continue;
      Diagnostic &diagnostic = program.report(Problem::FreedInUse, statement,
                                              "this releases " + objectOf(place) + ", into which " +
                                                  (loop != nowhere ? "the loop" : quoted(name)) + " still refers");
      diagnostic.notes.push_back(program.note(pointer, "the reference is taken here, and owns nothing"));
      diagnostic.notes.push_back(program.note(index[use].stmt->getBeginLoc(), "it is used here"));
      return offerHold(pointer, loop != nowhere ? loop : declaration, diagnostic);
    }
  }

  void checkArgument(const VarDecl *parameter, Position pointer, Position site) {
    Invocation call = invocationOf(index[site].stmt);
    Place place = program.places.of(index.get(pointer));
    if (!place.holder() || !index.get(pointer)->isGLValue() || !program.drops.isDroppedBy(call, place)) return;
    const Body &callee = *index.localOf(parameter)->body;
    for (Position drop : program.drops.mayDropIn(place, callee)) {
      Position statement = fullExpressionAround(index, drop), use = firstUseAfter(parameter, statement);
      if (use == nowhere || index[drop].body != &callee || isHeldMeanwhile(place, statement) ||
          isHeldMeanwhile(place, site) || !isSoleOwner(pointer))
        continue;
      Diagnostic &diagnostic = program.report(Problem::FreedInUse, site,
                                              quoted(call.function) + " releases " + objectOf(place) +
                                                  ", and then uses " + quoted(parameter) + ", which refers into it");
      diagnostic.notes.push_back(program.note(pointer, "the reference is taken here, and owns nothing"));
      diagnostic.notes.push_back(program.note(statement, "the object dies here"));
      diagnostic.notes.push_back(program.note(use, "it is used here"));
      return offerHold(pointer, site, diagnostic);
    }
  }

  void offerHold(Position pointer, Position before, Diagnostic &diagnostic) {
    const Expr *value = index.get(pointer);
    Invocation call = invocationOf(value);
    const NamedDecl *named = call ? call.function : namedBy(value);
    if (program.isInstantiated(pointer) ||
        program.order.dominatedUntil(pointer) != program.order.dominatedUntil(before))
      return;
    std::string name = names.make("held", named && named->getIdentifier() ? named->getName() : "object", pointer);
    FixBuilder fix(program, "hold the object in a variable");
    fix.declareBefore(before, "auto " + name + " = " + fix.textOf(value->getSourceRange()) + ";")
        .replace(value->getSourceRange(), name)
        .addTo(diagnostic);
  }

  const Program &program;
  const Index &index;
  Owners owners;
  FreshNames names;
};

} // namespace

void checkFreedInUse(const Program &program) {
  FreedInUseChecker checker(program);
  program.forEach<Expr>([&](const Expr *value, Position position) { checker.check(value, position); });
}

} // namespace arc::rewriter::checks
