// Cuts preprocessed tokens into pieces of about one declaration at namespace scope, each known by a hash.
//
// Headers share declarations under guards, so which file holds one depends on the order of includes. Its hash does not.
#pragma once

#include "frontend/clang-ast.h"

#include <clang/Lex/Preprocessor.h>

namespace arc::rewriter {

struct Piece {
  uint64_t hash; ///< Of its tokens and the namespaces around it.
  clang::SourceLocation begin;
  unsigned tokenCount;
};

class PieceCutter {
public:
  /// Learns from the preprocessor which tokens are the user's, so it must live while that runs.
  void follow(clang::Preprocessor &preprocessor);

  /// Returns whether the token ends a piece.
  bool add(const clang::Token &token);
  bool isBetweenPieces() const { return open.tokenCount == 0; }

  /// The index of the piece in which a location is expanded. Call once all tokens are added.
  std::optional<size_t> indexAt(clang::SourceLocation location);

  std::vector<Piece> pieces;
  uint64_t userDirectives = 0; ///< A hash of what the user's files have included, and what they have skipped.

private:
  class Follower;

  bool endsPiece(clang::tok::TokenKind kind);

  const clang::SourceManager *manager = nullptr;
  bool isInUserFile = false;
  Piece open{};
  /// Enough of the open piece to tell a namespace or a linkage block.
  std::array<clang::tok::TokenKind, 2> opening{};
  unsigned depth = 0;
  std::vector<uint64_t> scopes{0};
  std::vector<std::pair<clang::SourceLocation, size_t>> beginnings;
};

} // namespace arc::rewriter
