// Where smart pointers come from.
#include "migration/reading/parts.h"

using namespace clang;

namespace arc::rewriter::migration {
namespace {

bool isFresh(const Expr *source) {
  source = source->IgnoreParenCasts();
  if (const auto *choice = dyn_cast<ConditionalOperator>(source))
    return isFresh(choice->getTrueExpr()) && isFresh(choice->getFalseExpr());
  return isa<CXXNewExpr, CXXNullPtrLiteralExpr>(source) || standardNameOf(functionCalledBy(source)) == "release";
}

/// `shared_ptr<T> p(new T)` reads better with `=`.
void initializeWithEquals(Reader &reader, const CXXConstructExpr *construction, const ClassKey &key) {
  const auto *variable = dyn_cast_or_null<VarDecl>(reader.consumerOf(construction).variable);
  SourceRange brackets = construction->getParenOrBraceRange();
  if (!variable || variable->getInitStyle() != VarDecl::CallInit || brackets.isInvalid() ||
      brackets.getBegin().isMacroID() || reader.isInInstance)
    return;
  Change change(reader, brackets.getBegin(), "initialiser", Site::Need::All, {key});
  change.replace(Bytes{change.bytesOf(variable->getLocation()).end, change.bytesOf(brackets.getBegin()).end}, " = ");
  change.replace(brackets.getEnd(), "");
}

} // namespace

void readSource(Reader &reader, Pointer target, const Expr *source) {
  ClassKey key = reader.keyOf(target.pointee);
  Pointer from = pointerIn(source->IgnoreImpCasts()->getType());
  if (from.kind == Pointer::Kind::None || source->isTypeDependent()) return;
  ClassKey sourceKey = reader.keyOf(from.pointee);
  SourceLocation where = source->getExprLoc();
  if (from.kind == Pointer::Kind::Weak && target.kind == Pointer::Kind::Shared)
    reader.object(key, where, "a 'shared_ptr' is made from a 'weak_ptr', which throws if that has expired");
  if (from.kind == Pointer::Kind::Raw && !isFresh(source))
    reader.object(key, where, "a 'shared_ptr' takes over a raw pointer that does not come straight from 'new'");
  if (from.kind != Pointer::Kind::Unique)
    return reader.survey.add(reader.placeOf(where), "source", {Site::Need::All, {key, sourceKey}, {}});

  const auto *owner = cast<ClassTemplateSpecializationDecl>(source->getType()->getAsCXXRecordDecl());
  if (standardNameOf(owner->getTemplateArgs()[1].getAsType()->getAsCXXRecordDecl()) != "default_delete")
    reader.object(key, where, "it has a custom deleter");
  const Expr *written = source->IgnoreUnlessSpelledInSource();
  Change change(reader, written->getEndLoc(), "source", Site::Need::All, {key, sourceKey});
  bool isPostfix = isa<CallExpr, ParenExpr, DeclRefExpr, MemberExpr>(written) && !isa<CXXOperatorCallExpr>(written);
  change.wrap(written->getSourceRange(), isPostfix ? "" : "(", isPostfix ? ".release()" : ").release()");
}

void readConstruction(Reader &reader, const CXXConstructExpr *construction) {
  Pointer target = pointerIn(construction->getType());
  if (!target.isSmart() || construction->getNumArgs() == 0) return;
  ClassKey key = reader.keyOf(target.pointee);
  if (construction->getNumArgs() > 1) {
    Pointer first = pointerIn(construction->getArg(0)->getType());
    std::string reason = first.isSmart() ? "it is used with the aliasing constructor" : "it has a custom deleter";
    reader.object(key, construction->getLocation(), reason);
    if (first.isSmart()) reader.object(reader.keyOf(first.pointee), construction->getLocation(), reason);
    return;
  }
  readSource(reader, target, construction->getArg(0));
  initializeWithEquals(reader, construction, key);
}

void readTemporary(Reader &reader, const Expr *temporary, TypeLoc type, SourceRange brackets,
                   llvm::ArrayRef<const Expr *> arguments) {
  Pointer pointer = pointerIn(type.getType());
  auto named = type.getAs<ElaboratedTypeLoc>();
  auto instance =
      named ? named.getNamedTypeLoc().getAs<TemplateSpecializationTypeLoc>() : TemplateSpecializationTypeLoc();
  if (!pointer.isSmart() || !instance || instance.getTypePtr()->isTypeAlias()) return;
  reader.unqualified.insert(type.getEndLoc());
  Change change(reader, instance.getTemplateNameLoc(), "temporary", Site::Need::All, {reader.keyOf(pointer.pointee)});
  change.rankBy(temporary);
  Consumer consumer = reader.consumerOf(temporary);
  const FunctionDecl *callee = functionCalledBy(consumer.statement);
  bool isTypeKnown = callee ? callee->getOverloadedOperator() == OO_Equal
                            : !deduces(reader, consumer) && !isPostfixOperand(reader, temporary);
  if (arguments.empty() && isTypeKnown) return change.replace(temporary->getSourceRange(), "nullptr");
  const Expr *value = arguments.empty() ? nullptr : arguments.front()->IgnoreUnlessSpelledInSource();
  const auto *made = dyn_cast_or_null<CXXNewExpr>(value);
  bool keepsType =
      made && reader.ast.hasSameType(made->getAllocatedType(), pointer.pointee) && !isPostfixOperand(reader, temporary);
  if (value && (isTypeKnown || keepsType)) {
    change.replace({type.getBeginLoc(), brackets.getBegin()}, "");
    return change.replace(brackets.getEnd(), "");
  }
  change.wrap(temporary->getSourceRange(), "static_cast<", "");
  change.replace(brackets.getBegin(), value ? ">(" : ">(nullptr");
  change.replace(brackets.getEnd(), ")");
}

} // namespace arc::rewriter::migration
