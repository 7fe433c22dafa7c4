// Names for storage, such as `this->child->onTap`, so that two expressions can be seen to mean the same.
#pragma once

#include "checks/analysis/transfers.h"

namespace arc::rewriter::checks {

/// Pointers and what they point to share a name, as do containers and their elements.
struct Place {
  enum Kind { Unknown, Variable, This } kind = Unknown;
  const clang::ValueDecl *root = nullptr;
  llvm::SmallVector<const clang::FieldDecl *, 2> fields;
  bool isIndirect = false; ///< Reached through a pointer, so not a part of its root.
  bool isElement = false;  ///< One of several that have this name.

  bool isKnown() const { return kind != Unknown; }
  bool startsWith(const Place &prefix) const;
  bool operator==(const Place &other) const { return fields.size() == other.fields.size() && startsWith(other); }
  /// The last member, else the root.
  const clang::ValueDecl *holder() const { return fields.empty() ? root : fields.back(); }
  /// This place as seen from outside a callee, whose root stands for `base`.
  Place rebased(Place base) const;
  std::string spell() const;
};

class Places {
public:
  explicit Places(const Index &index) : index(index) {}

  /// Sees through local references, pointers that never change, and getters.
  Place of(const clang::Expr *expr) const { return resolve(expr, 0); }
  Place ofVariable(const clang::ValueDecl *variable) const { return resolveVariable(variable, 0); }
  /// What a member function is called on.
  Place objectOf(const Invocation &call) const;
  /// What a place in a callee, which may start at a parameter or at `this`, is called at the call.
  Place seenFromCaller(const Place &place, const Invocation &call) const;

  /// Where the variable is assigned to, or handed out in a way that lets others assign to it. In order.
  llvm::ArrayRef<Position> writesOf(const clang::ValueDecl *variable) const;
  /// The initialiser of a local that is never written afterwards, or null.
  const clang::Expr *onlyValueOf(const clang::ValueDecl *variable) const;
  /// Like `onlyValueOf`, but also for a local that starts empty and is assigned once.
  const clang::Expr *soleValueOf(const clang::ValueDecl *variable) const;
  /// What a function's one `return` statement gives, if it ends its body. Else null.
  const clang::Expr *onlyResultOf(const clang::FunctionDecl *function) const;

private:
  Place resolve(const clang::Expr *expr, unsigned depth) const;
  Place resolveVariable(const clang::ValueDecl *variable, unsigned depth) const;
  Place resolveCall(const clang::Expr *expr, unsigned depth) const;
  /// True if the place may be written, here or in a callee, while the local lives.
  bool mayChange(const Place &place, const Local &during) const;
  bool isWrite(Position use) const;

  const Index &index;
  mutable std::map<const clang::ValueDecl *, std::vector<Position>> writes, changes;
  mutable llvm::DenseMap<const clang::FunctionDecl *, const clang::Expr *> results;
};

} // namespace arc::rewriter::checks
