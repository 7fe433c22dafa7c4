// arc-outlived-value: an object that lives by value is given an owner that is still there when it dies.
#include "checks/analysis/escapes.h"
#include "checks/analysis/locals.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

/// An object, and the part of the code in which it lives.
struct Life {
  const VarDecl *local; ///< What it is, or is a part of. Null for a temporary.
  Position birth, scope;
};

std::optional<Life> lifeOf(const Program &program, const Expr *object, Position position) {
  const Index &index = program.index;
  if (const auto *temporary = dyn_cast<MaterializeTemporaryExpr>(object)) {
    if (temporary->getExtendingDecl()) return std::nullopt;
    return Life{nullptr, position, fullExpressionAround(index, position)};
  }
  // The elements of a container are left out, since they may move on with it.
  if (!isa<DeclRefExpr, MemberExpr, ArraySubscriptExpr>(object)) return std::nullopt;
  const VarDecl *variable = localOf(program, object);
  const Local *local = variable ? index.localOf(variable) : nullptr;
  if (!local || local->body != index[position].body || variable->hasAttr<BlocksAttr>()) return std::nullopt;
  return Life{variable, local->declaration, index.scopeOf(*local)};
}

std::string ownerIn(const Escape &escape) {
  switch (escape.kind) {
  case Escape::Returned:
    return "the result";
  case Escape::Stored:
    return "'" + escape.place.spell() + "'";
  case Escape::Posted:
    return "a posted task";
  case Escape::Pooled:
    return "an autoreleased collection";
  case Escape::Used:
  case Escape::HandedOver:
    break;
  }
  return "";
}

} // namespace

void checkOutlivedValue(const Program &program) {
  Escapes escapes(program);
  llvm::DenseSet<const VarDecl *> reported;
  program.forEach<Expr>([&](const Expr *object, Position position) {
    if (!object->isGLValue() || !program.types.isManagedClass(object->getType()->getAsCXXRecordDecl())) return;
    std::optional<Life> life = lifeOf(program, object, position);
    if (!life || reported.contains(life->local)) return;
    for (const Escape &escape : escapes.ofObject(position, life->birth, life->scope)) {
      std::string owner = ownerIn(escape);
      if (owner.empty()) continue;
      if (life->local) reported.insert(life->local);
      Diagnostic &diagnostic =
          program.report(Problem::OutlivedValue, position,
                         (life->local ? program.quoted(object) : "this temporary") +
                             " lives by value, and the program will stop if " + owner + " still owns it when it dies");
      escapes.explain(escape, life->scope, (life->local ? quoted(life->local) : "it") + " dies here", diagnostic);
      return;
    }
  });
}

} // namespace arc::rewriter::checks
