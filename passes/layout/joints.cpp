#include "layout/joints.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace arc::rewriter {
namespace {

struct JointFinder {
  bool isBlock(size_t opener) const { return opener != noWord && nesting[opener].holdsStatements; }
  bool closesBlock(size_t at) const { return words[at].text == "}" && isBlock(nesting[at].partner); }
  bool touches(size_t at) const { return words[at - 1].end() == words[at].offset; }
  llvm::StringRef wordBefore(size_t opener) const { return opener == noWord || !opener ? "" : words[opener - 1].text; }

  bool startsStatement(size_t at) const {
    llvm::StringRef word = words[at].text;
    if (isBlock(at - 1) || closesBlock(at)) return true;
    if (nesting[at - 1].opener != noWord && !isBlock(nesting[at - 1].opener)) return false;
    return words[at - 1].text == ";" || (closesBlock(at - 1) && (word == "{" || llvm::isAlpha(word.front())) &&
                                         !llvm::is_contained({"else", "while", "catch"}, word));
  }

  bool startsBody(size_t at) const {
    if (words[at].text == "{" || words[at].text == ";" || words[at].isComment) return false;
    if (words[at - 1].text == "else") return words[at].text != "if";
    llvm::StringRef head = words[at - 1].text == ")" ? wordBefore(nesting[at - 1].partner) : "";
    return isHead(head) || head == "constexpr";
  }

  Joint atSpace(size_t at) const {
    llvm::StringRef left = words[at - 1].text, right = words[at].text;
    if (right == "{" || right == "=") return Joint::None;
    if (right == ":" && wordBefore(nesting[at].opener) == "for") return Joint::Assignment;
    if (right == "?" || right == ":") return Joint::Choice;
    if (right == "<<") return Joint::Operator;
    if (left == "=") return Joint::Assignment;
    if (at < 2 || touches(at - 1) || words[at - 1].isComment) return Joint::Space;
    if (left == "||" || left == "&&") return left == "||" ? Joint::Or : Joint::And;
    return left != "<<" && llvm::StringRef("+-*/%&|^<>=!").contains(left.front()) ? Joint::Operator : Joint::Space;
  }

  Joint before(size_t at) const {
    llvm::StringRef left = words[at - 1].text, right = words[at].text;
    if (!words[at].canStartLine) return Joint::None;
    if (startsStatement(at)) return Joint::Statement;
    if (startsBody(at)) return Joint::Body;
    if (size_t opener = nesting[at].opener; opener != noWord && nesting[opener].isAngle)
      return left == "," ? Joint::Space : Joint::None;
    if (left == "," || left == ";") return Joint::Comma;
    if (nesting[at - 1].opens) return nesting[at - 1].partner == at || left == "[" ? Joint::None : Joint::Opening;
    if (right == "->" || right == ".") return left == ")" && touches(at) ? Joint::Member : Joint::None;
    return touches(at) ? Joint::None : atSpace(at);
  }

  llvm::ArrayRef<Word> words;
  llvm::ArrayRef<Nesting> nesting;
};

} // namespace

bool isHead(llvm::StringRef word) { return word == "if" || word == "for" || word == "while"; }

std::vector<Joint> jointsOf(llvm::ArrayRef<Word> words, llvm::ArrayRef<Nesting> nesting) {
  std::vector<Joint> joints{Joint::None};
  for (size_t at = 1; at < words.size(); ++at) joints.push_back(JointFinder{words, nesting}.before(at));
  return joints;
}

} // namespace arc::rewriter
