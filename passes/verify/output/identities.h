// Names for types and declarations that do not change when a program is rewritten.
#pragma once

#include "verify/output/origins.h"

namespace arc::rewriter {

enum class Author {
  User,    ///< Dialect code, and what the rewriter adds to it.
  Library, ///< System headers, and the user's files that know nothing of ARC.
  Manual,  ///< Counts by hand.
  Runtime, ///< Namespace `arc`, and the `objc_` functions.
};

struct Identity {
  Key key = 0;
  bool mayReachUser = false; ///< It has a part that is the user's or the runtime's.
};

/// A class template of the runtime is erased to its first argument: a slot to its pointer, an adapter to its callable.
/// Each answer is computed once, since types are graphs with sharing.
class Identities {
public:
  Identities(const Origins &origins, const Types &types) : origins(origins), types(types) {}

  Identity of(clang::QualType type);
  /// Without references and qualifiers, which a slot in place of a pointer may change.
  Key ofValue(clang::QualType type) { return of(erased(type).getUnqualifiedType()).key; }
  Identity of(const clang::Decl *decl);
  /// The function or class whose instantiation the code in `context` is part of. Blocks and plain lambdas are none:
  /// the rewriter makes some of its own.
  Identity ofContext(const clang::DeclContext *context);
  /// For a variable, member or expression that is written at `location`.
  Key ofStorage(Key context, clang::SourceLocation location, llvm::StringRef name) const;

  Author authorOf(const clang::Decl *decl) const;

  /// What is left of a value's type without references, slots and adapters.
  clang::QualType erased(clang::QualType type) const;
  /// A managed pointer with no slot around it. `arc::Block` is one.
  bool isPlainManaged(clang::QualType type) const;
  /// The ownership that a slot class has. `None` for any other type.
  Ownership ownershipOfSlot(clang::QualType type) const;

  const Origins &origins;
  const Types &types;

private:
  Identity compute(const clang::Type *type);
  Identity compute(const clang::Decl *decl);
  Identity of(const clang::TemplateArgument &argument, bool isDeduced);
  Identity argumentsOf(const clang::FunctionDecl *function);
  clang::QualType wrappedBy(clang::QualType type) const;

  llvm::DenseMap<const clang::Type *, Identity> knownTypes;
  llvm::DenseMap<const clang::Decl *, Identity> knownDeclarations;
};

/// The declaration that was written for a function: its template's, or the constructor that it inherits.
const clang::FunctionDecl *writtenFormOf(const clang::FunctionDecl *function);

/// Never with template arguments, whose text can be of any size.
std::string shortNameOf(const clang::NamedDecl *decl);

} // namespace arc::rewriter
