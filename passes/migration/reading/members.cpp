// Calls of the members of smart pointers, and of `enable_shared_from_this`.
#include "migration/reading/parts.h"

using namespace clang;

namespace arc::rewriter::migration {
namespace {

struct MemberCall {
  const CallExpr *call = nullptr;
  StringRef name;
  const Expr *object = nullptr; ///< Null for an unwritten `this`.
  QualType objectType;
  bool isArrow = false;
  SourceLocation dot, nameLocation;

  /// From the dot to the end.
  SourceRange tail() const { return {dot, call->getEndLoc()}; }
};

template <class Member>
MemberCall memberCallOf(const CallExpr *call, const Member *member, DeclarationName name, QualType type) {
  const Expr *object = member->isImplicitAccess() ? nullptr : member->getBase()->IgnoreImpCasts();
  if (object) type = object->getType();
  if (member->isArrow()) type = type->isPointerType() ? type->getPointeeType() : QualType();
  return {call,
          name.isIdentifier() ? name.getAsIdentifierInfo()->getName() : "",
          object,
          type,
          member->isArrow(),
          member->getOperatorLoc(),
          member->getMemberLoc()};
}

MemberCall memberCallOf(const CallExpr *call) {
  const Expr *callee = call->getCallee()->IgnoreParens();
  if (const auto *member = dyn_cast<MemberExpr>(callee))
    return memberCallOf(call, member, member->getMemberDecl()->getDeclName(),
                        member->getBase()->IgnoreImpCasts()->getType());
  const auto *dependent = dyn_cast<CXXDependentScopeMemberExpr>(callee);
  return dependent ? memberCallOf(call, dependent, dependent->getMember(), dependent->getBaseType()) : MemberCall();
}

/// The object as it is written, without an `operator->` that leads to it.
SourceRange objectRangeOf(const MemberCall &member) {
  const auto *arrow = dyn_cast<CXXOperatorCallExpr>(member.object);
  return (arrow && arrow->getOperator() == OO_Arrow ? arrow->getArg(0) : member.object)->getSourceRange();
}

/// Leaves just the pointer, with `before` and `after` around it.
void reduceToObject(Reader &reader, Change &change, const MemberCall &member, const std::string &before,
                    const std::string &after, bool isLoose) {
  bool needsParentheses =
      isLoose ? !standsAlone(reader, member.call)
              : (member.isArrow || !before.empty()) && after.empty() && isPostfixOperand(reader, member.call);
  change.wrap(member.call->getSourceRange(), (needsParentheses ? "(" : "") + before + (member.isArrow ? "*" : ""),
              needsParentheses ? ")" : "");
  change.replace(Bytes{change.bytesOf(objectRangeOf(member)).end, change.bytesOf(member.tail()).end}, after);
}

/// A parameter that is emptied must be the callee's own, or the caller's reference would keep its object.
void consumeParameter(Reader &reader, const Expr *emptied, const ClassKey &key) {
  const auto *name = dyn_cast<DeclRefExpr>(emptied);
  const auto *parameter = name ? dyn_cast<ParmVarDecl>(name->getDecl()) : nullptr;
  const auto *function = parameter ? dyn_cast<FunctionDecl>(parameter->getDeclContext()) : nullptr;
  const auto *method = dyn_cast_or_null<CXXMethodDecl>(function);
  if (!function || parameter->getType()->isReferenceType() || isa<CXXConstructorDecl>(function) ||
      (method && (method->isVirtual() || method->getParent()->isLambda())))
    return;
  for (const FunctionDecl *each : function->redecls()) {
    SourceLocation start = each->getParamDecl(parameter->getFunctionScopeIndex())->getTypeSpecStartLoc();
    Change(reader, start, "consumed", Site::Need::Any, {key}).wrap(start, "ARC_CONSUMED ", "");
  }
}

void convertReset(Reader &reader, Change &change, const MemberCall &member, Pointer pointer) {
  const CallExpr *call = member.call;
  if (call->getNumArgs() == 0) {
    if (pointer.kind == Pointer::Kind::Shared) consumeParameter(reader, member.object, reader.keyOf(pointer.pointee));
    return reduceToObject(reader, change, member, "", " = nullptr", true);
  }
  if (call->getNumArgs() > 1)
    return reader.object(reader.keyOf(pointer.pointee), member.nameLocation, "it has a custom deleter");
  readSource(reader, pointer, call->getArg(0));
  bool isAlone = standsAlone(reader, call);
  change.wrap(call->getSourceRange(), std::string(isAlone ? "" : "(") + (member.isArrow ? "*" : ""), "");
  change.replace(
      Bytes{change.bytesOf(objectRangeOf(member)).end, change.bytesOf(call->getArg(0)->getSourceRange()).begin}, " = ");
  if (isAlone) change.replace(call->getRParenLoc(), "");
}

void convertLock(Reader &reader, Change &change, const MemberCall &member, Pointer pointer) {
  Consumer consumer = reader.consumerOf(member.call);
  const ParmVarDecl *parameter = parameterFor(consumer);
  const ValueDecl *target = parameter ? parameter : consumer.variable;
  const FunctionDecl *callee = functionCalledBy(consumer.statement);
  // A deduced reference would be to the weak variable itself.
  bool wouldStayWeak = target && target->getType().getNonPackExpansionType()->isReferenceType() &&
                       deduces(reader, consumer) && !(callee && callee->isOverloadedOperator()) &&
                       !standardNameOf(callee).ends_with("_pointer_cast");
  if (!wouldStayWeak) return reduceToObject(reader, change, member, "", "", false);
  if (reader.isInInstance) return reduceToObject(reader, change, member, "+", "", false);
  std::string type = pointer.pointee.getAsString(reader.ast.getPrintingPolicy());
  reduceToObject(reader, change, member, "static_cast<" + type + change.star() + ">(", ")", false);
}

void convertExpired(Reader &reader, Change &change, const MemberCall &member) {
  const auto *negation = dyn_cast_or_null<UnaryOperator>(reader.consumerOf(member.call).statement);
  if (!negation || negation->getOpcode() != UO_LNot) return reduceToObject(reader, change, member, "!", "", false);
  const auto *logical = dyn_cast_or_null<BinaryOperator>(reader.consumerOf(negation).statement);
  bool isBare = standsAlone(reader, negation) || (logical && logical->isLogicalOp());
  change.replace(negation->getOperatorLoc(), std::string(isBare ? "" : "(") + (member.isArrow ? "*" : ""));
  change.replace(Bytes{change.bytesOf(objectRangeOf(member)).end, change.bytesOf(member.tail()).end},
                 isBare ? " != nullptr" : " != nullptr)");
}

void convertSwap(Change &change, const MemberCall &member) {
  change.site.needsUtility = true;
  change.wrap(member.call->getSourceRange(), member.isArrow ? "std::swap(*" : "std::swap(", "");
  change.replace(
      Bytes{change.bytesOf(objectRangeOf(member)).end, change.bytesOf(member.call->getArg(0)->getSourceRange()).begin},
      ", ");
}

void convertSharedFromThis(Reader &reader, const MemberCall &member) {
  Pointer result = pointerIn(member.call->getType());
  Change change(reader, member.nameLocation, "member", Site::Need::All, {reader.keyOf(result.pointee)});
  Consumer consumer = reader.consumerOf(member.call);
  // The object may be of a derived class.
  bool changesType = !reader.isInInstance && !reader.ast.hasSameUnqualifiedType(member.objectType, result.pointee) &&
                     !standardNameOf(functionCalledBy(consumer.statement)).ends_with("_pointer_cast") &&
                     !isa_and_nonnull<ReturnStmt>(consumer.statement);
  std::string before, after;
  if (changesType) {
    before = "static_cast<" + result.pointee.getAsString(reader.ast.getPrintingPolicy()) + change.star() + ">(";
    after = ")";
  }
  if (!member.object) return change.replace(member.call->getSourceRange(), before + "this" + after);
  bool isWrapped = !member.isArrow && !changesType && isPostfixOperand(reader, member.call);
  change.wrap(member.call->getSourceRange(),
              before + (isWrapped        ? "(&"
                        : member.isArrow ? ""
                                         : "&"),
              isWrapped ? ")" : after);
  const auto *arrow = dyn_cast<CXXOperatorCallExpr>(member.object);
  Pointer::Kind through = arrow && member.isArrow ? pointerIn(arrow->getArg(0)->getType()).kind : Pointer::Kind::Shared;
  change.replace(Bytes{change.bytesOf(objectRangeOf(member)).end, change.bytesOf(member.tail()).end},
                 through == Pointer::Kind::Shared ? "" : ".operator->()");
}

} // namespace

void readMemberCall(Reader &reader, const CallExpr *call) {
  MemberCall member = memberCallOf(call);
  if (member.name.empty() || member.objectType.isNull()) return;
  if (standardNameOf(call->getDirectCallee()).ends_with("_from_this")) return convertSharedFromThis(reader, member);
  Pointer pointer = pointerIn(member.objectType);
  bool isConverted = llvm::is_contained({"get", "reset", "lock", "expired", "swap"}, member.name);
  if (!pointer.isSmart() || !member.object) {
    // The same text may be a smart pointer's call elsewhere.
    if (isConverted && (reader.isInInstance || member.nameLocation.isMacroID()) &&
        !member.objectType->isDependentType())
      reader.survey.add(reader.placeOf(member.nameLocation), "member",
                        {Site::Need::All, {reader.foreignKeyOf(member.objectType)}, {}});
    return;
  }
  ClassKey key = reader.keyOf(pointer.pointee);
  if (!isConverted)
    return reader.object(key, member.nameLocation, "'" + member.name.str() + "' is called on its smart pointer");
  Change change(reader, member.nameLocation, "member", Site::Need::All, {key});
  change.rankBy(call);
  if (member.name == "reset")
    convertReset(reader, change, member, pointer);
  else if (member.name == "lock")
    convertLock(reader, change, member, pointer);
  else if (member.name == "expired")
    convertExpired(reader, change, member);
  else if (member.name == "swap")
    convertSwap(change, member);
  else
    reduceToObject(reader, change, member, "", "", false);
}

} // namespace arc::rewriter::migration
