#include "driver/settings.h"

#include "diagnostics/policy.h"
#include "driver/command-line.h"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/raw_ostream.h>

namespace cl = llvm::cl;

namespace arc::rewriter {
namespace {

constexpr const char *overview = "writes ARC dialect code as plain C++, with every retain and release spelled out";

constexpr const char *examples = R"(
EXAMPLES:
  arc-rewrite --main-file-only app.cpp             read what ARC does
  arc-rewrite app.cpp -o plain.cpp -- -Iinclude    one file that any compiler takes
  arc-rewrite -p build --out-dir rewritten -j 8    a whole project
  arc-rewrite --check -Werror src/*.cpp            only look for lifetime bugs

Exit status: 0 done, 1 errors in the input, 2 wrong usage.
To rewrite, compile and link in one step, use arc-c++.
)";

struct Flags {
  cl::OptionCategory outputs{"Output"}, rewriting{"Rewriting"}, diagnostics{"Diagnostics"},
      views{"Seeing what ARC did"};
  cl::extrahelp help{examples};
  cl::list<std::string> files{cl::Positional, cl::desc("FILE... [-- COMPILER-FLAGS]")};

  cl::opt<std::string> output{"o", cl::value_desc("file"), cl::cat(outputs),
                              cl::desc("Write one self-contained file here, not to standard output")};
  cl::opt<bool> mainFileOnly{"main-file-only", cl::cat(outputs), cl::desc("Write just the named file, for reading")};
  cl::opt<std::string> outputDirectory{"out-dir", cl::value_desc("dir"), cl::cat(outputs),
                                       cl::desc("Write a mirror tree of the sources and their headers")};
  cl::opt<std::string> root{"root", cl::value_desc("dir"), cl::cat(outputs),
                            cl::desc("The folder that --out-dir mirrors (default: the current one)")};
  cl::opt<bool> lineDirectives{"line-directives", cl::cat(outputs),
                               cl::desc("Add #line, so that compilers and debuggers name the original")};

  cl::opt<std::string> buildDirectory{"p", cl::value_desc("build-dir"), cl::cat(rewriting),
                                      cl::desc("Take flags from compile_commands.json; with no FILE, its files too")};
  cl::opt<unsigned> jobCount{"j", cl::Prefix, cl::value_desc("n"), cl::cat(rewriting),
                             cl::desc("Work on so many files at once (default: one on each core)")};
  cl::opt<bool> optimize{"O", cl::cat(rewriting), cl::desc("Drop operations that no program can observe")};
  cl::opt<bool> skipsVerification{"no-verify", cl::cat(rewriting),
                                  cl::desc("Do not check the output against the input")};
  cl::opt<WeakLoad> weakLoad{
      "weak-load", cl::cat(rewriting), cl::desc("How long a weak read keeps its object"), cl::init(WeakLoad::Retain),
      cl::values(clEnumValN(WeakLoad::Retain, "retain", "To the end of the full-expression (default)"),
                 clEnumValN(WeakLoad::Autorelease, "autorelease", "Until the pool pops"))};
  cl::opt<ExceptionModel> exceptions{
      "exceptions", cl::cat(rewriting), cl::desc("How objects are thrown"), cl::init(ExceptionModel::ZeroCost),
      cl::values(clEnumValN(ExceptionModel::ZeroCost, "zero-cost", "By C++ unwinding (default)"),
                 clEnumValN(ExceptionModel::Sjlj, "sjlj", "By setjmp and longjmp; works under -fno-exceptions"))};

  cl::opt<std::string> report{"report", cl::value_desc("file.json"), cl::cat(views),
                              cl::desc("List every inserted call and its reason, for tools")};
  cl::opt<std::string> page{"html", cl::value_desc("file"), cl::cat(views),
                            cl::desc("Write a page with the original and the rewritten code side by side")};
  cl::opt<bool> dumpsTables{"dump-tables", cl::cat(views), cl::desc("Print each function's slots and exception table")};

  cl::opt<bool> check{"check", cl::cat(diagnostics), cl::desc("Give diagnostics and no output")};
  cl::opt<bool> fix{"fix", cl::cat(diagnostics), cl::desc("Apply the fix-its to the input")};
  cl::list<std::string> warnings{"W", cl::AlwaysPrefix, cl::value_desc("option"), cl::cat(diagnostics),
                                 cl::desc("-Werror, -Wno-NAME, -Werror=NAME or -Wno-error=NAME")};
  cl::opt<bool> silent{"w", cl::cat(diagnostics), cl::desc("Give no warnings")};
  cl::opt<DiagnosticsFormat> format{"diagnostics-format", cl::cat(diagnostics), cl::desc("How diagnostics are written"),
                                    cl::init(DiagnosticsFormat::Text),
                                    cl::values(clEnumValN(DiagnosticsFormat::Text, "text", "As Clang does (default)"),
                                               clEnumValN(DiagnosticsFormat::Json, "json", "As one JSON document"),
                                               clEnumValN(DiagnosticsFormat::Sarif, "sarif", "As SARIF 2.1.0"))};
  cl::opt<bool> color{"color", cl::cat(diagnostics), cl::desc("Use colour (default: on a terminal); or --color=false")};
};

Settings settingsFrom(const Flags &flags) {
  Settings settings;
  settings.files.assign(flags.files.begin(), flags.files.end());
  settings.output = flags.output;
  settings.outputDirectory = flags.outputDirectory;
  settings.root = flags.root;
  settings.buildDirectory = flags.buildDirectory;
  settings.jobCount = flags.jobCount;
  settings.mainFileOnly = flags.mainFileOnly;
  settings.report = flags.report;
  settings.page = flags.page;
  settings.dumpsTables = flags.dumpsTables;
  settings.check = flags.check;
  settings.fix = flags.fix;
  settings.options.weakLoad = flags.weakLoad;
  settings.options.exceptions = flags.exceptions;
  settings.options.optimize = flags.optimize;
  settings.options.verify = !flags.skipsVerification;
  settings.options.lineDirectives = flags.lineDirectives;
  settings.warningOptions.assign(flags.warnings.begin(), flags.warnings.end());
  settings.silencesWarnings = flags.silent;
  settings.format = flags.format;
  if (flags.color.getNumOccurrences()) settings.color = flags.color;
  return settings;
}

std::string warningNames() {
  std::string names;
  for (const ProblemInfo &info : allProblems())
    if (info.severity == Severity::Warning) (names += names.empty() ? "" : ", ") += info.name;
  return names;
}

} // namespace

std::optional<Settings> parseSettings(const std::string &program, std::vector<std::string> arguments) {
  removeLibraryOptions();
  static Flags flags;
  std::optional<std::vector<std::string>> compilerFlags = parseCommandLine(program, overview, std::move(arguments));
  if (!compilerFlags) return std::nullopt;
  Settings settings = settingsFrom(flags);
  settings.program = program;
  settings.compilerFlags = std::move(*compilerFlags);
  for (const std::string &option : flags.warnings) {
    if (WarningPolicy().add(option)) continue;
    usageError(program, unknownWarning(option));
    return std::nullopt;
  }
  return settings;
}

std::string unknownWarning(const std::string &option) {
  return "'-W" + option + "' names no warning; there are " + warningNames();
}

ExitStatus usageError(std::string_view program, std::string_view message) {
  llvm::errs() << program << ": error: " << message << '\n';
  return WrongUsage;
}

} // namespace arc::rewriter
