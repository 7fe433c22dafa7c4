#include "lowering/frame.h"

#include "lowering/expressions/storage.h"

using namespace clang;

namespace arc::rewriter {
namespace {

void refuseSkippedDestructors(Context &cx, const Step &step, SourceRange source) {
  VisibleThrows::Risk risk = cx.visibleThrows.of(step);
  if (risk == VisibleThrows::Risk::None) return;
  const Frame &frame = *cx.frame;
  auto refuse = [&](const std::string &what, Range where, const std::string &advice) {
    Diagnostic &error = cx.unit.report(Problem::Unsupported, source,
                                       "with --exceptions=sjlj, a throw from here would skip the destructor of " +
                                           what + "; " + advice + ", or use --exceptions=zero-cost");
    error.notes.push_back({where, "this has a destructor"});
  };
  if (const Expr *temporary = cx.site->destructibleTemporary; temporary && temporary != step.site)
    return refuse("a temporary", cx.unit.sources.rangeOf(temporary->getSourceRange()),
                  "give it a name, or mark the callee noexcept");
  Frame::Live top = frame.live.empty() ? Frame::Live() : frame.live.back();
  std::optional<size_t> skipped =
      risk == VisibleThrows::Risk::Seen ? std::max(top.destructible, top.unlinked) : top.unlinked;
  if (skipped && *skipped >= frame.variablesOutsideTry) {
    const Slot &slot = frame.table.slots[frame.live[*skipped].slot];
    return refuse("'" + slot.name + "'", slot.live, "end its scope first");
  }
  if (risk != VisibleThrows::Risk::Seen) return;
  const auto *constructor = dyn_cast<CXXConstructorDecl>(frame.declaration);
  const CXXRecordDecl *record = constructor && !frame.isInTry ? constructor->getParent() : nullptr;
  if (record && (!record->hasTrivialDestructor() || cx.types.holdsSlots(cx.ast.getRecordType(record))))
    refuse("the bases and members under construction", cx.unit.sources.rangeOf(record->getLocation()),
           "throw from an init function");
}

bool canUnwindHere(const Context &cx) { return cx.frame && cx.frame->unwindLimit && !cx.isUnevaluated; }

void noteSteps(Context &cx, const Steps &steps, llvm::function_ref<SourceRange()> source) {
  Frame &frame = *cx.frame;
  for (const Step &step : steps) {
    if (!step.mayThrow || !frame.unwindLimit) continue;
    if (Excuse why = cx.optimizer.whyCannotThrow(step, cast<Decl>(frame.declaration)); !why.empty()) {
      frame.exits.cleanups.spareTo(*frame.unwindLimit, why);
      continue;
    }
    frame.exits.cleanups.unwindTo(*frame.unwindLimit);
    if (cx.isSjlj()) refuseSkippedDestructors(cx, step, source());
  }
}

SourceRange rangeToBlame(const Stmt *node) {
  if (const auto *loop = dyn_cast<CXXForRangeStmt>(node)) return loop->getRangeInit()->getSourceRange();
  const auto *argument = dyn_cast<CXXDefaultArgExpr>(node);
  return argument ? argument->getUsedLocation() : node->getSourceRange();
}

} // namespace

Names::Names(const Context &cx, Span span) : unit(cx.unit) {
  for (TokenIndex at = span.begin; at < span.end; ++at) taken.insert(cx.tokens[at].text);
}

std::string Names::fresh(const std::string &base) {
  while (true) {
    unsigned count = ++counts[base];
    std::string name = count == 1 ? base : base + std::to_string(count);
    if (!unit.sources.hasNamedMacro(name, unit.ast) && taken.insert(name).second) return name;
  }
}

void Frame::closeScope(const Context &cx, Scope scope, TokenIndex end) {
  exits.cleanups.popTo(scope.cleanups, end);
  for (; live.size() > scope.variables; live.pop_back()) {
    Range &range = table.slots[live.back().slot].live;
    range.end = std::max(range.end, cx.tokens[end].range.end);
  }
}

void Frame::addSlot(Slot slot) {
  slot.index = live.size();
  Live entry = live.empty() ? Live{} : live.back();
  entry.slot = table.slots.size();
  live.push_back(entry);
  table.slots.push_back(std::move(slot));
  table.mostLive = std::max<unsigned>(table.mostLive, live.size());
}

void Frame::declare(const Context &cx, const VarDecl *variable, SlotRole role) {
  if (variable->getIdentifier()) exits.cleanups.declare(variable->getName());
  if (const auto *decomposed = dyn_cast<DecompositionDecl>(variable))
    for (const BindingDecl *binding : decomposed->bindings()) exits.cleanups.declare(binding->getName());
  if (!variable->hasLocalStorage()) return;
  QualType type = variable->getType();
  bool isOwner = cx.types.isManaged(cx.ast.getBaseElementType(type));
  addSlot({0, role, variable->getNameAsString(), cx.types.describe(type.getUnqualifiedType(), cx.ast),
           isOwner ? cx.types.ownershipOf(variable) : Ownership::None,
           cx.unit.sources.rangeOf(variable->getLocation())});
  Slot &slot = table.slots.back();
  if (variable->getIdentifier()) cx.noteType(only(cx.tokenAt(variable->getLocation())), type);
  bool isCounted = !cx.isManual && (slot.ownership == Ownership::Strong || slot.ownership == Ownership::Weak);
  if (isCounted && variable->getIdentifier() && formOf(cx, variable) == Form::Plain)
    slot.plainOwner = cx.tokenAt(variable->getLocation());
  if (type.isDestructedType() && !variable->hasAttr<BlocksAttr>()) live.back().destructible = live.size() - 1;
}

void noteStep(Context &cx, const Stmt *node) {
  if (canUnwindHere(cx)) noteSteps(cx, stepsBesideOperands(node), [&] { return rangeToBlame(node); });
}

void noteStep(Context &cx, const VarDecl *variable) {
  // Only a destructor runs after a cleanup function.
  if (variable->hasAttr<CleanupAttr>() && cx.counts() && cx.types.isManaged(variable->getType()) &&
      llvm::is_contained({Ownership::Strong, Ownership::Weak}, cx.types.ownershipOf(variable)))
    cx.slotVariables.insert(variable);
  if (canUnwindHere(cx)) noteSteps(cx, stepsBesideInitializer(variable), [&] { return variable->getLocation(); });
}

void noteCleanupStep(Context &cx, const VarDecl *variable, std::optional<TokenIndex> end, Break line) {
  const auto *attribute = variable->getAttr<CleanupAttr>();
  if (!attribute || !cx.frame || !variable->hasLocalStorage()) return;
  if (variable->hasAttr<BlocksAttr>())
    return cx.refuse(variable->getLocation(), "a '__block' variable cannot have a cleanup function");
  cx.frame->live.back().unlinked = cx.frame->live.size() - 1;
  cx.frame->pushDestructor();
  const ParmVarDecl *parameter = attribute->getFunctionDecl()->getParamDecl(0);
  Ownership wanted = cx.types.ownershipOf(parameter);
  if (!cx.slotVariables.contains(variable) || (wanted != Ownership::Autoreleasing && wanted != Ownership::Unretained))
    return;
  // The function takes the address of a plain pointer. So the attribute moves to a copy that is made at the end.
  std::string name = variable->getNameAsString();
  if (!end || cx.types.ownershipOf(variable) == Ownership::Weak)
    return cx.refuse(variable->getLocation(), "the cleanup function of '" + name + "' must take a pointer to __" +
                                                  std::string(nameOf(cx.types.ownershipOf(variable))));
  cx.draft.replace(cx.spanOf(attribute->getRange()), {});
  Names &names = cx.frame->names;
  Text copy =
      spell::copyWithCleanup(names.fresh(name + "Value"), name, attribute->getFunctionDecl()->getNameAsString());
  cx.draft.edits[cx.draft.reserve(only(*end))].text +=
      {line, spell::guard(Shim::AtExit, names.fresh(name + "Cleanup"), copy)};
}

void hoistLoose(Context &cx, const Text &declaration) {
  if (cx.frame->names.hasLabels())
    cx.frame->looseDeclarations.push_back(declaration);
  else
    cx.site->hoisted += {declaration, cx.site->line};
}

} // namespace arc::rewriter
