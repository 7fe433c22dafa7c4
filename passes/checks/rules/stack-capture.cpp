// arc-stack-capture: a closure that outlives a local to which it refers.
#include "checks/analysis/escapes.h"
#include "checks/analysis/locals.h"
#include "checks/capture-fixes.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

constexpr size_t mostReferentsNoted = 4;

struct Referent {
  Captured capture;
  const VarDecl *local;
  Position scope;
};

const VarDecl *referentOf(const Program &program, const Captured &capture) {
  if (!capture.variable || capture.kind == Captured::Shared) return nullptr;
  if (capture.kind == Captured::Reference)
    return capture.init() ? localOf(program, capture.init()) : localNamedBy(program, capture.variable);
  const Expr *value = capture.init() ? capture.init() : program.places.onlyValueOf(capture.variable);
  const VarDecl *local = value && isView(capture.variable->getType()) ? localPointedToBy(program, value) : nullptr;
  // A closure that owns a local object is for arc-outlived-value.
  bool ownsIt = local && program.types.isManagedClass(local->getType()->getAsCXXRecordDecl()) &&
                program.types.isManaged(capture.type()) &&
                program.types.ownershipOf(capture.variable) == Ownership::Strong;
  return ownsIt ? nullptr : local;
}

/// Those that die first come first.
std::vector<Referent> referentsOf(const Program &program, Position closure) {
  const Index &index = program.index;
  std::vector<Referent> referents;
  // A copy that a closure further out has made lives as long as that closure does.
  const auto *context = dyn_cast<DeclContext>(index[closure].body->decl);
  for (const Captured &capture : index.capturesOf(index.get(closure)))
    if (const VarDecl *local = referentOf(program, capture); local && !namesCopy(local, context))
      referents.push_back({capture, local, index.scopeOf(*index.localOf(local))});
  llvm::sort(referents, [](const Referent &first, const Referent &second) {
    return std::pair(second.scope, first.capture.location) < std::pair(first.scope, second.capture.location);
  });
  return referents;
}

/// True unless the use only reads the variable, or a member of it.
bool mayModify(const Index &index, Position use) {
  use = index.withWrappers(use);
  const auto *member = index.parentAs<MemberExpr>(use);
  if (member && !member->isArrow() && isa<FieldDecl>(member->getMemberDecl()))
    return mayModify(index, index[use].parent);
  const Expr *value = index.get(use);
  if (index.parentAs<LambdaExpr>(use) || value->getType().isConstQualified()) return false;
  return value->isGLValue() || index.get(use)->IgnoreParenImpCasts()->getType()->isArrayType();
}

/// Offered only where nothing but the closure could tell the copy from the variable.
void offerCopies(const Program &program, Position closure, ArrayRef<Referent> referents, Diagnostic &diagnostic) {
  const Index &index = program.index;
  const auto *lambda = index.get<LambdaExpr>(closure);
  Position end = index[closure].end;
  FixBuilder fix(program, "capture by value");
  bool needsMutable = false;
  for (const auto &[capture, local, scope] : referents) {
    const VarDecl *variable = capture.variable;
    auto modifies = [&](Position use) { return mayModify(index, use); };
    bool isModified = llvm::any_of(between(index.usesOf(variable), closure, end), modifies);
    if (!lambda && !variable->getType()->isReferenceType()) return;
    // A block's copy is taken where its reference is declared.
    Position copied = lambda ? closure : index.localOf(variable)->declaration;
    ArrayRef<Position> laterUses = between(index.usesOf(local), index[copied].end, nowhere);
    if (capture.kind != Captured::Reference || capture.init() ||
        !isCopyable(variable->getType().getNonReferenceType()) || (isModified && (!lambda || !laterUses.empty())) ||
        llvm::any_of(laterUses, modifies))
      return;
    needsMutable |= isModified;
    if (!lambda) {
      auto reference = variable->getTypeSourceInfo()->getTypeLoc().getAs<ReferenceTypeLoc>();
      if (!reference || variable->getType().getNonReferenceType()->isArrayType()) return;
      fix.replace(reference.getSigilLoc(), "");
    } else {
      captureByCopy(fix, lambda, capture);
    }
  }
  if (needsMutable && !lambda->isMutable()) {
    if (lambda->hasExplicitParameters())
      fix.insertAfter(lambda->getCallOperator()->getFunctionTypeLoc().getRParenLoc(), " mutable");
    else
      fix.insertAfter(lambda->getIntroducerRange(), "() mutable");
  }
  fix.addTo(diagnostic);
}

} // namespace

void checkStackCapture(const Program &program) {
  const Index &index = program.index;
  Escapes escapes(program);
  for (Position closure : index.closures) {
    std::vector<Referent> referents = referentsOf(program, closure);
    if (referents.empty()) continue;
    Referent first = referents.front();
    std::vector<Escape> found = escapes.ofValue(closure, first.scope, Cargo::Closure);
    if (found.empty()) continue;
    const Escape &escape = found.front();
    std::erase_if(referents, [&](const Referent &each) {
      if (escape.kind == Escape::Used) return index.contains(each.scope, escape.site);
      return escape.kind == Escape::Returned && index[each.scope].body != index[first.scope].body;
    });
    Diagnostic &diagnostic = program.report(Problem::StackCapture, closure,
                                            kindOfClosure(index.get(closure)) + " outlives the local variable " +
                                                quoted(first.local) + " that it refers to");
    for (const auto &[capture, local, scope] : ArrayRef(referents).take_front(mostReferentsNoted))
      diagnostic.notes.push_back(program.note(
          capture.location, capture.variable == local ? quoted(local) + " is captured by reference"
                                                      : quoted(capture.variable) + " refers to " + quoted(local)));
    escapes.explain(escape, first.scope, quoted(first.local) + " dies here", diagnostic);
    offerCopies(program, closure, referents, diagnostic);
  }
}

} // namespace arc::rewriter::checks
