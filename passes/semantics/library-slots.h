// The slots that a library's templates have in the output. What Clang sees of their code counts no references.
#pragma once

#include "semantics/types.h"

namespace arc::rewriter {

class LibrarySlots {
public:
  enum class Kind { None, Strong, Weak };

  explicit LibrarySlots(const Types &types) : types(types) {}

  /// The most demanding kind that a class or function works on. `None` for one that is rewritten.
  Kind hiddenIn(const clang::Decl *decl) { return types.isDialect(decl) ? Kind::None : in(decl); }

private:
  Kind in(clang::QualType type);
  Kind in(llvm::ArrayRef<clang::TemplateArgument> arguments);
  Kind in(const clang::Decl *decl);

  const Types &types;
  llvm::DenseMap<const clang::Decl *, Kind> slots;
};

} // namespace arc::rewriter
