#include "verify/balance/regions.h"

#include "semantics/walks.h"
#include "verify/balance/throws.h"

#include <llvm/ADT/TypeSwitch.h>
#include <llvm/Support/SaveAndRestore.h>

using namespace clang;

namespace arc::rewriter {

class Regions::Builder {
public:
  Builder(Regions &regions, const Unit &unit, const Holdings &holdings, const Decl *code)
      : regions(regions), all(regions.all), unit(unit), holdings(holdings), code(code),
        isSjlj(unit.options.exceptions == ExceptionModel::Sjlj), hasThrows(unit.hasExceptions || isSjlj) {}

  void run() {
    all.emplace_back();
    if (hasThrows && letsExceptionsOut(code)) all[outermostRegion].unwindsTo = outermostRegion;
    const Stmt *body = code->getBody();
    // The handlers of a constructor or destructor are outside the parameters' scope.
    if (const auto *attempt = dyn_cast<CXXTryStmt>(body); attempt && isa<CXXConstructorDecl, CXXDestructorDecl>(code)) {
      addTry(attempt, true);
    } else {
      addParameters(body);
      add(body);
    }
    for (RegionIndex index = all.size(); index-- > 0;) {
      all[index].last = std::max(all[index].last, index);
      all[all[index].outer].last = std::max(all[all[index].outer].last, all[index].last);
    }
  }

private:
  using Kind = Region::Kind;
  using Opening = Region::Opening;

  TokenIndex tokenAt(SourceLocation location) const { return unit.sources.tokenAt(location).value_or(~0U); }

  Region &open(Kind kind, const Stmt *scope) {
    Region region;
    region.kind = kind;
    region.outer = current;
    region.scope = scope;
    region.unwindsTo = all[current].unwindsTo;
    region.barrier = all[current].barrier;
    region.unguarded = all[current].unguarded;
    current = all.size();
    return all.emplace_back(region);
  }

  void openOwner(TokenIndex token, StringRef name, Call closing, Opening opening, const Stmt *scope) {
    const Holding &holding = holdings.of(token);
    if (holding.isBorrowed()) return regions.borrowed.push_back(&holding);
    Region &region = open(Kind::Owner, scope);
    region.token = token;
    region.name = name;
    region.closing = closing;
    region.opening = opening;
    region.holding = &holding;
    if (!holding.isGuarded()) region.unguarded = current;
  }

  /// Returns false for a variable that is no owner.
  bool openVariable(const VarDecl *variable, Opening opening, const Stmt *scope) {
    if (!unit.types.isManaged(variable->getType().getNonReferenceType())) return false;
    TokenIndex token = tokenAt(variable->getLocation()) - (variable->getIdentifier() ? 0 : 1);
    if (!holdings.find(token)) return false;
    bool isWeak = unit.types.ownershipOf(variable) == Ownership::Weak;
    // A weak variable that its own initialiser uses starts as null, and is then stored to.
    if (isWeak && !mentions(variable->getInit(), variable->getName())) opening = Opening::Needed;
    openOwner(token, variable->getName(), isWeak ? Call::DestroyWeak : Call::Release, opening, scope);
    return true;
  }

  /// An instance's parameters stand where its first declaration does, so the pattern's are taken.
  void addParameters(const Stmt *scope) {
    const auto *function = dyn_cast<FunctionDecl>(code);
    if (function && function->getTemplateInstantiationPattern()) function = function->getTemplateInstantiationPattern();
    Convention convention = conventionOf(function, unit.types);
    if (convention.consumesThis && unit.types.isDialect(function))
      openOwner(tokenAt(function->getLocation()), "this", Call::Release, Opening::Forbidden, scope);
    for (auto [index, each] :
         llvm::enumerate(function ? function->parameters() : cast<BlockDecl>(code)->parameters())) {
      bool isConsumed = function ? convention.consumes(index) : hasMark(each, "arc.consumed");
      openVariable(each, isConsumed ? Opening::Forbidden : Opening::Needed, scope);
    }
    regions.entry = current;
  }

  /// For a variable that is no owner, so that what it holds is in slot classes.
  bool isEndedByCxx(const VarDecl *variable) const {
    QualType type = variable->getType();
    if (type.isDestructedType() || variable->hasAttr<CleanupAttr>()) return true;
    if (!unit.types.isManaged(unit.ast.getBaseElementType(type)) || !unit.types.isDialect(variable)) return false;
    Ownership ownership = unit.types.ownershipOf(variable);
    return ownership == Ownership::Strong || ownership == Ownership::Weak;
  }

  void addVariable(const VarDecl *variable, const Stmt *scope) {
    RegionIndex before = current;
    add(variable->getInit());
    if (variable->hasLocalStorage() &&
        !openVariable(variable, variable->isCXXForRangeDecl() ? Opening::Needed : Opening::Optional, scope) &&
        isEndedByCxx(variable))
      open(Kind::Destructor, scope);
    regions.declarations[variable] = {before, current};
  }

  void openTry(SourceLocation end, bool isBarrier, bool catchesEverything) {
    Region &region = open(Kind::Try, nullptr);
    region.token = tokenAt(end);
    if (isBarrier) region.barrier = current;
    if (hasThrows && (catchesEverything || !region.unwindsTo)) region.unwindsTo = current;
  }

