#include "lowering/context.h"

using namespace clang;

namespace arc::rewriter {

bool isBlockVariable(const Expr *expr) {
  const auto *name = dyn_cast<DeclRefExpr>(expr);
  return name && name->getDecl()->hasAttr<BlocksAttr>();
}

TokenIndex Context::tokenAt(SourceLocation location) const {
  if (std::optional<TokenIndex> token = unit.sources.tokenAt(location)) return *token;
  refuse(location, "this code needs rewriting, but stands in a file that is not rewritten; include <arc/arc.h> there");
  return 0;
}

Text Context::operandOf(const Expr *expr) const {
  const Expr *written = expr->IgnoreUnlessSpelledInSource();
  const auto *overloaded = dyn_cast<CXXOperatorCallExpr>(expr->IgnoreImplicit());
  const auto *member = dyn_cast<MemberExpr>(written);
  bool isPostfix = isa<DeclRefExpr, ArraySubscriptExpr, CallExpr, CXXNamedCastExpr, CXXThisExpr, BlockExpr>(written) ||
                   isa<ParenExpr>(expr->IgnoreImplicit()) ||
                   // `&Base::field` would be a pointer to member.
                   (member && !(member->isImplicitAccess() && member->hasQualifier()));
  if (overloaded) isPostfix = overloaded->getOperator() == OO_Subscript || overloaded->getOperator() == OO_Call;
  return isPostfix && (isa<ParenExpr>(expr->IgnoreImplicit()) || !isBlockVariable(written))
             ? Text{spanOf(expr)}
             : spell::parenthesized(spanOf(expr));
}

Text Context::addressOf(const Expr *expr) const {
  const auto *pointee = dyn_cast<UnaryOperator>(expr->IgnoreImplicit());
  if (pointee && pointee->getOpcode() == UO_Deref && !pointee->getSubExpr()->IgnoreImpCasts()->getType()->isArrayType())
    return spanOf(pointee->getSubExpr());
  return spell::addressOf(isBlockVariable(expr->IgnoreImplicit()) ? spanOf(expr) : operandOf(expr));
}

CallName Context::wrapInCall(Call call, Span span, std::string reason) {
  CallName name = draft.operation(call, span, tokens.spell(span), std::move(reason));
  draft.replace(span, spell::call(name, span));
  return name;
}

void Context::refuse(Span where, std::string message, Problem problem) const {
  unit.diagnostics.push_back({problem, Severity::Error, tokens.rangeOf(where), std::move(message), {}, {}});
}

} // namespace arc::rewriter
