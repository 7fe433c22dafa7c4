// Which types are managed, and what ownership a variable or expression has.
#pragma once

#include "frontend/sources.h"
#include "model/plan.h"
#include "semantics/profiles.h"

namespace arc::rewriter {

/// True if any declaration of it has the mark that a dialect macro leaves, such as "arc.consumed".
bool hasMark(const clang::Decl *decl, llvm::StringRef mark);

/// The ownership that a qualifier's mark stands for.
Ownership ownershipOfMark(const clang::AnnotateAttr *mark);
Ownership ownershipOfKeyword(Keyword keyword);

/// True for a declaration whose outermost namespace is `name`.
bool isInNamespace(const clang::Decl *decl, llvm::StringRef name);

/// True for `std::move(x)`, which gives `x` itself.
bool isMove(const clang::Expr *expr);

class Types {
public:
  explicit Types(const Sources &sources) : sources(sources) {}

  /// Derived from `arc::Object`, declared with `ARC_OBJECT`, or counted by a library that has a profile.
  bool isManagedClass(const clang::CXXRecordDecl *record) const;
  /// The first two of those.
  bool isObjectClass(const clang::CXXRecordDecl *record) const { return isManagedClass(record) && !profileOf(record); }
  /// Null unless a library counts the class's objects.
  const Profile *profileOf(const clang::CXXRecordDecl *record) const;
  /// The same for the class that a type is, points to or refers to.
  const Profile *profileOf(clang::QualType type) const;
  /// A pointer to such a class.
  bool isCounted(clang::QualType type) const { return !type.isNull() && type->isPointerType() && profileOf(type); }
  bool startsAtZero(clang::QualType type) const { return profileOf(type) && profileOf(type)->startsAtZero; }
  const Profiles &profiles(const clang::ASTContext &ast) const;
  /// A pointer to a managed class, or a block pointer.
  bool isManaged(clang::QualType type) const;
  /// The managed pointer that `type` is, or reaches through pointers, references and arrays. Null if there is none.
  clang::QualType managedLevel(clang::QualType type) const;
  /// Whether a managed pointer occurs anywhere in a type, template arguments and signatures included.
  bool mentionsManaged(clang::QualType type) const;
  bool mentionsManaged(llvm::ArrayRef<clang::TemplateArgument> arguments) const;
  /// A managed class that occurs in a type in any of those ways, by value too. Null if there is none.
  const clang::CXXRecordDecl *managedClassIn(clang::QualType type) const;
  /// Whether its full name is too long to print. Types share their parts, so that can grow exponentially.
  bool isUnwieldy(clang::QualType type) const { return partsOf(type) >= mostPrintedParts; }
  /// For a table or a message.
  std::string describe(clang::QualType type, const clang::ASTContext &ast) const;
  /// Whether a value of this type has a strong or weak slot in it: itself, or as an element, member or base.
  bool holdsSlots(clang::QualType type) const;

  /// The qualifier that is written in a declaration, or in a typedef that it uses.
  Ownership writtenOwnership(const clang::Decl *decl) const;
  /// The same for a type that is written by a name.
  Ownership typedefOwnership(clang::QualType type) const;
  /// The ownership at the managed level of a variable, field or function result. `None` if it has no such level.
  Ownership ownershipOf(const clang::ValueDecl *decl) const;
  /// The ownership of the slot that an expression is, points to or is an array of.
  Ownership ownershipOf(const clang::Expr *expr) const;
  /// What the type alone says: strong unless it is qualified.
  Ownership ownershipOf(clang::QualType type) const;

  /// `?:` between variables of different ownership. Clang takes it for a variable, but it is only a value.
  bool isMixedChoice(const clang::Expr *expr) const;

  /// Declared in a file that is rewritten with ARC.
  bool isDialect(const clang::Decl *decl) const;
  /// A function on counted objects that a library's macro defines, whole, in the user's file. It counts by hand.
  bool isFromLibraryMacro(const clang::Decl *decl) const;
  /// True for a token of a library's macro, in a unit that has a profile.
  bool isInLibraryMacro(clang::SourceLocation location, const clang::ASTContext &ast) const;
  /// An instantiation, or a member of one, whose template is not rewritten. Its managed arguments become slots.
  bool isLibraryTemplate(const clang::Decl *decl) const;

  /// By the place of a dialect function: the library's typedef or member as which it is handed to that library.
  llvm::DenseMap<clang::SourceLocation, const clang::NamedDecl *> callbacks;

private:
  Ownership aliasOwnership(const clang::TypeAliasDecl *alias) const;

  static constexpr unsigned mostPrintedParts = 1000;
  unsigned partsOf(clang::QualType type) const;

  const Sources &sources;
  mutable std::optional<Profiles> foundProfiles;
  mutable llvm::DenseMap<const clang::CXXRecordDecl *, const Profile *> classProfiles;
  mutable llvm::DenseMap<const clang::Type *, unsigned> partCounts;
  mutable llvm::DenseMap<const clang::CXXRecordDecl *, bool> managedClasses, slotHolders;
  mutable llvm::DenseMap<const clang::Type *, bool> mentions;
  mutable llvm::DenseMap<const clang::Type *, const clang::CXXRecordDecl *> namedClasses;
};

} // namespace arc::rewriter
