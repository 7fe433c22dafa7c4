#include "frontend/nesting.h"

#include <llvm/ADT/STLExtras.h>

namespace arc::rewriter {

bool Nesting::add(clang::tok::TokenKind token) {
  namespace tok = clang::tok;
  tok::TokenKind before = std::exchange(previous, token);
  Level &level = levels.back();
  bool endsStatement = (before == tok::semi || before == tok::r_brace) && token != tok::kw_else;
  if (endsStatement || (level.isList && token == tok::comma)) level.links = level.outer;

  if (token == tok::r_paren || token == tok::r_square || token == tok::r_brace) {
    if (levels.size() > 1) levels.pop_back();
    return true;
  }
  bool isLink = !llvm::is_contained({tok::identifier, tok::semi, tok::l_brace}, token) && !tok::isLiteral(token);
  unsigned links = level.links += isLink ? 1 : 0;
  if (token == tok::l_paren || token == tok::l_square || token == tok::l_brace) {
    bool followsStatement =
        llvm::is_contained({tok::r_paren, tok::semi, tok::kw_else, tok::kw_do, tok::kw_try}, before);
    levels.push_back({links, links, token == tok::l_brace && !followsStatement});
  }
  return links <= limit;
}

} // namespace arc::rewriter
