#include "checks/analysis/index.h"

#include "semantics/steps.h"

#include <llvm/Support/SaveAndRestore.h>

using namespace clang;

namespace arc::rewriter::checks {

class Indexer {
public:
  Indexer(const Unit &unit, Index &index) : unit(unit), index(index) {}

  void add(const Decl *decl) {
    if (decl->isImplicit() || decl->isInvalidDecl() || unit.types.isFromLibraryMacro(decl)) return;
    index.declarations.push_back(decl);
    if (const auto *pattern = dyn_cast<TemplateDecl>(decl))
      addTemplate(pattern);
    else if (const auto *function = dyn_cast<FunctionDecl>(decl))
      addFunction(function, nowhere);
    else if (const auto *variable = dyn_cast<VarDecl>(decl))
      addInitialiser(variable, variable->getInit());
    else if (const auto *field = dyn_cast<FieldDecl>(decl))
      addInitialiser(field, field->getInClassInitializer());
    else if (const auto *befriended = dyn_cast<FriendDecl>(decl)) {
      if (const NamedDecl *inner = befriended->getFriendDecl(); inner && inner->getAsFunction()) add(inner);
    } else if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl, CXXRecordDecl>(decl)) {
      addMembers(decl);
    }
  }

  /// Local classes wait until here, so that a body's positions hold only its own code.
  void addLocalDeclarations() {
    while (!localDeclarations.empty()) add(localDeclarations.pop_back_val());
  }

private:
  void addMembers(const Decl *container) {
    if (const auto *record = dyn_cast<CXXRecordDecl>(container); record && record->isLambda()) return;
    bool mayInclude = !isa<CXXRecordDecl>(container);
    for (const Decl *member : cast<DeclContext>(container)->noload_decls())
      if (!mayInclude || unit.sources.kindOf(member->getLocation()) != FileKind::System) add(member);
  }

  void addTemplate(const TemplateDecl *pattern) {
    if (pattern->getTemplatedDecl()) add(pattern->getTemplatedDecl());
    if (!templates.insert(pattern->getCanonicalDecl()).second) return;
    auto addImplicit = [&](auto instances) {
      for (const auto *instance : instances)
        if (instance->getSpecializationKind() == TSK_ImplicitInstantiation) add(instance);
    };
    if (const auto *record = dyn_cast<ClassTemplateDecl>(pattern)) addImplicit(record->specializations());
    if (const auto *variable = dyn_cast<VarTemplateDecl>(pattern)) addImplicit(variable->specializations());
    // An instantiation without a body was only a candidate, or an operand of `decltype`.
    if (const auto *function = dyn_cast<FunctionTemplateDecl>(pattern))
      for (const FunctionDecl *instance : function->specializations())
        if (instance->isTemplateInstantiation() && instance->getDefinition()) add(instance->getDefinition());
  }

  void addBody(const Decl *decl, Position closure, llvm::function_ref<void()> addCode) {
    const auto *context = dyn_cast<DeclContext>(decl);
    Body &added = index.bodies.emplace_back();
    added.decl = decl;
    added.outer = closure == nowhere ? nullptr : body;
    added.closure = closure;
    added.begin = index.size();
    added.kind = added.outer ? added.outer->kind : unit.sources.kindOf(decl->getLocation());
    added.isDependent =
        (context ? context->isDependentContext() : decl->isTemplated()) || (added.outer && added.outer->isDependent);
    index.bodiesByDecl[decl->getCanonicalDecl()] = &added;
    llvm::SaveAndRestore entered(body, &added);
    addCode();
    added.end = index.size();
  }

  void addInitialiser(const ValueDecl *decl, const Expr *init) {
    if (init) addBody(decl, nowhere, [&] { addStatement(init, nowhere, 0, decl); });
  }

  void addParameters(ArrayRef<ParmVarDecl *> parameters) {
    for (const ParmVarDecl *parameter : parameters) index.locals[parameter] = {body, nowhere, nowhere};
  }

  void addFunction(const FunctionDecl *function, Position closure) {
    for (const ParmVarDecl *parameter : function->parameters()) {
      index.declarations.push_back(parameter);
      if (parameter->getInit() && !parameter->hasInheritedDefaultArg() && closure == nowhere)
        addInitialiser(parameter, parameter->getInit());
    }
    if (!function->doesThisDeclarationHaveABody() || function->isDefaulted()) return;
    addBody(function, closure, [&] {
      addParameters(function->parameters());
      if (const auto *constructor = dyn_cast<CXXConstructorDecl>(function))
        for (const CXXCtorInitializer *init : constructor->inits())
          if (init->isWritten()) addStatement(init->getInit(), nowhere, 0, init->getAnyMember());
      const auto *coroutine = dyn_cast_or_null<CoroutineBodyStmt>(function->getBody());
      addStatement(coroutine ? coroutine->getBody() : function->getBody(), closure, 0);
    });
  }

