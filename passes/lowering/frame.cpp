#include "lowering/frame.h"

using namespace clang;

namespace arc::rewriter {
namespace {

void refuseSkippedDestructors(Context &cx, const Expr *step) {
  Throwing::Risk risk = cx.throwing.ofStep(step);
  if (risk == Throwing::Risk::None) return;
  const Frame &frame = *cx.frame;
  auto refuse = [&](const std::string &what, Range where, const std::string &advice) {
    Diagnostic &error = cx.unit.report(Problem::Unsupported, step->getSourceRange(),
                                       "with --exceptions=sjlj, a throw from here would skip the destructor of " +
                                           what + "; " + advice + ", or use --exceptions=zero-cost");
    error.notes.push_back({where, "this has a destructor"});
  };
  if (const Expr *temporary = cx.site->destructibleTemporary)
    return refuse("a temporary", cx.unit.sources.rangeOf(temporary->getSourceRange()),
                  "give it a name, or mark the callee noexcept");
  Frame::Live top = frame.live.empty() ? Frame::Live() : frame.live.back();
  std::optional<size_t> skipped =
      risk == Throwing::Risk::Seen ? std::max(top.destructible, top.unlinked) : top.unlinked;
  if (skipped && *skipped >= frame.variablesOutsideTry) {
    const Slot &slot = frame.table.slots[frame.live[*skipped].slot];
    return refuse("'" + slot.name + "'", slot.live, "end its scope first");
  }
  if (risk != Throwing::Risk::Seen) return;
  const auto *constructor = dyn_cast<CXXConstructorDecl>(frame.declaration);
  const CXXRecordDecl *record = constructor && !frame.isInTry ? constructor->getParent() : nullptr;
  if (record && (!record->hasTrivialDestructor() || cx.types.holdsSlots(cx.ast.getRecordType(record))))
    refuse("the bases and members under construction", cx.unit.sources.rangeOf(record->getLocation()),
           "throw from an init function");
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
  if (type.isDestructedType() && !variable->hasAttr<BlocksAttr>()) live.back().destructible = live.size() - 1;
}

void noteStep(Context &cx, const Expr *step) {
  Frame *frame = cx.frame;
  if (!frame || !frame->unwindLimit || cx.isUnevaluated || !mayThrow(step)) return;
  if (Excuse why = cx.optimizer.whyCannotThrow(step, cast<Decl>(frame->declaration)); !why.empty())
    return frame->exits.cleanups.spareTo(*frame->unwindLimit, why);
  frame->exits.cleanups.unwindTo(*frame->unwindLimit);
  if (cx.isSjlj()) refuseSkippedDestructors(cx, step);
}

void hoistLoose(Context &cx, const Text &declaration) {
  if (cx.frame->names.hasLabels())
    cx.frame->looseDeclarations.push_back(declaration);
  else
    cx.site->hoisted += {declaration, cx.site->line};
}

} // namespace arc::rewriter
