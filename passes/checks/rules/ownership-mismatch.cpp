// arc-ownership-mismatch: a pointer or reference that would treat a slot as if it had another ownership.
#include "checks/fixes.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

/// True where a template argument, and so the source itself, decides the ownership.
bool adaptsToSource(const Program &program, const Transfer &transfer, QualType slot) {
  const ValueDecl *target = transfer.target;
  if (transfer.type->getContainedAutoType() && transfer.kind != Transfer::Assign) return true;
  if (target && (target->isImplicit() || program.types.isLibraryTemplate(target))) return true;
  // Only a parameter's declaration tells `T **` from `T *__strong *`.
  if (!target && transfer.kind == Transfer::Pass) return true;
  if (!(target ? isInstantiated(target) : program.isInstantiated(transfer.site))) return false;
  return slot.isCanonical() || isa<SubstTemplateTypeParmType>(slot.getTypePtr());
}

/// Any slot but a weak one can be read as a plain pointer.
bool onlyReadsThrough(QualType slot, Ownership own, Ownership wanted) {
  return slot.isConstQualified() && wanted == Ownership::Unretained && own != Ownership::Weak;
}

bool isAddressOfLocal(const Program &program, const Expr *source) {
  const auto *address = dyn_cast<UnaryOperator>(source);
  if (!address || address->getOpcode() != UO_AddrOf) return false;
  const auto *variable = dyn_cast_or_null<VarDecl>(namedBy(address->getSubExpr()));
  return variable && variable->hasLocalStorage() && program.types.isManaged(address->getSubExpr()->getType());
}

void report(const Program &program, const Transfer &transfer, const Expr *source, Position position) {
  Ownership own = program.types.ownershipOf(source), wanted = program.ownershipOf(transfer);
  bool isReference = transfer.type->isReferenceType();
  std::string destination = transfer.kind == Transfer::Return                     ? "the result"
                            : transfer.target && transfer.target->getIdentifier() ? quoted(transfer.target)
                            : transfer.kind == Transfer::Pass                     ? "the parameter"
                                                                                  : "the destination";
  std::string message = program.quoted(source) + (source->isGLValue() && isReference ? " is " : " points to ") +
                        qualifierOf(own) + " storage, but " + destination + (isReference ? " refers" : " points") +
                        " to " + qualifierOf(wanted) + " storage";
  if (wanted == Ownership::Autoreleasing && transfer.kind == Transfer::Pass && own != Ownership::Unretained)
    message += "; only the address of a local variable can be passed by write-back";
  Diagnostic &diagnostic = program.report(Problem::OwnershipMismatch, position, message);
  diagnostic.range = program.sources.rangeOf(source->getSourceRange());
  if (!transfer.target) return;
  if (transfer.kind != Transfer::Initialise)
    diagnostic.notes.push_back(program.note(transfer.target->getLocation(), "declared here"));
  FixBuilder(program, "make it " + std::string(isReference ? "refer" : "point") + " to " + qualifierOf(own))
      .qualifyPointee(transfer.target, own)
      .addTo(diagnostic);
}

void checkSource(const Program &program, const Transfer &transfer, const Expr *source, Position position) {
  source = source->IgnoreParenImpCasts();
  if (const auto *choice = dyn_cast<ConditionalOperator>(source)) {
    checkSource(program, transfer, choice->getTrueExpr(), position);
    checkSource(program, transfer, choice->getFalseExpr(), position);
    return;
  }
  // Casts and default arguments are checked where they are written.
  if (isa<ExplicitCastExpr, CXXDefaultArgExpr, CXXDefaultInitExpr, InitListExpr, VAArgExpr>(source) || isNull(source))
    return;
  Ownership own = program.types.ownershipOf(source), wanted = program.ownershipOf(transfer);
  if (own == Ownership::None || own == wanted) return;
  if (onlyReadsThrough(program.types.managedLevel(transfer.type), own, wanted)) return;
  bool isWrittenBack = transfer.kind == Transfer::Pass && wanted == Ownership::Autoreleasing &&
                       own != Ownership::Unretained && isAddressOfLocal(program, source);
  if (!isWrittenBack) report(program, transfer, source, position);
}

/// Such a parameter reads nothing, and leaves nothing to a pool.
bool isOwnedOut(const Program &program, const Transfer &transfer) {
  const auto *call = program.index.get<CallExpr>(transfer.site);
  return call && llvm::is_contained(conventionOf(calleeOf(call), program.types).ownedOutParameters, transfer.argument);
}

