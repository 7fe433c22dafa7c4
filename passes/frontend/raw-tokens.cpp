#include "frontend/raw-tokens.h"

#include <clang/Basic/LangOptions.h>
#include <clang/Lex/Lexer.h>

namespace arc::rewriter {

void forEachRawToken(const std::string &text, llvm::function_ref<void(llvm::StringRef, bool)> use) {
  clang::LangOptions language;
  language.CPlusPlus = language.CPlusPlus11 = language.CPlusPlus14 = language.LineComment = true;
  language.RawStringLiterals = true;
  clang::Lexer lexer({}, language, text.data(), text.data(), text.data() + text.size());
  clang::Token token{};
  for (lexer.LexFromRawLexer(token); token.isNot(clang::tok::eof); lexer.LexFromRawLexer(token))
    use({&text[lexer.getCurrentBufferOffset() - token.getLength()], token.getLength()}, token.isAtStartOfLine());
}

} // namespace arc::rewriter
