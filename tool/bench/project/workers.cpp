#include "model.h"

#include <atomic>
#include <condition_variable>
#include <list>
#include <memory>
#include <mutex>
#include <thread>

namespace tracker {
namespace {

class Pool {
public:
  explicit Pool(int count) {
    while (count-- > 0) threads.emplace_back([this] { serve(); });
  }

  ~Pool() {
    for (std::size_t index = 0; index < threads.size(); ++index) post(nullptr);
    for (std::thread &thread : threads) thread.join();
  }

  void post(void (^job)()) {
    std::lock_guard lock(mutex);
    jobs.push_back(job);
    hasJobs.notify_one();
  }

private:
  void serve() {
    while (true) {
      std::unique_lock lock(mutex);
      hasJobs.wait(lock, [this] { return !jobs.empty(); });
      void (^job)() = jobs.front();
      jobs.pop_front();
      lock.unlock();
      if (!job) return;
      job();
    }
  }

  std::mutex mutex;
  std::condition_variable hasJobs;
  std::list<void (^)()> jobs;
  std::vector<std::thread> threads;
};

} // namespace

std::string workSummary(Ticket *root) {
  auto words = std::make_shared<std::atomic<std::size_t>>(0);
  {
    Pool pool(2);
    for (Ticket *ticket : root->all())
      pool.post(^{
        *words += ticket->words().size();
      });
  }
  return std::to_string(words->load()) + " words";
}

} // namespace tracker
