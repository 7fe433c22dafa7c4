// arc-lsp: a language server on standard input and output.
#include "lsp/editor-process.h"
#include "lsp/server.h"

#include <llvm/Support/CrashRecoveryContext.h>
#include <llvm/Support/InitLLVM.h>

#include <iostream>
#include <thread>

namespace arc::rewriter::lsp {
namespace {

constexpr const char *help = R"(OVERVIEW: shows in an editor what arc-rewrite does

USAGE: arc-lsp [options] [-- COMPILER-FLAGS]

An editor starts it and speaks the Language Server Protocol on its standard input and output.

OPTIONS, as for arc-rewrite:
  -p BUILD-DIR       Where compile_commands.json is (default: the nearest above each file, or in a build/ there)
  -O                 Optimise, and mark the operations that are dropped
  --exceptions=zero-cost|sjlj
  --weak-load=retain|autorelease
  -Werror, -Wno-NAME, -w
  --version

  --clientProcessId=N  End when that process has ended
)";

bool asksForOutput(const Settings &settings) {
  return !settings.output.empty() || !settings.outputDirectory.empty() || settings.check || settings.fix ||
         settings.asksForViews();
}

/// Removes `--clientProcessId` and its value, and gives the value.
std::optional<std::string> takeEditorProcess(std::vector<std::string> &arguments) {
  for (auto word = arguments.begin(); word != arguments.end() && *word != "--"; ++word) {
    auto [name, joined] = llvm::StringRef(*word).split('=');
    if (name != "--clientProcessId") continue;
    auto last = *word == name && word + 1 != arguments.end() ? word + 1 : word;
    std::string value = last == word ? joined.str() : *last;
    arguments.erase(word, last + 1);
    return value;
  }
  return std::nullopt;
}

int run(std::vector<std::string> arguments) {
  if (llvm::is_contained(arguments, "--help") || llvm::is_contained(arguments, "-h")) {
    std::cout << help;
    return Done;
  }
  // Some editors say this to every server.
  std::erase(arguments, "--stdio");
  if (std::optional<std::string> editor = takeEditorProcess(arguments)) {
    int64_t id = 0;
    if (llvm::StringRef(*editor).getAsInteger(10, id)) return usageError("arc-lsp", "--clientProcessId takes a number");
    endWithProcess(id);
  }
  std::optional<Settings> settings = parseSettings("arc-lsp", std::move(arguments));
  if (!settings) return WrongUsage;
  if (!settings->files.empty() || asksForOutput(*settings))
    return usageError("arc-lsp", "a language server takes its files from the editor and writes none; see --help");

  // Half-typed code is what compilers are least tested on.
  llvm::CrashRecoveryContext::Enable();
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  Inbox inbox;
  std::thread([&] { inbox.fill(std::cin); }).detach();
  Project project(std::move(*settings));
  // The reader may be waiting for input, so nothing that it uses can be destroyed.
  std::_Exit(Server(inbox, std::cout, project).run());
}

} // namespace
} // namespace arc::rewriter::lsp

int main(int argc, char **argv) {
  llvm::InitLLVM llvm(argc, argv);
  return arc::rewriter::lsp::run({argv + 1, argv + argc});
}
