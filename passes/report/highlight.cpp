#include "report/highlight.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

namespace arc::rewriter {
namespace {

using llvm::StringRef;

llvm::StringSet<> setOf(StringRef words) {
  llvm::StringSet<> set;
  for (StringRef word : llvm::split(words, ' ')) set.insert(word);
  return set;
}

Syntax syntaxOfWord(StringRef word) {
  static const llvm::StringSet<> keywords = setOf(
      "alignas alignof asm auto bool break case catch char char8_t char16_t char32_t class co_await co_return co_yield "
      "concept const const_cast consteval constexpr constinit continue decltype default delete do double dynamic_cast "
      "else enum explicit export extern false final float for friend goto if inline int long mutable namespace new "
      "noexcept nullptr operator override private protected public reinterpret_cast requires return short signed "
      "sizeof static static_assert static_cast struct switch template this thread_local throw true try typedef typeid "
      "typename union unsigned using virtual void volatile wchar_t while");
  static const llvm::StringSet<> dialect =
      setOf("__strong __weak __autoreleasing __unsafe_unretained __block __bridge __bridge_retained __bridge_transfer "
            "__autoreleasepool __finally @autoreleasepool @try @catch @finally @throw ARC_OBJECT ARC_CONSUMED "
            "ARC_NOESCAPE ARC_ESCAPING ARC_WAITS ARC_RELEASED_AT_EXIT "
            "ARC_RETURNS_RETAINED ARC_RETURNS_NOT_RETAINED ARC_MANUAL_FILE");
  if (keywords.contains(word)) return Syntax::Keyword;
  return dialect.contains(word) ? Syntax::Dialect : Syntax::Plain;
}

bool isWordByte(char byte) { return llvm::isAlnum(byte) || byte == '_' || byte == '$' || !llvm::isASCII(byte); }

/// The length up to and including `closer`, or all of `rest` if it never comes.
size_t through(StringRef rest, StringRef closer, size_t from) {
  size_t at = rest.find(closer, from);
  return at == StringRef::npos ? rest.size() : at + closer.size();
}

/// Up to the first `closer` or line ending that no backslash escapes.
size_t throughUnescaped(StringRef rest, char closer) {
  size_t at = 1;
  for (; at < rest.size() && rest[at] != closer && rest[at] != '\n'; ++at)
    if (rest[at] == '\\') at += rest.substr(at + 1).starts_with("\r\n") ? 2 : 1;
  return std::min(at + 1, rest.size());
}

std::pair<Syntax, size_t> firstToken(StringRef rest) {
  if (rest.starts_with("//")) return {Syntax::Comment, throughUnescaped(rest, '\n')};
  if (rest.starts_with("/*")) return {Syntax::Comment, through(rest, "*/", 2)};
  char first = rest.front();
  if (first == '"' || first == '\'') return {Syntax::String, throughUnescaped(rest, first)};
  if (llvm::isDigit(first))
    return {Syntax::Number,
            rest.take_while([](char byte) { return isWordByte(byte) || byte == '.' || byte == '\''; }).size()};
  if (!isWordByte(first) && first != '@' && first != '#') return {Syntax::Plain, 1};

  StringRef word = rest.take_front(1 + rest.drop_front().take_while(isWordByte).size());
  StringRef after = rest.drop_front(word.size());
  if (word == "#include" && after.ltrim(' ').starts_with("<")) return {Syntax::Directive, throughUnescaped(rest, '>')};
  if (first == '#') return {Syntax::Directive, word.size()};
  if (after.starts_with("\"") && llvm::is_contained({"R", "LR", "uR", "UR", "u8R"}, word)) {
    StringRef delimiter = after.drop_front().take_until([](char byte) { return byte == '('; });
    return {Syntax::String, through(rest, (")" + delimiter + "\"").str(), word.size())};
  }
  return {syntaxOfWord(word), word.size()};
}

} // namespace

std::vector<Syntax> highlight(std::string_view text) {
  std::vector<Syntax> syntax;
  syntax.reserve(text.size());
  if (text.starts_with("\xEF\xBB\xBF")) syntax.resize(3);
  while (syntax.size() < text.size()) {
    auto [kind, length] = firstToken(text.substr(syntax.size()));
    syntax.insert(syntax.end(), length, kind);
  }
  return syntax;
}

} // namespace arc::rewriter
