#include "lsp/project.h"

#include "support/compiler-command.h"

#include <llvm/Support/FileSystem.h>

namespace arc::rewriter::lsp {

llvm::Expected<Task> Project::jobFor(const std::string &path) {
  const std::string &chosen = session.settings.buildDirectory;
  std::optional<std::string> file = chosen.empty() ? CompileDatabase::nearestTo(path) : CompileDatabase::fileAt(chosen);
  if (!file) return jobWithFlags(path, {});
  llvm::sys::fs::file_status status;
  if (std::error_code error = llvm::sys::fs::status(*file, status)) return llvm::createFileError(*file, error);
  auto known = databases.find(*file);
  if (known == databases.end() || known->second.modified != status.getLastModificationTime()) {
    llvm::Expected<CompileDatabase> loaded = CompileDatabase::load(*file);
    if (!loaded) return loaded.takeError();
    known = databases.insert_or_assign(*file, LoadedDatabase{*loaded, status.getLastModificationTime()}).first;
  }
  return known->second.commands.jobFor(path);
}

Result Project::analyse(const std::string &path, std::map<std::string, std::string> unsavedFiles,
                        PreambleCache &preamble) {
  llvm::Expected<Task> job = jobFor(path);
  if (!job) {
    Result failed;
    failed.diagnostics.push_back(plainError(llvm::toString(job.takeError())));
    return failed;
  }
  // The database may reach the file through a link, and its buffer stands at the real path.
  job->file = path;
  job->unsavedFiles = std::move(unsavedFiles);
  llvm::append_range(job->compilerFlags, CompilerCommand(session.settings.compilerFlags).parserFlags());
  return session.analyse(std::move(*job), &preamble);
}

} // namespace arc::rewriter::lsp
