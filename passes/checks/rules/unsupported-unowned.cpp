// arc-unsupported, for an object whose count may be 0 where no pin protects it: a retain and release would delete it.
#include "checks/program.h"
#include "semantics/library-conventions.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

constexpr unsigned deepestHelper = 3;

/// Locals and parameters have pins, and what a pointer leads to has its owners.
bool hasNoPin(const Program &program, const Expr *object, unsigned depth = 0) {
  object = object->IgnoreParenImpCasts();
  if (const ValueDecl *named = namedBy(object)) {
    if (!named->getType()->isReferenceType()) return !program.index.localOf(named) || named->hasAttr<BlocksAttr>();
    const Expr *bound = program.places.onlyValueOf(named);
    return bound && depth < deepestHelper && hasNoPin(program, bound, depth + 1);
  }
  Invocation call = invocationOf(object);
  return object->isPRValue() || isa<ArraySubscriptExpr>(object) ||
         (accessesObject(call) && !isKnownAs(call.object->getType(), Known::SmartPointer));
}

/// A callee pins its own parameter, and a library counts for itself.
bool staysUncounted(const Program &program, Position pointer, bool calleesPin) {
  const Index &index = program.index;
  pointer = outermostValue(index, pointer);
  std::optional<Transfer> next = transferOf(index, pointer);
  if (!next)
    return !index.parentAs<ExplicitCastExpr>(pointer) || staysUncounted(program, index[pointer].parent, calleesPin);
  if (next->type.isNull() || !program.types.isManaged(next->type.getNonReferenceType())) return true;
  if (next->kind != Transfer::Pass) return program.ownershipOf(*next) != Ownership::Strong;
  const FunctionDecl *callee = invocationOf(index[next->site].stmt).function;
  return !authoritiesOf(callee, program.types).empty() || (calleesPin && (!callee || program.types.isDialect(callee)));
}

bool mayGiveItself(const Program &program, const Invocation &call) {
  const CXXRecordDecl *result =
      call && call.expr->isPRValue() ? call.expr->getType()->getPointeeCXXRecordDecl() : nullptr;
  const CXXRecordDecl *own = result ? bare(call.object)->getBestDynamicClassType() : nullptr;
  return own && program.types.isManagedClass(result) && own->hasDefinition() && result->hasDefinition() &&
         (declaresSameEntity(own, result) || own->isDerivedFrom(result) || result->isDerivedFrom(own));
}

void checkByValue(const Program &program, const Expr *object, Position position) {
  const Index &index = program.index;
  const Profile *profile = program.types.profileOf(object->getType()->getAsCXXRecordDecl());
  if (!profile || !profile->startsAtZero || isWrapper(object)) return;
  bool isLocal = isa<DeclRefExpr>(object) && !namedBy(object)->getType()->isReferenceType();
  if (!hasNoPin(program, object) && (profile->canSpare || !isLocal)) return;
  Position parent = index[index.withWrappers(position)].parent;
  const auto *address = index.get<UnaryOperator>(parent);
  Invocation call = invocationOn(index, position).first;
  bool mayBeRetained = address && address->getOpcode() == UO_AddrOf
                           ? !staysUncounted(program, parent, profile->canSpare)
                           : mayGiveItself(program, call);
  if (mayBeRetained)
    program.report(Problem::Unsupported, position,
                   program.quoted(object) +
                       " lives by value with a count of 0, so the release of a pointer to it would "
                       "delete it; make it with 'new'" +
                       (profile->canSpare ? ", or as a local" : ""));
}

/// For a class that cannot be spared, while it is being built or destroyed.
void checkThis(const Program &program, const Body &body, unsigned depth = 0) {
  const Index &index = program.index;
  for (Position use : index.thisUsesIn(body)) {
    Invocation call = invocationOn(index, use).first;
    if (const Body *helper = index.bodyOf(call.function);
        helper && helper->kind == FileKind::Dialect && depth < deepestHelper)
      checkThis(program, *helper, depth + 1);
    if (index.get<BlockExpr>(index[use].body->closure) || mayGiveItself(program, call) ||
        !staysUncounted(program, use, false))
      program.report(Problem::Unsupported, use,
                     "'this' has a count of 0 in a constructor or destructor, so the release of a pointer to it would "
                     "delete it; do this afterwards, or declare ARC_SPARED_BY");
  }
}

} // namespace

void checkUnsupportedUnowned(const Program &program) {
  program.forEach<Expr>([&](const Expr *object, Position position) { checkByValue(program, object, position); });
  for (const Body &body : program.index.bodies) {
    const Profile *profile =
        isa<CXXConstructorDecl, CXXDestructorDecl>(body.decl) ? program.types.profileOf(classOf(body)) : nullptr;
    if (profile && profile->startsAtZero && !profile->canSpare && body.kind == FileKind::Dialect && !body.isDependent)
      checkThis(program, body);
  }
}

} // namespace arc::rewriter::checks
