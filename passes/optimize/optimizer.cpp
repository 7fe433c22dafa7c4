#include "optimize/optimizer.h"

using namespace clang;

namespace arc::rewriter {
namespace {

std::string quoted(const NamedDecl *decl) {
  return decl->getDeclName().isEmpty() ? "the parameter" : "`" + decl->getNameAsString() + "`";
}

/// True if `node` only reads the variable's value, and no lambda in it has a copy.
bool onlyReads(const Stmt *node, const VarDecl *variable, bool mayRead = true) {
  if (!node) return true;
  if (const auto *name = dyn_cast<DeclRefExpr>(node)) return name->getDecl() != variable;
  if (const auto *block = dyn_cast<BlockExpr>(node)) return onlyReads(block->getBody(), variable, mayRead);
  const auto *cast = dyn_cast<ImplicitCastExpr>(node);
  if (mayRead && cast && cast->getCastKind() == CK_LValueToRValue && variableNamedBy(cast)) return true;
  return llvm::all_of(node->children(),
                      [&](const Stmt *child) { return onlyReads(child, variable, mayRead && !isa<LambdaExpr>(node)); });
}

} // namespace

/// The decisions about one body.
class Optimizer::Study {
public:
  Study(Optimizer &optimizer, const Decl *code)
      : optimizer(optimizer), unit(optimizer.unit), code(code), timeline(optimizer.summaries.timeline(code)),
        releases(timeline.releases.begin(), timeline.releases.end()) {}

  void borrowVariables() {
    for (const KnownStep &step : timeline.steps)
      if (optimizer.summaries.of(step).releases) releases.insert(step.at);
    // A variable's own stores and release undo its own retains. They matter only to those that are declared later,
    // whose owner it may be by then.
    for (const auto &[variable, local] : timeline.locals) {
      if (optimizer.borrowed.contains(variable)) {
        lenders.insert(local.source);
      } else if (Excuse why = whyBorrowed(variable, local); !why.empty()) {
        optimizer.borrowed[variable] = std::move(why);
        if (!local.isRead) optimizer.unread.insert(variable);
      } else {
        releases.insert(local.stores.begin(), local.stores.end());
        releases.insert(local.life.end);
      }
    }
  }

  void run() {
    borrowVariables();
    for (const KnownCall &call : timeline.calls) optimizer.results[call.call] = useOf(call);
    for (const BlockLiteral &literal : timeline.blocks)
      if (literal.block && !code->isTemplated()) {
        borrowCaptures(literal);
        skipStack(literal);
      }
    for (const KeptChoice &kept : timeline.choices)
      if (!timeline.hasThrowingDestructor && (!kept.local || !localOf(kept.local)->isExposed)) adopt(kept.choice);
    for (const Copy &copy : timeline.copies) {
      const VarDecl *captured = copy.to == Copy::To::ReturnedBlock ? copy.source : nullptr;
      if (Excuse why = whyMoved(copy); !why.empty()) optimizer.moved[{copy.value, captured}] = std::move(why);
    }
  }

  ResultUse useOf(const KnownCall &call) const {
    if (!call.call->isPRValue() || !unit.types.isManaged(call.call->getType()) || !isQuiet(call.own) ||
        !optimizer.summaries.of(call.definition).onlyReads())
      return {};
    if (!isQuiet(call.fullExpression)) return {true, {}};
    return {true, quoted(call.definition) + " only reads, and nothing here can release what it returns"};
  }

private:
  bool isQuiet(Period period) const {
    auto next = releases.lower_bound(period.begin);
    return next == releases.end() || *next >= period.end;
  }

  const Local *localOf(const Decl *decl) const {
    const auto *found = timeline.locals.find(dyn_cast_or_null<VarDecl>(decl));
    return found == timeline.locals.end() ? nullptr : &found->second;
  }

  bool holdsThroughout(const VarDecl *variable, Period period) const {
    const Local *local = localOf(variable);
    return local && local->life.begin < period.begin && local->keepsValueIn(period);
  }

  /// A block in a local must be on the heap, and a compiler would warn of a variable that is never read.
  static bool mayBorrow(const VarDecl *variable, const Local &local) {
    bool isParameter = isa<ParmVarDecl>(variable);
    if (variable->getType()->isBlockPointerType() && (!isParameter || !local.stores.empty())) return false;
    return !local.isExposed && (local.isRead || (isParameter && local.stores.empty()));
  }

