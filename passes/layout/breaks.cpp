#include "layout/breaks.h"

#include "layout/joints.h"

#include <llvm/ADT/STLExtras.h>

namespace arc::rewriter {
namespace {

constexpr unsigned continuationWidth = 4, deepestIndentation = 60;

/// Fills one line after another. Each ends at the outermost joint that leaves it within the limits.
class LineBreaker {
public:
  LineBreaker(const Line &line, unsigned indentation, unsigned levelWidth, unsigned trailing)
      : line(line), words(line.words), nesting(nestingOf(words)), joints(jointsOf(words, nesting)),
        indentation(indentation), levelWidth(levelWidth), trailing(trailing), levelsOf(words.size()),
        callsBefore(words.size() + 1) {
    for (auto [at, word] : llvm::enumerate(words)) callsBefore[at + 1] = callsBefore[at] + word.isRuntimeCall;
  }

  std::vector<LineBreak> run() {
    std::vector<LineBreak> breaks;
    for (start = 0; true; start = breaks.back().word) {
      size_t end = endOfLine();
      if (end == words.size()) return breaks;
      breaks.push_back({end, levels = levelsFor(end)});
    }
  }

private:
  bool isBlock(size_t opener) const { return opener != noWord && nesting[opener].holdsStatements; }
  bool isInBlock(size_t at) const {
    size_t opener = nesting[at].opener;
    while (opener != noWord && opener >= start && !isBlock(opener)) opener = nesting[opener].opener;
    return opener != noWord && opener >= start;
  }
  bool closesBlock(size_t at) const { return words[at].text == "}" && isBlock(nesting[at].partner); }

  unsigned levelsFor(size_t at) const {
    unsigned continuation = std::max(continuationWidth / levelWidth, 1U);
    size_t opener = nesting[at].opener;
    unsigned outer = opener == noWord ? 0 : levelsOf[opener] + isBlock(opener);
    Joint joint = joints[at];
    unsigned wanted = outer + continuation;
    if (closesBlock(at))
      wanted = levelsOf[nesting[at].partner];
    else if (joint == Joint::Statement)
      wanted = outer;
    else if (joint == Joint::Body)
      wanted = levelsOf[words[at - 1].text == ")" ? nesting[at - 1].partner : at - 1] + 1;
    else if (joint == Joint::Comma && opener == noWord && line.continuesList && nesting[at].depth == 0)
      wanted = 0;
    // A part of an argument stands deeper than the next argument.
    else if (joint > Joint::Comma && joint != Joint::Opening && start && nesting[start].opener == opener &&
             joints[start] != joint && joints[start] != Joint::Statement)
      wanted = levels + continuation;
    else if (joint == Joint::Member && start && joints[start] == joint && nesting[start].opener == opener)
      wanted = levels;
    return std::min(wanted, deepestIndentation / levelWidth);
  }

  bool fits(size_t from, size_t to, unsigned atLevels) const {
    unsigned width = indentation + atLevels * levelWidth + words[to - 1].end() - words[from].offset;
    return width + (to == words.size() ? trailing : 0) <= widestLine &&
           callsBefore[to] - callsBefore[from] <= mostCallsOnLine;
  }

  /// What is spread over lines has nothing after it on its last one but the brackets that close it.
  bool mustBreakBefore(size_t at, size_t first) const {
    Joint joint = joints[at];
    if (size_t block = closesBlock(at) ? nesting[at].partner : nesting[at].opener; joint == Joint::Statement)
      return block == noWord || block < first || nesting[block].partner == words.size() ||
             nesting[block].depth < nesting[first].depth;
    if (joint == Joint::Choice && words[first].text == "?" && nesting[at].depth == nesting[first].depth) return true;
    bool isAroundFirst = nesting[at].opener == noWord || nesting[at].opener < first;
    return first && isAroundFirst && joint <= Joint::And && nesting[at].depth < nesting[first].depth;
  }

  /// Whether all that a break before `first` would set apart fits on one line.
  bool restFits(size_t first) const {
    unsigned atLevels = levelsFor(first);
    for (size_t at = first + 1; fits(first, at, atLevels); ++at)
      if (at == words.size() || mustBreakBefore(at, first) ||
          (joints[first] == Joint::Assignment && joints[at] == Joint::Comma &&
           nesting[at].depth == nesting[first].depth))
        return true;
    return false;
  }

