#include "lsp/positions.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

namespace arc::rewriter::lsp {
namespace {

struct Character {
  unsigned bytes, units;
};

/// A byte that is not UTF-8 is shown as one character.
Character firstCharacter(std::string_view text) {
  const auto *bytes = reinterpret_cast<const llvm::UTF8 *>(text.data());
  unsigned length = std::max(1U, llvm::getUTF8SequenceSize(bytes, bytes + text.size()));
  return {length, length == 4 ? 2U : 1U};
}

} // namespace

std::optional<std::string> pathOf(std::string_view uri) {
  llvm::StringRef rest = uri;
  if (!rest.consume_front("file://localhost") && !rest.consume_front("file://") && !rest.consume_front("file:"))
    return std::nullopt;
  if (!rest.starts_with("/")) return std::nullopt;
  std::string path;
  while (!rest.empty()) {
    std::string byte;
    bool isEscape = rest.starts_with("%") && rest.size() >= 3 && llvm::tryGetFromHex(rest.substr(1, 2), byte);
    path += isEscape ? byte.front() : rest.front();
    rest = rest.drop_front(isEscape ? 3 : 1);
  }
  return path;
}

std::string uriOf(std::string_view path) {
  std::string uri = "file://";
  for (char byte : path)
    uri += llvm::isAlnum(byte) || llvm::StringRef("/-._~").contains(byte) ? std::string{byte}
                                                                          : "%" + llvm::toHex(std::string{byte});
  return uri;
}

Positions::Positions(std::string_view text) : text(text), lineStarts{0} {
  for (unsigned at = 0; at < text.size(); ++at)
    if (text[at] == '\n' || (text[at] == '\r' && !text.substr(at).starts_with("\r\n"))) lineStarts.push_back(at + 1);
}

unsigned Positions::offsetOf(const Json &position) const {
  auto line = std::max<int64_t>(position.at("line").get<int64_t>(), 0);
  auto column = position.at("character").get<int64_t>();
  if (line >= std::ssize(lineStarts)) return text.size();
  unsigned at = lineStarts[line];
  while (column > 0 && at < text.size() && text[at] != '\n' && text[at] != '\r') {
    Character character = firstCharacter(text.substr(at));
    at += character.bytes;
    column -= character.units;
  }
  return at;
}

unsigned Positions::lineOf(unsigned offset) const {
  return std::ranges::upper_bound(lineStarts, offset) - lineStarts.begin() - 1;
}

Json Positions::positionOf(unsigned offset) const {
  unsigned line = lineOf(offset), column = 0;
  for (unsigned at = lineStarts[line]; at < offset && at < text.size();) {
    Character character = firstCharacter(text.substr(at));
    at += character.bytes;
    column += character.units;
  }
  return {{"line", line}, {"character", column}};
}

Json Positions::rangeOf(unsigned begin, unsigned end) const {
  return {{"start", positionOf(begin)}, {"end", positionOf(end)}};
}

} // namespace arc::rewriter::lsp
