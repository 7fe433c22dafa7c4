#include "driver/command-line.h"

#include "driver/settings.h"
#include "support/installation.h"

#include <llvm/Config/llvm-config.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Regex.h>

#include <set>

namespace cl = llvm::cl;

namespace arc::rewriter {
namespace {

bool isForTheCompiler(llvm::StringRef argument) {
  static const llvm::Regex flag("^-([IDU]|std=|isystem|iquote|include|f[a-z]+-|fblocks|pthread|O.|g[0-9]?$)");
  return flag.match(argument);
}

} // namespace

void removeLibraryOptions() {
  std::set<cl::Option *> foreign;
  for (const auto &entry : cl::getRegisteredOptions())
    if (!llvm::is_contained({"help", "h", "version"}, entry.getKey())) foreign.insert(entry.getValue());
  for (cl::Option *option : foreign) option->removeArgument();
  cl::getRegisteredOptions()["help"]->setDescription("Show this text");
}

std::optional<std::vector<std::string>> parseCommandLine(const std::string &program, const char *overview,
                                                         std::vector<std::string> arguments) {
  cl::SetVersionPrinter([](llvm::raw_ostream &stream) {
    stream << "arc-rewrite " << productVersion() << " (Clang " LLVM_VERSION_STRING ")\n";
  });
  auto dashes = llvm::find(arguments, "--");
  if (auto misplaced = std::find_if(arguments.begin(), dashes, isForTheCompiler); misplaced != dashes) {
    usageError(program, "'" + *misplaced + "' is a compiler's flag, and those go after '--'");
    return std::nullopt;
  }
  std::vector<const char *> pointers{program.c_str()};
  for (const std::string &argument : llvm::make_range(arguments.begin(), dashes)) pointers.push_back(argument.c_str());
  if (!cl::ParseCommandLineOptions(static_cast<int>(pointers.size()), pointers.data(), overview, &llvm::errs()))
    return std::nullopt;
  return std::vector<std::string>(dashes + (dashes != arguments.end()), arguments.end());
}

} // namespace arc::rewriter
