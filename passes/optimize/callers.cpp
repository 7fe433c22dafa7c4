#include "optimize/callers.h"

#include "frontend/precompiled-instances.h"
#include "semantics/library-table.h"

using namespace clang;

namespace arc::rewriter {
namespace {

bool isCandidate(const FunctionDecl *function, const Unit &unit) {
  const auto *method = dyn_cast<CXXMethodDecl>(function);
  if (function->isExternallyVisible() || !function->getIdentifier() || (method && method->isVirtual()) ||
      function->isVariadic() || function->hasAttr<UsedAttr>() || function->hasAttr<AsmLabelAttr>() ||
      function->getTemplatedKind() != FunctionDecl::TK_NonTemplate || !conventionOf(function, unit.types).isPlain())
    return false;
  if (isKnownAs(function, Known::CalledUnwritten)) return false;
  auto isManaged = [&](const ParmVarDecl *parameter) { return unit.types.isManaged(parameter->getType()); };
  return (unit.types.isManaged(function->getReturnType()) || llvm::any_of(function->parameters(), isManaged)) &&
         llvm::all_of(function->redecls(),
                      [&](const Decl *each) { return unit.sources.isInMainFile(each->getLocation()); });
}

} // namespace

Callers::Callers(const Unit &unit, Summaries &summaries) : unit(unit), summaries(summaries) {
  if (unit.isHeader()) return;
  for (const Decl *decl : unit.userDeclarations())
    if (unit.sources.isInMainFile(decl->getLocation()) && unit.types.isDialect(decl)) visit(decl);
  if (!closed.empty()) dropNamedElsewhere();
  if (closed.empty()) return;
  dropUsedByLibraries(unit.ast.getTranslationUnitDecl());
  for (const Decl *instance : instancesOfPrecompiled(unit.ast)) dropUsedByLibraries(instance);
}

bool Callers::holdArgument(const FunctionDecl *function, unsigned index) const {
  return areAllKnown(function) && !unheld.contains({function->getCanonicalDecl(), index});
}

void Callers::visit(const Decl *decl) {
  if (decl->isTemplated() || decl->isImplicit()) return;
  if (const auto *function = dyn_cast<FunctionDecl>(decl)) {
    noteName(function, function->getLocation());
    if (!function->doesThisDeclarationHaveABody() || !function->getBody()) return;
    if (isCandidate(function, unit)) closed.insert(function->getCanonicalDecl());
    noteCalls(function);
  } else if (const auto *members = dyn_cast<DeclContext>(decl); members && !isa<BlockDecl>(decl)) {
    for (const Decl *member : members->decls()) visit(member);
  }
}

void Callers::visitClosures(const Stmt *node) {
  if (const auto *block = dyn_cast_or_null<BlockExpr>(node)) return noteCalls(block->getBlockDecl());
  if (const auto *lambda = dyn_cast_or_null<LambdaExpr>(node))
    return lambda->isGenericLambda() ? void() : noteCalls(lambda->getCallOperator());
  if (node)
    for (const Stmt *child : node->children()) visitClosures(child);
}

void Callers::noteName(const NamedDecl *named, SourceLocation location) {
  if (!named->getIdentifier()) return;
  if (std::optional<TokenIndex> token = unit.sources.tokenAt(location)) understood.insert(*token);
}

void Callers::noteCalls(const Decl *code) {
  const Timeline &timeline = summaries.timeline(code);
  for (const KnownCall &each : timeline.calls) {
    const Expr *callee = each.call->getCallee()->IgnoreParenImpCasts();
    if (!isa<DeclRefExpr, MemberExpr>(callee) || !each.definition->getIdentifier()) continue;
    const auto *name = dyn_cast<DeclRefExpr>(callee);
    noteName(each.definition, name ? name->getLocation() : cast<MemberExpr>(callee)->getMemberLoc());
    for (unsigned index = 0; index < each.call->getNumArgs(); ++index)
      if (!isHeld(each.call->getArg(index), timeline, each.fullExpression))
        unheld.insert({each.definition->getCanonicalDecl(), index});
  }
  visitClosures(code->getBody());
}

/// A +1 temporary lasts through the call, and so does a local that nothing can change meanwhile. If the caller only
/// borrows either, that is because nothing in the call can release an object.
bool Callers::isHeld(const Expr *argument, const Timeline &caller, Period call) const {
  if (!unit.types.isManaged(argument->getType())) return true;
  if (const auto *local = caller.locals.find(variableReadBy(argument)); local != caller.locals.end())
    return local->second.keepsValueIn(call);
  const Expr *written = argument->IgnoreParenImpCasts();
  bool isTemporary = isa<CXXNewExpr, CallExpr>(written) && written->isPRValue() &&
                     !(isa<CallExpr>(written) && givesAddress(cast<CallExpr>(written), unit.types));
  return isa<CXXNullPtrLiteralExpr>(written) || (isTemporary && unit.types.isManaged(written->getType()));
}

/// Any other mention, such as an address, a call in a template or one in a default argument, shows as a token.
void Callers::dropNamedElsewhere() {
  llvm::StringMap<bool> isNamedElsewhere;
  for (const FunctionDecl *function : closed) isNamedElsewhere[function->getName()] = false;
  for (auto [index, token] : llvm::enumerate(unit.sources.tokens.tokens))
    if (auto name = isNamedElsewhere.find(token.text); name != isNamedElsewhere.end() && !understood.contains(index))
      name->second = true;
  for (const FunctionDecl *function : llvm::to_vector(closed))
    if (isNamedElsewhere[function->getName()]) closed.erase(function);
}

/// A template in a file that has no tokens can reach a private function through the type of an argument.
void Callers::dropUsedByLibraries(const Decl *decl) {
  if (decl->isFromASTFile()) return;
  if (const auto *befriended = dyn_cast<FriendDecl>(decl); befriended && befriended->getFriendDecl())
    return dropUsedByLibraries(befriended->getFriendDecl());
  if (const auto *functions = dyn_cast<FunctionTemplateDecl>(decl); functions && decl->isCanonicalDecl())
    for (const FunctionDecl *instance : functions->specializations())
      dropUsedByLibraries(instance->getDefinition() ? instance->getDefinition() : instance);
  if (const auto *classes = dyn_cast<ClassTemplateDecl>(decl); classes && decl->isCanonicalDecl())
    for (const Decl *instance : classes->specializations()) dropUsedByLibraries(instance);
  if (decl->isTemplated()) return;
  if (const auto *function = dyn_cast<FunctionDecl>(decl)) {
    if (!function->hasBody(function) || unit.types.isDialect(function)) return;
    dropUsedIn(function->getBody());
    if (const auto *constructor = dyn_cast<CXXConstructorDecl>(function))
      for (const CXXCtorInitializer *initializer : constructor->inits()) dropUsedIn(initializer->getInit());
  } else if (const auto *members = dyn_cast<DeclContext>(decl)) {
    for (const Decl *member : members->noload_decls()) dropUsedByLibraries(member);
  }
}

void Callers::dropUsedIn(const Stmt *node) {
  if (!node) return;
  const ValueDecl *named = nullptr;
  if (const auto *name = dyn_cast<DeclRefExpr>(node)) named = name->getDecl();
  if (const auto *member = dyn_cast<MemberExpr>(node)) named = member->getMemberDecl();
  if (const auto *function = dyn_cast_or_null<FunctionDecl>(named)) closed.erase(function->getCanonicalDecl());
  if (const auto *lambda = dyn_cast<LambdaExpr>(node); lambda && lambda->isGenericLambda())
    dropUsedByLibraries(lambda->getDependentCallOperator());
  for (const Stmt *child : node->children()) dropUsedIn(child);
}

} // namespace arc::rewriter
