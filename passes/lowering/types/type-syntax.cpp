#include "lowering/types/type-syntax.h"

#include "lowering/templates/evidence.h"

using namespace clang;

namespace arc::rewriter {
namespace {

bool isSpecifierWord(const Token &token) {
  return isCv(token) || isStorageKeyword(token) || isQualifier(token.keyword) || token.keyword == Keyword::Block ||
         token.keyword == Keyword::Annotation;
}

/// The level that a declarator's operator applies to. Null for a specifier.
TypeLoc innerOf(TypeLoc type) {
  if (auto function = type.getAs<FunctionProtoTypeLoc>())
    return function.getTypePtr()->hasTrailingReturn() ? TypeLoc() : bare(function.getReturnLoc());
  bool isOperator = type.getAs<PointerTypeLoc>() || type.getAs<BlockPointerTypeLoc>() || type.getAs<ArrayTypeLoc>() ||
                    type.getAs<ReferenceTypeLoc>() || type.getAs<MemberPointerTypeLoc>() || type.getAs<ParenTypeLoc>();
  return isOperator ? bare(type.getNextTypeLoc()) : TypeLoc();
}

} // namespace

bool isCv(const Token &token) { return token.text == "const" || token.text == "volatile"; }

bool isStorageKeyword(const Token &token) {
  constexpr std::array<std::string_view, 11> words{"static",       "extern",   "inline",  "mutable",
                                                   "thread_local", "__thread", "typedef", "constexpr",
                                                   "constinit",    "virtual",  "friend"};
  return llvm::is_contained(words, token.text);
}

TypeLoc bare(TypeLoc type) {
  while (type.getAs<QualifiedTypeLoc>() || type.getAs<AttributedTypeLoc>() || type.getAs<MacroQualifiedTypeLoc>() ||
         type.getAs<AdjustedTypeLoc>() || type.getAs<PackExpansionTypeLoc>())
    type = type.getNextTypeLoc();
  return type;
}

TypeSyntax syntaxOf(const Context &cx, TypeLoc type) {
  TypeSyntax syntax;
  for (type = bare(type); type; type = innerOf(type)) syntax.levels.insert(syntax.levels.begin(), {type});
  TypeLoc specifier = syntax.levels.front().type;
  auto isKnown = [&](SourceLocation location) { return cx.unit.sources.tokenAt(location).has_value(); };
  syntax.isWritten = !specifier.getAs<FunctionTypeLoc>() && isKnown(specifier.getBeginLoc());
  if (!syntax.isWritten) return syntax;

  // Clang leaves the end of some specifiers unset.
  syntax.specifier = cx.spanOf(
      {specifier.getBeginLoc(), isKnown(specifier.getEndLoc()) ? specifier.getEndLoc() : specifier.getBeginLoc()});
  if (specifier.getAs<DecltypeTypeLoc>() || specifier.getAs<TypeOfExprTypeLoc>() || specifier.getAs<TypeOfTypeLoc>())
    if (cx.tokens.is(syntax.specifier.begin + 1, "("))
      syntax.specifier.end = cx.tokens.closing(syntax.specifier.begin + 1) + 1;
  syntax.begin = syntax.specifier.begin;
  for (TokenIndex at = syntax.begin; at > 0 && isSpecifierWord(cx.tokens[at - 1]); --at)
    if (isCv(cx.tokens[at - 1])) syntax.begin = at - 1;
  syntax.specifiersEnd = syntax.specifier.end;
  while (syntax.specifiersEnd < cx.tokens.tokens.size() && isSpecifierWord(cx.tokens[syntax.specifiersEnd]))
    ++syntax.specifiersEnd;

  Level reached{{}, syntax.specifier.end, 0};
  for (Level &level : syntax.levels) {
    auto addSuffix = [&](SourceLocation begin, SourceLocation end) {
      if (!isKnown(begin) || !isKnown(end)) return;
      reached.suffixBegin = cx.tokenAt(begin);
      syntax.end = std::max(syntax.end, cx.tokenAt(end) + 1);
    };
    if (auto paren = level.type.getAs<ParenTypeLoc>()) {
      reached.prefixEnd = cx.tokenAt(paren.getLParenLoc()) + 1;
      addSuffix(paren.getRParenLoc(), paren.getRParenLoc());
    } else if (auto array = level.type.getAs<ArrayTypeLoc>()) {
      addSuffix(array.getLBracketLoc(), array.getRBracketLoc());
    } else if (auto function = level.type.getAs<FunctionTypeLoc>()) {
      addSuffix(function.getLParenLoc(), function.getLocalRangeEnd());
    } else if (SourceLocation sigil = level.type.getLocalSourceRange().getEnd();
               &level != &syntax.levels.front() && isKnown(sigil)) {
      reached.prefixEnd = cx.tokenAt(sigil) + 1;
    }
    level = {level.type, reached.prefixEnd, reached.suffixBegin};
  }
  for (Level &level : syntax.levels)
    if (!level.suffixBegin) level.suffixBegin = syntax.end;
  return syntax;
}

Ownership claimQualifiers(Context &cx, const TypeSyntax &syntax, QualType deduced) {
  Ownership found = Ownership::None;
  auto claim = [&](TokenIndex at, bool isMeaningful) {
    if (!isQualifier(cx.tokens[at].keyword)) return;
    cx.claimedTokens.insert(at);
    std::string word = "'" + std::string(cx.tokens[at].text) + "'";
    Ownership ownership = ownershipOfKeyword(cx.tokens[at].keyword);
    if (!isMeaningful)
      cx.refuse(only(at), word + " applies only to a pointer to a managed class, or to a block", Problem::BadQualifier);
    else if (found != Ownership::None && found != ownership)
      cx.refuse(only(at), word + " conflicts with the qualifier before it", Problem::BadQualifier);
    else if (cx.isManual && ownership == Ownership::Weak)
      cx.refuse(only(at), word + " has no meaning in a manual file; call objc_storeWeak by hand",
                Problem::BadQualifier);
    found = ownership;
  };
  auto qualifies = [&](QualType type) {
    if (type->getContainedAutoType() && !deduced.isNull()) type = deduced.getNonReferenceType();
    type = cx.ast.getBaseElementType(type);
    return cx.types.isManaged(type) || mayBeManaged(type);
  };

  // Among the specifiers, a qualifier moves to the first pointer that can take it.
  bool hasTaker = llvm::any_of(syntax.levels, [&](const Level &level) { return qualifies(level.type.getType()); });
  TokenIndex first = syntax.specifier.begin;
  while (first > 0 && (isSpecifierWord(cx.tokens[first - 1]) || cx.tokens[first - 1].keyword == Keyword::Annotation))
    --first;
  for (TokenIndex at = first; at < syntax.specifier.begin; ++at) claim(at, hasTaker);
  for (TokenIndex at = syntax.specifier.end; at < syntax.specifiersEnd; ++at) claim(at, hasTaker);
  for (const Level &level : llvm::drop_begin(syntax.levels)) {
    if (level.type.getAs<ArrayTypeLoc>() || level.type.getAs<FunctionTypeLoc>()) continue;
    for (TokenIndex at = level.prefixEnd; isSpecifierWord(cx.tokens[at]); ++at)
      claim(at, qualifies(level.type.getType()));
    // The result of a block has an ownership of its own.
    if (level.type.getAs<BlockPointerTypeLoc>()) cx.claimedTokens.insert(level.prefixEnd - 1);
  }
  return found;
}

} // namespace arc::rewriter