  Excuse whyBorrowed(const VarDecl *variable, const Local &local) {
    auto isQuietlyRead = [&](const Decl *decl) {
      const Local *each = localOf(decl);
      return each && mayBorrow(cast<VarDecl>(decl), *each) && isQuiet(each->life);
    };
    // Variables that share a header share their type.
    if (local.siblings ? llvm::all_of(local.siblings->decls(), isQuietlyRead) : isQuietlyRead(variable))
      return "nothing can release an object while " + quoted(variable) + " is in scope, so it is borrowed";
    if (local.siblings || !mayBorrow(variable, local) || !local.stores.empty()) return {};
    if (holdsThroughout(local.source, local.life)) {
      lenders.insert(local.source);
      return quoted(local.source) + " holds the same object for longer, so " + quoted(variable) + " is borrowed";
    }
    const auto *parameter = dyn_cast<ParmVarDecl>(variable);
    const auto *function = dyn_cast<FunctionDecl>(code);
    if (parameter && function && !function->isExternallyVisible() &&
        optimizer.callers().holdArgument(function, parameter->getFunctionScopeIndex()))
      return "every caller holds the argument until the call is over, so " + quoted(variable) + " is borrowed";
    return {};
  }

  /// A +1 arm need not be a temporary, since what keeps its object outlasts the full-expression.
  bool adopt(const ConditionalOperator *choice) {
    QualType type = choice->getType();
    if (!choice->isPRValue() || !type->isPointerType() || !unit.types.isManaged(type) ||
        choice->isInstantiationDependent() || choice->getQuestionLoc().isMacroID())
      return false;
    bool hasOwnedArm = false;
    for (const Expr *arm : {choice->getTrueExpr(), choice->getFalseExpr()}) {
      const Expr *value = arm->IgnoreParenImpCasts();
      if (isa<CXXThrowExpr, BinaryOperator>(value)) return false;
      const auto *inner = dyn_cast<ConditionalOperator>(value);
      const auto *call = dyn_cast<CallExpr>(value);
      bool isOwnedResult =
          call && call->isPRValue() && optimizer.useOf(call).unretained.empty() && !givesAddress(call, unit.types);
      hasOwnedArm |= inner ? adopt(inner) : isOwnedResult || isa<CXXNewExpr>(value);
    }
    if (hasOwnedArm) optimizer.adopted[choice] = "the value is kept anyway, so an arm of `?:` that is +1 is adopted";
    return hasOwnedArm;
  }

  void borrowCaptures(const BlockLiteral &literal) {
    for (const Captured &capture : capturesOf(literal.block)) {
      const VarDecl *variable = capture.variable;
      if (!variable || !variable->getType()->isPointerType() || !holdsThroughout(variable, literal.life) ||
          !onlyReads(literal.block, variable))
        continue;
      lenders.insert(variable);
      optimizer.borrowedCaptures[{literal.block, variable}] =
          quoted(variable) + " holds the same object for longer, so only a copy on the heap retains it";
    }
  }

  /// The stack copy holds its captures to the end of the scope, which shows unless their variables do so too.
  void skipStack(const BlockLiteral &literal) {
    const auto *method = dyn_cast_or_null<CXXMethodDecl>(literal.block->getBlockDecl()->getNonClosureContext());
    auto isUnnoticed = [&](const Captured &capture) {
      const VarDecl *variable = capture.variable;
      if (!variable)
        return method && !method->getParent()->isLambda() && !unit.types.isManagedClass(method->getParent());
      if (capture.kind == Captured::Shared) return variable->getDeclContext() == dyn_cast<DeclContext>(code);
      if (isCapturedAsBits(capture, unit)) return true;
      return unit.types.isManaged(variable->getType()) &&
             (unit.types.ownershipOf(variable) != Ownership::Strong || holdsThroughout(variable, literal.life));
    };
    Captures captures = capturesOf(literal.block);
    if (!llvm::all_of(captures, isUnnoticed)) return;
    for (const Captured &capture : captures) lenders.insert(capture.variable);
    optimizer.stackless[literal.block] =
        "the block goes straight to the heap, and a copy on the stack would keep nothing alive for longer";
  }

