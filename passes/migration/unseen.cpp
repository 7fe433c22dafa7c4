#include "migration/unseen.h"

#include "frontend/raw-tokens.h"

#include <llvm/ADT/StringExtras.h>

namespace arc::rewriter::migration {

std::vector<UnseenPointer> smartPointersIn(const std::string &text, const std::set<std::string, std::less<>> &names) {
  if (!llvm::StringRef(text).contains("shared") && !llvm::StringRef(text).contains("weak_ptr")) return {};
  std::vector<llvm::StringRef> tokens;
  forEachRawToken(text, [&](llvm::StringRef token, bool) { tokens.push_back(token); });
  auto offsetOf = [&](size_t at) { return static_cast<unsigned>(tokens[at].data() - text.data()); };
  std::vector<UnseenPointer> found;
  bool isInstantiation = false;
  for (size_t at = 2; at + 3 < tokens.size(); ++at) {
    if (tokens[at] == "template" && !llvm::is_contained({".", "->", "::"}, tokens[at - 1]))
      isInstantiation = tokens[at + 1] != "<";
    if (tokens[at] == ";") isInstantiation = false;
    if (!llvm::is_contained({"shared_ptr", "weak_ptr", "make_shared"}, tokens[at]) || tokens[at + 1] != "<") continue;
    size_t last = at + 2;
    while (last + 1 < tokens.size() && (tokens[last + 1] == "::" || llvm::isAlpha(tokens[last + 1].front()))) ++last;
    if (last + 1 < tokens.size() && tokens[last + 1].starts_with('>') && names.contains(tokens[last]))
      found.push_back(
          {offsetOf(tokens[at - 1] == "::" ? at - 2 : at), offsetOf(at + 2), offsetOf(last + 1), isInstantiation});
  }
  return found;
}

} // namespace arc::rewriter::migration
