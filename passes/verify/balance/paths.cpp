#include "verify/balance/paths.h"

using namespace clang;

namespace arc::rewriter {
namespace {

class PathFinder {
public:
  PathFinder(const CFG &graph, const Regions &regions, Throws &throws)
      : graph(graph), regions(regions), throws(throws), isWalked(graph.getNumBlockIDs()),
        finallyEnds(regions.all.size()) {
    paths.ways.resize(regions.all.size());
  }

  Paths run() {
    unseen.emplace_back(&graph.getEntry(), regions.entry);
    // Which exception a handler takes is not known, so each counts as reached.
    for (const CFGBlock *block : graph)
      if (auto found = regions.statements.find(dyn_cast_or_null<CXXCatchStmt>(block->getLabel()));
          found != regions.statements.end())
        unseen.emplace_back(block, found->second.before);
    while (!unseen.empty())
      if (auto next = unseen.pop_back_val(); next.first && entered.insert(next).second) walk(*next.first, next.second);
    forgetEndsBehindFinally();
    return std::move(paths);
  }

private:
  /// Follows an edge that is no jump. False if it leaves a finally body: the graph takes that for a handler, but what
  /// follows it is where the try was going.
  bool fall(RegionIndex from, RegionIndex to) {
    if (regions.encloses(from, to)) return true;
    if (auto known = falls.find({from, to}); known != falls.end()) return known->second;
    paths.ways[from].reachesScopeEnd = true;
    bool isFinally = finallyEnds[from] = regions.all[from].kind == Region::Kind::FinallyBody;
    bool goesOn = !isFinally && fall(regions.all[from].outer, to);
    return falls[{from, to}] = goesOn;
  }

  /// The graph goes on after a try whose finally body never ends.
  void forgetEndsBehindFinally() {
    std::vector<bool> isBehind(regions.all.size());
    for (RegionIndex index = regions.all.size(); index-- > 1;) {
      if (isBehind[index]) paths.ways[index].reachesScopeEnd = false;
      if (isBehind[index] || (regions.all[index].kind == Region::Kind::FinallyBody && !finallyEnds[index]))
        isBehind[regions.all[index].outer] = true;
    }
  }

  void unwind(RegionIndex from, Throws::Verdict verdict, SourceLocation step) {
    std::optional<RegionIndex> stop = regions.all[from].unwindsTo;
    if (!stop || verdict == Throws::Verdict::No || step.isInvalid()) return;
    auto mark = [&](SourceLocation Paths::Ways::*way) {
      for (RegionIndex at = from; at != *stop && (paths.ways[at].*way).isInvalid(); at = regions.all[at].outer)
        paths.ways[at].*way = step;
    };
    mark(&Paths::Ways::declaredThrow);
    if (verdict == Throws::Verdict::Yes) mark(&Paths::Ways::certainThrow);
  }

  static const VarDecl *variableOf(const Stmt *element) {
    const auto *group = dyn_cast<DeclStmt>(element);
    return group && group->isSingleDecl() ? dyn_cast<VarDecl>(group->getSingleDecl()) : nullptr;
  }

  /// Null for an element that says nothing about where control is.
  const Regions::Passage *passageOf(const Stmt *element) const {
    auto find = [](const auto &map, const auto *key) {
      auto found = map.find(key);
      return found == map.end() ? nullptr : &found->second;
    };
    const VarDecl *variable = variableOf(element);
    return variable ? find(regions.declarations, variable) : find(regions.statements, element);
  }

  void walk(const CFGBlock &block, RegionIndex at) {
    llvm::SmallVector<const Stmt *, 16> elements;
    for (const CFGElement &element : block)
      if (std::optional<CFGStmt> statement = element.getAs<CFGStmt>()) elements.push_back(statement->getStmt());
    const Stmt *terminator = block.getTerminatorStmt();
    if (terminator) elements.push_back(terminator);

    bool isFirst = true;
    for (const Stmt *element : elements) {
      const Regions::Passage *passage = passageOf(element);
      if (!passage) continue;
      if (!fall(at, passage->before)) return;
      if (std::exchange(isFirst, false) && std::exchange(isWalked[block.getBlockID()], char(true))) return;
      at = passage->after;
      if (const VarDecl *variable = variableOf(element))
        unwind(passage->before, throws.atEndOf(variable), variable->getLocation());
      else if (const auto *step = dyn_cast<Expr>(element); step && regions.all[at].unwindsTo)
        unwind(at, throws.ofElement(step), step->getExprLoc());
      if (isa<ReturnStmt, BreakStmt, ContinueStmt, GotoStmt>(element)) {
        paths.jumps.push_back(element);
        at = regions.targetOf(element);
      }
      if (isa<ReturnStmt, CXXThrowExpr>(element)) return;
    }
    if (&block == &graph.getExit()) fall(at, outermostRegion);
    if (block.hasNoReturnElement()) return;
    // To Clang, a pool is the `else` of an `if`.
    for (const CFGBlock *next : llvm::drop_begin(block.succs(), poolBodyOf(terminator) ? 1 : 0))
      unseen.emplace_back(next, at);
  }

  const CFG &graph;
  const Regions &regions;
  Throws &throws;
  Paths paths;
  llvm::SmallVector<std::pair<const CFGBlock *, RegionIndex>> unseen;
  llvm::DenseSet<std::pair<const CFGBlock *, RegionIndex>> entered;
  llvm::DenseMap<std::pair<RegionIndex, RegionIndex>, bool> falls;
  std::vector<char> isWalked;
  std::vector<bool> finallyEnds;
};

} // namespace

Paths pathsOf(const CFG &graph, const Regions &regions, Throws &throws) {
  return PathFinder(graph, regions, throws).run();
}

} // namespace arc::rewriter
