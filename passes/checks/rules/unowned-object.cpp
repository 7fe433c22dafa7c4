// arc-unowned-object: a fresh object goes only where nothing owns it, and so dies at once.
#include "checks/analysis/owners.h"
#include "checks/fixes.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

class UnownedChecker {
public:
  explicit UnownedChecker(const Program &program) : program(program), index(program.index), owners(program) {}

  void check(const Expr *expr, Position position) {
    if (!isa<CXXNewExpr, CallExpr>(expr) || !expr->getType()->isPointerType() || !owners.isFresh(expr)) return;
    CastValue cast = outermostCast(program.unit, index, position);
    if (cast.isRetained) return;
    Position value = cast.position;
    std::optional<Transfer> transfer = transferOf(index, value);
    if (!transfer || transfer->type.isNull() || !index.get(value)->getType()->isPointerType()) return;
    if (transfer->kind == Transfer::Pass) return checkArgument(position, *transfer);
    bool isPassedOn = transfer->kind == Transfer::Assign && transferOf(index, index.withWrappers(transfer->site));
    bool isManagedResult = transfer->kind == Transfer::Return && program.types.isManaged(transfer->type);
    if (isPassedOn || isManagedResult || !owners.isUnowning(*transfer)) return;
    Diagnostic &diagnostic = report(position, describe(*transfer));
    if (index.localOf(transfer->target) && program.types.isManaged(transfer->type))
      FixBuilder(program, "make " + quoted(transfer->target) + " strong")
          .removeQualifier(transfer->target)
          .addTo(diagnostic);
  }

private:
  Diagnostic &report(Position position, const std::string &destination) const {
    return program.report(Problem::UnownedObject, position,
                          "this new object has no owner and will not outlive the statement, because it goes only to " +
                              destination);
  }

  std::string describe(const Transfer &transfer) const {
    if (!program.types.isManaged(transfer.type)) return "the unmanaged pointer type " + program.quoted(transfer.type);
    std::string name = transfer.place    ? program.quoted(transfer.place)
                       : transfer.target ? quoted(transfer.target)
                                         : "slot";
    return "the " + qualifierOf(program.ownershipOf(transfer)) + " " + name;
  }

  void checkArgument(Position position, const Transfer &transfer) {
    Invocation call = invocationOf(index[transfer.site].stmt);
    if (index.bodyOf(call.function)) return checkParameter(position, transfer.target);
    if (isUntypedData(program, position) && !onlyBorrows(call))
      return void(report(position, "a 'void *'; pass it with __bridge_retained, or keep an owner"));
    if (!insertsIntoObject(call) && !call.isConstruction()) return;
    // A written `new` is either taken over or refused.
    if (call.is(Known::TakesToDelete) &&
        (index.get<CXXNewExpr>(position) || conventionOf(call.function, program.types).consumes(0)))
      return;
    QualType holder = call.isConstruction() ? call.expr->getType() : call.object->getType();
    if (holder->isPointerType()) holder = holder->getPointeeType();
    if ((isKnownAs(holder, Known::Container) && !keepsAlive(holder, program.types)) ||
        isKnownAs(holder, Known::SmartPointer))
      report(position, program.quoted(holder) + ", which does not retain it");
  }

  /// A setter that keeps its argument without owning it.
  void checkParameter(Position position, const ValueDecl *parameter) {
    if (!parameter || !program.types.isDialect(parameter) || owners.firstSharingUse(parameter) != nowhere) return;
    for (Position use : index.usesOf(parameter)) {
      std::optional<Transfer> kept = transferOf(index, outermostValue(index, use));
      if (!kept || kept->kind == Transfer::Pass || !isa_and_nonnull<FieldDecl>(kept->target)) continue;
      return report(position, describe(*kept)).notes.push_back(program.note(kept->site, "it is stored here"));
    }
  }

  const Program &program;
  const Index &index;
  Owners owners;
};

} // namespace

void checkUnownedObject(const Program &program) {
  UnownedChecker checker(program);
  program.forEach<Expr>([&](const Expr *expr, Position position) { checker.check(expr, position); });
}

} // namespace arc::rewriter::checks