/// `__autoreleasing` leaves no trace in a type.
Ownership ownershipAfter(const Program &program, const ExplicitCastExpr *cast) {
  std::optional<TokenIndex> first = program.sources.tokenAt(cast->getBeginLoc());
  std::optional<TokenIndex> operand = program.sources.tokenAt(cast->getSubExprAsWritten()->getBeginLoc());
  for (TokenIndex at = first.value_or(0); first && operand && at < *operand; ++at)
    if (program.sources.tokens[at].keyword == Keyword::Autoreleasing) return Ownership::Autoreleasing;
  return program.types.ownershipOf(cast);
}

/// As under Clang's ARC, only a cast that reinterprets may change a slot's ownership: `reinterpret_cast`, one from
/// `void *`, and a C-style cast to a reference.
void checkCast(const Program &program, const ExplicitCastExpr *cast, Position position) {
  const Types &types = program.types;
  const Expr *source = cast->getSubExprAsWritten()->IgnoreParens();
  QualType type = cast->getTypeAsWritten(), slot = types.managedLevel(type);
  if (isa<CXXReinterpretCastExpr, BuiltinBitCastExpr>(cast) || slot.isNull() || slot == type) return;
  if (program.isInstantiated(position) && slot->getAs<SubstTemplateTypeParmType>()) return;
  if (types.isManaged(cast->getType())) {
    bool bindsToCopy = !source->isGLValue() || (isa<CXXStaticCastExpr>(cast) && slot.isConstQualified());
    if (!isa<CXXNamedCastExpr>(cast) || bindsToCopy) return;
  } else if (types.isManaged(source->getType())) {
    return;
  }
  const auto *inner = dyn_cast<ExplicitCastExpr>(source);
  Ownership own = inner ? ownershipAfter(program, inner) : types.ownershipOf(source);
  Ownership wanted = ownershipAfter(program, cast);
  if (own == Ownership::None || own == wanted || onlyReadsThrough(slot, own, wanted)) return;
  program.report(Problem::OwnershipMismatch, position,
                 program.quoted(source) + (types.isManaged(source->getType()) ? " is " : " points to ") +
                     qualifierOf(own) + " storage, but this cast treats it as " + qualifierOf(wanted) + " storage");
}

void checkOverridingParameters(const Program &program, const CXXMethodDecl *method) {
  for (const CXXMethodDecl *base : method->overridden_methods())
    for (auto [own, inherited] : llvm::zip(method->parameters(), base->parameters())) {
      Ownership ownership = program.types.ownershipOf(own), wanted = program.types.ownershipOf(inherited);
      QualType slot = program.types.managedLevel(own->getType());
      if (ownership == wanted || slot == own->getType() || slot.isConstQualified()) continue;
      Diagnostic &diagnostic = program.report(Problem::OwnershipMismatch, own,
                                              "this parameter refers to " + qualifierOf(ownership) +
                                                  " storage, but that of the overridden function refers to " +
                                                  qualifierOf(wanted) + " storage");
      diagnostic.notes.push_back(program.note(inherited->getLocation(), "the overridden parameter is here"));
    }
}

} // namespace

void checkOwnershipMismatch(const Program &program) {
  const Types &types = program.types;
  program.forEach<Expr>([&](const Expr *expr, Position position) {
    if (types.managedLevel(expr->getType()).isNull()) return;
    if (const auto *cast = dyn_cast<ExplicitCastExpr>(expr)) checkCast(program, cast, position);
    std::optional<Transfer> transfer = transferOf(program.index, position);
    if (!transfer || transfer->type.isNull()) return;
    QualType type = transfer->type, referent = type.getNonReferenceType(), slot = types.managedLevel(type);
    if (slot.isNull() || slot == type || type->isArrayType() || adaptsToSource(program, *transfer, slot)) return;
    if (transfer->kind == Transfer::Pass && isOwnedOut(program, *transfer)) return;
    // These references bind to a converted copy.
    if (slot == referent && (referent.isConstQualified() || type->isRValueReferenceType())) return;
    checkSource(program, *transfer, expr, position);
  });
  program.forEachDeclared<CXXMethodDecl>([&](const CXXMethodDecl *method) {
    if (method->isFirstDecl() && !method->isTemplated()) checkOverridingParameters(program, method);
  });
}

} // namespace arc::rewriter::checks
