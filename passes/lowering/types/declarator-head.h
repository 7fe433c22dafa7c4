// Rearranges the tokens of a declarator, so that a template can go around part of its type.
#pragma once

#include "lowering/types/type-syntax.h"
#include "lowering/types/wrappers.h"

namespace arc::rewriter {

/// Moves a declarator's inner levels into its specifier: `void (^name[2])(int)` becomes `Block<void (int)> name[2]`.
class Head {
public:
  Head(Context &cx, const TypeSyntax &syntax, const Declarator &declarator)
      : cx(cx), syntax(syntax), declarator(declarator), begin(syntax.specifier.begin), prefixEnd(syntax.specifier.end),
        suffixBegin(syntax.end), text(syntax.specifier) {}

  void wrap(const Wrapper &wrapper, const Level &level) {
    if (&level != &syntax.levels.front()) takeUpTo(level.prefixEnd, level.suffixBegin);
    if (!wrapper.overload) return enclose(wrapper.name);
    text = spell::optionalInstance(*wrapper.overload, wrapper.name, text);
    isChanged = true;
  }

  /// The caret and the parentheses around it are dropped.
  void makeBlock(size_t index) {
    size_t function = index - 1;
    while (syntax.levels[function].type.getAs<clang::ParenTypeLoc>()) --function;
    const Level &caret = syntax.levels[index];
    takeUpTo(caret.prefixEnd - 1 - (index - 1 - function), syntax.levels[function].suffixBegin);
    enclose(Shim::Block);
    prefixEnd = caret.prefixEnd;
    suffixBegin = caret.suffixBegin;
  }

  void wrapAll(Shim wrapper, TokenIndex name) {
    takeUpTo(name, syntax.levels.back().suffixBegin);
    enclose(wrapper);
  }

  void replaceWith(const std::string &type, TokenIndex name) {
    takeUpTo(name, syntax.levels.back().suffixBegin);
    text = type;
    endsInSigil = type.ends_with('*') || type.ends_with('&');
    isChanged = true;
  }

  void write() {
    bool isLater = declarator.split && !declarator.isFirst;
    if (!isChanged && !isLater) return;
    if (isLater && prefixEnd < declarator.split->end) takeUpTo(declarator.split->end, suffixBegin);
    // Later declarators copy the specifier, so the first one's edit must not have the same span.
    TokenIndex end = suffixBegin < syntax.end ? syntax.end : prefixEnd + (declarator.split || endsInSigil ? 1 : 0);
    Text whole = keywords;
    if (isLater && declarator.split->begin < begin) whole = {Span{declarator.split->begin, begin}, " ", whole};
    whole += text;
    Span rest{prefixEnd, suffixBegin < syntax.end ? suffixBegin : end};
    if (!endsInSigil && needsSpace(rest)) whole += " ";
    cx.draft.replace({isLater ? declarator.split->end : begin, end}, {whole, rest});
  }

private:
  bool needsSpace(Span rest) const {
    TokenIndex next = prefixEnd;
    while (isQualifier(cx.tokens[next].keyword)) ++next;
    if (!declarator.decl || llvm::is_contained({">", ")", ",", "...", "["}, cx.tokens[next].text)) return false;
    return !rest.empty() || (!cx.tokens[next].hasSpaceBefore && !cx.tokens[prefixEnd].hasSpaceBefore);
  }

  void enclose(Shim wrapper) {
    text = spell::instance(wrapper, text);
    isChanged = true;
    endsInSigil = false;
  }

  /// Keywords such as `static` may stand among the tokens of a type, but not in a template argument.
  Text without(Span span, bool spaceAfter) {
    Text kept;
    for (TokenIndex at = span.begin; at < span.end; ++at) {
      const Token &token = cx.tokens[at];
      if (isStorageKeyword(token))
        keywords += {std::string(token.text) + " "};
      else if (isCv(token))
        kept += {spaceAfter ? std::string(token.text) + " " : " " + std::string(token.text)};
    }
    return kept;
  }

  void takeUpTo(TokenIndex newPrefixEnd, TokenIndex newSuffixBegin) {
    text = {without({syntax.begin, begin}, true), text};
    begin = syntax.begin;
    if (prefixEnd < syntax.specifiersEnd) text += without({prefixEnd, syntax.specifiersEnd}, false);
    prefixEnd = std::max(
        {prefixEnd, syntax.specifiersEnd, declarator.split && !declarator.isFirst ? declarator.split->end : 0});
    if (prefixEnd < newPrefixEnd)
      text += {cx.tokens[prefixEnd].hasSpaceBefore ? " " : "", Span{prefixEnd, newPrefixEnd}};
    text += {Span{newSuffixBegin, suffixBegin}};
    prefixEnd = std::max(prefixEnd, newPrefixEnd);
    suffixBegin = newSuffixBegin;
  }

  Context &cx;
  const TypeSyntax &syntax;
  const Declarator &declarator;
  TokenIndex begin, prefixEnd, suffixBegin;
  Text text, keywords;
  bool isChanged = false, endsInSigil = false;
};

} // namespace arc::rewriter
