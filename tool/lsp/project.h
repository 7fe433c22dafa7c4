// Runs the rewriter on an open file as the user's build would.
#pragma once

#include "driver/session.h"
#include "support/compile-database.h"

#include <llvm/Support/Chrono.h>

namespace arc::rewriter::lsp {

class Project {
public:
  explicit Project(Settings settings) : session(std::move(settings)) {}

  Result analyse(const std::string &path, std::map<std::string, std::string> unsavedFiles, PreambleCache &preamble);

private:
  llvm::Expected<Task> jobFor(const std::string &path);

  struct LoadedDatabase {
    CompileDatabase commands;
    llvm::sys::TimePoint<> modified;
  };

  Session session;
  std::map<std::string, LoadedDatabase> databases; ///< By path.
};

} // namespace arc::rewriter::lsp
