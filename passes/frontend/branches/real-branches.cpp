#include "frontend/branches/real-branches.h"

#include "frontend/branches/real-compiler.h"
#include "frontend/branches/relevance.h"
#include "frontend/clang-spellings.h"

#include <llvm/ADT/STLExtras.h>

namespace arc::rewriter {
namespace {

/// A branch may bring in a header with further differences, and each such step takes a round.
constexpr unsigned mostRounds = 8;

/// Keeps every offset and line.
void settle(std::string &text, const Conditional &conditional, std::optional<size_t> taken) {
  for (auto [index, branch] : llvm::enumerate(conditional.branches)) {
    std::string settled = std::string(index == 0 ? "if " : "elif ") + (index == taken ? '1' : '0');
    std::span<char> written(&text[branch.condition.begin], branch.condition.end - branch.condition.begin);
    if (written.size() < settled.size()) continue;
    std::ranges::replace_if(written, [](char byte) { return byte != '\n' && byte != '\r'; }, ' ');
    std::ranges::copy(settled, written.begin());
  }
}

/// What the two compilers read of one file.
class Readings {
public:
  Readings(const Result &result, const OutlinedFile &file, std::set<unsigned> realLines)
      : realLines(std::move(realLines)) {
    for (FileIndex inclusion : file.inclusions) {
      const std::vector<Range> &skipped = result.files[inclusion].skipped;
      for (const Content &content : file.outline.contents) {
        auto after = std::ranges::upper_bound(skipped, content.offset, {}, &Range::begin);
        if (after == skipped.begin() || std::prev(after)->end <= content.offset) clangContents.insert(content.offset);
      }
    }
  }

  bool differOn(const Content &content) const {
    return clangContents.contains(content.offset) != meets(realLines, content.stretch);
  }
  /// Several, if the file is included several times.
  std::vector<size_t> takenByCompiler(const Conditional &conditional) const { return taken(realLines, conditional); }
  std::vector<size_t> takenByClang(const Conditional &conditional) const { return taken(clangContents, conditional); }

private:
  static bool meets(const std::set<unsigned> &offsets, Extent extent) {
    auto first = offsets.lower_bound(extent.begin);
    return first != offsets.end() && extent.contains(*first);
  }

  static std::vector<size_t> taken(const std::set<unsigned> &offsets, const Conditional &conditional) {
    std::vector<size_t> indices;
    for (auto [index, branch] : llvm::enumerate(conditional.branches))
      if (meets(offsets, branch.body)) indices.push_back(index);
    return indices;
  }

