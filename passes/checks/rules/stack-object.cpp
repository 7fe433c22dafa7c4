// arc-stack-object: an object of a managed class anywhere but in a `new` of its own.
#include "checks/fixes.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

/// The managed class that a value of this type is, or holds by value in an array or a standard container.
QualType heldByValue(const Program &program, QualType type) {
  type = program.unit.ast.getBaseElementType(type);
  if (program.types.isManagedClass(type->getAsCXXRecordDecl())) return type.getUnqualifiedType();
  if (isKnownAs(type, Known::Container))
    for (QualType argument : typeArguments(type))
      if (QualType held = heldByValue(program, argument); !held.isNull()) return held;
  return {};
}

std::string messageFor(const Program &program, QualType managed) {
  return program.quoted(managed) + " is a managed class, so its objects must be made with 'new' and held by pointer";
}

void adjustUse(const Program &program, Position use, FixBuilder &fix) {
  const Index &index = program.index;
  SourceRange name = index[use].stmt->getSourceRange();
  Position parent = index[index.withWrappers(use)].parent;
  const auto *member = index.get<MemberExpr>(parent);
  const auto *unary = index.get<UnaryOperator>(parent);
  if (member && member->getOperatorLoc().isValid())
    fix.replace(member->getOperatorLoc(), "->");
  else if (unary && unary->getOpcode() == UO_AddrOf)
    fix.replace(unary->getOperatorLoc(), "");
  else if (index.get<LambdaExpr>(parent))
    return;
  else if (index.get<CXXOperatorCallExpr>(parent))
    fix.wrap(name, "(*", ")");
  else
    fix.insertBefore(name, "*");
}

/// `Cache cache(1);` becomes `Cache *cache = new Cache(1);`, and its uses follow.
void offerNew(const Program &program, const VarDecl *variable, Diagnostic &diagnostic) {
  const auto *construction =
      dyn_cast_or_null<CXXConstructExpr>(variable->getInit() ? variable->getInit()->IgnoreImplicit() : nullptr);
  if (!construction || isa<ParmVarDecl>(variable) || variable->isConstexpr() || isInstantiated(variable) ||
      variable->getFirstDecl() != variable->getMostRecentDecl() || !isDeclaredAlone(program, variable) ||
      !program.types.isManagedClass(variable->getType()->getAsCXXRecordDecl()))
    return;
  FixBuilder fix(program, "make it with 'new'");
  SourceRange name = variable->getLocation();
  std::string type = fix.textOf(variable->getTypeSourceInfo()->getTypeLoc().getSourceRange());
  if (variable->getInitStyle() != VarDecl::CInit || construction->getSourceRange() == name) {
    fix.replace(name, "*" + variable->getNameAsString() + " = new " + type);
  } else if (isa<CXXTemporaryObjectExpr>(construction)) {
    fix.insertBefore(name, "*").insertBefore(construction->getSourceRange(), "new ");
  } else {
    return;
  }
  for (Position use : program.index.usesOf(variable)) adjustUse(program, use, fix);
  fix.addTo(diagnostic);
}

/// False for the signature of a member that an instantiation declares and never uses.
bool isReal(const Decl *decl) {
  const auto *function = dyn_cast<FunctionDecl>(decl);
  if (isa<ParmVarDecl>(decl)) function = dyn_cast<FunctionDecl>(decl->getDeclContext());
  if (!function) return !isa<TypedefNameDecl>(decl);
  return !function->isDeleted() && (!function->isTemplateInstantiation() || function->hasBody());
}

/// True if the object is built as, or for, a declaration or `new` that is judged by itself.
bool isAccountedFor(const Program &program, Position position) {
  const Index &index = program.index;
  do position = outermostValue(index, position);
  while (index.parentAs<CXXFunctionalCastExpr>(position) && (position = index[position].parent, true));
  if (index.parentAs<CXXNewExpr>(position)) return true;
  std::optional<Transfer> transfer = transferOf(index, position);
  return transfer && transfer->kind != Transfer::Pass && !heldByValue(program, transfer->type).isNull();
}

} // namespace

void checkStackObject(const Program &program) {
  program.forEachDeclared<Decl>([&](const Decl *decl) {
    QualType type = declaredTypeOf(decl);
    QualType managed = type.isNull() || !isReal(decl) ? QualType() : heldByValue(program, type);
    if (managed.isNull()) return;
    Diagnostic &diagnostic = program.report(Problem::StackObject, decl, messageFor(program, managed));
    if (const auto *variable = dyn_cast<VarDecl>(decl)) offerNew(program, variable, diagnostic);
  });
  program.forEach<CXXConstructExpr>([&](const CXXConstructExpr *construction, Position position) {
    QualType managed = heldByValue(program, construction->getType());
    if (!managed.isNull() && construction->getConstructionKind() == CXXConstructionKind::Complete &&
        !isAccountedFor(program, position))
      program.report(Problem::StackObject, position, messageFor(program, managed));
  });
  program.forEach<CXXNewExpr>([&](const CXXNewExpr *creation, Position position) {
    QualType managed = heldByValue(program, creation->getAllocatedType());
    if (managed.isNull()) return;
    if (creation->isArray() || !program.types.isManaged(creation->getType()))
      program.report(Problem::StackObject, position,
                     "each object of the managed class " + program.quoted(managed) +
                         " needs a 'new' of its own; hold pointers to them instead");
    else if (creation->getOperatorNew() && creation->getOperatorNew()->isReservedGlobalPlacementOperator())
      program.report(Problem::StackObject, position,
                     "an object of the managed class " + program.quoted(managed) +
                         " cannot be built in place, because its last release deletes it");
  });
}

} // namespace arc::rewriter::checks
