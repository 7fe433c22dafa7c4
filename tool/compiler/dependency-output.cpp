#include "compiler/dependency-output.h"

#include "support/files.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>

namespace fs = llvm::sys::fs;

namespace arc::rewriter {
namespace {

bool isStream(const std::string &name) {
  // These may lead to a regular file, which is then not ours to replace.
  for (const char *start : {"/dev/std", "/dev/fd/", "/proc/"})
    if (name.starts_with(start)) return true;
  return name == "-" || (fs::exists(name) && !fs::is_regular_file(name) && name != "/dev/null");
}

} // namespace

llvm::Error DependencyOutput::intercept(Process &process, Staging &staging) {
  if (command.dependencyFile) {
    if (!isStream(*command.dependencyFile)) return llvm::Error::success();
    destination = *command.dependencyFile;
    if (llvm::Error error = staging.add("dependencies", "").moveInto(intercepted)) return error;
    // The rule of each source would replace the one before in a file.
    if (destination == "-" && command.makesObjects && command.sources.size() > 1)
      process.output = intercepted;
    else
      llvm::append_range(process.words, command.flagsForDependencyFile(intercepted));
    return llvm::Error::success();
  }
  // GCC adds to the file that the first of these names. After a space comes the rule's target.
  for (const std::string variable : {"DEPENDENCIES_OUTPUT", "SUNPRO_DEPENDENCIES"}) {
    std::optional<std::string> value = llvm::sys::Process::GetEnv(variable);
    if (!value) continue;
    destination = value->substr(0, value->find(' '));
    leavesOutSource = variable == "SUNPRO_DEPENDENCIES";
    if (llvm::Error error = staging.add("dependencies", "").moveInto(intercepted)) return error;
    if (intercepted.find(' ') != std::string::npos)
      return llvm::createStringError(variable + " cannot be used with a space in '" + intercepted + "'; use -MD");
    setenv(variable.c_str(), (intercepted + value->substr(destination.size())).c_str(), /*replace=*/1);
    break;
  }
  return llvm::Error::success();
}

std::set<std::string> DependencyOutput::filesWritten() const {
  if (!intercepted.empty()) return {intercepted};
  if (!command.dependencyFile) return {};
  if (!command.dependencyFile->empty()) return {*command.dependencyFile};
  if (command.output) return {withExtension(*command.output, ".d")};
  std::set<std::string> files;
  // Linking without `-o`, GCC puts the program's name first.
  for (const CompilerCommand::FileName &source : command.sources)
    for (const char *prefix : {"", "a-"})
      files.insert(prefix + withExtension(llvm::sys::path::filename(source.value), ".d"));
  return files;
}

llvm::Error DependencyOutput::restore(OriginalsOf originalsOf, llvm::ArrayRef<std::string> inlinedHeaders) const {
  for (const std::string &file : filesWritten()) {
    if (!fs::is_regular_file(file)) continue;
    llvm::Expected<std::string> rules = readFile(file);
    if (!rules) return rules.takeError();
    if (rules->empty()) continue;
    std::string text = restoreDependencies(*rules, command.hasPhonyTargets, originalsOf,
                                           leavesOutSource ? inlinedHeaders : llvm::ArrayRef<std::string>());
    if (llvm::Error error = intercepted.empty() ? writeFile(file, text) : appendToFile(destination, text)) return error;
  }
  return llvm::Error::success();
}

} // namespace arc::rewriter
