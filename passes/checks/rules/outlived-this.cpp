// arc-outlived-this: a lambda uses `this` without owning it, and goes where the object may not live to see it run.
#include "checks/analysis/holds.h"
#include "checks/analysis/lenders.h"
#include "checks/analysis/owners.h"
#include "checks/analysis/receivers.h"
#include "checks/capture-fixes.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

class OutlivedThisChecker {
public:
  explicit OutlivedThisChecker(const Program &program)
      : program(program), index(program.index), escapes(program), lenders(program, escapes), holds(program),
        owners(program), names(program) {}

  void check(Position closure) {
    const Body &frame = *index[closure].body;
    const Captured *capture = borrowedThisOf(program, closure);
    if (!capture || isa<CXXDestructorDecl>(frame.decl) || guardsThis(program, index.get(closure))) return;
    std::vector<Escape> found = escapes.ofValue(closure, index.scopeOf(frame), Cargo::Closure);
    std::erase_if(found, [&](const Escape &each) { return isHarmless(each, frame); });
    if (found.empty() || isKeptAlive(frame)) return;
    Loans loans = frame.outer ? Loans() : lenders.judge(frame, nullptr, found);
    // Nothing says who owns an object of another class, so only a caller can show that it dies too soon.
    bool isManaged = program.types.isManagedClass(classOf(frame));
    if (!loans.tooShort && (!isManaged || loans.areAllLongEnough)) return;

    Diagnostic &diagnostic = program.report(
        Problem::OutlivedThis, closure,
        kindOfClosure(index.get(closure)) + " may outlive the object whose 'this' it uses, since it does not own it");
    diagnostic.notes.push_back(program.note(
        capture->location, capture->variable ? quoted(capture->variable) + " refers to a part of the object"
                                             : "'this' is captured as a plain pointer"));
    if (loans.tooShort) {
      lenders.explain(*loans.tooShort, diagnostic);
    } else {
      escapes.tellStory(found.front(), diagnostic);
      diagnostic.notes.push_back(program.note(index[index.scopeOf(frame)].stmt->getEndLoc(),
                                              "from here on, the object may die with its last owner"));
    }
    if (isManaged && !capture->variable && !program.isInstantiated(closure))
      offerFixes(closure, *capture, found, diagnostic);
  }

private:
  /// What the object has made for itself goes when it does. What it was given may have other owners.
  bool isPartOfObject(const Place &place) {
    return holds.reaches({Place::This, nullptr, {}}, place) && llvm::all_of(place.fields, [&](const FieldDecl *field) {
             QualType type = field->getType();
             bool isShared =
                 (type->isPointerType() && field != place.fields.back()) || isKnownAs(type, Known::SharedOwner);
             return !isShared || owners.isGivenOnlyFresh(field);
           });
  }

  /// As when the function makes a child, gives it the lambda, and keeps it.
  bool isAdopted(const Place &place, const Body &frame) {
    return place.root && llvm::any_of(holds.of(frame), [&](const Hold &hold) {
             return !hold.held.closure && hold.target.kind == Place::This && place.startsWith(hold.held.place) &&
                    !isa<CXXConstructorDecl>(frame.decl);
           });
  }

  /// A member that keeps the result of a subscription is taken to end it.
  bool givesToken(Position site) const {
    std::optional<Transfer> kept =
        index.get<CallExpr>(site) ? transferOf(index, outermostValue(index, site)) : std::nullopt;
    if (!kept || kept->type.isNull() || !index.get(site)->getType()->isRecordType()) return false;
    Invocation store = kept->kind == Transfer::Pass ? invocationOf(index[kept->site].stmt) : Invocation();
    return isa_and_nonnull<FieldDecl>(kept->target) ||
           (store.object && program.places.of(store.object).kind == Place::This);
  }

  bool isUndoneByDestructor(const Escape &escape, const CXXRecordDecl *record) const {
    if (!record || !(record = record->getDefinition())) return false;
    const CXXDestructorDecl *destructor = record->getDestructor();
    if (const Body *body = index.bodyOf(destructor)) {
      if (program.drops.waitsIn(*body) || (escape.kind == Escape::Stored && mentions(*body, escape.place))) return true;
    } else if (destructor && destructor->isUserProvided() && !destructor->isDefined() &&
               escape.kind != Escape::Posted) {
      return true;
    }
    return llvm::any_of(record->bases(), [&](const CXXBaseSpecifier &base) {
      const CXXRecordDecl *each = base.getType()->getAsCXXRecordDecl();
      return each && program.types.isDialect(each) && isUndoneByDestructor(escape, each);
    });
  }

  bool mentions(const Body &body, const Place &place) const {
    const ValueDecl *first = place.root ? place.root : place.fields.empty() ? nullptr : place.fields.front();
    return program.drops.isDroppedIn(place, body) ||
           (first && !between(index.usesOf(first), body.begin, body.end).empty());
  }

  bool isHarmless(const Escape &escape, const Body &frame) {
    if (escape.kind == Escape::Used || llvm::any_of(escape.trail.story, [&](const Trail::Step &step) {
          return isa<LambdaExpr, BlockExpr>(index[step.position].stmt) && guardsThis(program, index.get(step.position));
        }))
      return true;
    if (escape.kind == Escape::Returned) return frame.outer != nullptr;
    if (escape.kind == Escape::Stored &&
        (isPartOfObject(escape.place) || isAdopted(escape.place, frame) || givesToken(escape.site)))
      return true;
    return isUndoneByDestructor(escape, classOf(frame));
  }

  /// The function gives the object another owner.
  bool isKeptAlive(const Body &frame) {
    return llvm::any_of(holds.of(frame), [](const Hold &hold) {
      return !hold.held.closure && hold.held.place == Place{Place::This, nullptr, {}};
    });
  }

  void offerFixes(Position closure, const Captured &capture, ArrayRef<Escape> found, Diagnostic &diagnostic) {
    const auto *lambda = index.get<LambdaExpr>(closure);
    if (!lambda) return;
    // Owning the object from one of its own members would make a cycle, and a lambda that is kept never lets go.
    bool makesCycle = llvm::any_of(found, [&](const Escape &each) {
      return each.kind == Escape::Stored && holds.reaches({Place::This, nullptr, {}}, each.place);
    });
    bool isKept = found.front().kind == Escape::Stored;
    if (isKept) offerWeakCopy(program, names, lambda, capture, diagnostic);
    if (!makesCycle) offerStrongThis(program, names, lambda, capture, diagnostic);
    if (!isKept) offerWeakCopy(program, names, lambda, capture, diagnostic);
  }

  const Program &program;
  const Index &index;
  Escapes escapes;
  Lenders lenders;
  Holds holds;
  Owners owners;
  FreshNames names;
};

} // namespace

void checkOutlivedThis(const Program &program) {
  OutlivedThisChecker checker(program);
  for (Position closure : program.index.closures)
    if (program.isDialect(closure)) checker.check(closure);
}

} // namespace arc::rewriter::checks
