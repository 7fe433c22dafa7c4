#include "checks/analysis/lenders.h"

#include "checks/analysis/locals.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

// These keep the cost of one closure constant.
constexpr unsigned deepestLender = 3, mostCallsJudged = 16;

bool isTemporary(const Expr *lent, bool isReferred) {
  if (const auto *omitted = dyn_cast<CXXDefaultArgExpr>(lent)) lent = omitted->getExpr();
  if (isReferred) return lent->IgnoreParenImpCasts()->isPRValue();
  Invocation view = invocationOf(bare(lent));
  return view.object && view.is(Known::ViewsSource) && bare(view.object)->isPRValue() &&
         isKnownAs(bare(view.object)->getType(), Known::String);
}

} // namespace

Lenders::Life Lenders::lifeOf(const Expr *lent, bool isReferred, Position site) {
  const Body &caller = *index[site].body;
  Position statement = fullExpressionAround(index, site);
  bool isObject = !isReferred && program.types.isManaged(lent->getType());
  if (isTemporary(lent, isReferred) || (isObject && isa<CallExpr, CXXNewExpr>(bare(lent)) && bare(lent)->isPRValue()))
    return {statement, isObject ? "" : "the temporary dies here"};
  const VarDecl *value = isReferred ? localOf(program, lent) : localPointedToBy(program, lent);
  if (const Local *local = index.localOf(value); local && local->body == &caller && !value->hasAttr<BlocksAttr>())
    return {index.scopeOf(*local), quoted(value) + " dies here", /*isVariable=*/true};
  const ValueDecl *owner = isObject ? namedBy(bare(lent)) : nullptr;
  const Local *local = index.localOf(owner);
  if (!local || local->body != &caller || isa<ParmVarDecl>(owner)) return {index.scopeOf(caller), ""};
  ArrayRef<Position> writes = between(program.places.writesOf(owner), site, nowhere);
  std::string whatEnds = owners.seemsSoleOwner(owner) ? quoted(owner) + " lets go of the object here" : "";
  if (Position store = writes.empty() ? nowhere : assignmentTo(index, writes.front()); store != nowhere)
    return {store, whatEnds};
  return {index.scopeOf(*local), whatEnds};
}

/// The flow may lose sight of a closure in a local, which is still there when the loan ends.
std::optional<Escape> Lenders::storedInLongerLived(Position site, ArrayRef<Escape> inner, Position scope) const {
  for (const Escape &each : inner) {
    if (each.kind != Escape::Stored) continue;
    Place outer = program.places.seenFromCaller(each.place, invocationOf(index[site].stmt));
    const Local *local = index.localOf(outer.root);
    Position end = index[scope].end;
    if (local && !between(index.usesOf(outer.root), end, nowhere).empty() &&
        program.drops.firstAfter(outer, site, end) == nowhere && !program.drops.waitsAfter(site, end))
      return each;
  }
  return std::nullopt;
}

Loans Lenders::judgeCall(Position site, const Expr *lent, bool isReferred, ArrayRef<Escape> inner, unsigned depth) {
  Life life = lifeOf(lent, isReferred, site);
  Place lender = program.places.of(lent);
  std::vector<Escape> found = escapes.throughCall(site, inner, life.scope);
  // What an object keeps goes when it does.
  std::erase_if(found,
                [&](const Escape &each) { return each.kind == Escape::Stored && each.place.startsWith(lender); });
  if (std::optional<Escape> kept =
          found.empty() && !life.isVariable ? storedInLongerLived(site, inner, life.scope) : std::nullopt)
    if (!program.places.seenFromCaller(kept->place, invocationOf(index[site].stmt)).startsWith(lender))
      found.push_back(*kept);
  if (found.empty()) return {std::nullopt, true};
  if (!life.whatEnds.empty()) return {ShortLoan{found.front(), site, life.scope, life.whatEnds}, false};

  const auto *parameter = dyn_cast_or_null<ParmVarDecl>(lender.root);
  bool isObject = !isReferred && program.types.isManaged(lent->getType());
  bool isLentOn = isObject ? lender.fields.empty() : lender.fields.empty() || !lender.root;
  if (isLentOn && (lender.kind == Place::This || parameter) && !index[site].body->outer)
    return judge(*index[site].body, parameter, found, depth + 1);
  bool isForever = lender.root && !index.localOf(lender.root) && lender.fields.empty() &&
                   program.places.writesOf(lender.root).size() <= 1;
  return {std::nullopt, !isObject || isForever};
}

Loans Lenders::judge(const Body &callee, const ParmVarDecl *parameter, ArrayRef<Escape> inner, unsigned depth) {
  const auto *function = dyn_cast<FunctionDecl>(callee.decl);
  if (!function || depth > deepestLender || (parameter && parameter->getDeclContext() != function)) return {};
  const auto *method = dyn_cast<CXXMethodDecl>(function);
  bool seesAll = program.isSeenByEveryCaller(function) && !(method && method->isVirtual());
  unsigned calls = 0;
  for (Position use : index.usesOf(function)) {
    if (index[use].body->isDependent) continue;
    if (++calls > mostCallsJudged) break;
    auto [call, site] = invocationThrough(index, use);
    unsigned argument = parameter ? parameter->getFunctionScopeIndex() : 0;
    const Expr *lent = !parameter ? call.object : argument < call.arguments.size() ? call.arguments[argument] : nullptr;
    Loans loans = lent ? judgeCall(site, lent, lent->isGLValue(), inner, depth) : Loans();
    if (loans.tooShort) return loans;
    seesAll &= loans.areAllLongEnough;
  }
  return {std::nullopt, seesAll && calls > 0};
}

void Lenders::explain(const ShortLoan &loan, Diagnostic &diagnostic) const {
  escapes.tellStory(loan.escape, diagnostic);
  diagnostic.notes.push_back(program.note(loan.call, "what it refers to comes from this call"));
  diagnostic.notes.push_back(program.note(index[loan.scope].stmt->getEndLoc(), loan.whatEnds));
}

} // namespace arc::rewriter::checks