  void addTry(const CXXTryStmt *attempt, bool holdsParameters) {
    llvm::SmallVector<const CXXCatchStmt *> handlers;
    for (unsigned index = 0; index < attempt->getNumHandlers(); ++index) handlers.push_back(attempt->getHandler(index));
    const CXXCatchStmt *finally = isFinally(handlers.back()) ? handlers.pop_back_val() : nullptr;
    RegionIndex outside = current;
    if (finally)
      openTry(handlers.empty() ? attempt->getTryBlock()->getEndLoc() : handlers.back()->getEndLoc(), true, false);
    RegionIndex around = current;
    if (!handlers.empty())
      openTry(attempt->getTryBlock()->getEndLoc(), isSjlj && !finally, llvm::any_of(handlers, catchesAll));
    if (holdsParameters) addParameters(attempt->getTryBlock());
    add(attempt->getTryBlock());
    for (const CXXCatchStmt *handler : handlers) {
      current = around;
      open(Kind::Destructor, handler);
      const VarDecl *variable = handler->getExceptionDecl();
      if (variable && variable->getIdentifier()) openVariable(variable, Opening::Needed, handler->getHandlerBlock());
      addHandlerBody(handler);
    }
    current = outside;
    if (!finally) return;
    open(Kind::FinallyBody, finally);
    addHandlerBody(finally);
    current = outside;
  }

  void addHandlerBody(const CXXCatchStmt *handler) {
    regions.statements[handler] = {current, current};
    add(handler->getHandlerBlock());
  }

  void addPool(const IfStmt *pool) {
    llvm::SaveAndRestore outside(current);
    openOwner(tokenAt(pool->getIfLoc()), "", Call::PoolPop, Opening::Needed, pool->getElse());
    regions.statements[pool] = {outside.get(), current};
    add(pool->getElse());
  }

  /// An `if`, a `switch` or a loop.
  void addControl(const Stmt *statement, const Stmt *body) {
    llvm::SaveAndRestore outside(current), outerBreak(breakTarget), outerContinue(continueTarget);
    const auto *choice = dyn_cast<IfStmt>(statement);
    const auto *rangeFor = dyn_cast<CXXForRangeStmt>(statement);
    const Stmt *element = rangeFor ? rangeFor->getLoopVarStmt() : nullptr;
    for (const Stmt *part : statement->children()) {
      if (!part || part == element) continue;
      if (part != body && !(choice && part == choice->getElse())) {
        add(part, statement);
        continue;
      }
      llvm::SaveAndRestore header(current);
      if (!choice) breakTarget = current;
      if (!isa<IfStmt, SwitchStmt>(statement)) continueTarget = current;
      add(element, part);
      add(part, part);
    }
  }

  static const Stmt *bodyOf(const Stmt *statement) {
    return llvm::TypeSwitch<const Stmt *, const Stmt *>(statement)
        .Case([](const IfStmt *choice) { return choice->getThen(); })
        .Case<SwitchStmt, WhileStmt, DoStmt, ForStmt, CXXForRangeStmt>([](const auto *each) { return each->getBody(); })
        .Default([](const Stmt *) { return nullptr; });
  }

  void addExpression(const Expr *expr) {
    if (mayBeStep(expr)) regions.statements[expr] = {current, current};
    forEachEvaluated(expr, [&](const Stmt *operand) { add(operand); });
  }

  /// A declaration lasts to the end of `scope`.
  void add(const Stmt *statement, const Stmt *scope = nullptr) {
    if (!statement) return;
    if (const auto *expr = dyn_cast<Expr>(statement)) return addExpression(expr);
    if (const auto *group = dyn_cast<DeclStmt>(statement)) {
      for (const Decl *decl : group->decls())
        if (const auto *variable = dyn_cast<VarDecl>(decl)) addVariable(variable, scope);
    } else if (const auto *compound = dyn_cast<CompoundStmt>(statement)) {
      llvm::SaveAndRestore outside(current);
      for (const Stmt *each : compound->body()) add(each, compound);
    } else if (const auto *attempt = dyn_cast<CXXTryStmt>(statement)) {
      addTry(attempt, false);
    } else if (poolBodyOf(statement)) {
      addPool(cast<IfStmt>(statement));
    } else {
      regions.statements[statement] = {current, current};
      if (isa<BreakStmt, ContinueStmt>(statement))
        regions.loopTargets[statement] = isa<BreakStmt>(statement) ? breakTarget : continueTarget;
      if (const Stmt *body = bodyOf(statement)) return addControl(statement, body);
      for (const Stmt *child : statement->children()) add(child, scope);
    }
  }

  Regions &regions;
  std::vector<Region> &all;
  const Unit &unit;
  const Holdings &holdings;
  const Decl *code;
  bool isSjlj, hasThrows;
  RegionIndex current = outermostRegion, breakTarget = outermostRegion, continueTarget = outermostRegion;
};

Regions::Regions(const Unit &unit, const Holdings &holdings, const Decl *code) {
  Builder(*this, unit, holdings, code).run();
}

RegionIndex Regions::targetOf(const Stmt *jump) const {
  const auto *named = dyn_cast<GotoStmt>(jump);
  if (!named) return loopTargets.lookup(jump);
  RegionIndex from = statements.lookup(jump).before, to = statements.lookup(named->getLabel()->getStmt()).before;
  while (!encloses(to, from)) to = all[to].outer;
  return to;
}

bool mentions(const Stmt *code, StringRef name) {
  if (!code) return false;
  const auto *reference = dyn_cast<DeclRefExpr>(code);
  bool isFound = reference && reference->getDecl()->getIdentifier() && reference->getDecl()->getName() == name;
  forEachChild(code, [&](const Stmt *child) { isFound = isFound || mentions(child, name); });
  return isFound;
}

} // namespace arc::rewriter