  size_t endOfLine() {
    size_t at = start + 1;
    for (; fits(start, at, levels); ++at) {
      levelsOf[at - 1] = levels;
      if (at == words.size() || mustBreakBefore(at, start)) return at;
    }
    levelsOf[at - 1] = levels;
    if (size_t best = bestBreakUpTo(at - 1); best != noWord) return best;
    for (; at < words.size() && joints[at] == Joint::None; ++at) levelsOf[at] = levels;
    return at;
  }

  /// Whether the bracket around a word reaches the overflow, but for the punctuation after it.
  bool isStillOpen(size_t at, size_t overflow) const {
    return nesting[at].opener == noWord || nesting[nesting[at].opener].partner + 2 >= overflow;
  }

  /// The arms of `?:` come apart first, then statements, and only then the expression that holds them.
  auto rankOf(size_t at, size_t overflow) const {
    bool isOpen = isStillOpen(at, overflow);
    bool isArm = isOpen && joints[at] == Joint::Choice && !isInBlock(at);
    bool isStatement = isOpen && joints[at] == Joint::Statement;
    return std::tuple(!isArm, !isStatement, joints[at] == Joint::Space, !isOpen, nesting[at].depth, joints[at],
                      isArm || isStatement ? at : noWord - at);
  }

  /// `overflow` is the first word that has no room.
  size_t bestBreakUpTo(size_t overflow) const {
    std::vector<size_t> candidates;
    for (size_t at = overflow; at > start; --at)
      if (joints[at] != Joint::None && !closesBlock(at)) candidates.push_back(at);
    std::ranges::sort(candidates, {}, [&](size_t at) { return rankOf(at, overflow); });
    size_t innermostOpening = noWord;
    for (size_t at : candidates) {
      // These only push the problem to the next line, unless the rest fits there.
      bool mayPostpone = joints[at] == Joint::Opening || joints[at] == Joint::Assignment;
      if (joints[at] != Joint::Space && (!mayPostpone || restFits(at))) return startOfList(at);
      if (joints[at] == Joint::Opening && isStillOpen(at, overflow)) innermostOpening = at;
    }
    return innermostOpening != noWord || candidates.empty() ? innermostOpening : candidates.front();
  }

  /// If a bracket's contents fit on one line, they stay together there.
  size_t startOfList(size_t at) const {
    size_t opener = nesting[at].opener;
    bool isWhole = joints[at] > Joint::Body && opener != noWord && opener >= start &&
                   joints[opener + 1] == Joint::Opening && nesting[opener].depth > nesting[start].depth &&
                   restFits(opener + 1);
    return isWhole ? opener + 1 : at;
  }

  const Line &line;
  const std::vector<Word> &words;
  std::vector<Nesting> nesting;
  std::vector<Joint> joints;
  unsigned indentation, levelWidth, trailing;
  std::vector<unsigned> levelsOf; ///< Of the line that each word has come to stand on.
  std::vector<unsigned> callsBefore;
  size_t start = 0;    ///< The first word of the line being filled,
  unsigned levels = 0; ///< and its indentation.
};

/// Compilers warn of `if (a) b; c;`.
bool hidesStatement(llvm::ArrayRef<Word> words) {
  if (!isHead(words.front().text) ||
      llvm::none_of(words.drop_back(), [](const Word &word) { return word.text == ";"; }))
    return false;
  std::vector<Nesting> nesting = nestingOf(words);
  for (size_t at = 1; at < words.size(); ++at)
    if (words[at - 1].text == ";" && nesting[at].depth == 0 && words[at].text != "else" && words[at].text != "}")
      return true;
  return false;
}

} // namespace

std::vector<LineBreak> breaksOf(const Line &line, unsigned indentation, unsigned levelWidth, unsigned trailing) {
  const std::vector<Word> &words = line.words;
  unsigned width = indentation + words.back().end() - words.front().offset + trailing;
  bool fits = width <= widestLine && llvm::count_if(words, std::mem_fn(&Word::isRuntimeCall)) <= mostCallsOnLine;
  if (fits && !hidesStatement(words)) return {};
  return LineBreaker(line, indentation, levelWidth, trailing).run();
}

} // namespace arc::rewriter
