// What `-O` may know of the function that a call reaches.
#pragma once

#include "semantics/library-slots.h"
#include "semantics/steps.h"
#include "semantics/unit.h"

namespace arc::rewriter {

struct Callee {
  const clang::FunctionDecl *definition = nullptr; ///< If set, its body tells the rest.
  bool releases = false;
  bool throws = false;
  bool appends = false; ///< It adds its argument to a library container, and does nothing else.
};

class Callees {
public:
  explicit Callees(const Unit &unit) : unit(unit), types(unit.types), slots(types) {}

  /// `caller` is the function or block that makes the call. A virtual call must have been resolved already.
  Callee of(const clang::FunctionDecl *callee, const clang::Decl *caller);

  bool hidesSlots(const clang::Decl *decl) { return slots.hiddenIn(decl) != LibrarySlots::Kind::None; }

private:
  const clang::FunctionDecl *definitionFor(const clang::FunctionDecl *callee, const clang::Decl *caller) const;

  const Unit &unit;
  const Types &types;
  LibrarySlots slots;
};

} // namespace arc::rewriter
