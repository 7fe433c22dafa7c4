#include "lowering/closures/captures.h"

#include "lowering/expressions/storage.h"
#include "lowering/templates/evidence.h"

using namespace clang;

namespace arc::rewriter {
namespace {

Text genericCapture(Context &cx, const VarDecl *variable, Span closure, bool isBlock) {
  std::string name = variable->getNameAsString();
  Ownership written = cx.types.writtenOwnership(variable);
  const auto *parameter = dyn_cast<ParmVarDecl>(variable);
  if ((!parameter && cx.optimizer.whyBorrowed(variable).empty()) || cx.slotVariables.contains(variable) ||
      (written != Ownership::None && written != Ownership::Strong))
    return {};
  bool isObject =
      factsOf(cx, variable).has(Fact::Managed) || cx.types.isManaged(variable->getType().getNonReferenceType());
  // A block captures a reference as a reference.
  bool isPlain = parameter && isView(parameter, cx.types) ? !isBlock : servesManaged(cx, variable);
  if (!isObject || !isPlain) return {};
  if (variable->isParameterPack() && !cx.ast.getLangOpts().CPlusPlus20) {
    cx.refuse(closure, "capturing a pack of managed pointers needs C++20; pass it through std::make_tuple");
    return {};
  }
  if (!isBlock) return spell::initCapture(name, spell::call(Shim::GenericSlot, name), variable->isParameterPack());
  CallName hold =
      cx.draft.operation(Call::GenericCapture, closure, name, "the block holds `" + name + "` if it is an object");
  return spell::initCapture(name, spell::call(hold, name), variable->isParameterPack());
}

} // namespace

Text owningCapture(Context &cx, const VarDecl *variable, Span closure, bool isBlock, bool isOnHeap) {
  if (!cx.types.isManaged(variable->getType())) return genericCapture(cx, variable, closure, isBlock);
  std::string name = variable->getNameAsString();
  if (cx.isManual) return isBlock ? spell::initCapture(name, spell::call(Shim::Captured, name)) : Text();
  Ownership ownership = cx.types.ownershipOf(variable);
  bool isPlain = formOf(cx, variable) == Form::Plain;
  if (ownership == Ownership::Autoreleasing && isBlock)
    cx.refuse(closure, "a block cannot capture '" + name + "', which is autoreleasing; copy it to a strong variable",
              Problem::BadQualifier);
  if (ownership == Ownership::Weak && isPlain) {
    if (variable->getDeclContext() == cx.initializing) return spell::initCapture(name, spell::weakCopyOf(name));
    CallName watch =
        cx.draft.operation(Call::WeakCapture, closure, name, "`" + name + "` is weak, and so is the closure's copy");
    return spell::initCapture(name, spell::call(watch, name));
  }
  if (ownership != Ownership::Strong || (!isPlain && !isBlock)) return {};
  Call call = (!isBlock || isOnHeap) && variable->getType()->isBlockPointerType() ? Call::RetainBlock : Call::Retain;
  CallName retain = cx.draft.operation(call, closure, name, "`" + name + "` is strong, and so is the closure's copy");
  return spell::initCapture(name, spell::call(Shim::Adopt, spell::call(retain, name)));
}

} // namespace arc::rewriter