  Excuse whyMoved(const Copy &copy) {
    const Local &source = *localOf(copy.source);
    std::string name = quoted(copy.source);
    bool isParameter = isa<ParmVarDecl>(copy.source);
    // A block parameter may still be on the stack.
    if (source.isAliased || source.isExposed || optimizer.borrowed.contains(copy.source) ||
        (isParameter && copy.source->getType()->isBlockPointerType()))
      return {};
    if (copy.to == Copy::To::Result) return name + " ends here, so its reference moves to the result";
    if (copy.source->getType().isConstQualified() || copy.source->getType()->isBlockPointerType()) return {};
    // If memory runs out, the object dies with what it was moved into.
    bool mayDieEarly = copy.isBehindDestructor || !isQuiet({copy.statement.begin, source.life.end});
    if (copy.to == Copy::To::ReturnedBlock)
      return mayDieEarly ? Excuse() : name + " ends here, so its reference moves into the block that is returned";
    if (timeline.hasGoto || source.lastUse >= copy.statement.end || lenders.contains(copy.source) ||
        optimizer.borrowed.contains(copy.target) || (copy.to == Copy::To::Container && mayDieEarly))
      return {};
    Period rest{copy.statement.end, source.life.end};
    if (copy.target && holdsThroughout(copy.target, {source.life.begin, source.life.begin}) &&
        !localOf(copy.target)->isStoredIn(rest)) {
      lenders.insert(copy.target);
      return name + " is not used again, and " + quoted(copy.target) + " holds the object for longer, so it moves";
    }
    if (!isQuiet(rest)) return {};
    return name + " is not used again, and nothing can release an object before it ends, so it moves";
  }

  Optimizer &optimizer;
  const Unit &unit;
  const Decl *code;
  const Timeline &timeline;
  std::set<Moment> releases;
  llvm::DenseSet<const VarDecl *> lenders; ///< Something counts on them to keep their reference.
};

const Callers &Optimizer::callers() {
  if (!foundCallers) foundCallers.emplace(unit, summaries);
  return *foundCallers;
}

/// An instance has variables of its own, but shares some expressions with its template. So calls are known by place.
void Optimizer::studyInstances(const Decl *pattern) {
  llvm::ArrayRef<const Decl *> instances = instantiations.instancesOf(pattern);
  llvm::DenseMap<SourceLocation, llvm::DenseSet<const Decl *>> agreeing;
  for (const Decl *instance : instances) {
    Study study(*this, instance);
    study.borrowVariables();
    for (const KnownCall &each : summaries.timeline(instance).calls) {
      Excuse why = writtenPartOf(each.call) == each.call ? study.useOf(each).unretained : Excuse();
      if (why.empty()) continue;
      SourceLocation place = filingPlaceOf(each.call);
      if (agreeing[place].insert(instance); agreeing[place].size() == instances.size())
        lentResults[place] = "in every instance, " + why;
    }
  }
}

void Optimizer::study(const Decl *code) {
  if (!isOn() || !unit.types.isDialect(code)) return;
  if (code->isTemplated() && unit.seesEveryUseOf(code)) {
    studyInstances(code);
    borrowAsInstancesDo(code);
  }
  Study(*this, code).run();
}

Handover Optimizer::handoverOf(const FunctionDecl *function) {
  if (!isOn() || !function || function->isExternallyVisible() || !unit.types.isManaged(function->getReturnType()) ||
      !callers().areAllKnown(function))
    return {};
  const FunctionDecl *definition = function->getDefinition();
  std::string known = "every call of " + quoted(function) + " is in sight";
  if (summaries.of(definition).onlyReads())
    return {Handover::Form::Borrowed, known + " and it only reads, so its result needs no owner of its own"};
  // Only an offer survives an exception that comes after the return.
  if (summaries.timeline(definition).hasThrowingDestructor) return {};
  return {Handover::Form::Retained, known + ", so it returns +1"};
}

Excuse Optimizer::whyCannotThrow(const Step &step, const Decl *code) {
  if (!isOn()) return {};
  const FunctionDecl *target = step.target();
  const FunctionDecl *definition = target ? summaries.callees.of(target, code).definition : nullptr;
  if (!definition || summaries.of(definition).throws) return {};
  return "nothing in its scope can throw, as the body of " + quoted(target) + " shows";
}

} // namespace arc::rewriter