  std::set<unsigned> realLines, clangContents;
};

struct Differences {
  std::map<std::string, std::string> settledTexts;
  std::string path; ///< Of the first condition that differs. Empty if none does.
  Extent condition;
};

Differences findDifferences(const Result &result, const Relevance &relevance, const RealPreprocessing &real,
                            Breadth breadth) {
  Differences found{result.settledTexts, {}, {}};
  for (const auto &[path, file] : relevance.files) {
    std::optional<std::set<unsigned>> lines = real.linesRead(file.source, file.outline);
    if (!lines) continue;
    Readings readings(result, file, std::move(*lines));
    std::set<unsigned> differing;
    for (const Content &content : file.outline.contents)
      if (readings.differOn(content) && relevance.matters(file, content, breadth)) differing.insert(content.offset);
    for (const Conditional &conditional : file.outline.conditionals) {
      auto inside = differing.lower_bound(conditional.whole().begin);
      if (inside == differing.end() || !conditional.whole().contains(*inside)) continue;
      std::vector<size_t> taken = readings.takenByCompiler(conditional);
      if (taken == readings.takenByClang(conditional)) continue;
      if (found.path.empty())
        std::tie(found.path, found.condition) = std::pair(path, conditional.branches[0].condition);
      if (taken.size() > 1) continue;
      settle(found.settledTexts.try_emplace(path, file.source.text).first->second, conditional,
             taken.empty() ? std::nullopt : std::optional(taken.front()));
    }
  }
  return found;
}

void refuseDifference(Result &result, const Differences &found, const Job &job, const std::string &why) {
  auto file = std::ranges::find(result.files, found.path, &SourceFile::path);
  Range range;
  if (file != result.files.end())
    range = {static_cast<FileIndex>(file - result.files.begin()), found.condition.begin, found.condition.end};
  std::string message = "'" + job.compiler.back() + "' and Clang, which reads the code for the rewriter, take " +
                        "different branches here, and " + why;
  result.diagnostics.insert(result.diagnostics.begin(),
                            {Problem::Unsupported, Severity::Error, range, message, {}, {}});
  result.outputs.clear();
}

bool refuseVersionInCode(Result &result, const Relevance &relevance, const Job &job) {
  auto namesVersion = [](const SourceFile &file) {
    return file.isRewritten() && llvm::StringRef(file.text).contains("__GNU");
  };
  if (llvm::StringRef(job.compiler.back()).contains("clang") || result.plan.operations.empty() ||
      llvm::none_of(result.files, namesVersion))
    return false;
  Range use = relevance.findVersionInCode();
  if (!use.isValid()) return false;
  result.diagnostics.push_back({Problem::Unsupported,
                                Severity::Error,
                                use,
                                "'" + job.compiler.back() +
                                    "' and Clang, which reads the code for the rewriter, give this "
                                    "different values; test it with '#if'",
                                {},
                                {}});
  result.outputs.clear();
  return true;
}

std::optional<RealPreprocessing> askIfItMatters(const Job &job, const Relevance &relevance, Breadth breadth) {
  bool matters = false, leavesMacros = false;
  for (const auto &[path, file] : relevance.files) {
    auto isRelevant = [&](const Content &content) { return relevance.matters(file, content, breadth); };
    matters |= llvm::any_of(file.outline.contents, isRelevant);
    leavesMacros |=
        file.seesObjects && llvm::any_of(file.outline.conditionals, std::mem_fn(&Conditional::isInParentheses));
  }
  return matters ? RealPreprocessing::run(job, leavesMacros) : std::nullopt;
}

/// Rewrites with the differences settled, until none is left or Clang finds errors in the compiler's branches.
Result followCompiler(Job job, Differences found, const RealPreprocessing &real, Breadth breadth,
                      llvm::function_ref<Result(const Job &)> rewrite) {
  for (unsigned round = 1;; ++round) {
    job.settledTexts = found.settledTexts;
    Result result = rewrite(job);
    result.settledTexts = job.settledTexts;
    found = findDifferences(result, Relevance(result), real, breadth);
    if (found.path.empty()) return result;
    if (round < mostRounds && found.settledTexts != job.settledTexts) continue;
    refuseDifference(result, found, job, "not the same one each time; test the compiler in one place");
    return result;
  }
}

} // namespace

Result withRealBranches(const Job &job, llvm::function_ref<Result(const Job &)> rewrite) {
  Result own = rewrite(job);
  // GCC's branches often avoid that test, and then silently take the answer to be no.
  if (llvm::any_of(own.diagnostics, isAboutArcTest)) return own;
  if (job.compiler.empty() || llvm::none_of(own.files, std::mem_fn(&SourceFile::isRewritten))) return own;
  const Relevance relevance(own);
  if (refuseVersionInCode(own, relevance, job)) return own;
  Breadth needed = !own.isPlanned               ? Breadth::Everything
                   : relevance.mayMeetObjects() ? Breadth::UsedMacros
                                                : Breadth::Includes;
  std::optional<RealPreprocessing> real = askIfItMatters(job, relevance, needed);
  if (!real) return own;
  if (needed == Breadth::Includes && findDifferences(own, relevance, *real, needed).path.empty()) return own;

  Result followed;
  Differences tried;
  for (Breadth breadth : {Breadth::Everything, Breadth::UsedMacros, Breadth::RewrittenFiles}) {
    // Errors may come from any branch, such as an `#error` for the old GCC that Clang claims to be.
    if (breadth == Breadth::Everything && own.isPlanned) continue;
    Differences found = findDifferences(own, relevance, *real, breadth);
    if (found.path.empty()) return own;
    if (!tried.path.empty() && found.settledTexts == tried.settledTexts) continue;
    tried = found;
    followed = followCompiler(job, std::move(found), *real, breadth, rewrite);
    if (followed.isPlanned) return followed;
  }
  if (!own.isPlanned) return followed;
  if (!relevance.mayMeetObjects() && !Relevance(followed).mayMeetObjects()) return own;
  refuseDifference(followed, tried, job,
                   "Clang finds errors in the other's; move what only one compiler can read to a file that is not "
                   "rewritten");
  return followed;
}

} // namespace arc::rewriter
