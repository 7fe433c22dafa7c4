// What `-O` may know of the function that a call reaches.
#pragma once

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
  explicit Callees(const Unit &unit) : unit(unit), types(unit.types) {}

  /// `caller` is the function or block that makes the call. A virtual call must have been resolved already.
  Callee of(const clang::FunctionDecl *callee, const clang::Decl *caller);

  /// True for a library class that has slots in the output. What Clang sees of it counts no references.
  bool hidesSlots(const clang::CXXRecordDecl *record);

private:
  enum class Slots { None, Strong, Weak };

  Slots slotsIn(clang::QualType type);
  Slots slotsIn(llvm::ArrayRef<clang::TemplateArgument> arguments);
  Slots slotsIn(const clang::Decl *decl);
  bool isAppender(const clang::FunctionDecl *function) const;
  const clang::FunctionDecl *definitionFor(const clang::FunctionDecl *callee, const clang::Decl *caller) const;

  const Unit &unit;
  const Types &types;
  llvm::DenseMap<const clang::Decl *, Slots> slots;
};

/// The function that a call reaches for certain. Null for a virtual or indirect call.
const clang::FunctionDecl *targetOf(const clang::CallExpr *call);

/// Judged by the declaration alone.
bool isDeclaredNothrow(const clang::FunctionDecl *function);

} // namespace arc::rewriter
