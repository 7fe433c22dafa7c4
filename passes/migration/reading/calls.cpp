// Calls of the library's functions on smart pointers.
#include "migration/reading/parts.h"

#include "semantics/allocation.h"

using namespace clang;

namespace arc::rewriter::migration {
namespace {

/// A function of namespace `std`, as a call names it.
struct StandardName {
  StringRef name;
  SourceLocation begin, location, leftAngle, rightAngle;
  llvm::ArrayRef<TemplateArgumentLoc> arguments;
};

template <class Name> StandardName standardName(const Name *name, const NamedDecl *decl, SourceLocation location) {
  return {standardNameOf(decl), name->getBeginLoc(),  location,
          name->getLAngleLoc(), name->getRAngleLoc(), name->template_arguments()};
}

StandardName standardCalleeOf(const CallExpr *call) {
  const Expr *callee = call->getCallee()->IgnoreImpCasts();
  if (const auto *name = dyn_cast<DeclRefExpr>(callee)) return standardName(name, name->getDecl(), name->getLocation());
  const auto *unresolved = dyn_cast<UnresolvedLookupExpr>(callee);
  if (!unresolved || unresolved->decls().empty()) return {};
  return standardName(unresolved, unresolved->decls_begin()->getUnderlyingDecl(), unresolved->getNameLoc());
}

QualType firstTypeOf(const StandardName &callee) {
  bool isType =
      callee.arguments.size() == 1 && callee.arguments.front().getArgument().getKind() == TemplateArgument::Type;
  return isType ? callee.arguments.front().getArgument().getAsType() : QualType();
}

void convertMakeShared(Reader &reader, const CallExpr *call, const StandardName &callee, QualType made) {
  ClassKey key = reader.keyOf(made);
  const CXXRecordDecl *record = made->getAsCXXRecordDecl();
  auto hasOwnNew = [&](const CXXRecordDecl *each) {
    return !each->isInStdNamespace() && reader.ownFileOf(each->getLocation()) && declaresOperator(each, OO_New);
  };
  if (record && record->hasDefinition() && !made->isDependentType() &&
      (hasOwnNew(record) || !record->forallBases(std::not_fn(hasOwnNew))))
    reader.object(key, callee.location, "'new' would call its own 'operator new', which 'make_shared' does not");
  Change change(reader, callee.location, "call", Site::Need::All, {key});
  change.rankBy(call);
  // A template may name a class that is defined later, which `new` could not.
  const CXXRecordDecl *definition = record ? record->getDefinition() : nullptr;
  if (record && !isa<ClassTemplateSpecializationDecl>(record) && !call->getDirectCallee() &&
      (!definition || reader.manager.isBeforeInTranslationUnit(callee.location, definition->getBeginLoc()))) {
    change.site.rank = Site::Rank::Careful;
    change.replace(callee.location, "make_unique");
    return change.wrap(call->getSourceRange(), "", ".release()");
  }
  change.replace({callee.begin, callee.leftAngle}, "new ");
  change.replace(callee.rightAngle, "");
  if (isPostfixOperand(reader, call)) change.wrap(call->getSourceRange(), "(", ")");
}

void convertCast(Reader &reader, const CallExpr *call, const StandardName &callee, QualType target) {
  Pointer source = pointerIn(call->getArg(0)->getType());
  ClassKey key = reader.keyOf(target);
  Change change(reader, callee.location, "call", Site::Need::All,
                {key, source.isSmart() ? reader.keyOf(source.pointee) : key});
  change.replace({callee.begin, callee.location},
                 callee.name.drop_back(StringRef("pointer_cast").size()).str() + "cast");
  change.wrap(callee.rightAngle, change.star(), "");
}

bool isLastUse(const Reader &reader, const Expr *moved) {
  const auto *name = dyn_cast<DeclRefExpr>(moved->IgnoreParens());
  const FunctionDecl *function = reader.enclosingFunction();
  if (!name || !isa<ParmVarDecl>(name->getDecl()) || name->getDecl()->getType()->isReferenceType() || !function)
    return false;
  const auto *body = dyn_cast_or_null<CompoundStmt>(function->getBody());
  return body && (body->body_empty() || (!isa<IfStmt, ForStmt, WhileStmt, CompoundStmt>(body->body_back()) &&
                                         llvm::is_contained(reader.path, Node(body->body_back()))));
}

/// A container of such pointers takes one as the dialect's own assignment does.
bool storesItself(const FunctionDecl *callee, const Reader &reader) {
  const auto *method = dyn_cast<CXXMethodDecl>(callee);
  if (standardNameOf(callee).empty() && !(method && method->getParent()->isInStdNamespace())) return false;
  if (!method) return callee->getName() != "make_shared" && callee->getName() != "make_unique";
  bool holdsPointers = pointerIn(reader.ast.getRecordType(method->getParent())).isSmart();
  forEachPointerIn(reader.ast.getRecordType(method->getParent()),
                   [&](Pointer pointer) { holdsPointers |= pointer.isSmart(); });
  return holdsPointers && method->getOverloadedOperator() != OO_Call;
}

/// Not if it only makes a `weak_ptr` or a copy.
bool emptiesArgument(const Consumer &consumer, QualType parameter) {
  if (!parameter->isReferenceType()) return pointerIn(consumer.operand->getType()).kind != Pointer::Kind::Weak;
  return parameter->isRValueReferenceType() && parameter->getPointeeType()->isTemplateTypeParmType() &&
         llvm::any_of(smartPointerParametersFor(consumer),
                      [](const ParmVarDecl *last) { return last->getType()->isRValueReferenceType(); });
}

/// The dialect's `std::move` empties a variable only into another, and not in braces. An argument is just read.
void keepMove(Reader &reader, const CallExpr *call, const StandardName &callee) {
  Pointer pointer = pointerIn(call->getType());
  if (pointer.kind != Pointer::Kind::Shared || call->getType().isConstQualified() || isLastUse(reader, call->getArg(0)))
    return;
  Consumer consumer = reader.consumerOf(call);
  const FunctionDecl *function = functionCalledBy(consumer.statement);
  const ParmVarDecl *parameter = parameterFor(consumer);
  QualType type = parameter ? parameter->getType().getNonPackExpansionType() : QualType();
  bool isTaken = isa_and_nonnull<CallExpr, CXXConstructExpr>(consumer.statement) &&
                 (!parameter || emptiesArgument(consumer, type)) && !(function && storesItself(function, reader));
  const auto *construction = dyn_cast<CXXConstructExpr>(consumer.operand->IgnoreImplicit());
  bool isBraced = construction && construction->isListInitialization() &&
                  pointerIn(construction->getType()).kind != Pointer::Kind::Weak;
  if (!isTaken && !isBraced) return;
  Change change(reader, callee.location, "move", Site::Need::Any, {reader.ownKeyOf(pointer.pointee)});
  if (reader.isInInstance && parameter && type->isDependentType()) return void(change.release());
  change.site.needsUtility = true;
  change.replace({callee.begin, callee.location}, "std::exchange");
  change.wrap(call->getRParenLoc(), ", nullptr", "");
}

} // namespace

void readCall(Reader &reader, const CallExpr *call) {
  if (const auto *overloaded = dyn_cast<CXXOperatorCallExpr>(call); overloaded && overloaded->getOperator() == OO_Equal)
    if (Pointer target = pointerIn(call->getArg(0)->getType()); target.isSmart())
      readSource(reader, target, call->getArg(1));
  StandardName callee = standardCalleeOf(call);
  QualType named = firstTypeOf(callee);
  if (callee.name == "make_shared" && !named.isNull()) return convertMakeShared(reader, call, callee, named);
  if (callee.name.ends_with("_pointer_cast") && !named.isNull()) return convertCast(reader, call, callee, named);
  if (callee.name == "move" && call->getNumArgs() == 1) return keepMove(reader, call, callee);
  if (!callee.name.starts_with("atomic_") && !callee.name.contains("_shared") && callee.name != "get_deleter") return;
  QualType subject =
      callee.name.contains("_shared") || call->getNumArgs() == 0 ? call->getType() : call->getArg(0)->getType();
  if (Pointer pointer = pointerIn(subject->isPointerType() ? subject->getPointeeType() : subject); pointer.isSmart())
    reader.object(reader.keyOf(pointer.pointee), callee.location,
                  "its smart pointer is used with 'std::" + callee.name.str() + "'");
}

} // namespace arc::rewriter::migration
