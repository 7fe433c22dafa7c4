#include "lowering/closures/blocks.h"

#include "lowering/closures/captures.h"
#include "lowering/frame.h"
#include "lowering/shortcuts.h"
#include "lowering/statements/functions.h"
#include "lowering/statements/named-values.h"
#include "lowering/templates/evidence.h"
#include "lowering/types/printed-types.h"
#include "lowering/types/type-syntax.h"
#include "lowering/types/written-types.h"

#include <clang/AST/ASTLambda.h>

using namespace clang;

namespace arc::rewriter {
namespace {

struct CaptureList {
  void add(const Text &capture) { text = spell::list(text, capture); }

  Text text;
  std::vector<const VarDecl *> copies; ///< Those that are slot classes inside.
  bool ownsSomething = false;
};

void captureThis(Context &cx, Span whole, CaptureList &list, Closure &closure) {
  const DeclContext *context = cx.frame ? cx.frame->declaration : nullptr;
  while (context && (isa<BlockDecl>(context) || isLambdaCallOperator(context) ||
                     (isa<CXXRecordDecl>(context) && cast<CXXRecordDecl>(context)->isLambda())))
    context = context->getParent();
  const auto *method = dyn_cast_or_null<CXXMethodDecl>(context);
  const CXXRecordDecl *record = method ? method->getParent() : context ? dyn_cast<CXXRecordDecl>(context) : cx.record;
  bool isManaged = cx.types.isManagedClass(record);
  bool isGeneric = !isManaged && record && isManagedInSomeInstance(cx, record) &&
                   mayBeManaged(cx.ast.getPointerType(cx.ast.getTypeDeclType(record)));
  closure.captures.push_back({"this", isManaged ? Ownership::Strong : Ownership::None, false});
  list.add("this");
  if (!isManaged && !isGeneric) return;
  std::string self = cx.frame ? cx.frame->names.fresh("self") : Names(cx, whole).fresh("self");
  list.ownsSomething = true;
  if (cx.isManual) return list.add(spell::initCapture(self, spell::call(Shim::Captured, "this")));
  CallName name = cx.draft.operation(isManaged ? Call::Retain : Call::GenericCapture, only(whole.begin), "this",
                                     "the block uses `this`, and holds it strongly");
  Text held = spell::call(name, "this");
  list.add(spell::initCapture(self, isManaged ? spell::call(Shim::Adopt, held) : held));
}

CaptureList captureList(Context &cx, const BlockExpr *block, Span whole, Closure &closure) {
  CaptureList list;
  Captures captures = capturesOf(block);
  bool isOnHeap = closure.home == ClosureHome::Heap;
  for (const Captured &capture : captures) {
    const VarDecl *variable = capture.variable;
    if (!variable) continue;
    std::string name = variable->getNameAsString();
    QualType type = capture.type();
    bool isShared = capture.kind == Captured::Shared, isReference = capture.kind == Captured::Reference;
    bool isManaged = cx.types.isManaged(type);
    closure.captures.push_back(
        {name, isManaged ? cx.types.ownershipOf(variable) : Ownership::None, isShared || isReference});
    Text owning = shortCapture(cx, block, variable, isOnHeap);
    if (owning.empty() && !isShared && !isReference)
      owning = owningCapture(cx, variable, only(whole.begin), true, isOnHeap);
    if (isShared) {
      list.add(spell::sharedCapture(name, isOnHeap));
    } else if (!owning.empty()) {
      list.add(owning);
      list.copies.push_back(variable);
      list.ownsSomething = true;
    } else {
      list.add(spell::capture(name, isReference, variable->isParameterPack()));
      list.ownsSomething |=
          !isReference && (type.isDestructedType() || type->isDependentType() || cx.types.holdsSlots(type));
    }
  }
  if (llvm::any_of(captures, [](const Captured &each) { return !each.variable; }))
    captureThis(cx, whole, list, closure);
  return list;
}

/// `(parameters) -> result`, for a lambda.
Text lowerSignature(Context &cx, const BlockDecl *decl, TokenIndex caret, TypeLoc &result) {
  for (const ParmVarDecl *parameter : decl->parameters()) lowerParameter(cx, parameter);
  TypeLoc written = bare(decl->getSignatureAsWritten()->getTypeLoc());
  auto function = written.getAsAdjusted<FunctionProtoTypeLoc>();
  bool hasParentheses =
      function && function.getLParenLoc().isValid() && cx.tokens.is(cx.tokenAt(function.getLParenLoc()), "(");
  Text signature = hasParentheses ? Text{cx.spanOf({function.getLParenLoc(), function.getLocalRangeEnd()})} : Text();
  if (decl->blockMissingReturnType() || cx.tokens.is(caret + 1, "(") || cx.tokens.is(caret + 1, "{")) return signature;
  result = function ? function.getReturnLoc() : written;
  TokenIndex end = hasParentheses ? cx.tokenAt(function.getLParenLoc()) : cx.tokenAt(decl->getBody()->getBeginLoc());
  if (syntaxOf(cx, result).end) cx.refuse(result.getSourceRange(), "name this block's result type with a typedef");
  lowerDeclarator(cx, {result});
  return spell::signatureWithResult(signature, Span{caret + 1, end});
}

/// A stack block lasts to the end of the enclosing scope.
void placeOnStack(Context &cx, const BlockExpr *block, const Text &lambda, bool ownsSomething) {
  Span whole = cx.spanOf(block);
  std::string name = cx.frame->names.fresh("block");
  bool copiesClass = llvm::any_of(capturesOf(block), [](const Captured &capture) {
    return capture.variable && capture.kind == Captured::Copy && !capture.type()->isScalarType();
  });
  cx.draft.replace(whole, lambda);
  offerToName(cx, {.kind = Nameable::Kind::Literal,
                   .value = block,
                   .edit = cx.draft.replace(whole, spell::blockInFrame(name, whole, copiesClass)),
                   .name = name,
                   .declarations = {spell::blockFrame(name)},
                   .isLoose = !ownsSomething});
  if (!ownsSomething) return;
  Cleanup cleanup;
  cleanup.kind = Cleanup::Kind::DestroyBlock;
  cleanup.variable = name;
  cleanup.declaration = only(whole.begin);
  cleanup.forbidsEntry = true;
  cx.frame->exits.cleanups.push(cleanup);
}

} // namespace

Value lowerBlock(Context &cx, const BlockExpr *block, Demand /*demand*/) {
  const BlockDecl *decl = block->getBlockDecl();
  Span whole = cx.spanOf(block), body = cx.spanOf(block->getBody());
  cx.claimedTokens.insert(whole.begin);
  if (decl->isVariadic()) cx.refuse(only(whole.begin), "a block with '...' is not supported");
  Excuse notOnStack = cx.site->copiedLiteral == block ? cx.optimizer.whyNotOnStack(block) : Excuse();
  Closure closure{cx.tokens.rangeOf(whole), true, notOnStack.empty() ? ClosureHome::Stack : ClosureHome::Heap, {}};
  CaptureList captures = captureList(cx, block, whole, closure);
  noteStep(cx, block);

  TypeLoc result;
  Text signature = lowerSignature(cx, decl, whole.begin, result);
  {
    CopiedVariables inside(cx);
    for (const VarDecl *variable : captures.copies) inside.add(variable);
    lowerBody(cx, {decl, "block", whole, decl->parameters(), block->getFunctionType()->getReturnType(), result,
                   block->getBody()});
  }
  Text lambda = spell::lambda(captures.text, signature, body);
  Value value;
  if (captures.text.empty()) {
    closure.home = ClosureHome::Global;
    cx.draft.replace(whole, spell::call(Shim::GlobalBlock, lambda));
  } else if (!notOnStack.empty()) {
    drop(cx, Call::RetainBlock, whole, "the block is kept, so it moves to the heap", notOnStack);
    CallName name = cx.draft.operation(Call::HeapBlock, whole, "the block", "it is kept, so it is made on the heap");
    cx.draft.replace(whole, spell::call(name, lambda));
    value = {Value::Kind::Owned, name.operation};
  } else if (cx.site->canHoist && !cx.isUnevaluated) {
    placeOnStack(cx, block, lambda, captures.ownsSomething);
  } else {
    cx.draft.replace(whole,
                     spell::temporaryBlock(cx.record && !cx.frame ? Shim::MemberBlock : Shim::TemporaryBlock, lambda));
  }
  cx.draft.plan.closures.push_back(std::move(closure));
  return value;
}

} // namespace arc::rewriter
