#include "layout/brackets.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace arc::rewriter {
namespace {

bool isOpening(llvm::StringRef word) { return word == "(" || word == "[" || word == "{"; }
bool isClosing(llvm::StringRef word) { return word == ")" || word == "]" || word == "}"; }

bool mayPrecedeBlock(llvm::StringRef word) { return llvm::is_contained({")", "else", "do", "try", ";", "}"}, word); }

/// A `<` that touches a name begins template arguments, if a `>` ends them before their surroundings end.
void pairBrackets(llvm::ArrayRef<Word> words, std::vector<Nesting> &nesting) {
  std::vector<size_t> open;
  auto close = [&](size_t at) {
    nesting[open.back()].partner = at;
    nesting[open.back()].opens = true;
    nesting[at].partner = open.back();
    open.pop_back();
  };
  auto isInAngles = [&] { return !open.empty() && words[open.back()].text == "<"; };
  for (auto [at, word] : llvm::enumerate(words)) {
    if (isClosing(word.text) || word.text == ";")
      while (isInAngles()) open.pop_back();
    if (isOpening(word.text) || (word.text == "<" && at && words[at - 1].end() == word.offset)) {
      open.push_back(at);
      nesting[at].holdsStatements = word.text == "{" && (at == 0 || mayPrecedeBlock(words[at - 1].text));
    } else if (isClosing(word.text) && !open.empty()) {
      close(at);
    } else if (word.text == ">" || word.text == ">>") {
      for (size_t count = word.text.size(); count && isInAngles(); --count) {
        nesting[open.back()].isAngle = true;
        close(at);
      }
    } else if (word.text == ";" && !open.empty()) {
      nesting[open.back()].holdsStatements = words[open.back()].text == "{";
    }
  }
  for (size_t at : open)
    if (isOpening(words[at].text)) {
      nesting[at].partner = words.size();
      nesting[at].opens = true;
    }
}

} // namespace

std::vector<Nesting> nestingOf(llvm::ArrayRef<Word> words) {
  std::vector<Nesting> nesting(words.size());
  pairBrackets(words, nesting);
  std::vector<size_t> open;
  int outside = 0;
  for (auto [at, each] : llvm::enumerate(nesting)) {
    outside -= isClosing(words[at].text) && open.empty();
    while (!open.empty() && nesting[open.back()].partner == at) {
      open.pop_back();
    }
    each.depth = outside + static_cast<int>(open.size());
    if (!open.empty()) each.opener = open.back();
    if (each.opens) open.push_back(at);
  }
  return nesting;
}

} // namespace arc::rewriter
