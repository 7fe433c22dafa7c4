#include "emit/pragmas.h"

#include "emit/gaps.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace arc::rewriter {
namespace {

using Subject = StatementPragmas::Subject;
using Words = llvm::SmallVector<llvm::StringRef>;

Words wordsOf(llvm::StringRef line) {
  Words words;
  llvm::SplitString(line, words, " \t\r\n#(),:\"\\");
  return words;
}

bool hasAny(const Words &words, std::initializer_list<llvm::StringRef> wanted) {
  return llvm::any_of(words, [&](llvm::StringRef word) { return llvm::is_contained(wanted, word); });
}

Subject subjectOf(const GapLine &line, bool precedesLoop) {
  if (line.kind != GapLine::Kind::Pragma && line.kind != GapLine::Kind::MacroUse) return Subject::Nothing;
  Words words = wordsOf(line.text);
  bool isParallel = hasAny(words, {"omp", "acc"});
  if (isParallel && !hasAny(words, {"for", "simd", "loop", "taskloop", "distribute", "unroll", "tile"})) {
    bool governs = hasAny(words, {"parallel", "critical", "single", "master", "masked", "task", "taskgroup", "section",
                                  "ordered", "target", "teams", "kernels"});
    return governs && !hasAny(words, {"declare", "cancel", "cancellation", "update", "enter", "exit"})
               ? Subject::Statement
               : Subject::Nothing;
  }
  // A macro that gives no tokens may stand for any pragma.
  bool mayHint = isParallel || line.kind == GapLine::Kind::MacroUse ||
                 hasAny(words, {"unroll", "nounroll", "unroll_and_jam", "ivdep", "novector", "loop"});
  return precedesLoop && mayHint ? Subject::Loop : Subject::Nothing;
}

/// Whether one of the clauses has the variable in its parentheses.
bool isListed(llvm::StringRef pragma, std::initializer_list<llvm::StringRef> clauses, llvm::StringRef variable) {
  return llvm::any_of(llvm::split(pragma, ')'), [&](llvm::StringRef part) {
    auto [before, list] = part.split('(');
    Words head = wordsOf(before);
    return !head.empty() && llvm::is_contained(clauses, head.back()) && hasAny(wordsOf(list), {variable});
  });
}

/// Whether the statement that begins at `first` has this word.
bool statementNames(const TokenStream &tokens, TokenIndex first, std::string_view word) {
  int depth = 0;
  for (TokenIndex at = first; at < tokens.tokens.size(); ++at) {
    if (tokens.is(at, word)) return true;
    depth += (tokens.is(at, "{") || tokens.is(at, "(")) - (tokens.is(at, "}") || tokens.is(at, ")"));
    if (depth <= 0 && (tokens.is(at, ";") || tokens.is(at, "}")) && !tokens.is(at + 1, "else")) break;
  }
  return false;
}

bool copies(llvm::StringRef pragma, const Slot &slot, const TokenStream &tokens, TokenIndex next) {
  if (slot.role == SlotRole::This || (slot.ownership != Ownership::Strong && slot.ownership != Ownership::Weak))
    return false;
  if (isListed(pragma, {"private", "firstprivate", "lastprivate", "copyprivate", "reduction"}, slot.name)) return true;
  // A task copies what it is not told to share, and may run after the variable has ended.
  return hasAny(wordsOf(pragma), {"task"}) && statementNames(tokens, next, slot.name) &&
         !isListed(pragma, {"shared"}, slot.name) && !isListed(pragma, {"default"}, "shared");
}

} // namespace

StatementPragmas pragmasAtEndOf(llvm::StringRef gap, std::string_view next) {
  StatementPragmas found;
  if (gap.ltrim().empty()) return found;
  bool precedesLoop = next == "for" || next == "while" || next == "do";
  std::vector<GapLine> lines = linesOf(gap);
  Subject pending = Subject::Nothing;
  int depth = 0;
  for (const GapLine &line : llvm::reverse(lines)) {
    depth += (line.kind == GapLine::Kind::Endif) - (line.kind == GapLine::Kind::If);
    if (depth < 0 || line.kind == GapLine::Kind::OtherDirective || (depth == 0 && line.kind == GapLine::Kind::Else))
      break;
    pending = std::max(pending, subjectOf(line, precedesLoop));
    if (depth > 0 || pending == Subject::Nothing) continue;
    found.subject = std::max(found.subject, std::exchange(pending, Subject::Nothing));
    found.text = {line.text.begin(), static_cast<size_t>(lines.back().text.end() - line.text.begin())};
  }
  return found;
}

void checkOpenMp(const std::vector<SourceFile> &files, const Draft &draft, std::vector<Diagnostic> &diagnostics) {
  const TokenStream &tokens = draft.tokens;
  for (TokenIndex next = 1; next < tokens.tokens.size(); ++next) {
    Range before = tokens[next - 1].range, after = tokens[next].range;
    if (before.file != after.file || !after.isValid()) continue;
    const SourceFile &file = files[after.file];
    llvm::StringRef gap = llvm::StringRef(file.text).slice(before.end, after.begin);
    if (!gap.contains("omp ")) continue;
    for (const GapLine &line : linesOf(gap)) {
      auto begin = static_cast<unsigned>(line.text.begin() - file.text.data());
      auto holdsIt = [&](Range range) { return range.file == after.file && range.begin <= begin && begin < range.end; };
      if (line.kind == GapLine::Kind::Blank || !hasAny(wordsOf(line.text), {"omp"}) ||
          llvm::any_of(file.skipped, holdsIt))
        continue;
      for (const FunctionTable &function : draft.plan.functions)
        for (const Slot &slot : function.slots)
          if (holdsIt(slot.live) && copies(line.text, slot, tokens, next))
            diagnostics.push_back({Problem::Unsupported,
                                   Severity::Error,
                                   {after.file, begin, begin + static_cast<unsigned>(line.text.size())},
                                   "OpenMP would copy '" + slot.name +
                                       "' without counting it; list it in 'shared', or declare a variable inside",
                                   {},
                                   {}});
    }
  }
}

} // namespace arc::rewriter
