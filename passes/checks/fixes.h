// Builds fix-its. One that would have to edit the inside of a macro or a system header is dropped whole.
#pragma once

#include "checks/program.h"

namespace arc::rewriter::checks {

class FixBuilder {
public:
  FixBuilder(const Program &program, std::string title) : program(program), fix{std::move(title), {}} {}

  FixBuilder &replace(clang::SourceRange range, std::string text);
  FixBuilder &insertBefore(clang::SourceRange range, std::string text);
  FixBuilder &insertAfter(clang::SourceRange range, std::string text);
  FixBuilder &wrap(clang::SourceRange range, std::string before, std::string after);
  /// Puts a C-style cast before an expression, with parentheses where they are needed.
  FixBuilder &castTo(const clang::Expr *value, const std::string &cast);
  /// Removes the `count` commas and ampersands that stand before a capture.
  FixBuilder &removeTokensBefore(clang::SourceLocation location, unsigned count);
  /// Adds statements at the start of a body, laid out like its first.
  FixBuilder &prependTo(const clang::CompoundStmt *body, llvm::ArrayRef<std::string> statements);
  /// Adds a declaration before the statement that `position` is in, if that statement is sure to evaluate it once.
  FixBuilder &declareBefore(Position position, const std::string &declaration);
  /// Takes `__weak` or `__unsafe_unretained` out of a declaration that declares nothing else.
  FixBuilder &removeQualifier(const clang::ValueDecl *decl);
  /// Makes `T **p` or `T *&p` refer to another ownership, in every declaration, unless it names one already.
  FixBuilder &qualifyPointee(const clang::ValueDecl *decl, Ownership ownership);
  /// Removes an expression statement with its semicolon, and its line if nothing else is on it.
  FixBuilder &removeStatement(Position position);
  FixBuilder &removeStatement(Range expression);
  /// A template's text serves all types, so the fix is dropped unless the expression is a pointer for each of them.
  FixBuilder &needsPointerAt(Position position);
  void abandon() { isPossible = false; }

  /// The text as it is written. If it is not written in one piece, the fix is dropped.
  std::string textOf(clang::SourceRange range);
  /// Returns whether the fix was possible.
  bool addTo(Diagnostic &diagnostic);

private:
  Range written(clang::SourceRange range);
  /// What starts another statement like the one at `range`: a new line with its indentation, or a space.
  std::string gapBefore(Range range) const;
  void qualifyDeclarator(const clang::DeclaratorDecl *decl, Ownership ownership);

  const Program &program;
  Fix fix;
  bool isPossible = true;
};

/// `weakView` for "weak" and "view", numbered if the translation unit or an earlier fix in the function has that name.
class FreshNames {
public:
  explicit FreshNames(const Program &program) : program(program) {}
  std::string make(llvm::StringRef prefix, llvm::StringRef name, Position position);
  /// `strongDelegate` for `delegate` or `weakDelegate`.
  std::string strongCopyOf(const clang::Expr *slot, Position position);
  /// `self`, unless the function has that word or a macro does.
  std::string self(Position position);

private:
  const Program &program;
  std::map<std::pair<const Body *, std::string>, unsigned> counts;
};

/// True if no other declarator shares the declaration's specifiers.
bool isDeclaredAlone(const Program &program, const clang::DeclaratorDecl *decl);

} // namespace arc::rewriter::checks
