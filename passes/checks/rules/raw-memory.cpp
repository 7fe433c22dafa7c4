// arc-raw-memory: storage that owns objects is overwritten or moved as bytes.
#include "checks/fixes.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

bool isZero(const Program &program, const Expr *expr) {
  std::optional<llvm::APSInt> value = expr->getIntegerConstantExpr(program.unit.ast);
  return value && value->isZero();
}

bool clears(const Program &program, const Invocation &call) {
  return call.is(Known::ZeroesBytes) || (call.is(Known::FillsBytes) && isZero(program, call.arguments[1]));
}

/// Zero is how slots start, so it is right for memory that has just been allocated.
bool isJustAllocated(const Program &program, const Expr *pointer, Position site) {
  const Index &index = program.index;
  const ValueDecl *variable = namedBy(pointer);
  if (!variable) return false;
  ArrayRef<Position> writes = between(program.places.writesOf(variable), index[site].body->begin, site);
  Position store = writes.empty() ? nowhere : assignmentTo(index, writes.back());
  const Expr *value =
      store == nowhere ? program.places.onlyValueOf(variable) : sidesOfAssignment(index[store].stmt).second;
  Invocation call = value ? invocationOf(bare(value)) : Invocation();
  if (!call || !(call.is(Known::Allocates) || call.isOperator(OO_New))) return false;
  ArrayRef<Position> uses = between(index.usesOf(variable), writes.empty() ? 0 : writes.back() + 1, site);
  return llvm::all_of(uses, [&](Position use) {
    Position parent = index[index.withWrappers(use)].parent;
    return !index.get<MemberExpr>(parent) && !index.get<ArraySubscriptExpr>(parent);
  });
}

/// A template that asks first, as in `if constexpr (std::is_trivially_copyable_v<T>)`, hears "no" once it is rewritten.
bool isChosenByType(const Program &program, Position position) {
  if (!program.isInstantiated(position)) return false;
  for (; position != nowhere; position = program.index[position].parent)
    if (const auto *choice = program.index.get<IfStmt>(position);
        choice && choice->getCond() && !poolBodyOf(choice) &&
        choice->getCond()->isIntegerConstantExpr(program.unit.ast))
      return true;
  return false;
}

void offerAssignment(const Program &program, const Invocation &call, Position site, Diagnostic &diagnostic) {
  QualType type = bare(call.arguments.front())->getType()->getPointeeType();
  const auto *size = dyn_cast<UnaryExprOrTypeTraitExpr>(bare(call.arguments.back()));
  auto isSame = [&](QualType other) { return !other.isNull() && program.unit.ast.hasSameUnqualifiedType(type, other); };
  if (type.isNull() || type->isArrayType() || !size || size->getKind() != UETT_SizeOf ||
      !isSame(size->getTypeOfArgument()) || !program.isStatement(site) || program.isInstantiated(site))
    return;
  FixBuilder fix(program, "assign it instead");
  auto objectAt = [&](const Expr *pointer) {
    pointer = bare(pointer);
    const auto *address = dyn_cast<UnaryOperator>(pointer);
    if (address && address->getOpcode() == UO_AddrOf) return fix.textOf(address->getSubExpr()->getSourceRange());
    std::string text = fix.textOf(pointer->getSourceRange());
    return isa<BinaryOperator, AbstractConditionalOperator>(pointer) ? "*(" + text + ")" : "*" + text;
  };
  std::string value = "{}";
  if (call.is(Known::CopiesBytes)) {
    if (!isSame(bare(call.arguments[1])->getType()->getPointeeType())) return;
    value = objectAt(call.arguments[1]);
  } else if (!clears(program, call) || program.types.isManagedClass(type->getAsCXXRecordDecl())) {
    return;
  }
  fix.replace(call.expr->getSourceRange(), objectAt(call.arguments.front()) + " = " + value).addTo(diagnostic);
}

} // namespace

void checkRawMemory(const Program &program) {
  const Types &types = program.types;
  program.forEach<CallExpr>([&](const CallExpr *expr, Position site) {
    Invocation call = invocationOf(expr);
    if (call.arguments.size() < 2 || !(call.is(Known::WritesBytes) || call.is(Known::WritesBytesSecond))) return;
    const Expr *pointer = bare(call.arguments[call.is(Known::WritesBytesSecond) ? 1 : 0]);
    if (!pointer->getType()->isPointerType() && !pointer->getType()->isArrayType()) return;
    QualType type(pointer->getType()->getPointeeOrArrayElementType(), 0);
    Ownership ownership = types.ownershipOf(pointer);
    bool owns = types.isManaged(type) ? ownership == Ownership::Strong || ownership == Ownership::Weak
                                      : types.holdsSlots(type) || types.isManagedClass(type->getAsCXXRecordDecl());
    if (!owns || isChosenByType(program, site) || (clears(program, call) && isJustAllocated(program, pointer, site)))
      return;
    Diagnostic &diagnostic = program.report(Problem::RawMemory, site,
                                            quoted(call.function) + " treats " + program.quoted(type) +
                                                " as bytes, so the references in it are neither retained nor released");
    offerAssignment(program, call, site, diagnostic);
  });
}

} // namespace arc::rewriter::checks
