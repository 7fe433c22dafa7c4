#include "exits/cleanups.h"

#include "spelling/control.h"

namespace arc::rewriter {

Text braced(const Placement &placement, const Text &statements) {
  return placement.owner ? spell::bracedBody(*placement.owner, placement.line, statements)
                         : spell::scope(placement.line, statements);
}

CleanupIndex CleanupStack::push(Cleanup cleanup) {
  const Cleanup &outer = cleanups[current];
  cleanup.outer = current;
  cleanup.depth = outer.depth + 1;
  cleanup.writable = cleanup.isCall() || cleanup.kind == Cleanup::Kind::Shadow ? outer.writable + 1 : 0;
  cleanup.isIdle = outer.isIdle && (cleanup.kind == Cleanup::Kind::Shadow || !cleanup.dropped.empty());
  current = cleanups.size();
  if (cleanup.isCall()) visible.emplace(cleanup.variable, current);
  cleanups.push_back(std::move(cleanup));
  return current;
}

void CleanupStack::popTo(CleanupIndex state, TokenIndex end) {
  for (; current != state; current = cleanups[current].outer) {
    cleanups[current].scopeEnd = end;
    if (cleanups[current].isCall()) visible.erase(std::prev(visible.upper_bound(cleanups[current].variable)));
  }
}

void CleanupStack::declare(std::string_view name) {
  auto [first, last] = visible.equal_range(name);
  if (first == last) return;
  Cleanup shadow;
  shadow.kind = Cleanup::Kind::Shadow;
  shadow.other = std::prev(last)->second;
  push(shadow);
}

void CleanupStack::unwindTo(CleanupIndex limit) {
  // A marked cleanup had the same limit, so all that enclose it are marked too.
  for (CleanupIndex at = current; at != limit && !cleanups[at].mayUnwind; at = cleanups[at].outer)
    cleanups[at].mayUnwind = true;
}

void CleanupStack::spareTo(CleanupIndex limit, const std::string &why) {
  for (CleanupIndex at = current; at != limit && cleanups[at].cannotUnwind.empty(); at = cleanups[at].outer)
    cleanups[at].cannotUnwind = why;
}

CleanupIndex CleanupStack::commonState(CleanupIndex left, CleanupIndex right) const {
  while (left != right)
    if (cleanups[left].depth >= cleanups[right].depth)
      left = cleanups[left].outer;
    else
      right = cleanups[right].outer;
  return left;
}

const Cleanup *CleanupStack::findEntered(CleanupIndex from, CleanupIndex to) const {
  for (CleanupIndex common = commonState(from, to); to != common; to = cleanups[to].outer)
    if (cleanups[to].forbidsEntry) return &cleanups[to];
  return nullptr;
}

} // namespace arc::rewriter
