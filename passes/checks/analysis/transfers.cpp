#include "checks/analysis/transfers.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

/// The parameters as written in the type of a variable that points to a function or block.
ArrayRef<ParmVarDecl *> writtenParameters(const ValueDecl *pointer) {
  const auto *declarator = dyn_cast_or_null<DeclaratorDecl>(pointer);
  TypeLoc type =
      declarator && declarator->getTypeSourceInfo() ? declarator->getTypeSourceInfo()->getTypeLoc() : TypeLoc();
  while (type && !type.getAs<FunctionProtoTypeLoc>()) {
    auto alias = type.getAs<TypedefTypeLoc>();
    type = alias ? alias.getTypedefNameDecl()->getTypeSourceInfo()->getTypeLoc() : type.getNextTypeLoc();
  }
  return type ? type.castAs<FunctionProtoTypeLoc>().getParams() : ArrayRef<ParmVarDecl *>();
}

std::optional<Transfer> argumentTransfer(const Invocation &call, Position site, const Node &node) {
  size_t children = isa<CallExpr>(call.expr) ? cast<CallExpr>(call.expr)->getNumArgs() + 1 : call.arguments.size();
  size_t argument = node.ordinal + call.arguments.size() - children;
  if (argument >= call.arguments.size() || call.arguments[argument] != node.stmt) return std::nullopt;
  Transfer transfer{Transfer::Pass, site, {}, nullptr, nullptr, static_cast<unsigned>(argument)};
  if (call.function) {
    if (argument < call.function->getNumParams()) transfer.target = call.function->getParamDecl(argument);
    if (transfer.target) transfer.type = transfer.target->getType();
    return transfer;
  }
  if (!call.object) return std::nullopt;
  QualType callee = cast<CallExpr>(call.expr)->getCallee()->getType();
  if (const auto *member = dyn_cast<BinaryOperator>(cast<CallExpr>(call.expr)->getCallee()->IgnoreParens());
      member && member->isPtrMemOp())
    callee = member->getRHS()->getType();
  const auto *prototype =
      callee->getPointeeType().isNull() ? nullptr : callee->getPointeeType()->getAs<FunctionProtoType>();
  if (!prototype) return std::nullopt;
  if (argument < prototype->getNumParams()) transfer.type = prototype->getParamType(argument);
  if (auto written = writtenParameters(namedBy(call.object)); argument < written.size())
    transfer.target = written[argument];
  return transfer;
}

std::optional<Transfer> elementTransfer(const Index &index, Position list, unsigned ordinal) {
  QualType type = index.get(list)->getType();
  const auto *braces = index.get<InitListExpr>(list);
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  if (!record || !record->hasDefinition() || (braces && braces->isSemanticForm() && braces->isTransparent())) {
    std::optional<Transfer> whole = transferOf(index, index.withWrappers(list));
    if (!whole || !type->isArrayType()) return whole;
    whole->type = type->getAsArrayTypeUnsafe()->getElementType();
    return whole;
  }
  unsigned position = record->getNumBases();
  for (const FieldDecl *field : record->fields()) {
    if (field->isUnnamedBitField()) continue;
    bool isChosen = braces && record->isUnion() ? field == braces->getInitializedFieldInUnion() : position++ == ordinal;
    if (isChosen) return Transfer{Transfer::Fill, list, field->getType(), field};
  }
  return std::nullopt;
}

} // namespace

std::pair<Invocation, Position> invocationOn(const Index &index, Position position) {
  position = index.withWrappers(position);
  Position site = index[position].parent;
  if (const auto *member = index.get<MemberExpr>(site); member && isa<CXXMethodDecl>(member->getMemberDecl()))
    site = index[index.withWrappers(site)].parent;
  Invocation call = site == nowhere ? Invocation() : invocationOf(index[site].stmt);
  if (!call || call.object != index[position].stmt) return {{}, nowhere};
  return {call, site};
}

std::pair<Invocation, Position> invocationThrough(const Index &index, Position position) {
  const Expr *use = index.get(position);
  if (isa<CXXConstructExpr>(use)) return {invocationOf(use), position};
  const Node &callee = index[index.withWrappers(position)];
  if (!isa_and_nonnull<FunctionDecl>(namedBy(use)) || callee.ordinal != 0 || !index.get<CallExpr>(callee.parent))
    return {{}, nowhere};
  return {invocationOf(index[callee.parent].stmt), callee.parent};
}

Position fullExpressionAround(const Index &index, Position position) {
  while (index.parentAs<Expr>(position) && index[index[position].parent].body == index[position].body)
    position = index[position].parent;
  return position;
}

std::optional<Transfer> transferOf(const Index &index, Position position) {
  const Node &node = index[position];
  if (node.initialises) return Transfer{Transfer::Initialise, position, node.initialises->getType(), node.initialises};
  if (node.parent == nowhere || !isa<Expr>(node.stmt)) return std::nullopt;
  const Stmt *parent = index[node.parent].stmt;
  if (const auto *binary = dyn_cast<BinaryOperator>(parent)) {
    if (binary->getOpcode() != BO_Assign || node.ordinal == 0) return std::nullopt;
    const Expr *place = binary->getLHS();
    return Transfer{Transfer::Assign, node.parent, place->getType(), namedBy(place), place};
  }
  if (isa<ReturnStmt>(parent)) {
    const auto *function = dyn_cast<FunctionDecl>(node.body->decl);
    QualType type = function ? function->getReturnType() : cast<Expr>(node.stmt)->getType();
    return Transfer{Transfer::Return, node.parent, type, function};
  }
  if (isa<InitListExpr, CXXParenListInitExpr>(parent)) return elementTransfer(index, node.parent, node.ordinal);
  if (Invocation call = invocationOf(parent)) return argumentTransfer(call, node.parent, node);
  return std::nullopt;
}

std::pair<const Expr *, const Expr *> sidesOfAssignment(const Stmt *statement) {
  if (const auto *binary = dyn_cast<BinaryOperator>(statement); binary && binary->getOpcode() == BO_Assign)
    return {binary->getLHS(), binary->getRHS()};
  if (const auto *call = dyn_cast<CXXOperatorCallExpr>(statement); call && call->getOperator() == OO_Equal)
    return {call->getArg(0), call->getArg(1)};
  return {nullptr, nullptr};
}

Position assignmentTo(const Index &index, Position position) {
  const Node &node = index[index.withWrappers(position)];
  return node.parent != nowhere && sidesOfAssignment(index[node.parent].stmt).first == node.stmt ? node.parent
                                                                                                 : nowhere;
}

bool passesThrough(const Index &index, Position position) {
  const Node &node = index[position];
  if (node.parent == nowhere) return false;
  const Stmt *parent = index[node.parent].stmt;
  if (const auto *binary = dyn_cast<BinaryOperator>(parent)) return binary->isCommaOp() && node.ordinal == 1;
  if (isa<ConditionalOperator>(parent)) return node.ordinal != 0;
  return isa<BinaryConditionalOperator>(parent) || isWrapper(parent);
}

Position outermostValue(const Index &index, Position position) {
  while (passesThrough(index, position)) position = index[position].parent;
  return position;
}

CastValue outermostCast(const Unit &unit, const Index &index, Position position) {
  CastValue value{outermostValue(index, position)};
  while (const auto *cast = index.parentAs<ExplicitCastExpr>(value.position)) {
    Keyword bridge = unit.bridgeOf(cast);
    value.isBridged |= bridge != Keyword::None;
    value.isRetained |= bridge == Keyword::BridgeRetained;
    value.position = outermostValue(index, index[value.position].parent);
  }
  return value;
}

} // namespace arc::rewriter::checks
