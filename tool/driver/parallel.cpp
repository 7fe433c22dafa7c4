#include "driver/parallel.h"

#include <llvm/Support/Path.h>
#include <llvm/Support/ThreadPool.h>
#include <llvm/Support/raw_ostream.h>

#include <chrono>

namespace arc::rewriter {
namespace {

/// On a terminal, one line that each file overwrites.
class Progress {
public:
  Progress(size_t total, llvm::StringRef activity)
      : total(total), activity(activity), isLive(total > 1 && llvm::errs().is_displayed()) {}

  void show(size_t number, llvm::StringRef file) {
    bool isLogged = !isLive && !activity.empty() && Clock::now() - lastLogged > std::chrono::seconds(5);
    if (isLogged) lastLogged = Clock::now();
    if (isLive || isLogged)
      (llvm::errs() << '[' << number << '/' << total << "] " << activity << (activity.empty() ? "" : " "))
          << llvm::sys::path::filename(file) << (isLogged ? "\n" : "");
  }
  void clear() const {
    if (isLive) llvm::errs() << "\r\033[K";
  }

private:
  using Clock = std::chrono::steady_clock;

  size_t total;
  llvm::StringRef activity;
  bool isLive;
  Clock::time_point lastLogged = Clock::now();
};

} // namespace

void forEachJob(std::span<const Task> jobs, Pace pace, llvm::function_ref<void(size_t)> work,
                llvm::function_ref<void(size_t)> useInOrder) {
  llvm::DefaultThreadPool pool(llvm::hardware_concurrency(pace.jobCount));
  std::vector<std::shared_future<void>> done;
  done.reserve(jobs.size());
  for (size_t index = 0; index < jobs.size(); ++index) done.push_back(pool.async([=] { work(index); }));
  Progress progress(jobs.size(), pace.activity);
  for (size_t index = 0; index < jobs.size(); ++index) {
    progress.show(index + 1, jobs[index].file);
    done[index].wait();
    progress.clear();
    useInOrder(index);
  }
}

} // namespace arc::rewriter
