#include "driver/jobs.h"

#include "support/compile-database.h"
#include "support/compiler-command.h"

#include <llvm/ADT/STLExtras.h>

namespace arc::rewriter {

llvm::Expected<std::vector<Task>> jobsOf(const Settings &settings) {
  std::vector<Task> jobs;
  if (settings.buildDirectory.empty()) {
    for (const std::string &file : settings.files) jobs.push_back(jobWithFlags(file, settings.compilerFlags));
    return jobs;
  }
  llvm::Expected<CompileDatabase> database = CompileDatabase::load(settings.buildDirectory);
  if (!database) return database.takeError();
  for (const std::string &file : settings.files) jobs.push_back(database->jobFor(file));
  if (settings.files.empty()) jobs = database->allJobs();
  if (jobs.empty())
    return llvm::createStringError("the database in '" + settings.buildDirectory + "' lists no C++ file");
  std::vector<std::string> extraFlags = CompilerCommand(settings.compilerFlags).parserFlags();
  for (Task &job : jobs) llvm::append_range(job.compilerFlags, extraFlags);
  return jobs;
}

} // namespace arc::rewriter
