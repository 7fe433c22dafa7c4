#include "driver/fixing.h"

#include "diagnostics/fixes.h"
#include "driver/parallel.h"
#include "driver/revision.h"

#include <llvm/ADT/StringExtras.h>

namespace arc::rewriter {
namespace {

/// Fixes that touch each other take a round each. The limit stops two that undo each other.
constexpr unsigned mostRounds = 20;

/// The first error that says that the text is not even C++ that can be rewritten.
const Diagnostic *breakageIn(const Result &result) {
  auto found = llvm::find_if(result.diagnostics, [](const Diagnostic &each) {
    return each.problem == Problem::Compiler || each.problem == Problem::InvalidOutput;
  });
  return found == result.diagnostics.end() ? nullptr : &*found;
}

class Fixing {
public:
  Fixing(Session &session, const std::vector<Task> &jobs) : session(session), jobs(jobs) {}

  void run() {
    results = analyse(revision);
    for (unsigned round = 0; round < mostRounds && fixOnce(); ++round) {
    }
    if (revision.texts.empty() || !session.succeeds(revision.write())) return;
    if (session.settings.format == DiagnosticsFormat::Text)
      llvm::errs() << session.settings.program << ": applied " << counted(fixCount, "fix-it") << " to "
                   << llvm::join(llvm::make_first_range(revision.texts), ", ") << '\n';
  }

private:
  /// Only the jobs that a revision bears on are read again.
  std::vector<Result> analyse(const Revision &tried) const {
    std::vector<Result> found(jobs.size());
    auto isRevised = [&](const SourceFile &file) {
      return tried.texts.contains(file.path) && tried.texts.at(file.path) != file.text;
    };
    auto work = [&](size_t index) {
      bool isKnown = !results.empty() && llvm::none_of(results[index].files, isRevised);
      found[index] = isKnown ? results[index] : tried.analyse(session, jobs[index]);
    };
    forEachJob(jobs, {session.settings.jobCount}, work, [](size_t) {});
    return found;
  }

  const Diagnostic *newBreakageIn(const std::vector<Result> &next) const {
    for (auto [before, after] : llvm::zip(results, next))
      if (!breakageIn(before) && breakageIn(after)) return breakageIn(after);
    return nullptr;
  }

  /// A fix is known by what it is for, since the others move its place.
  static std::string identityOf(const Diagnostic &diagnostic, const SourceFile &file) {
    return file.path + diagnostic.message + std::string(file.line(file.locate(diagnostic.range.begin).line));
  }

  Revision with(const FixedSources &fixed, const DiagnosticLog &offered) const {
    Revision next = revision;
    for (const auto &[path, text] : fixed.textsByPath) {
      next.originals.try_emplace(path, std::ranges::find(offered.files, path, &SourceFile::path)->text);
      next.texts[path] = text;
    }
    return next;
  }

  /// Returns false if it finds none to blame.
  bool rejectBadFixes(const DiagnosticLog &offered) {
    size_t known = rejected.size();
    for (const Diagnostic &diagnostic : offered.diagnostics) {
      std::vector<Result> alone = analyse(with(applyFixes({&diagnostic, 1}, offered.files), offered));
      const Diagnostic *breakage = newBreakageIn(alone);
      if (!breakage) continue;
      rejected.insert(identityOf(diagnostic, offered.files[diagnostic.range.file]));
      Diagnostic error = plainError("the fix \"" + diagnostic.fixes.front().title + "\" would not compile (" +
                                    breakage->message + "), and was left out");
      error.range = diagnostic.range;
      session.report(error, offered.files);
    }
    return rejected.size() > known;
  }

  bool fixOnce() {
    // The log keeps a header's diagnostic once, however many files include it.
    DiagnosticLog offered;
    for (const Result &result : results)
      for (const Diagnostic &each : result.diagnostics)
        if (!each.fixes.empty() && !rejected.contains(identityOf(each, result.files[each.range.file])))
          offered.add(each, result.files);
    FixedSources fixed = applyFixes(offered.diagnostics, offered.files);
    if (fixed.textsByPath.empty()) return false;
    Revision next = with(fixed, offered);
    std::vector<Result> nextResults = analyse(next);
    if (const Diagnostic *breakage = newBreakageIn(nextResults)) {
      if (rejectBadFixes(offered)) return true;
      session.report(
          plainError("the remaining fixes would not compile together (" + breakage->message + "), and were left out"));
      return false;
    }
    revision = std::move(next);
    results = std::move(nextResults);
    fixCount += fixed.fixCount;
    return true;
  }

  Session &session;
  const std::vector<Task> &jobs;
  Revision revision;
  std::vector<Result> results; ///< For the revision so far.
  std::set<std::string> rejected;
  unsigned fixCount = 0;
};

} // namespace

void applyFixIts(Session &session, const std::vector<Task> &jobs) { Fixing(session, jobs).run(); }

} // namespace arc::rewriter
