// arc-unheld-receiver: a method runs a callback, which may drop the last owner of `this`, and then goes on using it.
#include "checks/analysis/receivers.h"
#include "checks/fixes.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

// These keep the cost of one method constant.
constexpr unsigned deepestMethod = 3, mostCallersRead = 16;

bool isOnThis(const Invocation &call) { return call.object && isa<CXXThisExpr>(bare(call.object)); }

class UnheldReceiverChecker {
public:
  explicit UnheldReceiverChecker(const Program &program) : program(program), index(program.index), names(program) {}

  void check(const Body &method) {
    for (Position site : between(index.calls, method.begin, method.end)) {
      Position callback = index[site].body == &method ? callbackAt(site, 0) : nowhere;
      Position use = callback == nowhere ? nowhere : useAfter(site);
      if (use == nowhere || holdsThisAt(program, site)) continue;
      std::vector<Position> unheld;
      if (isHeldByCallers(method, 0, unheld)) return;
      Diagnostic &diagnostic = program.report(Problem::UnheldReceiver, site,
                                              "this runs a callback, which may drop the last owner of 'this' while " +
                                                  quoted(cast<NamedDecl>(method.decl)) + " still uses it");
      if (callback != site) diagnostic.notes.push_back(program.note(callback, "the callback runs here"));
      diagnostic.notes.push_back(program.note(use, "'this' is used afterwards here"));
      if (!unheld.empty())
        diagnostic.notes.push_back(program.note(unheld.front(), "this call does not hold the object"));
      return offerHold(method, diagnostic);
    }
  }

private:
  /// A call of a closure that came from elsewhere, or of a delegate's virtual function.
  bool isCallback(const Invocation &call) const {
    if (!call.object || isOnThis(call)) return false;
    const ValueDecl *named = namedBy(bare(call.object));
    const Expr *first = program.places.onlyValueOf(named);
    if (const auto *method = dyn_cast_or_null<CXXMethodDecl>(call.function); method && method->isVirtual())
      return llvm::is_contained({Ownership::Weak, Ownership::Unretained},
                                program.types.ownershipOf(first ? first : call.object));
    const auto *parameter = dyn_cast_or_null<ParmVarDecl>(named);
    if ((parameter && isNoescape(parameter)) || (first && isa<LambdaExpr, BlockExpr>(bare(first))) ||
        isa<LambdaExpr, BlockExpr>(bare(call.object)))
      return false;
    return !call.function || (call.isOperator(OO_Call) && isKnownAs(call.owner(), Known::TypeEraser));
  }

  /// The call itself, or the one in a method of the same object, or of a member, that it leads to.
  Position callbackAt(Position site, unsigned depth) {
    Invocation call = invocationOf(index[site].stmt);
    if (isCallback(call)) return site;
    const Body *callee = call.object && depth < deepestMethod ? index.bodyOf(call.function) : nullptr;
    if (!callee || callee->outer || program.places.of(call.object).kind != Place::This) return nowhere;
    if (auto [known, isNew] = callbacks.try_emplace(callee, nowhere); !isNew) return known->second;
    for (Position inner : between(index.calls, callee->begin, callee->end))
      if (Position found = index[inner].body == callee ? callbackAt(inner, depth + 1) : nowhere; found != nowhere)
        return callbacks[callee] = found;
    return nowhere;
  }

  Position useAfter(Position site) const {
    const Body &method = *index[site].body;
    Position found = nowhere;
    program.order.forEachAfter(site, index.thisUsesIn(method), [&](Position use) { return (found = use) == nowhere; });
    // An assignment stores after its value is made, and a loop comes back to the uses before the call.
    for (Position outer = index[site].parent; found == nowhere && outer != nowhere; outer = index[outer].parent) {
      const auto *store = index.get<BinaryOperator>(outer);
      const auto *loop = index.get<CXXForRangeStmt>(outer);
      bool comesBack = isLoop(index[outer].stmt) && program.order.mayGoRound(site, outer) &&
                       !(loop && loop->getRangeInit()->IgnoreImplicit()->isPRValue());
      bool storesAfter = store && store->isAssignmentOp() && !index.contains(outer + 1, site);
      Position end = comesBack ? index[site].end : storesAfter ? index[outer + 1].end : outer;
      if (ArrayRef<Position> uses = between(index.thisUsesIn(method), outer, end); !uses.empty()) found = uses.front();
    }
    return found;
  }

  /// By a variable or a temporary that no callback can reach.
  bool isHeld(const Expr *object) const {
    object = bare(object);
    const ValueDecl *variable = namedBy(object);
    if (!object->getType()->isPointerType()) return index.localOf(variable) && !variable->getType()->isReferenceType();
    if (object->isPRValue() || program.types.ownershipOf(object) == Ownership::Weak) return true;
    const Local *local = index.localOf(variable);
    return local && !variable->getType()->isReferenceType() &&
           program.types.ownershipOf(variable) == Ownership::Strong &&
           llvm::all_of(program.places.writesOf(variable),
                        [&](Position write) { return index[write].body == local->body; });
  }

  bool isHeldByCallers(const Body &body, unsigned depth, std::vector<Position> &unheld) const {
    const auto *method = dyn_cast<CXXMethodDecl>(body.decl);
    if (!method || body.outer || depth > deepestMethod) return false;
    ArrayRef<Position> uses = index.usesOf(method);
    bool areAllHeld =
        !uses.empty() && uses.size() <= mostCallersRead && !method->isVirtual() && program.isSeenByEveryCaller(method);
    for (Position use : uses.take_front(mostCallersRead)) {
      auto [call, site] = invocationThrough(index, use);
      if (call && isOnThis(call) &&
          (holdsThisAt(program, site) || isa<CXXConstructorDecl, CXXDestructorDecl>(index[site].body->decl)))
        continue;
      if (call.object && (isOnThis(call) ? isHeldByCallers(*index[site].body, depth + 1, unheld) : isHeld(call.object)))
        continue;
      if (call && !isOnThis(call)) unheld.push_back(site);
      areAllHeld = false;
    }
    return areAllHeld;
  }

  void offerHold(const Body &method, Diagnostic &diagnostic) {
    const auto *statements = dyn_cast<CompoundStmt>(method.decl->getBody());
    if (!statements || program.isInstantiated(method.begin)) return;
    FixBuilder(program, "hold 'this' for the call")
        .prependTo(statements, {"[[maybe_unused]] auto " + names.self(method.begin) + " = this;"})
        .addTo(diagnostic);
  }

  const Program &program;
  const Index &index;
  FreshNames names;
  llvm::DenseMap<const Body *, Position> callbacks;
};

} // namespace

void checkUnheldReceiver(const Program &program) {
  UnheldReceiverChecker checker(program);
  for (const Body &body : program.index.bodies)
    if (isa<CXXMethodDecl>(body.decl) && !isa<CXXConstructorDecl, CXXDestructorDecl>(body.decl) && !body.outer &&
        body.begin != body.end && program.isDialect(body.begin) && program.types.isManagedClass(classOf(body)))
      checker.check(body);
}

} // namespace arc::rewriter::checks