  void addLambda(const LambdaExpr *lambda, Position at) {
    unsigned ordinal = 0;
    for (auto [capture, init] : llvm::zip(lambda->captures(), lambda->capture_inits())) {
      const ValueDecl *own = lambda->isInitCapture(&capture) ? capture.getCapturedVar() : nullptr;
      addStatement(init, at, ordinal++, own);
    }
    addFunction(lambda->getCallOperator(), at);
    if (const FunctionTemplateDecl *generic = lambda->getDependentCallOperator())
      for (const FunctionDecl *instance : generic->specializations())
        if (instance->doesThisDeclarationHaveABody()) addFunction(instance, at);
  }

  void addBlock(const BlockDecl *block, Position at) {
    llvm::append_range(index.declarations, block->parameters());
    addBody(block, at, [&] {
      addParameters(block->parameters());
      addStatement(block->getBody(), at, 0);
    });
  }

  void addLocal(const Decl *decl, Position at) {
    const auto *variable = dyn_cast<VarDecl>(decl);
    if (!variable) return localDeclarations.push_back(decl);
    if (!variable->isImplicit()) index.declarations.push_back(variable);
    if (variable->hasLocalStorage()) index.locals[variable] = {body, at, variable->getInit() ? index.size() : nowhere};
    noteEndings(stepsAtEndOf(variable), at);
    addStatement(variable->getInit(), at, 0, variable);
  }

  void noteEndings(const Steps &steps, Position at) {
    for (const Step &step : steps)
      if (step.function) index.endings[step.function->getCanonicalDecl()].push_back(at);
  }

  void noteUses(const Stmt *statement, Position at) {
    const Decl *used = nullptr;
    if (const auto *reference = dyn_cast<DeclRefExpr>(statement))
      used = reference->getDecl();
    else if (const auto *member = dyn_cast<MemberExpr>(statement))
      used = member->getMemberDecl();
    else if (const auto *construction = dyn_cast<CXXConstructExpr>(statement))
      used = construction->getConstructor();
    else if (const auto *temporary = dyn_cast<CXXBindTemporaryExpr>(statement))
      noteEndings(ownStepsOf(temporary), at);
    else if (isa<CXXThisExpr>(statement))
      index.thisUses[&body->outermost()].push_back(at);
    else if (isa<LabelStmt>(statement))
      body->hasLabels = true;
    if (used) index.uses[used->getCanonicalDecl()].push_back(at);
    if (body->isDependent) return;
    if (isa<CallExpr, CXXConstructExpr>(statement)) index.calls.push_back(at);
    if (isa<LambdaExpr, BlockExpr>(statement)) index.closures.push_back(at);
  }

  void addStatement(const Stmt *statement, Position parent, unsigned ordinal, const ValueDecl *initialises = nullptr) {
    if (!statement) return;
    Position at = index.size();
    index.nodes.push_back({statement, body, initialises, parent, 0, ordinal});
    noteUses(statement, at);
    if (const auto *lambda = dyn_cast<LambdaExpr>(statement)) {
      addLambda(lambda, at);
    } else if (const auto *block = dyn_cast<BlockExpr>(statement)) {
      addBlock(block->getBlockDecl(), at);
    } else if (const auto *group = dyn_cast<DeclStmt>(statement)) {
      for (const Decl *decl : group->decls()) addLocal(decl, at);
    } else if (!isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, CXXTypeidExpr>(statement)) {
      if (const auto *handler = dyn_cast<CXXCatchStmt>(statement); handler && handler->getExceptionDecl())
        index.declarations.push_back(handler->getExceptionDecl());
      unsigned count = 0;
      for (const Stmt *child : statement->children()) addStatement(child, at, count++);
    }
    index.nodes[at].end = index.size();
  }

  const Unit &unit;
  Index &index;
  Body *body = nullptr;
  llvm::DenseSet<const Decl *> templates;
  llvm::SmallVector<const Decl *> localDeclarations;
};

Index::Index(const Unit &unit) {
  Indexer indexer(unit, *this);
  for (const Decl *decl : unit.userDeclarations()) indexer.add(decl);
  indexer.addLocalDeclarations();
}

Position Index::withWrappers(Position position) const {
  while (nodes[position].parent != nowhere && isWrapper(nodes[nodes[position].parent].stmt))
    position = nodes[position].parent;
  return position;
}

ArrayRef<Position> Index::usesOf(const Decl *decl) const {
  auto found = uses.find(decl->getCanonicalDecl());
  return found == uses.end() ? ArrayRef<Position>() : found->second;
}

ArrayRef<Position> Index::endedBy(const Decl *function) const {
  auto found = endings.find(function->getCanonicalDecl());
  return found == endings.end() ? ArrayRef<Position>() : found->second;
}

ArrayRef<Position> Index::thisUsesIn(const Body &body) const {
  auto found = thisUses.find(&body.outermost());
  return found == thisUses.end() ? ArrayRef<Position>() : between(found->second, body.begin, body.end);
}

