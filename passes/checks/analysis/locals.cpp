#include "checks/analysis/locals.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

constexpr unsigned longestAliasChain = 8;

bool ownsElements(QualType type) { return isKnownAs(type, Known::Container) || isKnownAs(type, Known::String); }

} // namespace

bool isView(QualType type) { return type->isPointerType() || isKnownAs(type, Known::View); }

const VarDecl *localNamedBy(const Program &program, const VarDecl *variable, unsigned depth) {
  if (!variable || !program.index.localOf(variable) || depth > longestAliasChain) return nullptr;
  if (!variable->getType()->isReferenceType()) return variable;
  const Expr *value = program.places.onlyValueOf(variable);
  if (!value) return nullptr;
  // A temporary lives as long as the reference that it is bound to.
  return value->IgnoreImplicit()->isPRValue() ? variable : localOf(program, value, depth + 1);
}

const VarDecl *localOf(const Program &program, const Expr *object, unsigned depth) {
  object = object->IgnoreParenImpCasts();
  if (const auto *reference = dyn_cast<DeclRefExpr>(object))
    return localNamedBy(program, dyn_cast<VarDecl>(reference->getDecl()), depth);
  if (const auto *member = dyn_cast<MemberExpr>(object)) {
    const auto *field = dyn_cast<FieldDecl>(member->getMemberDecl());
    if (!field || field->getType()->isReferenceType()) return nullptr;
    return member->isArrow() ? localPointedToBy(program, member->getBase(), depth)
                             : localOf(program, member->getBase(), depth);
  }
  if (const auto *element = dyn_cast<ArraySubscriptExpr>(object))
    return localPointedToBy(program, element->getBase(), depth);
  if (Invocation call = invocationOf(object); accessesObject(call) && ownsElements(call.object->getType()))
    return localOf(program, call.object, depth);
  const auto *unary = dyn_cast<UnaryOperator>(object);
  return unary && unary->getOpcode() == UO_Deref ? localPointedToBy(program, unary->getSubExpr(), depth) : nullptr;
}

const VarDecl *localPointedToBy(const Program &program, const Expr *pointer, unsigned depth) {
  pointer = bare(pointer);
  if (pointer->getType()->isArrayType()) return localOf(program, pointer, depth);
  if (const auto *unary = dyn_cast<UnaryOperator>(pointer))
    return unary->getOpcode() == UO_AddrOf ? localOf(program, unary->getSubExpr(), depth) : nullptr;
  if (!isView(pointer->getType())) return nullptr;
  if (Invocation call = invocationOf(pointer); call.is(Known::ViewsSource) && pointer->isPRValue()) {
    const Expr *source = call.object ? call.object : call.arguments.empty() ? nullptr : call.arguments.front();
    if (!source) return nullptr;
    if (call.is(Known::RefersToArgument) || ownsElements(source->getType())) return localOf(program, source, depth);
    return call.isConstruction() ? localPointedToBy(program, source, depth) : nullptr;
  }
  const Expr *value = program.places.onlyValueOf(namedBy(pointer));
  return value && depth < longestAliasChain ? localPointedToBy(program, value, depth + 1) : nullptr;
}

} // namespace arc::rewriter::checks
