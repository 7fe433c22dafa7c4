// Puts together the edits of one site, in a file or in a macro's definition.
#pragma once

#include "migration/reading/reader.h"

namespace arc::rewriter::migration {

/// Bytes of the file that a change is made in.
struct Bytes {
  unsigned begin = 0, end = 0;
};

class Change {
public:
  /// `anchor` is a token of the code. Where that is spelled, all the edits are made.
  Change(Reader &reader, clang::SourceLocation anchor, std::string kind, Site::Need need, ClassKeys classes);
  Change(const Change &) = delete;
  /// Files the site, or an obstacle if some edit had no place.
  ~Change();

  /// Not to be used if the change has become impossible.
  Bytes bytesOf(clang::SourceRange tokens);
  llvm::StringRef text() const { return fileText; }
  llvm::StringRef textOf(clang::SourceRange tokens);
  bool bindsStarToType() const { return isStarLeft; }
  /// The end of a pointer type that is written out: ` *` or `*`.
  std::string star() const { return isStarLeft ? "*" : " *"; }

  void rankBy(const clang::Expr *expr) {
    site.rank = expr->isTypeDependent() ? Site::Rank::Pattern : Site::Rank::Usual;
  }
  void replace(Bytes bytes, std::string text);
  void replace(clang::SourceRange tokens, std::string text) { replace(bytesOf(tokens), std::move(text)); }
  /// Around other edits in the range.
  void wrap(clang::SourceRange tokens, std::string before, std::string after);
  /// Takes the edits, and so files nothing.
  std::optional<std::vector<TextEdit>> release();

  Site site;

private:
  clang::SourceLocation inAnchorsMacro(clang::SourceLocation location, bool isEnd) const;

  Reader &reader;
  clang::SourceLocation anchor;
  std::string kind, path;
  llvm::StringRef fileText;
  bool isPossible = false, isStarLeft = false;
};

} // namespace arc::rewriter::migration
