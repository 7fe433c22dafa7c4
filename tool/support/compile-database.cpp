#include "support/compile-database.h"

#include "support/compiler-command.h"
#include "support/files.h"
#include "support/installation.h"

#include <clang/Tooling/JSONCompilationDatabase.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/VirtualFileSystem.h>

namespace tooling = clang::tooling;

namespace arc::rewriter {
namespace {

constexpr const char *databaseName = "/compile_commands.json";

CompilerCommand argumentsOf(const tooling::CompileCommand &entry) {
  auto arguments = llvm::drop_begin(entry.CommandLine, entry.CommandLine.empty() ? 0 : 1);
  return CompilerCommand({arguments.begin(), arguments.end()});
}

Job jobOf(const tooling::CompileCommand &entry) {
  CompilerCommand command = argumentsOf(entry);
  Job job;
  job.file = absolutePath(entry.Filename, entry.Directory);
  job.directory = entry.Directory;
  job.compilerFlags = command.parserFlags();
  if (!command.hasStandard) job.compilerFlags.emplace_back(defaultStandard);
  job.shimIncludeDirectory = shimIncludeDirectory();
  if (llvm::is_contained(command.words, "--arc-exceptions=sjlj")) job.options.exceptions = ExceptionModel::Sjlj;
  if (llvm::is_contained(command.words, "--arc-weak-load=autorelease")) job.options.weakLoad = WeakLoad::Autorelease;
  return job;
}

} // namespace

Job jobWithFlags(std::string file, std::vector<std::string> compilerFlags) {
  Job job;
  job.file = std::move(file);
  job.compilerFlags = CompilerCommand(std::move(compilerFlags)).parserFlags();
  job.shimIncludeDirectory = shimIncludeDirectory();
  return job;
}

llvm::Expected<CompileDatabase> CompileDatabase::load(const std::string &path) {
  std::string file = fileAt(path);
  llvm::Expected<std::string> text = readFile(file);
  if (!text) return text.takeError();
  std::string problem;
  auto listed = tooling::JSONCompilationDatabase::loadFromBuffer(*text, problem, tooling::JSONCommandLineSyntax::Gnu);
  if (!listed) return llvm::createStringError("'" + file + "' is not a compilation database: " + problem);
  CompileDatabase database;
  database.commands = tooling::inferMissingCompileCommands(
      tooling::expandResponseFiles(std::move(listed), llvm::vfs::getRealFileSystem()));
  return database;
}

std::string CompileDatabase::fileAt(const std::string &path) {
  return llvm::sys::fs::is_directory(path) ? path + databaseName : path;
}

std::optional<std::string> CompileDatabase::nearestTo(const std::string &file) {
  using llvm::sys::path::parent_path;
  std::string path = absolutePath(file);
  for (llvm::StringRef folder = parent_path(path); !folder.empty(); folder = parent_path(folder))
    for (const char *inside : {"", "/build"})
      if (std::string found = (folder + inside + databaseName).str(); llvm::sys::fs::exists(found)) return found;
  return std::nullopt;
}

Job CompileDatabase::jobFor(const std::string &file) const {
  std::vector<tooling::CompileCommand> entries = commands->getCompileCommands(absolutePath(file));
  return entries.empty() ? jobWithFlags(file, {}) : jobOf(entries.front());
}

std::vector<Job> CompileDatabase::allJobs() const {
  std::map<std::pair<std::string, std::vector<std::string>>, Job> distinct;
  for (const tooling::CompileCommand &entry : commands->getAllCompileCommands()) {
    // CMake lists the file from which it makes a precompiled header.
    if (argumentsOf(entry).sources.empty() || llvm::is_contained(entry.CommandLine, "c++-header")) continue;
    Job job = jobOf(entry);
    distinct.try_emplace({job.file, job.compilerFlags}, job);
  }
  auto jobs = llvm::make_second_range(distinct);
  return {jobs.begin(), jobs.end()};
}

} // namespace arc::rewriter
