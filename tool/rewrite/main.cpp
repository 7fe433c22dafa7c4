// arc-rewrite: checks the command line, and rewrites one file or many.
#include "driver/header-names.h"
#include "driver/jobs.h"
#include "driver/session.h"
#include "emit/stamps.h"
#include "rewrite/project.h"
#include "support/files.h"

#include <llvm/Support/InitLLVM.h>

namespace arc::rewriter {
namespace {

bool namesOneFile(const Settings &settings) { return settings.files.size() == 1; }

bool writesOneFile(const Settings &settings) {
  // A view stands in for the output where that has no place to go.
  if (settings.output.empty() && (settings.printsAView() || (settings.asksForViews() && !namesOneFile(settings))))
    return false;
  return !settings.check && !settings.fix && settings.outputDirectory.empty();
}

bool writesAFileTwice(const Settings &settings) {
  std::set<std::string> paths;
  for (const std::string &path :
       {settings.output, settings.report, settings.page, std::string(settings.dumpsTables ? "-" : "")})
    if (!path.empty() && !paths.insert(realPath(path)).second) return true;
  return false;
}

/// Empty if nothing is wrong.
std::string_view misuseOf(const Settings &settings) {
  bool hasOutput = !settings.output.empty(), hasTree = !settings.outputDirectory.empty();
  if (settings.files.empty() && settings.buildDirectory.empty()) return "no input files; see arc-rewrite --help";
  if (hasOutput && hasTree) return "-o and --out-dir cannot be used together";
  if ((settings.check || settings.fix) && (hasOutput || hasTree))
    return "--check and --fix write no output, so they take neither -o nor --out-dir";
  if (writesOneFile(settings) && !namesOneFile(settings)) return "several files need --out-dir, --check or --fix";
  if (writesAFileTwice(settings)) return "-o, --report, --html and --dump-tables cannot write to the same place";
  if (!settings.root.empty() && !hasTree) return "--root needs --out-dir";
  if (settings.fix && llvm::is_contained(settings.files, "-")) return "--fix cannot change standard input";
  return {};
}

void rewriteOneFile(Session &session, const Task &job) {
  const Settings &settings = session.settings;
  std::string output = settings.output.empty() ? "-" : settings.output;
  session.isStandardOutputTaken = output == "-";
  Result result = session.analyse(job);
  session.publish(job, result);
  if (result.outputs.empty()) return;
  if (settings.mainFileOnly) {
    session.write(output, stampedOutput(result, mainFile, settings.options.lineDirectives), result.files);
    return;
  }
  Assembler assembler(result, settings.options.lineDirectives, namesFrom(mainFolderOf(job), result));
  std::string text = assembler.assembleUnit();
  for (const Diagnostic &error : assembler.errors) session.report(error, result.files);
  if (assembler.errors.empty()) session.write(output, text, result.files);
}

ExitStatus run(std::vector<std::string> arguments) {
  std::optional<Settings> settings = parseSettings("arc-rewrite", std::move(arguments));
  if (!settings) return WrongUsage;
  if (std::string_view misuse = misuseOf(*settings); !misuse.empty()) return usageError(settings->program, misuse);

  Session session(*settings);
  llvm::Expected<std::vector<Task>> jobs = jobsOf(*settings);
  if (!jobs)
    session.succeeds(jobs.takeError());
  else if (writesOneFile(*settings))
    rewriteOneFile(session, jobs->front());
  else
    rewriteProject(session, *jobs);
  return session.finish();
}

} // namespace
} // namespace arc::rewriter

int main(int argc, char **argv) {
  llvm::InitLLVM llvm(argc, argv);
  return arc::rewriter::run({argv + 1, argv + argc});
}
