// Gives storage its first value.
#pragma once

#include "lowering/expressions/storage.h"

namespace arc::rewriter {

struct Destination {
  Place place;
  std::string name = "the storage";
  bool isReference = false;
  bool isGeneric = false; ///< Its type is dependent, and may turn out to be managed.
};

/// For storage that no declaration names, such as what `new` makes.
Destination storageFor(const Context &cx, clang::QualType type);
Destination storageFor(const Context &cx, const clang::ValueDecl *decl);

/// Accepts null. A plain weak variable is no destination: it needs a statement of its own.
Value initialize(Context &cx, const clang::Expr *init, const Destination &destination);

/// Lowers a braced list. `elements` is what an array's elements are.
void lowerAggregate(Context &cx, const clang::Expr *list, const Destination &elements);

/// The expression in `{value}` or `(value)`. Null if the initialiser is absent or empty.
const clang::Expr *scalarIn(const clang::Expr *init);

/// For `{std::move(pointer)}`. Clang's ARC looks for no move inside a scalar's braces, so there it is a copy.
bool isMoveInBraces(const clang::Expr *init);

} // namespace arc::rewriter
