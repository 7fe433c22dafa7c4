#include "layout/breaks.h"

#include "layout/brackets.h"

#include <llvm/ADT/STLExtras.h>

namespace arc::rewriter {
namespace {

constexpr unsigned continuationWidth = 4, deepestIndentation = 60;

/// What stands between two words, best for a break first.
enum class Joint { Statement, Body, Comma, Choice, Or, And, Assignment, Operator, Opening, Member, Space, None };

/// Fills one line after another. Each ends at the outermost joint that leaves it within the limits.
class LineBreaker {
public:
  LineBreaker(const Line &line, unsigned indentation, unsigned levelWidth, unsigned trailing)
      : line(line), words(line.words), nesting(nestingOf(words)), indentation(indentation), levelWidth(levelWidth),
        trailing(trailing), levelsOf(words.size()), isSpread(words.size()), callsBefore(words.size() + 1) {
    for (auto [at, word] : llvm::enumerate(words)) callsBefore[at + 1] = callsBefore[at] + word.isRuntimeCall;
  }

  std::vector<LineBreak> run() {
    std::vector<LineBreak> breaks;
    for (start = 0; true; start = breaks.back().word) {
      size_t end = endOfLine();
      if (end == words.size()) return breaks;
      if (size_t opener = nesting[end].opener; opener != noWord && jointBefore(end) == Joint::Statement)
        isSpread[opener] = true;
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
  bool isInFor(size_t at) const {
    size_t opener = nesting[at].opener;
    return opener != noWord && opener && words[opener - 1].text == "for";
  }
  bool isAmongStatements(size_t at) const { return nesting[at].opener == noWord || isBlock(nesting[at].opener); }
  bool closesBlock(size_t at) const { return words[at].text == "}" && isBlock(nesting[at].partner); }

  bool followsHead(size_t at) const {
    size_t opener = words[at - 1].text == ")" ? nesting[at - 1].partner : noWord;
    if (words[at].text == "{" || words[at].text == ";" || words[at].isComment) return false;
    if (words[at - 1].text == "else") return words[at].text != "if";
    return opener != noWord && opener &&
           llvm::is_contained({"if", "constexpr", "for", "while"}, words[opener - 1].text);
  }

  Joint jointBefore(size_t at) const {
    llvm::StringRef left = words[at - 1].text, right = words[at].text;
    if (!words[at].canStartLine) return Joint::None;
    if ((left == ";" && isAmongStatements(at - 1)) || isBlock(at - 1) || closesBlock(at)) return Joint::Statement;
    if (followsHead(at)) return Joint::Body;
    if (size_t opener = nesting[at].opener; opener != noWord && nesting[opener].isAngle)
      return left == "," ? Joint::Space : Joint::None;
    if (left == "," || left == ";") return Joint::Comma;
    if (nesting[at - 1].opens) return nesting[at - 1].partner == at || left == "[" ? Joint::None : Joint::Opening;
    if (right == "->" || right == ".")
      return left == ")" && words[at - 1].end() == words[at].offset ? Joint::Member : Joint::None;
    if (words[at - 1].end() == words[at].offset || right == "{" || right == "=") return Joint::None;
    if (right == "?" || right == ":") return right == "?" || !isInFor(at) ? Joint::Choice : Joint::Assignment;
    bool isSpaced = at > 1 && words[at - 2].end() != words[at - 1].offset;
    if (isSpaced && left == "||") return Joint::Or;
    if (isSpaced && left == "&&") return Joint::And;
    if (left == "=") return Joint::Assignment;
    bool isOperator = isSpaced && left != "<<" && llvm::StringRef("+-*/%&|^<>=!").contains(left.front());
    return right == "<<" || (isOperator && !words[at - 1].isComment) ? Joint::Operator : Joint::Space;
  }

  unsigned levelsFor(size_t at) const {
    unsigned continuation = std::max(continuationWidth / levelWidth, 1U);
    size_t opener = nesting[at].opener;
    unsigned outer = opener == noWord ? 0 : levelsOf[opener] + isBlock(opener);
    Joint joint = jointBefore(at);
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
             jointBefore(start) != joint && jointBefore(start) != Joint::Statement)
      wanted = levels + continuation;
    else if (joint == Joint::Member && start && jointBefore(start) == joint && nesting[start].opener == opener)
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
    Joint joint = jointBefore(at);
    if (joint == Joint::Statement)
      return closesBlock(at) ? isSpread[nesting[at].partner]
                             : first && nesting[at].depth <= nesting[first].depth && !isBlock(at - 1);
    if (joint == Joint::Choice && words[first].text == "?" && nesting[at].depth == nesting[first].depth) return true;
    return first && joint <= Joint::And && nesting[at].depth < nesting[first].depth;
  }

  /// Whether all that a break before `first` would set apart fits on one line.
  bool restFits(size_t first) const {
    unsigned atLevels = levelsFor(first);
    for (size_t at = first + 1; fits(first, at, atLevels); ++at)
      if (at == words.size() || mustBreakBefore(at, first) ||
          (jointBefore(first) == Joint::Assignment && jointBefore(at) == Joint::Comma &&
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
    for (; at < words.size() && jointBefore(at) == Joint::None; ++at) levelsOf[at] = levels;
    return at;
  }

  /// `overflow` is the first word that has no room.
  size_t bestBreakUpTo(size_t overflow) const {
    std::vector<size_t> candidates;
    for (size_t at = overflow; at > start; --at)
      if (jointBefore(at) != Joint::None && !closesBlock(at)) candidates.push_back(at);
    auto rank = [&](size_t at) {
      size_t opener = nesting[at].opener;
      bool isOpen = opener == noWord || nesting[opener].partner + 2 >= overflow;
      // The arms of `?:` come apart first, then statements, and only then the expression that holds them.
      bool isSplit = jointBefore(at) == Joint::Statement && isOpen;
      bool isArm = jointBefore(at) == Joint::Choice && isOpen && !isInBlock(at);
      return std::tuple(isArm ? 0 : isSplit ? 1 : 2, jointBefore(at) == Joint::Space, !isOpen, nesting[at].depth, jointBefore(at),
                        isArm || (isSplit && opener != noWord) ? at : noWord - at);
    };
    std::ranges::sort(candidates, {}, rank);
    auto serves = [&](size_t at) {
      Joint joint = jointBefore(at);
      return joint != Joint::Space && ((joint != Joint::Opening && joint != Joint::Assignment) || restFits(at));
    };
    size_t fallback = noWord;
    for (size_t at : candidates) {
      if (serves(at)) return startOfList(at);
      if (fallback == noWord || (jointBefore(at) == Joint::Opening && std::get<2>(rank(at)) == false)) fallback = at;
    }
    return fallback;
  }

  /// If a bracket's contents fit on one line, they stay together there.
  size_t startOfList(size_t at) const {
    size_t opener = nesting[at].opener;
    bool isWhole = jointBefore(at) > Joint::Body && opener != noWord && opener >= start &&
                   jointBefore(opener + 1) == Joint::Opening && nesting[opener].depth > nesting[start].depth &&
                   restFits(opener + 1);
    return isWhole ? opener + 1 : at;
  }

  const Line &line;
  const std::vector<Word> &words;
  std::vector<Nesting> nesting;
  unsigned indentation, levelWidth, trailing;
  std::vector<unsigned> levelsOf; ///< Of the line that each word has come to stand on.
  std::vector<bool> isSpread;     ///< For the brace of statements that have come apart.
  std::vector<unsigned> callsBefore;
  size_t start = 0;    ///< The first word of the line being filled,
  unsigned levels = 0; ///< and its indentation.
};

} // namespace

std::vector<LineBreak> breaksOf(const Line &line, unsigned indentation, unsigned levelWidth, unsigned trailing) {
  unsigned width = indentation + line.words.back().end() - line.words.front().offset + trailing;
  if (width <= widestLine && llvm::count_if(line.words, std::mem_fn(&Word::isRuntimeCall)) <= mostCallsOnLine)
    return {};
  return LineBreaker(line, indentation, levelWidth, trailing).run();
}

} // namespace arc::rewriter
