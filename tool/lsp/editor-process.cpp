#include "lsp/editor-process.h"

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <thread>
#include <utility>

namespace arc::rewriter::lsp {

void endWithProcess(int64_t id) {
  auto exists = [id] { return kill(static_cast<pid_t>(id), 0) == 0 || errno == EPERM; };
  if (id <= 0 || !std::in_range<pid_t>(id) || !exists()) return;
  std::thread([exists] {
    while (exists()) std::this_thread::sleep_for(std::chrono::seconds(1));
    std::_Exit(1);
  }).detach();
}

} // namespace arc::rewriter::lsp
