#include "rewrite/project.h"

#include "driver/class-agreement.h"
#include "driver/fixing.h"
#include "driver/parallel.h"
#include "rewrite/mirror-tree.h"

namespace arc::rewriter {
namespace {

void analyseInParallel(Session &session, const std::vector<Task> &jobs,
                       llvm::function_ref<void(size_t, Result)> useInOrder) {
  std::vector<Result> results(jobs.size());
  forEachJob(
      jobs, {session.settings.jobCount}, [&](size_t index) { results[index] = session.analyse(jobs[index]); },
      [&](size_t index) { useInOrder(index, std::move(results[index])); });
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
  TemplateFacts all;
  for (const Result &result : results)
    for (const auto &[place, bits] : result.facts) all[place] |= bits;
  analyseWith(std::move(all));
  return results;
}

} // namespace

void rewriteProject(Session &session, const std::vector<Task> &jobs) {
  if (session.settings.fix) applyFixIts(session, jobs);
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
