#include "lowering/templates/mixed-packs.h"

#include "semantics/library.h"

using namespace clang;

namespace arc::rewriter {
namespace {

/// The parameter pack that an expansion only names or forwards, and which may therefore be expanded several times.
const ParmVarDecl *packForwardedBy(const PackExpansionExpr *expansion) {
  const Expr *pattern = expansion->getPattern()->IgnoreParens();
  if (const Expr *operand = movedOrForwardedBy(pattern)) pattern = operand;
  if (const auto *cast = dyn_cast<ExplicitCastExpr>(pattern);
      cast && (cast->getTypeAsWritten()->isReferenceType() || isa<DecltypeType>(cast->getTypeAsWritten())))
    pattern = cast->getSubExpr();
  const auto *name = dyn_cast<DeclRefExpr>(pattern->IgnoreParens());
  return name ? dyn_cast<ParmVarDecl>(name->getDecl()) : nullptr;
}

/// Empty if the argument is not split.
std::vector<SetOf<Passing>> splitOf(const Context &cx, const Expr *argument) {
  const auto *expansion = dyn_cast<PackExpansionExpr>(argument);
  if (!expansion || !cx.counts() || cx.templates.keepsExpressions ||
      !mixesForms(cx.instantiations.passingsOf(argument)))
    return {};
  const ParmVarDecl *pack = packForwardedBy(expansion);
  if (!pack) return {};
  std::vector<SetOf<Passing>> elements = cx.instantiations.passingsOfElements(expansion, pack);
  if (elements.size() < 2 || llvm::any_of(elements, mixesForms)) return {};
  return elements;
}

} // namespace

bool isSplit(const Context &cx, const Expr *argument) { return !splitOf(cx, argument).empty(); }

void splitMixedPack(Context &cx, const Expr *argument) {
  std::vector<SetOf<Passing>> elements = splitOf(cx, argument);
  if (elements.empty()) return;
  Span span = cx.spanOf(argument);
  Text arguments;
  for (auto [position, passings] : llvm::enumerate(elements)) {
    Text element = spell::elementOf(span, position, elements.size());
    if (passings.has(Passing::View))
      element = spell::call(Shim::GenericUnwrap, element);
    else if (passings.hasAny({Passing::Exact, Passing::Variadic}))
      element = spell::call(Shim::GenericLoad, element);
    arguments = spell::list(arguments, element);
  }
  cx.draft.replace(span, arguments);
}

} // namespace arc::rewriter
