// Measures how deep a statement nests while it is being read, since Clang and the passes recurse that deep.
#pragma once

#include <clang/Basic/TokenKinds.h>

#include <vector>

namespace arc::rewriter {

class Nesting {
public:
  /// The most operators and keywords that a statement may have, with those of the statements around it.
  static constexpr unsigned limit = 25'000;

  /// Returns false once the limit is passed.
  bool add(clang::tok::TokenKind token);

private:
  struct Level {
    unsigned outer = 0, links = 0;
    bool isList = false; ///< Its commas separate elements, which do not nest.
  };

  std::vector<Level> levels{1};
  clang::tok::TokenKind previous = clang::tok::semi;
};

} // namespace arc::rewriter
