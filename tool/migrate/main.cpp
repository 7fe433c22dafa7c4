// arc-migrate: checks the command line, and converts a program from shared_ptr to the dialect.
#include "driver/command-line.h"
#include "driver/jobs.h"
#include "migrate/summary.h"
#include "support/files.h"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/InitLLVM.h>

namespace cl = llvm::cl;

namespace arc::rewriter {
namespace {

constexpr const char *program = "arc-migrate";
constexpr const char *overview = "converts a program from shared_ptr to the ARC dialect, in place";
constexpr const char *examples = R"(
EXAMPLES:
  arc-migrate -p build                        a whole project
  arc-migrate -p build --class Node --diff    see what one class would change
  arc-migrate src/*.cpp -- -Iinclude          without a compilation database

Exit status: 0 done, 1 errors in the input, 2 wrong usage.
)";

struct Flags {
  cl::extrahelp help{examples};
  cl::list<std::string> files{cl::Positional, cl::desc("[FILE...] [-- COMPILER-FLAGS]")};
  cl::opt<std::string> buildDirectory{
      "p", cl::value_desc("build-dir"),
      cl::desc("Read all the files of compile_commands.json; FILEs then choose the classes")};
  cl::list<std::string> classes{"class", cl::value_desc("name"),
                                cl::desc("Convert this class, with its hierarchy (default: every class that can be)")};
  cl::opt<bool> printsDiff{"diff", cl::desc("Print a patch, and change nothing")};
  cl::opt<unsigned> jobCount{"j", cl::Prefix, cl::value_desc("n"),
                             cl::desc("Work on so many files at once (default: one on each core)")};
};

llvm::Expected<std::vector<Task>> jobsToRead(Settings settings) {
  // A class is converted in every file that uses it.
  if (!settings.buildDirectory.empty()) {
    for (const std::string &file : std::exchange(settings.files, {}))
      if (llvm::Expected<std::string> text = readFile(file); !text) return text.takeError();
  }
  return jobsOf(settings);
}

void migrate(Session &session, std::vector<Task> jobs, const Flags &flags) {
  MigrationChoice choice{{flags.classes.begin(), flags.classes.end()}, {}};
  if (!flags.buildDirectory.empty())
    for (const std::string &file : flags.files) choice.files.insert(realPath(file));
  Migration migration(session, std::move(jobs));
  if (!migration.read() || !migration.choose(choice)) return;
  migration.check();
  if (!flags.printsDiff) {
    if (session.succeeds(migration.revision.write())) session.succeeds(writeFile("-", summaryOf(migration, true)));
    return;
  }
  llvm::Expected<std::string> patch = migration.revision.diff();
  if (session.succeeds(patch ? writeFile("-", *patch) : patch.takeError())) llvm::errs() << summaryOf(migration, false);
}

ExitStatus run(std::vector<std::string> arguments) {
  removeLibraryOptions();
  static Flags flags;
  std::optional<std::vector<std::string>> compilerFlags = parseCommandLine(program, overview, std::move(arguments));
  if (!compilerFlags) return WrongUsage;
  if (flags.files.empty() && flags.buildDirectory.empty())
    return usageError(program, "no input files; see arc-migrate --help");
  if (llvm::is_contained(flags.files, "-")) return usageError(program, "standard input cannot be converted in place");

  Settings settings;
  settings.program = program;
  settings.files.assign(flags.files.begin(), flags.files.end());
  settings.compilerFlags = std::move(*compilerFlags);
  settings.buildDirectory = flags.buildDirectory;
  settings.jobCount = flags.jobCount;
  settings.silencesWarnings = settings.options.verify = settings.options.lineDirectives = true;
  Session session(settings);
  if (llvm::Expected<std::vector<Task>> jobs = jobsToRead(settings); !jobs)
    session.succeeds(jobs.takeError());
  else
    migrate(session, std::move(*jobs), flags);
  return session.finish();
}

} // namespace
} // namespace arc::rewriter

int main(int argc, char **argv) {
  llvm::InitLLVM llvm(argc, argv);
  return arc::rewriter::run({argv + 1, argv + argc});
}
