// arc-unsupported, for a managed pointer that may be past the end of an array, where a retain would write to no object.
#include "checks/program.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

/// The iterators of a range-for are never retained.
bool isOfRangeFor(const Index &index, Position position) {
  const ValueDecl *variable = index[index.withWrappers(position)].initialises;
  return variable && variable->isImplicit() && !cast<VarDecl>(variable)->isInitCapture();
}

bool isAddressOfEnd(const Program &program, const UnaryOperator *address) {
  const auto *element = dyn_cast<ArraySubscriptExpr>(address->getSubExpr()->IgnoreParens());
  if (address->getOpcode() != UO_AddrOf || !element) return false;
  const ASTContext &ast = program.unit.ast;
  const ConstantArrayType *array = ast.getAsConstantArrayType(element->getBase()->IgnoreParenImpCasts()->getType());
  std::optional<llvm::APSInt> subscript = array ? element->getIdx()->getIntegerConstantExpr(ast) : std::nullopt;
  return subscript && subscript->getLimitedValue() == array->getZExtSize();
}

/// True for `end()` and its kin, and for an algorithm that is given a whole array and returns its iterator.
bool mayGiveEnd(const Program &program, const Invocation &call) {
  if (call.is(Known::MayGiveEnd)) return true;
  if (!call.is(Known::RangeAlgorithm) || call.arguments.empty()) return false;
  QualType range = call.arguments.front()->IgnoreParenImpCasts()->getType();
  llvm::SmallVector<QualType, 4> elements = typeArguments(range);
  if (range->isArrayType()) elements = {program.unit.ast.getBaseElementType(range)};
  return !elements.empty() &&
         program.unit.ast.hasSameUnqualifiedType(elements.front(), call.expr->getType()->getPointeeType());
}

} // namespace

void checkUnsupportedElements(const Program &program) {
  const std::string advice = "; use a range-for or an index";
  program.forEach<Expr>([&](const Expr *expr, Position position) {
    if (!isa<BinaryOperator, UnaryOperator, CallExpr>(expr) || !expr->isPRValue() ||
        !program.types.isManaged(expr->getType()) || isOfRangeFor(program.index, position))
      return;
    const auto *binary = dyn_cast<BinaryOperator>(expr);
    const auto *unary = dyn_cast<UnaryOperator>(expr);
    if (binary && binary->isAdditiveOp())
      program.report(Problem::Unsupported, position,
                     "arithmetic on a managed pointer may give one that points to no object" + advice);
    else if (unary && isAddressOfEnd(program, unary))
      program.report(Problem::Unsupported, position, "this managed pointer is past the end of its array" + advice);
    else if (Invocation call = invocationOf(expr); call && mayGiveEnd(program, call))
      program.report(Problem::Unsupported, position,
                     "this call gives a managed pointer that may be past the last element" + advice);
  });
}

} // namespace arc::rewriter::checks
