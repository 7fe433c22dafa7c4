#include "frontend/branches/outline.h"

#include "frontend/raw-tokens.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace arc::rewriter {
namespace {

bool isWord(llvm::StringRef token) { return llvm::isAlpha(token.front()) || token.front() == '_'; }

bool mayFollowNamespace(llvm::StringRef token) { return llvm::is_contained({"::", ";", "{", ")", ","}, token); }

/// Not if it has an operand before it, or is a later argument of a macro that declares operators.
bool caretMayBeginBlock(llvm::StringRef before, llvm::StringRef after) {
  if (before == "," && (after == ")" || after == ",")) return false;
  return after == "{" || llvm::is_contained({"(", ",", "=", "?", ":", "{", ";", "return"}, before);
}

class Outliner {
public:
  Outliner(Outline &outline, const std::string &text) : outline(outline), text(text) {}

  void run() {
    std::vector<llvm::StringRef> directive;
    forEachRawToken(text, [&](llvm::StringRef token, bool startsLine) {
      if (startsLine && !directive.empty()) readDirective(std::exchange(directive, {}));
      if (!directive.empty() || (startsLine && token == "#"))
        directive.push_back(token);
      else
        readCode(token);
    });
    if (!directive.empty()) readDirective(directive);
    endStretch(text.size(), text.size());
    markConditionalContents();
  }

private:
  struct OpenConditional {
    size_t index;
    int parentheses;
  };

  unsigned offsetOf(const char *place) const { return place - text.data(); }

  Content &add(Content::Kind kind, llvm::StringRef token) {
    depths.push_back(open.size());
    Content &content = outline.contents.emplace_back();
    content.kind = kind;
    content.offset = offsetOf(token.begin());
    return content;
  }

  void readCode(llvm::StringRef token) {
    if (!std::exchange(hasCode, true)) add(Content::Kind::Code, token);
    if (isWord(token) && token != "arc") outline.words.insert(token);
    if (previous == "arc" && mayFollowNamespace(token)) outline.words.insert(previous);
    if (previous == "^" && caretMayBeginBlock(beforePrevious, token)) outline.words.insert(Outline::blockWord);
    beforePrevious = std::exchange(previous, token);
    parentheses += (token == "(") - (token == ")");
  }

  void readDirective(llvm::ArrayRef<llvm::StringRef> tokens) {
    if (tokens.size() < 2) return;
    llvm::StringRef name = tokens[1], operand = tokens.size() > 2 ? tokens[2] : "";
    if (name.starts_with("if") || name.starts_with("el") || name == "endif") {
      readConditional(tokens);
    } else if (name.starts_with("include")) {
      add(Content::Kind::Include, tokens.front());
    } else if (name == "error") {
      add(Content::Kind::Code, tokens.front());
    } else if (name == "define" && !operand.empty()) {
      readDefinition(tokens);
    } else if (unsigned number = 0; !(name == "line" ? operand : name).getAsInteger(10, number)) {
      outline.lineDirectives.push_back({offsetOf(name.begin()), number});
    }
  }

  void readDefinition(llvm::ArrayRef<llvm::StringRef> tokens) {
    Content &definition = add(Content::Kind::Definition, tokens.front());
    definition.macro = tokens[2];
    llvm::ArrayRef<llvm::StringRef> body = tokens.drop_front(3);
    if (!body.empty() && body.front() == "(" && body.front().begin() == definition.macro.end())
      body = body.drop_until([](llvm::StringRef token) { return token == ")"; }).drop_while([](llvm::StringRef token) {
        return token == ")";
      });
    definition.body = body;
  }

  void readConditional(llvm::ArrayRef<llvm::StringRef> tokens) {
    llvm::StringRef name = tokens[1];
    unsigned begin = offsetOf(tokens.front().begin()), end = offsetOf(tokens.back().end());
    if (name.starts_with("if")) {
      if (outline.conditionals.empty() && outline.contents.empty()) firstTest = tokens;
      open.push_back({outline.conditionals.size(), parentheses});
      outline.conditionals.push_back({{}, parentheses > 0});
    }
    if (open.empty()) return;
    endStretch(begin, end);
    std::vector<Branch> &branches = outline.conditionals[open.back().index].branches;
    if (!branches.empty()) branches.back().body.end = begin;
    if (name == "endif") return open.pop_back();
    parentheses = open.back().parentheses;
    branches.push_back(
        {name == "else" ? Extent() : Extent{offsetOf(name.begin()), end}, {end, static_cast<unsigned>(text.size())}});
  }

  void endStretch(unsigned end, unsigned nextBegin) {
    for (; finished < outline.contents.size(); ++finished) outline.contents[finished].stretch = {stretchBegin, end};
    stretchBegin = nextBegin;
    hasCode = false;
  }

  /// A first test that is followed by the definition of its macro, and that holds everything.
  bool hasGuard() const {
    if (firstTest.empty() || outline.contents.empty()) return false;
    const Content &first = outline.contents.front();
    Extent guarded = outline.conditionals.front().branches.front().body;
    return llvm::is_contained(firstTest, first.macro) && guarded.contains(outline.contents.back().offset) &&
           llvm::count_if(firstTest, isWord) <= (firstTest[1] == "if" ? 3 : 2);
  }

  void markConditionalContents() {
    size_t outermost = hasGuard() ? 1 : 0;
    for (auto [content, depth] : llvm::zip(outline.contents, depths)) content.isConditional = depth > outermost;
  }

  Outline &outline;
  const std::string &text;
  std::vector<OpenConditional> open;
  std::vector<size_t> depths; ///< For each content.
  std::vector<llvm::StringRef> firstTest;
  llvm::StringRef previous, beforePrevious;
  size_t finished = 0;
  unsigned stretchBegin = 0;
  int parentheses = 0;
  bool hasCode = false;
};

} // namespace

Outline::Outline(const std::string &text) { Outliner(*this, text).run(); }

bool Outline::defines(llvm::StringRef macro) const {
  return std::ranges::find(contents, macro, &Content::macro) != contents.end();
}

} // namespace arc::rewriter
