// arc-c++: stands in for c++, and rewrites each source on its way to the real compiler.
#include "compiler/compilation.h"
#include "support/installation.h"

#include <llvm/Support/InitLLVM.h>
#include <llvm/Support/Process.h>

namespace arc::rewriter {
namespace {

constexpr const char *program = "arc-c++";

constexpr const char *help = R"(OVERVIEW: compiles and links ARC dialect code; it stands in for c++

USAGE: arc-c++ [any compiler flags] FILE...

Each C++ source is rewritten with line directives and given to the compiler, with the runtime's headers and library.
Any -O level above 0 also turns on the rewriter's -O.

OPTIONS:
  --arc-checked     Use the checked runtime, which reports leaks, cycles and uses after free
  --arc-no-verify   Do not check the rewritten code against the source
  --arc-NAME        Pass --NAME to the rewriter, as in --arc-exceptions=sjlj or --arc-Werror; see arc-rewrite --help
  -Wno-arc-NAME     Turn off one of the rewriter's warnings; -Werror=arc-NAME makes it an error
  --arc-launch=N    The next N words are the compiler's command; for CMake's CXX_COMPILER_LAUNCHER

ENVIRONMENT:
  ARC_CXX           The compiler's command, such as "clang++" or "ccache g++" (default: c++)
)";

bool choosesOutput(const Settings &settings) {
  return !settings.output.empty() || !settings.outputDirectory.empty() || !settings.buildDirectory.empty() ||
         !settings.root.empty() || settings.mainFileOnly;
}

int run(llvm::ArrayRef<const char *> arguments) {
  llvm::Expected<Invocation> invocation = splitArguments(arguments, llvm::sys::Process::GetEnv("ARC_CXX").value_or(""));
  if (!invocation) return usageError(program, llvm::toString(invocation.takeError()));
  auto words = llvm::ArrayRef(invocation->compilerArguments).drop_front(invocation->leadingCount);
  if (words.empty()) return usageError(program, "no input files; see arc-c++ --help");
  if (words.front() == "--help" || words.front() == "-h") {
    llvm::outs() << help;
    return Done;
  }
  // Build systems tell compilers apart by what follows.
  if (words.front() == "--version") (llvm::outs() << program << ' ' << productVersion() << ", with:\n").flush();

  std::optional<Settings> settings = parseSettings(program, invocation->rewriterArguments);
  if (!settings) return WrongUsage;
  if (choosesOutput(*settings))
    return usageError(program, "the rewriter's output goes to the compiler; to keep it, use arc-rewrite");
  CompilerCommand command(invocation->compilerArguments, namesCxxDriver(invocation->compiler.back()));
  if (invocation->isChecked && command.linksStatically && command.stage == CompilerCommand::Stage::Link)
    return usageError(program, "the checked runtime is a shared library, so --arc-checked cannot go with -static");
  settings->options.lineDirectives = settings->options.offersRecycling = true;
  settings->options.optimize |= command.optimizes;
  settings->silencesWarnings |= command.silencesWarnings;
  if (!settings->color) settings->color = command.color;

  Session session(*settings);
  session.isStandardOutputTaken = true;
  Compilation compilation(session, *invocation, command);
  compilation.prepare();
  if (hasErrors(session.log.diagnostics) || settings->check) return session.finish();
  // The check of the output may still add to the diagnostics.
  bool finishesLast = compilation.needsVerifying();
  ExitStatus ours = finishesLast ? Done : session.finish();
  if (ours != Done) return ours;
  llvm::Expected<int> status = compilation.run();
  if (finishesLast) ours = session.finish();
  llvm::errs() << compilation.heldMessages;
  if (status) return ours == Done ? *status : ours;
  llvm::logAllUnhandledErrors(status.takeError(), llvm::errs(), std::string(program) + ": error: ");
  return BadInput;
}

} // namespace
} // namespace arc::rewriter

int main(int argc, char **argv) {
  llvm::InitLLVM llvm(argc, argv);
  return arc::rewriter::run({argv + 1, argv + argc});
}
