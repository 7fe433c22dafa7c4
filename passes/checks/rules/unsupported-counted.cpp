// arc-unsupported, for what cannot be done with the objects of a counting library.
#include "checks/program.h"
#include "semantics/library-conventions.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

constexpr unsigned deepestArgument = 6;

/// Why a variable of this type cannot be. Empty if it can.
std::string problemOfType(const Program &program, QualType type, Ownership ownership, unsigned depth = 0) {
  const Types &types = program.types;
  if (QualType pointer = types.managedLevel(type); !pointer.isNull()) {
    const Profile *profile = types.profileOf(pointer);
    if (!profile || profile->hasWeak || ownership != Ownership::Weak) return "";
    return "the profile of " + quoted(profile->root) +
           " has no weak references; use __unsafe_unretained, or declare them with ARC_WATCHED_BY";
  }
  llvm::SmallVector<QualType, 4> arguments = typeArguments(type.getNonReferenceType());
  if (isKnownAs(type, Known::OwningPointer) && types.profileOf(arguments.front()->getAsCXXRecordDecl()))
    return "a smart pointer would end " + program.quoted(arguments.front()) + " behind its count; hold a plain pointer";
  for (QualType argument : depth < deepestArgument ? arguments : llvm::SmallVector<QualType, 4>())
    if (std::string problem = problemOfType(program, argument, types.ownershipOf(argument), depth + 1);
        !problem.empty())
      return problem;
  return "";
}

/// Without its definition, a class of the library's does not show that it is counted.
const CXXRecordDecl *undefinedLibraryClassIn(const Program &program, QualType type) {
  const CXXRecordDecl *record = type->isPointerType() ? type->getPointeeCXXRecordDecl() : nullptr;
  if (!record || record->hasDefinition() || isa<ClassTemplateSpecializationDecl>(record) ||
      program.types.isManagedClass(record))
    return nullptr;
  bool isBesideRoot = llvm::any_of(program.types.profiles(program.unit.ast).all, [&](const Profile &profile) {
    const DeclContext *space = profile.root->getDeclContext()->getEnclosingNamespaceContext();
    return profile.usesMethods && space->isNamespace() && space->Encloses(record->getDeclContext());
  });
  return isBesideRoot ? record : nullptr;
}

/// The library's own `std::vector<Node *>` has plain pointers, where the dialect's has slots.
bool isLibrarysContainer(const Program &program, const Expr *value) {
  Invocation call = invocationOf(value);
  const ValueDecl *source = call ? call.function : isa<DeclRefExpr, MemberExpr>(value) ? namedBy(value) : nullptr;
  return isKnownAs(value->getType(), Known::Container) && !isa<CXXConstructExpr>(value) &&
         !authoritiesOf(source, program.types).empty() && program.types.mentionsManaged(value->getType()) &&
         program.types.profileOf(program.types.managedClassIn(value->getType()));
}

/// True if the value goes only where a library's container is expected. A copy into one owns nothing either.
bool isOnlyRead(const Program &program, Position position) {
  const Index &index = program.index;
  Position whole = index.withWrappers(position);
  auto [call, site] = invocationOn(index, position);
  if (call) {
    const Expr *result = index.get(index.withWrappers(site));
    if (call.isOperator(OO_Equal))
      return isKnownAs(call.arguments.front()->getType(), Known::Container) && program.isStatement(site);
    if (accessesObject(call) && isKnownAs(result->getType(), Known::Container)) return isOnlyRead(program, site);
    if (accessesObject(call))
      return result->isPRValue() && (result->getType()->isPointerType() || call.object->getType().isConstQualified());
    return !insertsIntoObject(call) && !call.is(Known::Swaps) &&
           (!result->getType()->isRecordType() || call.object->getType().isConstQualified());
  }
  std::optional<Transfer> next = transferOf(index, whole);
  if (!next || next->type.isNull()) return false;
  if (next->kind == Transfer::Pass) {
    Invocation taker = invocationOf(index[next->site].stmt);
    if (const auto *copy = dyn_cast<CXXConstructExpr>(taker.expr);
        copy && copy->getConstructor()->isCopyOrMoveConstructor())
      return isOnlyRead(program, next->site);
    if (taker.isOperator(OO_Equal) && taker.object) return isLibrarysContainer(program, bare(taker.object));
    return !authoritiesOf(taker.function, program.types).empty();
  }
  const auto *loop =
      next->kind == Transfer::Initialise ? index.parentAs<CXXForRangeStmt>(index[whole].parent) : nullptr;
  if (loop) return !loop->getLoopVariable()->getType()->isReferenceType();
  if (next->kind == Transfer::Initialise && !authoritiesOf(next->target, program.types).empty()) return true;
  return next->type->isReferenceType() && next->type.getNonReferenceType().isConstQualified();
}

} // namespace

void checkUnsupportedCounted(const Program &program) {
  program.forEachDeclared<ValueDecl>([&](const ValueDecl *decl) {
    QualType type = declaredTypeOf(decl);
    if (type.isNull() || decl->isImplicit()) return;
    if (std::string problem = problemOfType(program, type, program.types.ownershipOf(decl)); !problem.empty())
      program.report(Problem::Unsupported, decl, problem);
    else if (const CXXRecordDecl *record =
                 isa<FunctionDecl, ParmVarDecl>(decl) ? nullptr : undefinedLibraryClassIn(program, type))
      program.report(Problem::Unsupported, decl,
                     "whether " + quoted(record) +
                         " is counted cannot be told without its definition; include its header");
  });
  program.forEach<Expr>([&](const Expr *value, Position position) {
    if (isLibrarysContainer(program, value) && !isOnlyRead(program, position))
      program.report(
          Problem::Unsupported, position,
          "this container is the library's, and does not own its objects; read it in place, with a range-for, "
          "an index or a const reference, or copy it to a variable of the library's own typedef");
  });
}

} // namespace arc::rewriter::checks
