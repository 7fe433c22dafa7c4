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

void analyseInParallel(Session &session, const std::vector<Job> &jobs,
                       llvm::function_ref<void(const Job &, const Result &)> useInOrder) {
  const Settings &settings = session.settings;
  llvm::DefaultThreadPool pool(llvm::hardware_concurrency(settings.jobCount));
  std::vector<std::shared_future<Result>> results;
  results.reserve(jobs.size());
  for (const Job &job : jobs) results.push_back(pool.async([&] { return session.analyse(job); }));

  Progress progress(jobs.size());
  for (auto [index, job] : llvm::enumerate(jobs)) {
    progress.show(index + 1, job.file);
    // Files must not change under a parser.
    if (settings.fix) pool.wait();
    Result result = std::exchange(results[index], {}).get();
    progress.clear();
    if (settings.fix && offersFixes(result)) result = session.fix(job);
    useInOrder(job, result);
  }
}

} // namespace

void rewriteProject(Session &session, const std::vector<Job> &jobs) {
  bool writesTree = !session.settings.outputDirectory.empty();
  ClassAgreement classes(session);
  MirrorTree tree(session);
  analyseInParallel(session, jobs, [&](const Job &job, const Result &result) {
    session.publish(result);
    classes.add(result);
    if (writesTree) tree.add(job, result);
  });
  if (classes.check() && writesTree) tree.write();
}

} // namespace arc::rewriter
