// Variables and functions whose meaning is not all in their written types.
#include "migration/reading/parts.h"
#include "semantics/conventions.h"

using namespace clang;

namespace arc::rewriter::migration {
namespace {

TypeLoc specifierOf(TypeLoc type) {
  while (!type.getAs<ElaboratedTypeLoc>() && type.getNextTypeLoc()) type = type.getNextTypeLoc();
  return type;
}

/// `auto` gives a strong variable, whatever it is made from.
void qualifyDeduced(Reader &reader, const VarDecl *variable, Pointer pointer) {
  AutoTypeLoc written = variable->getTypeSourceInfo()->getTypeLoc().getContainedAutoTypeLoc();
  bool isWeak = pointer.kind == Pointer::Kind::Weak;
  if (!written || variable->isInitCapture() || isa<ParmVarDecl>(variable) ||
      (!isWeak && pointer.kind != Pointer::Kind::Raw))
    return;
  if (!variable->getType()->isReferenceType()) {
    Change change(reader, written.getNameLoc(), "deduced", Site::Need::Any, {reader.ownKeyOf(pointer.pointee)});
    change.wrap(written.getNameLoc(), isWeak ? "__weak " : "__unsafe_unretained ", "");
  } else if (isWeak && variable->getInit() && isa<MaterializeTemporaryExpr>(variable->getInit()->IgnoreImpCasts())) {
    reader.object(reader.keyOf(pointer.pointee), variable->getLocation(),
                  "a reference to a temporary 'weak_ptr' would own its object");
  }
}

/// In `shared_ptr<T> a, b;` the second name needs a star of its own.
void starLaterDeclarator(Reader &reader, const DeclaratorDecl *variable) {
  auto named = specifierOf(variable->getTypeSourceInfo()->getTypeLoc()).getAs<ElaboratedTypeLoc>();
  const auto *instance = named ? dyn_cast<TemplateSpecializationType>(named.getNamedTypeLoc().getType()) : nullptr;
  Pointer pointer = instance && !instance->isTypeAlias() ? pointerIn(named.getType()) : Pointer();
  if (!pointer.isSmart() || isa<ParmVarDecl>(variable) || variable->getQualifier()) return;
  Change change(reader, variable->getLocation(), "declarator", Site::Need::All, {reader.keyOf(pointer.pointee)});
  StringRef before = change.text().take_front(change.bytesOf(variable->getLocation()).begin).rtrim(" \t\r\n&*");
  if (!before.ends_with(",")) return void(change.release());
  auto start = static_cast<unsigned>(change.text().size() - change.text().substr(before.size()).ltrim().size());
  bool isConst = reader.ast.getBaseElementType(variable->getType().getNonReferenceType()).isConstQualified();
  change.replace(Bytes{start, start},
                 std::string("*") + (pointer.kind == Pointer::Kind::Weak ? "__weak " : "") + (isConst ? "const " : ""));
}

void releaseAtExit(Reader &reader, const VarDecl *variable) {
  Pointer pointer = pointerIn(reader.ast.getBaseElementType(variable->getType()));
  if (pointer.kind != Pointer::Kind::Shared || !variable->hasGlobalStorage() ||
      variable->getType()->isReferenceType() || variable->getTLSKind() != VarDecl::TLS_None)
    return;
  SourceLocation start = variable->getTypeSpecStartLoc();
  Change(reader, start, "static", Site::Need::Any, {reader.ownKeyOf(pointer.pointee)})
      .wrap(start, "ARC_RELEASED_AT_EXIT ", "");
}

/// Whether one argument could go to either, once the smart pointer is a plain one.
bool becomesRival(QualType smart, QualType raw) {
  Pointer first = pointerIn(smart), second = pointerIn(raw);
  if (!first.isSmart() || second.kind != Pointer::Kind::Raw) return false;
  const CXXRecordDecl *one = first.pointee->getAsCXXRecordDecl(), *other = second.pointee->getAsCXXRecordDecl();
  if (!one || !other) return second.pointee->isVoidType();
  auto derives = [](const CXXRecordDecl *heir, const CXXRecordDecl *base) {
    return heir->hasDefinition() && heir->isDerivedFrom(base);
  };
  return declaresSameEntity(one, other) || derives(one, other) || derives(other, one);
}

void checkRivalry(Reader &reader, const FunctionDecl *function, const FunctionDecl *other) {
  if (!other || other->getNumParams() != function->getNumParams()) return;
  QualType smart;
  for (auto [first, second] : llvm::zip(function->parameters(), other->parameters())) {
    if (becomesRival(first->getType(), second->getType()))
      smart = first->getType();
    else if (becomesRival(second->getType(), first->getType()))
      smart = second->getType();
    else if (!reader.ast.hasSameUnqualifiedType(first->getType(), second->getType()))
      return;
  }
  if (!smart.isNull())
    reader.object(reader.keyOf(pointerIn(smart).pointee), function->getLocation(),
                  "'" + function->getNameAsString() + "' is overloaded for its smart pointer and for a raw pointer");
}

/// One of the two would hide, override or take the calls of the other.
void checkOverloads(Reader &reader, const FunctionDecl *function, const DeclContext *scope) {
  for (const NamedDecl *other : scope->lookup(function->getDeclName()))
    checkRivalry(reader, function, other->getUnderlyingDecl()->getAsFunction());
  if (const auto *record = dyn_cast<CXXRecordDecl>(scope); record && record->hasDefinition())
    for (const CXXBaseSpecifier &base : record->bases())
      if (const CXXRecordDecl *parent = base.getType()->getAsCXXRecordDecl(); parent && parent != record)
        checkOverloads(reader, function, parent);
}

} // namespace

void readVariable(Reader &reader, const DeclaratorDecl *declared) {
  if (!declared->getTypeSourceInfo() || declared->isImplicit()) return;
  starLaterDeclarator(reader, declared);
  if (isa<NonTypeTemplateParmDecl>(declared) ||
      (isa<VarDecl>(declared) && cast<VarDecl>(declared)->isExceptionVariable()))
    reader.unqualified.insert(declared->getTypeSourceInfo()->getTypeLoc().getEndLoc());
  const auto *field = dyn_cast<FieldDecl>(declared);
  if (field && field->getParent()->isUnion())
    reader.object(reader.ownKeyOf(field->getType()), field->getLocation(), "it is a member of a union");
  const auto *variable = dyn_cast<VarDecl>(declared);
  if (!variable) return;
  qualifyDeduced(reader, variable, pointerIn(variable->getType()));
  releaseAtExit(reader, variable);
}

void readFunction(Reader &reader, const FunctionDecl *function) {
  if (const DeclContext *scope = function->getDeclContext()->getRedeclContext(); scope->isLookupContext())
    checkOverloads(reader, function, scope);
  if (const TypeSourceInfo *converted =
          isa<CXXConversionDecl>(function) ? function->getNameInfo().getNamedTypeInfo() : nullptr)
    reader.unqualified.insert(converted->getTypeLoc().getEndLoc());
  // The dialect would take the name to mean that the result is +1.
  const auto *method = dyn_cast<CXXMethodDecl>(function);
  if (!method || !method->getIdentifier() || familyOf(method->getName()) == Family::None || method->isOutOfLine() ||
      method->getReturnType()->isReferenceType())
    return;
  Pointer result = pointerIn(method->getReturnType());
  if (result.kind == Pointer::Kind::None || result.kind == Pointer::Kind::Unique) return;
  SourceLocation start = method->getInnerLocStart();
  Change(reader, start, "family", Site::Need::Any, {reader.ownKeyOf(result.pointee)})
      .wrap(start, "ARC_RETURNS_NOT_RETAINED ", "");
}

} // namespace arc::rewriter::migration
