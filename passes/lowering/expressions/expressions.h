// The walk over expressions. A consumer says what it needs, and the producer edits itself to give that.
#pragma once

#include "lowering/context.h"

namespace arc::rewriter {

enum class Demand {
  Exact,       ///< A plain pointer, which is valid to the end of the full-expression.
  Convertible, ///< The same, or a slot class that converts to one.
  Owned,       ///< A +1 value if there is one to adopt. Otherwise as `Convertible`.
  OwnedExact,  ///< The same, but otherwise as `Exact`.
  Discarded,   ///< A whole full-expression whose value is not used.
  Reference,   ///< Something to refer to: a strong or weak variable must be a slot class.
  Target,      ///< The variable itself, in whatever form it has.
  Unknown,     ///< The operand of something that only an instantiation resolves: it must own what it points to.
};

inline bool wantsOwned(Demand demand) { return demand == Demand::Owned || demand == Demand::OwnedExact; }

struct Value {
  enum class Kind {
    Borrowed, ///< Also anything that is not managed.
    Null,
    Owned,
    Generic, ///< Of a dependent type that may be managed.
  };
  Kind kind = Kind::Borrowed;
  std::optional<OperationIndex> origin = {};     ///< The operation that made it +1.
  std::optional<Provenance> uncalledOrigin = {}; ///< What did, if no operation.

  bool isOwned() const { return kind == Kind::Owned; }
};

/// Accepts null.
Value lower(Context &cx, const clang::Expr *expr, Demand demand);
/// Lowers the parts of an expression that needs nothing itself.
void lowerOperands(Context &cx, const clang::Expr *expr, Demand demand);
/// For part of a full-expression whose value nothing reads.
void lowerUnused(Context &cx, const clang::Expr *expr);
void lowerUnevaluated(Context &cx, const clang::Expr *expr);
void lowerDefaultArgument(Context &cx, const clang::ParmVarDecl *parameter);

} // namespace arc::rewriter
