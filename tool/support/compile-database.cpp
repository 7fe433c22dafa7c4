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

bool namesSameFile(llvm::StringRef one, llvm::StringRef other) {
  return llvm::sys::path::filename(one) == llvm::sys::path::filename(other);
}

CompilerCommand argumentsOf(const tooling::CompileCommand &entry) {
  llvm::ArrayRef<std::string> line = entry.CommandLine;
  auto programs = line.take_until([](const std::string &word) { return word.starts_with('-'); });
  std::vector<std::string> arguments = line.drop_front(line.empty() ? 0 : 1).vec();
  // It may have been in a response file that is gone.
  if (llvm::none_of(arguments, [&](const std::string &word) { return namesSameFile(word, entry.Filename); }))
    arguments.push_back(absolutePath(entry.Filename, entry.Directory));
  return CompilerCommand(std::move(arguments), llvm::any_of(programs, namesCxxDriver));
}

bool compilesAsCxx(const tooling::CompileCommand &entry) {
  return llvm::any_of(argumentsOf(entry).sources,
                      [&](const auto &source) { return namesSameFile(source.value, entry.Filename); });
}

/// Takes the options that arc-c++ would give the rewriter, as far as they bear on the meaning and the warnings.
void takeRewriterOptions(const CompilerCommand &command, Task &job) {
  job.silencesWarnings = command.silencesWarnings;
  for (const std::string &word : command.words) {
    std::string spelled = rewriterOptionIn(word).value_or("");
    llvm::StringRef option = llvm::StringRef(spelled).ltrim('-');
    if (option == "exceptions=sjlj") job.options.exceptions = ExceptionModel::Sjlj;
    if (option == "weak-load=autorelease") job.options.weakLoad = WeakLoad::Autorelease;
    if (option == "w") job.silencesWarnings = true;
    if (option.consume_front("W")) job.warningOptions.push_back(option.str());
  }
}

Task jobOf(const tooling::CompileCommand &entry, const PrecompiledOrigins &precompiled) {
  CompilerCommand command = argumentsOf(entry);
  Task job;
  job.file = absolutePath(entry.Filename, entry.Directory);
  job.directory = entry.Directory;
  job.compilerFlags = parserFlagsWithHeaders(command, entry.Directory, precompiled);
  job.flagsUnknownToClang = command.flagsLeftOutOf(job.compilerFlags);
  if (!command.hasStandard) job.compilerFlags.emplace_back(defaultStandard);
  job.shimIncludeDirectory = shimIncludeDirectory();
  takeRewriterOptions(command, job);
  return job;
}

PrecompiledOrigins precompiledIn(const tooling::CompilationDatabase &database) {
  PrecompiledOrigins origins;
  for (const std::string &file : database.getAllFiles()) {
    // Reading every command of a large database would hold up an editor.
    if (!llvm::sys::path::extension(file).starts_with_insensitive(".h")) continue;
    for (const tooling::CompileCommand &entry : database.getCompileCommands(file))
      if (CompilerCommand command = argumentsOf(entry); command.precompiles && command.output)
        origins[absolutePath(*command.output, entry.Directory)] = file;
  }
  return origins;
}

} // namespace

Task jobWithFlags(std::string file, std::vector<std::string> compilerFlags) {
  Task job;
  job.file = std::move(file);
  job.compilerFlags = parserFlagsWithHeaders(CompilerCommand(std::move(compilerFlags)));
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
  database.precompiled = precompiledIn(*database.commands);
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

Task CompileDatabase::jobFor(const std::string &file) const {
  std::vector<tooling::CompileCommand> entries = commands->getCompileCommands(absolutePath(file));
  return entries.empty() ? jobWithFlags(file, {}) : jobOf(entries.front(), precompiled);
}

std::vector<Task> CompileDatabase::allJobs() const {
  using Words = std::vector<std::string>;
  std::map<std::tuple<std::string, Words, Words, bool>, Task> distinct;
  for (const tooling::CompileCommand &entry : commands->getAllCompileCommands()) {
    // CMake lists the file from which it makes a precompiled header.
    if (!compilesAsCxx(entry) || llvm::sys::path::filename(entry.Filename).starts_with("cmake_pch.")) continue;
    Task job = jobOf(entry, precompiled);
    distinct.try_emplace({job.file, job.compilerFlags, job.warningOptions, job.silencesWarnings}, job);
  }
  auto jobs = llvm::make_second_range(distinct);
  return {jobs.begin(), jobs.end()};
}

} // namespace arc::rewriter
