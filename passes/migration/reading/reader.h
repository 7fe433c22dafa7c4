// What the parts of the survey share: where the walk stands, and the way from Clang's types to classes.
#pragma once

#include "frontend/sources.h"
#include "migration/survey.h"

#include <llvm/ADT/PointerUnion.h>

namespace arc::rewriter::migration {

/// Whether a file that is no system header is the user's to change.
using MayChange = std::function<bool(const std::string &path)>;

struct Pointer {
  enum class Kind { None, Shared, Weak, Unique, Raw } kind = Kind::None;
  clang::QualType pointee;

  bool isSmart() const { return kind == Kind::Shared || kind == Kind::Weak; }
};

/// Looks through references and aliases. The pointee may be dependent.
Pointer pointerIn(clang::QualType type);
/// Visits the pointers among a type's template arguments too.
void forEachPointerIn(clang::QualType type, llvm::function_ref<void(Pointer)> visit);
/// The name of a declaration of namespace `std`, or of a member of one of its classes. Otherwise empty.
llvm::StringRef standardNameOf(const clang::NamedDecl *decl);

using Node = llvm::PointerUnion<const clang::Stmt *, const clang::Decl *, const clang::CXXCtorInitializer *>;

/// What is given the value of an expression.
struct Consumer {
  const clang::Stmt *statement = nullptr;
  const clang::ValueDecl *variable = nullptr; ///< Or the member that it initialises.
  const clang::Expr *operand = nullptr;       ///< The value as the consumer has it, after implicit conversions.
};

class Reader {
public:
  Reader(clang::ASTContext &ast, Sources &sources, const MayChange &mayChange)
      : ast(ast), sources(sources), manager(sources.manager), mayChange(mayChange) {}

  /// Empty for a type that is not known yet. Any other type gets one, with an obstacle unless it is the user's class.
  ClassKey keyOf(clang::QualType type);
  ClassKey keyOf(const clang::CXXRecordDecl *record);
  /// For a type that shares a template or a macro with a smart pointer, and is none.
  ClassKey foreignKeyOf(clang::QualType type);
  /// Empty unless it is one of the user's classes.
  ClassKey ownKeyOf(clang::QualType type);

  void object(const ClassKey &key, clang::SourceLocation where, std::string reason);
  void mention(const ClassKey &key, clang::SourceLocation where);
  /// Where the token is spelled.
  Place placeOf(clang::SourceLocation location);
  /// The file in which the token is spelled, if it may be changed. It holds until another file is asked about.
  const SourceFile *ownFileOf(clang::SourceLocation location);
  /// Whether the file writes `T* p`, and not `T *p`.
  bool bindsStarToType(const SourceFile &file);

  /// Of the expression that is visited, or of one around it.
  Consumer consumerOf(const clang::Expr *value) const;
  const clang::FunctionDecl *enclosingFunction() const;

  clang::ASTContext &ast;
  Sources &sources;
  const clang::SourceManager &manager;
  Survey survey;
  std::vector<Node> path; ///< From the outermost declaration to the node that is visited.
  bool isInInstance = false;
  /// Written types whose top level takes no qualifier, or has been dealt with. By their last tokens.
  llvm::DenseSet<clang::SourceLocation> unqualified;

private:
  const MayChange &mayChange;
  llvm::DenseMap<clang::FileID, bool> ownFiles;
  llvm::DenseMap<const clang::Decl *, ClassKey> keys;
  std::map<std::string, bool> starStyles;
};

} // namespace arc::rewriter::migration
