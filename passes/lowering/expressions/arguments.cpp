#include "lowering/expressions/arguments.h"

#include "lowering/expressions/storage.h"
#include "lowering/expressions/temporaries.h"
#include "lowering/expressions/values.h"
#include "lowering/frame.h"
#include "lowering/shortcuts.h"
#include "lowering/templates/dependent-expressions.h"
#include "lowering/templates/type-parameters.h"
#include "lowering/types/printed-types.h"
#include "lowering/types/type-syntax.h"

using namespace clang;

namespace arc::rewriter {
namespace {

/// The parameters that are written in the type of a function pointer or block.
llvm::ArrayRef<ParmVarDecl *> parametersOf(const Decl *callee) {
  const auto *declarator = dyn_cast_or_null<DeclaratorDecl>(callee);
  const TypeSourceInfo *written = declarator ? declarator->getTypeSourceInfo() : nullptr;
  for (TypeLoc type = written ? written->getTypeLoc() : TypeLoc(); type;) {
    if (auto function = type.getAs<FunctionProtoTypeLoc>()) return function.getParams();
    auto alias = type.getAs<TypedefTypeLoc>();
    type = alias ? alias.getTypedefNameDecl()->getTypeSourceInfo()->getTypeLoc() : type.getNextTypeLoc();
  }
  return {};
}

/// Its parameters are those of a function type, which are plain, and not slots.
bool callsStoredFunction(const FunctionDecl *function) {
  const auto *owner =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(function ? function->getDeclContext() : nullptr);
  if (!owner || function->getOverloadedOperator() != OO_Call) return false;
  const TemplateArgumentList &arguments = owner->getTemplateArgs();
  return arguments[0].getKind() == TemplateArgument::Type && arguments[0].getAsType()->isFunctionType();
}

bool isLibrary(const Context &cx, const FunctionDecl *function) {
  return function &&
         (cx.types.isLibraryTemplate(function) || (function->isTemplated() && !cx.types.isDialect(function)));
}

void lowerWriteBack(Context &cx, const Expr *argument, bool canStoreBack, Arguments &lowered) {
  const auto *address = dyn_cast<UnaryOperator>(argument->IgnoreParenImpCasts());
  bool isWeak = cx.types.ownershipOf(argument) == Ownership::Weak;
  if (address)
    lower(cx, address->getSubExpr(), Demand::Target);
  else
    lower(cx, argument, Demand::Exact);
  Span span = cx.spanOf(argument);
  std::string type = printType(cx, argument->getType()->getPointeeType().getUnqualifiedType());
  Text lend{".lend(", span, ")"};
  if (isWeak && argument->HasSideEffects(cx.ast)) {
    lend = {".lendWeak(", span, ")"};
  } else if (isWeak) {
    CallName held =
        cx.draft.operation(Call::Temporary, span, cx.tokens.spell(span), "the old value lives through the call");
    lend = {".lendWeak(", span, ", ", held, "(arc::loadLent(", span, ")))"};
  }
  bool isHoisted = canStoreBack && cx.site->canHoist;
  CallName holder = cx.draft.operation(isHoisted ? Call::WriteBack : Call::WriteBackLater, span, cx.tokens.spell(span),
                                       "the callee writes to an autoreleasing temporary, which is then stored back");
  if (isHoisted) {
    std::string name = cx.frame->names.fresh("writeBack");
    hoistLoose(cx, {holder, "<" + type + "> " + name + ";"});
    cx.draft.replace(span, {name, lend});
    lowered.writeBacks.push_back(name);
  } else {
    cx.draft.replace(span, {holder, "<" + type + ">()", lend});
  }
}

void lowerVariadic(Context &cx, const Expr *argument, const FunctionDecl *callee) {
  lower(cx, argument, Demand::Exact);
  QualType type = argument->getType();
  if (isa<PackExpansionExpr>(argument) || !cx.types.isManaged(type)) return;
  if (type->isBlockPointerType()) {
    cx.draft.replace(cx.spanOf(argument), {cx.operandOf(argument), ".object()"});
  } else if (callee && isInNamespace(callee, "arc") && type->getPointeeCXXRecordDecl() &&
             type->getPointeeCXXRecordDecl()->getQualifiedNameAsString() != "arc::Object") {
    // The callee reads an `id`, and the base may lie anywhere in the object.
    cx.wrapIn("static_cast<const arc::Object *>", cx.spanOf(argument));
  }
}

/// A parameter does not move a block to the heap: only a copy of it does.
void lowerLibraryValue(Context &cx, const Expr *argument) {
  Value value = lower(cx, argument, Demand::Owned);
  if (!cx.types.isManaged(argument->getType()) || value.kind == Value::Kind::Null) return;
  if (!value.isOwned() && cx.counts())
    cx.wrapInCall(Call::Retain, cx.spanOf(argument), "the callee is not rewritten, so its parameter is a slot");
  cx.wrapIn("arc::adopt", cx.spanOf(argument));
}

void lowerArgument(Context &cx, const Expr *argument, Passing passing, bool canStoreBack, const FunctionDecl *callee,
                   Arguments &lowered) {
  if (const auto *expansion = dyn_cast<PackExpansionExpr>(argument)) argument = expansion->getPattern();
  if (lowerMovedArgument(cx, argument)) return;
  if (isa<CXXDefaultArgExpr>(argument)) passing = Passing::Exact;
  Ownership pointee = argument->getType()->isPointerType() || argument->getType()->isArrayType()
                          ? cx.types.ownershipOf(argument)
                          : Ownership::None;
  switch (passing) {
  case Passing::Consumed:
    lowerRetained(cx, argument, "the parameter is consumed, so the caller passes +1");
    return;
  case Passing::Slot:
    if (cx.types.isManaged(argument->getType())) return lowerLibraryValue(cx, argument);
    return void(lower(cx, argument, Demand::Unknown));
  case Passing::Variadic:
    return lowerVariadic(cx, argument, callee);
  case Passing::Out:
    if (cx.counts() && (pointee == Ownership::Strong || pointee == Ownership::Weak) &&
        !argument->IgnoreParenImpCasts()->getType()->isNullPtrType() &&
        !argument->isNullPointerConstant(cx.ast, Expr::NPC_ValueDependentIsNotNull))
      return lowerWriteBack(cx, argument, canStoreBack, lowered);
    [[fallthrough]];
  case Passing::PlainPointer:
    lower(cx, argument, Demand::Exact);
    if (pointee == Ownership::Strong && !cx.isManual &&
        !argument->isNullPointerConstant(cx.ast, Expr::NPC_ValueDependentIsNotNull))
      cx.wrapIn("arc::asPlain", cx.spanOf(argument));
    return;
  case Passing::Convertible:
    return void(lower(cx, argument, mayBeWeak(cx, argument) ? Demand::Exact : Demand::Convertible));
  case Passing::Exact:
    return void(lower(cx, argument, Demand::Exact));
  case Passing::Reference:
    return void(lower(cx, argument, Demand::Reference));
  case Passing::PlainReference:
    return void(lower(cx, argument, Demand::Target));
  case Passing::Unknown:
    lower(cx, argument, Demand::Unknown);
    if (mayBeWeak(cx, argument) && !cx.templates.isPruned) cx.wrapIn("ARC_PASS", cx.spanOf(argument));
    return;
  }
}

Passing passingByReference(const Context &cx, const Signature &callee, QualType referent,
                           const ParmVarDecl *parameter) {
  if (!cx.types.isManaged(referent) || !parameter || isLibrary(cx, callee.function)) return Passing::Reference;
  Ownership ownership = cx.types.ownershipOf(parameter);
  if (ownership == Ownership::Strong || ownership == Ownership::Weak) return Passing::Reference;
  return referent.isConstQualified() ? Passing::Exact : Passing::PlainReference;
}

} // namespace

Signature signatureOf(const FunctionDecl *function, bool isOverloaded) {
  return {function, function->getType()->getAs<FunctionProtoType>(), function->parameters(),
          isOverloaded || function->getTemplatedKind() != FunctionDecl::TK_NonTemplate};
}

Signature signatureOf(const CallExpr *call) {
  const Expr *callee = call->getCallee()->IgnoreParenImpCasts();
  if (const FunctionDecl *function = call->getDirectCallee()) {
    const auto *name = dyn_cast<DeclRefExpr>(callee);
    const auto *member = dyn_cast<MemberExpr>(callee);
    return signatureOf(function, isa<CXXOperatorCallExpr>(call) || (name ? name->hadMultipleCandidates()
                                                                         : !member || member->hadMultipleCandidates()));
  }
  QualType type = call->getCallee()->getType();
  if (const auto *bound = dyn_cast<BinaryOperator>(callee); bound && bound->isPtrMemOp())
    type = bound->getRHS()->getType();
  if (!type->getPointeeType().isNull()) type = type->getPointeeType();
  return {nullptr, type->getAs<FunctionProtoType>(), parametersOf(calleeOf(call)), false};
}

Passing passingOf(const Context &cx, const Signature &callee, unsigned index) {
  if (!callee.prototype) return Passing::Unknown;
  unsigned count = callee.prototype->getNumParams();
  bool endsInPack = count && isa<PackExpansionType>(callee.prototype->getParamType(count - 1));
  if (index >= count && !endsInPack) return Passing::Variadic;
  index = std::min(index, count - 1);
  QualType type = callee.prototype->getParamType(index).getNonPackExpansionType();
  bool isStored = callsStoredFunction(callee.function);
  const ParmVarDecl *parameter = callee.parameters.size() == count && !isStored ? callee.parameters[index] : nullptr;
  if (type->isReferenceType()) return passingByReference(cx, callee, type.getNonReferenceType(), parameter);

  if (cx.isManual) return Passing::Exact;
  if (type->isPointerType() && cx.types.isManaged(type->getPointeeType())) {
    Ownership ownership = parameter ? cx.types.ownershipOf(parameter)
                          : type->getPointeeType().isConstQualified() || cx.types.ownershipOf(type) != Ownership::Strong
                              ? Ownership::Strong
                              : Ownership::Autoreleasing;
    return ownership == Ownership::Autoreleasing ? Passing::Out
           : ownership == Ownership::Unretained  ? Passing::PlainPointer
                                                 : Passing::Exact;
  }
  if (!cx.types.isManaged(type) && !mayBeManaged(type))
    return type->isBooleanType() && !callee.isOverloaded ? Passing::Convertible : Passing::Exact;
  if (parameter &&
      (callee.function ? conventionOf(callee.function, cx.types).consumes(index) : hasMark(parameter, "arc.consumed")))
    return Passing::Consumed;
  bool isDeduced = type->getAs<SubstTemplateTypeParmType>() || (type->isDependentType() && !type->isPointerType());
  if (parameter && isDeduced && isLibrary(cx, callee.function)) return Passing::Slot;
  return callee.isOverloaded ? Passing::Exact : Passing::Convertible;
}

Arguments lowerArguments(Context &cx, llvm::ArrayRef<const Expr *> arguments, llvm::ArrayRef<Signature> candidates,
                         bool canStoreBack) {
  Arguments lowered;
  for (auto [index, argument] : llvm::enumerate(arguments)) {
    std::optional<Passing> agreed;
    for (const Signature &candidate : candidates) {
      Passing passing = passingOf(cx, candidate, index);
      bool areByValue = agreed && *agreed <= Passing::Exact && passing <= Passing::Exact;
      agreed = !agreed || *agreed == passing ? passing : areByValue ? Passing::Exact : Passing::Unknown;
    }
    lowered.passings.push_back(agreed.value_or(Passing::Unknown));
    lowerArgument(cx, argument, lowered.passings.back(), canStoreBack,
                  candidates.empty() ? nullptr : candidates.front().function, lowered);
    noteOperand(cx, argument);
  }
  return lowered;
}

} // namespace arc::rewriter