void Index::addCallers(std::vector<Position> &positions) const {
  constexpr unsigned deepestCaller = 4;
  llvm::DenseSet<const Body *> seen;
  size_t done = 0;
  for (unsigned depth = 0; depth < deepestCaller; ++depth)
    for (size_t count = positions.size(); done < count; ++done) {
      const Body &body = nodes[positions[done]].body->outermost();
      if (!isa<FunctionDecl>(body.decl) || !seen.insert(&body).second) continue;
      llvm::append_range(positions, usesOf(body.decl));
      if (const auto *method = dyn_cast<CXXMethodDecl>(body.decl))
        for (const CXXMethodDecl *base : method->overridden_methods()) llvm::append_range(positions, usesOf(base));
    }
  llvm::sort(positions);
}

const Body *Index::bodyOf(const Decl *decl) const {
  return decl ? bodiesByDecl.lookup(decl->getCanonicalDecl()) : nullptr;
}

const Body *Index::bodyOfClosure(const Expr *closure) const {
  if (const auto *lambda = dyn_cast<LambdaExpr>(closure)) return bodyOf(lambda->getCallOperator());
  return bodyOf(cast<BlockExpr>(closure)->getBlockDecl());
}

const Captures &Index::capturesOf(const Expr *closure) const {
  auto [found, isNew] = captures.try_emplace(closure);
  if (isNew) found->second = rewriter::capturesOf(closure);
  return found->second;
}

const Local *Index::localOf(const Decl *decl) const {
  if (const auto *binding = dyn_cast_or_null<BindingDecl>(decl)) decl = binding->getDecomposedDecl();
  auto found = locals.find(decl);
  return found == locals.end() ? nullptr : &found->second;
}

Position Index::scopeAround(Position position) const {
  for (const Body *body = nodes[position].body;; position = nodes[position].parent) {
    Position parent = nodes[position].parent;
    if (parent == nowhere || parent == body->closure) return scopeOf(*body);
    const Stmt *outer = nodes[parent].stmt, *inner = nodes[position].stmt;
    if (isa<CompoundStmt>(outer)) return parent;
    // The arm of an `if` and the body of a loop are scopes even without braces.
    if (const auto *choice = dyn_cast<IfStmt>(outer))
      return inner == choice->getThen() || inner == choice->getElse() ? position : parent;
    if (isa<ForStmt, CXXForRangeStmt, WhileStmt, SwitchStmt>(outer))
      return nodes[position].end == nodes[parent].end ? position : parent;
    if (isa<DoStmt>(outer)) return position;
  }
}

Position Index::scopeOf(const Local &local) const {
  if (local.declaration != nowhere) return scopeAround(local.declaration);
  Position root = local.body->begin;
  while (nodes[root].end < local.body->end) root = nodes[root].end;
  return root;
}

Position Index::poolAround(Position position) const {
  for (const Body *body = nodes[position].body; position != nowhere && nodes[position].body == body;
       position = nodes[position].parent)
    if (poolBodyOf(nodes[position].stmt)) return position;
  return nowhere;
}

Position Index::loopEndBetween(Position earlier, Position inner) const {
  Position end = inner;
  for (Position outer = inner; outer != nowhere && outer > earlier; outer = nodes[outer].parent)
    if (isLoop(nodes[outer].stmt)) end = nodes[outer].end;
  return end;
}

const CXXRecordDecl *classOf(const Body &body) {
  return dyn_cast<CXXRecordDecl>(body.outermost().decl->getDeclContext());
}

bool isLoop(const Stmt *statement) { return isa<ForStmt, CXXForRangeStmt, WhileStmt, DoStmt>(statement); }

ArrayRef<Position> between(ArrayRef<Position> positions, Position begin, Position end) {
  return {llvm::lower_bound(positions, begin), llvm::lower_bound(positions, std::max(begin, end))};
}

bool isWrapper(const Stmt *statement) {
  return isa<ParenExpr, ImplicitCastExpr, FullExpr, MaterializeTemporaryExpr, CXXBindTemporaryExpr,
             SubstNonTypeTemplateParmExpr>(statement);
}

const Expr *bare(const Expr *expr) {
  while (isWrapper(expr) || isa<CastExpr>(expr)) expr = cast<Expr>(*expr->child_begin());
  return expr;
}

const ValueDecl *namedBy(const Expr *expr) {
  expr = expr->IgnoreParenImpCasts();
  if (const auto *reference = dyn_cast<DeclRefExpr>(expr)) return reference->getDecl();
  const auto *member = dyn_cast<MemberExpr>(expr);
  return member ? member->getMemberDecl() : nullptr;
}

bool isNull(const Expr *expr) {
  expr = bare(expr);
  if (const auto *number = dyn_cast<IntegerLiteral>(expr)) return number->getValue().isZero();
  if (const auto *made = dyn_cast<CXXConstructExpr>(expr))
    return made->getNumArgs() == 0 || (made->getNumArgs() == 1 && isNull(made->getArg(0)));
  if (const auto *list = dyn_cast<InitListExpr>(expr)) return list->getNumInits() == 0;
  return expr->getType()->isNullPtrType() || isa<GNUNullExpr, CXXScalarValueInitExpr, ImplicitValueInitExpr>(expr);
}

} // namespace arc::rewriter::checks
