#include "checks/analysis/order.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

bool isFirstArm(const Stmt *parent, const Stmt *child) {
  if (const auto *choice = dyn_cast<IfStmt>(parent)) return child == choice->getThen();
  const auto *choice = dyn_cast<ConditionalOperator>(parent);
  return choice && child == choice->getTrueExpr();
}

bool mayBeSkipped(const Stmt *parent, const Stmt *child, bool isLast) {
  if (isFirstArm(parent, child) || isa<LambdaExpr, BlockExpr, CXXTryStmt>(parent)) return true;
  if (const auto *loop = dyn_cast<ForStmt>(parent); loop && child == loop->getInc()) return true;
  if (const auto *binary = dyn_cast<BinaryOperator>(parent)) return isLast && binary->isLogicalOp();
  return isLast && !poolBodyOf(parent) &&
         isa<IfStmt, AbstractConditionalOperator, ForStmt, CXXForRangeStmt, WhileStmt, SwitchStmt>(parent);
}

} // namespace

Order::Order(const Index &index) : index(index), facts(index.size()) {
  for (Position position = index.size(); position-- > 0;) facts[position].target = targetOf(position);
  for (Position position = 0; position < index.size(); ++position) {
    if (index[position].parent == nowhere) facts[position].branchEnd = index[position].body->end;
    describeChildren(position);
  }
}

Position Order::targetOf(Position position) const {
  const Stmt *statement = index[position].stmt;
  if (isa<ReturnStmt, CoreturnStmt, GotoStmt, IndirectGotoStmt, CXXThrowExpr>(statement)) return nowhere;
  if (const auto *call = dyn_cast<CallExpr>(statement))
    return call->getDirectCallee() && call->getDirectCallee()->isNoReturn() ? nowhere : position;
  if (isa<BreakStmt, ContinueStmt>(statement)) {
    Position outer = position;
    while (outer != nowhere && !isLoop(index[outer].stmt) &&
           !(isa<BreakStmt>(statement) && index.get<SwitchStmt>(outer)))
      outer = index[outer].parent;
    return outer;
  }
  const auto *choice = dyn_cast<IfStmt>(statement);
  if (!choice && !isa<CompoundStmt, SwitchCase, LabelStmt, AttributedStmt>(statement) && !isWrapper(statement))
    return position;
  Position target = position;
  for (Position child = position + 1; child < index[position].end; child = index[child].end) {
    if (choice && !poolBodyOf(choice) && index[child].stmt == choice->getThen() &&
        (!leaves(child) || !choice->getElse()))
      return position;
    if (choice || isa<SwitchCase, LabelStmt>(index[child].stmt)) target = position;
    if (target == position && leaves(child)) target = facts[child].target;
  }
  return target;
}

void Order::describeChildren(Position parent) {
  const Node &node = index[parent];
  for (Position child = parent + 1; child < node.end; child = index[child].end) {
    Facts &own = facts[child];
    Position end = index[child].end;
    own.branchEnd = mayBeSkipped(node.stmt, index[child].stmt, end == node.end) ? end : facts[parent].branchEnd;
    own.runEnd = facts[parent].runEnd;
    own.runTarget = facts[parent].runTarget;
    bool isClosureBody = index[child].body != node.body;
    if (isClosureBody || isFirstArm(node.stmt, index[child].stmt)) {
      own.runEnd = end;
      own.runTarget = isClosureBody || !leaves(child) ? parent : own.target;
    }
  }
  if (isa<CompoundStmt>(node.stmt)) describeSequence(parent);
}

void Order::describeSequence(Position parent) {
  llvm::SmallVector<Position, 16> children;
  for (Position child = parent + 1; child < index[parent].end; child = index[child].end) children.push_back(child);
  Facts following = facts[parent];
  for (Position child : llvm::reverse(children)) {
    // A closure's `return` goes back to the code around it.
    if (Position target = facts[child].target; leaves(child)) {
      following.runEnd = index[child].end;
      following.runTarget = target == nowhere ? index[child].body->closure : target;
    }
    following.target = facts[child].target;
    facts[child] = following;
    if (isa<SwitchCase, LabelStmt>(index[child].stmt)) following.branchEnd = child;
  }
}

Position Order::advance(Position &cursor, Position wanted) const {
  while (wanted >= facts[cursor].runEnd) {
    cursor = facts[cursor].runTarget;
    if (cursor == nowhere) return nowhere;
    wanted = std::max(wanted, index[cursor].end);
  }
  return wanted;
}

bool Order::mayReach(Position first, Position second) const {
  return first < second && advance(first, second) == second;
}

bool Order::mayGoRound(Position position, Position loop) const {
  for (; position != loop; position = index[position].parent) {
    if (!index.parentAs<CompoundStmt>(position)) continue;
    for (Position next = position; next < index[index[position].parent].end; next = index[next].end)
      if (leaves(next))
        return index.get<ContinueStmt>(next) ||
               (facts[next].target != loop && index.contains(loop, facts[next].target));
  }
  return true;
}

void Order::forEachAfter(Position from, ArrayRef<Position> positions, llvm::function_ref<bool(Position)> visit) const {
  positions = between(positions, index[from].end, index[from].body->outermost().end);
  while (!positions.empty()) {
    if (Position next = advance(from, positions.front()); next != positions.front())
      positions = between(positions, next, nowhere);
    else if (!visit(positions.front()))
      return;
    else
      positions = positions.drop_front();
  }
}

} // namespace arc::rewriter::checks
