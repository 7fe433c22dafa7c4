#include "verify/balance/balance.h"

#include "verify/balance/settlement.h"

using namespace clang;

namespace arc::rewriter {
namespace {

class BalanceVerifier {
public:
  BalanceVerifier(const Unit &unit, const Plan &plan)
      : unit(unit), holdings(unit.sources.tokens, plan), throws(unit.sources, unit.options.optimize) {}

  /// A lambda's class, a block and a local class are among the declarations of the code around them.
  void visit(const Decl *decl) {
    if (const auto *befriended = dyn_cast<FriendDecl>(decl)) decl = befriended->getFriendDecl();
    if (const auto *function = dyn_cast_or_null<FunctionTemplateDecl>(decl)) return visitTemplate(function);
    if (const auto *record = dyn_cast_or_null<ClassTemplateDecl>(decl)) return visitTemplate(record);
    const auto *context = dyn_cast_or_null<DeclContext>(decl);
    if (!context || decl->isFromASTFile() || unit.sources.kindOf(decl->getLocation()) == FileKind::System) return;
    if (mayOwn(decl)) check(decl);
    for (const Decl *member : context->noload_decls()) visit(member);
  }

private:
  template <class Template> void visitTemplate(const Template *pattern) {
    if (pattern->isFromASTFile() || unit.sources.kindOf(pattern->getLocation()) == FileKind::System) return;
    visit(pattern->getTemplatedDecl());
    if (!templates.insert(pattern->getCanonicalDecl()).second) return;
    for (const Decl *instance : pattern->specializations()) visit(instance);
  }

  bool mayOwn(const Decl *code) const {
    const auto *function = dyn_cast<FunctionDecl>(code);
    if (function ? !function->doesThisDeclarationHaveABody() || function->isImplicit() || function->isDefaulted()
                 : !isa<BlockDecl>(code))
      return false;
    if (!code->getBody()) return false;
    std::optional<TokenIndex> begin = unit.sources.tokenAt(code->getLocation());
    std::optional<TokenIndex> end = unit.sources.tokenAt(code->getBody()->getEndLoc());
    return begin && end && (holdings.hasOwnerIn({*begin, *end}) || conventionOf(function, unit.types).consumesThis);
  }

  void check(const Decl *code) {
    Regions regions(unit, holdings, code);
    Paths paths{std::vector<Paths::Ways>(regions.all.size()), {}};
    if (llvm::any_of(regions.all, [](const Region &region) { return region.holding; }))
      if (std::unique_ptr<CFG> graph = graphOf(code)) paths = pathsOf(*graph, regions, throws);
    if (std::optional<Diagnostic> fault = findImbalance(unit, holdings, regions, paths))
      unit.diagnostics.push_back(std::move(*fault));
  }

  const Unit &unit;
  Holdings holdings;
  Throws throws;
  llvm::DenseSet<const Decl *> templates;
};

} // namespace

void verifyBalance(const Unit &unit, const Plan &plan) {
  if (unit.sources.tokens.tokens.empty()) return;
  BalanceVerifier verifier(unit, plan);
  for (const Decl *decl : unit.ast.getTranslationUnitDecl()->noload_decls()) verifier.visit(decl);
}

} // namespace arc::rewriter
