#include "optimize/summaries.h"

using namespace clang;

namespace arc::rewriter {
namespace {

Summary seenThrough(const KnownStep &step, Summary callee) {
  return {callee.releases || (callee.returnsNewObject && !step.isReturned), callee.throws && step.mayThrow,
          callee.returnsNewObject && step.isReturned};
}

} // namespace

const Timeline &Summaries::timeline(const Decl *code) {
  std::unique_ptr<Timeline> &known = timelines[code];
  if (!known) known = std::make_unique<Timeline>(timelineOf(code, unit, callees));
  return *known;
}

Summary Summaries::of(const KnownStep &step) { return seenThrough(step, of(step.definition)); }

/// Each function starts from its own steps, and facts then flow to its callers until none changes. So a recursion
/// that does nothing is seen to do nothing, and each call is looked at no more than once for each fact.
Summary Summaries::of(const FunctionDecl *definition) {
  if (auto known = summaries.find(definition); known != summaries.end()) return known->second;
  llvm::DenseMap<const FunctionDecl *, llvm::SmallVector<std::pair<const FunctionDecl *, KnownStep>, 2>> callers;
  std::vector<const FunctionDecl *> unseen{definition};
  while (!unseen.empty()) {
    const FunctionDecl *function = unseen.back();
    unseen.pop_back();
    if (summaries.contains(function)) continue;
    const Timeline &own = timeline(function);
    Summary summary = summaries[function] = {!own.releases.empty(), own.throws, own.returnsNewObject};
    if (summary.releases && summary.throws) continue;
    for (const KnownStep &step : own.steps) {
      callers[step.definition].emplace_back(function, step);
      unseen.push_back(step.definition);
    }
  }

  auto called = llvm::make_first_range(callers);
  for (llvm::SmallVector<const FunctionDecl *> changed(called); !changed.empty();) {
    const FunctionDecl *callee = changed.pop_back_val();
    for (const auto &[caller, step] : callers[callee]) {
      Summary added = seenThrough(step, summaries[callee]), &summary = summaries[caller];
      Summary merged{summary.releases || added.releases, summary.throws || added.throws,
                     summary.returnsNewObject || added.returnsNewObject};
      if (std::exchange(summary, merged) != merged) changed.push_back(caller);
    }
  }
  return summaries[definition];
}

} // namespace arc::rewriter
