#include "rewrite/project.h"

#include "driver/class-agreement.h"
#include "rewrite/mirror-tree.h"

#include <llvm/Support/Path.h>
#include <llvm/Support/ThreadPool.h>

namespace arc::rewriter {
namespace {

/// One line on a terminal, which each file overwrites.
class Progress {
public:
  explicit Progress(size_t total) : total(total), isShown(total > 1 && llvm::errs().is_displayed()) {}

  void show(size_t number, llvm::StringRef file) const {
    if (isShown) (llvm::errs() << '[' << number << '/' << total << "] ") << llvm::sys::path::filename(file);
  }
  void clear() const {
    if (isShown) llvm::errs() << "\r\033[K";
  }

private:
  size_t total;
  bool isShown;
};

bool offersFixes(const Result &result) {
  return llvm::any_of(result.diagnostics, [](const Diagnostic &diagnostic) { return !diagnostic.fixes.empty(); });
}

void analyseInParallel(Session &session, const std::vector<Task> &jobs,
                       llvm::function_ref<void(size_t, Result)> useInOrder) {
  const Settings &settings = session.settings;
  llvm::DefaultThreadPool pool(llvm::hardware_concurrency(settings.jobCount));
  std::vector<std::shared_future<Result>> results;
  results.reserve(jobs.size());
  for (const Task &job : jobs) results.push_back(pool.async([&] { return session.analyse(job); }));

  Progress progress(jobs.size());
  for (auto [index, job] : llvm::enumerate(jobs)) {
    progress.show(index + 1, job.file);
    // Files must not change under a parser.
    if (settings.fix) pool.wait();
    Result result = std::exchange(results[index], {}).get();
    progress.clear();
    if (settings.fix && offersFixes(result)) result = session.fix(job);
    useInOrder(index, std::move(result));
  }
}

bool headersAgree(const std::vector<Result> &results) {
  std::map<std::string_view, std::string_view> texts;
  for (const Result &result : results)
    for (auto [file, output] : llvm::zip(result.files, result.outputs))
      if (file.isRewritten() && texts.try_emplace(file.path, output.text).first->second != output.text) return false;
  return true;
}

/// A header is written once, so its templates must serve what any source instantiates.
std::vector<Result> analyseTogether(Session &session, std::vector<Task> jobs) {
  std::vector<Result> results(jobs.size());
  auto analyseWith = [&](TemplateFacts facts) {
    auto shared = std::make_shared<const TemplateFacts>(std::move(facts));
    for (Task &job : jobs) job.sharedFacts = shared;
    analyseInParallel(session, jobs, [&](size_t index, Result result) { results[index] = std::move(result); });
  };
  analyseWith({});
  if (headersAgree(results)) return results;
  // Fixes move the places that facts are filed under.
  if (session.settings.fix) analyseWith({});
  TemplateFacts all;
  for (const Result &result : results)
    for (const auto &[place, bits] : result.facts) all[place] |= bits;
  analyseWith(std::move(all));
  return results;
}

} // namespace

void rewriteProject(Session &session, const std::vector<Task> &jobs) {
  ClassAgreement classes(session);
  auto publish = [&](const Job &job, const Result &result) {
    session.publish(job, result);
    classes.add(result);
  };
  if (session.settings.outputDirectory.empty()) {
    analyseInParallel(session, jobs, [&](size_t index, const Result &result) { publish(jobs[index], result); });
    classes.check();
    return;
  }
  MirrorTree tree(session);
  for (auto [job, result] : llvm::zip(jobs, analyseTogether(session, jobs))) {
    publish(job, result);
    tree.add(job, result);
  }
  if (classes.check()) tree.write();
}

} // namespace arc::rewriter
