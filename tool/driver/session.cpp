#include "driver/session.h"

#include "diagnostics/policy.h"
#include "diagnostics/structured.h"
#include "diagnostics/text.h"
#include "driver/input.h"
#include "pipeline/rewrite.h"
#include "report/html-page.h"
#include "report/json-report.h"
#include "report/tables.h"
#include "support/compile-database.h"
#include "support/files.h"
#include "support/installation.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/PrettyStackTrace.h>

#include <csignal>

namespace arc::rewriter {
namespace {

std::optional<Diagnostic> objectionTo(const SourceFile &file, FileIndex index) {
  if (llvm::Error error = checkEncoding(file.name, file.text)) return plainError(llvm::toString(std::move(error)));
  // Counting twice would release everything twice.
  std::optional<unsigned> mark = findRewrittenMark(file.text);
  if (!mark || file.kind == FileKind::System) return std::nullopt;
  Diagnostic error = plainError("this file was already rewritten by arc-rewrite; give the original instead");
  error.range = {index, *mark, *mark};
  return error;
}

/// The cause takes the place of all the errors that follow from it.
bool refuseUnfitFiles(Result &result) {
  for (auto [index, file] : llvm::enumerate(result.files)) {
    std::optional<Diagnostic> objection = objectionTo(file, index);
    if (!objection) continue;
    result.outputs.clear();
    result.diagnostics = {*objection};
    return true;
  }
  return false;
}

std::string firstInputOf(const Settings &settings) {
  if (!settings.buildDirectory.empty()) return CompileDatabase::fileAt(settings.buildDirectory);
  return settings.files.empty() ? "." : settings.files.front();
}

} // namespace

std::string counted(size_t count, const char *noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

Session::Session(Settings chosen) : settings(std::move(chosen)) {
  llvm::errs().enable_colors(settings.color.value_or(llvm::errs().has_colors() && !std::getenv("NO_COLOR")));
  llvm::setBugReportMsg("This is a bug in arc-rewrite. Please report it, with the input.\n");
  // Past a limit on file size, a write should fail like any other.
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGXFSZ);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

Result Session::analyse(Task job, PreambleCache *preamble) const {
  Result result = analyseUnverified(job, preamble);
  llvm::append_range(result.diagnostics, verify(job, result));
  result.summary.reset();
  if (hasErrors(result.diagnostics)) result.outputs.clear();
  return result;
}

Result Session::analyseUnverified(Task &job, PreambleCache *preamble) const {
  Result result;
  llvm::Expected<SourceFile> input = loadInput(job);
  if (!input) {
    result.diagnostics.push_back(plainError(llvm::toString(input.takeError())));
    return result;
  }
  result.files.push_back(std::move(*input));
  if (refuseUnfitFiles(result)) return result;

  WarningPolicy warnings;
  warnings.silencesAll = job.silencesWarnings || settings.silencesWarnings;
  for (const std::string &option : llvm::concat<const std::string>(job.warningOptions, settings.warningOptions))
    if (!warnings.add(option))
      result.diagnostics.push_back(plainError("in the command for '" + job.file + "', " + unknownWarning(option)));
  if (!result.diagnostics.empty()) return result;

  // Where the settings keep a default, the compile database may have chosen otherwise.
  Options listed = std::exchange(job.options, settings.options);
  if (job.options.weakLoad == Options().weakLoad) job.options.weakLoad = listed.weakLoad;
  if (job.options.exceptions == Options().exceptions) job.options.exceptions = listed.exceptions;
  job.cache = headerCacheSettings();
  if (job.compiler.empty()) job.compiler = compilerFromEnvironment();
  job.options.verify &= !preamble;
  result = rewrite(job, preamble);
  llvm::append_range(job.compilerFlags, flagsForForcedIncludes(job));
  if (!refuseUnfitFiles(result)) applyPolicy(warnings, result);
  return result;
}

void Session::publish(const Job &job, const Result &result) {
  subjects.resize(log.diagnostics.size());
  for (const Diagnostic &diagnostic : result.diagnostics) report(diagnostic, result.files);
  subjects.resize(log.diagnostics.size(), realPath(job.file, job.directory));
  if (settings.asksForViews()) published.push_back(result);
}

void Session::report(const Diagnostic &diagnostic, std::span<const SourceFile> files) {
  if (log.add(diagnostic, files)) printLast();
}

void Session::report(Diagnostic diagnostic) {
  if (log.add(std::move(diagnostic))) printLast();
}

void Session::printLast() {
  if (settings.format != DiagnosticsFormat::Text) return;
  // In one piece, since other compilers may be writing to the same terminal.
  llvm::errs().SetBuffered();
  printDiagnostic(log.diagnostics.back(), log.files, settings.program, llvm::errs());
  llvm::errs().SetUnbuffered();
}

bool Session::succeeds(llvm::Error error) {
  if (!error) return true;
  report(plainError(llvm::toString(std::move(error))));
  return false;
}

bool Session::write(const std::string &path, llvm::StringRef text, std::span<const SourceFile> inputs) {
  isStandardOutputTaken |= path == "-";
  if (llvm::none_of(inputs, [&](const SourceFile &input) { return llvm::sys::fs::equivalent(path, input.path); }))
    return succeeds(writeFile(path, text));
  refuseToOverwrite(path);
  return false;
}

void Session::refuseToOverwrite(const std::string &input) {
  report(plainError("the output '" + input + "' is the same file as an input, and would overwrite it"));
  hasWrongUsage = true;
}

void Session::writeViews() {
  std::vector<SourceFile> inputs;
  for (const std::string &file : settings.files) inputs.emplace_back().path = file;
  for (const Result &result : published)
    for (const SourceFile &file : result.files) inputs.emplace_back().path = file.path;
  if (settings.dumpsTables) write("-", dumpTables(published), {});
  if (!settings.page.empty()) write(settings.page, htmlPage(published, log), inputs);
  if (!settings.report.empty()) write(settings.report, jsonReport(published, log), inputs);
}

ExitStatus Session::finish() {
  writeViews();
  if (settings.format != DiagnosticsFormat::Text) {
    subjects.resize(log.diagnostics.size());
    std::ranges::replace(subjects, std::string(), realPath(firstInputOf(settings)));
    std::string document =
        settings.format == DiagnosticsFormat::Json
            ? diagnosticsAsJson(log.diagnostics, log.files)
            : diagnosticsAsSarif(log.diagnostics, log.files, productVersion(), realPath("."), subjects);
    if (isStandardOutputTaken) {
      llvm::errs() << document;
    } else if (llvm::Error error = writeFile("-", document)) {
      llvm::logAllUnhandledErrors(std::move(error), llvm::errs(), settings.program + ": error: ");
      return BadInput;
    }
  } else if (!log.files.empty()) {
    size_t errors = std::ranges::count(log.diagnostics, Severity::Error, &Diagnostic::severity);
    size_t warnings = log.diagnostics.size() - errors;
    llvm::errs() << (warnings ? counted(warnings, "warning") : "") << (warnings && errors ? " and " : "")
                 << (errors ? counted(errors, "error") : "") << (warnings || errors ? " generated.\n" : "");
  }
  return hasWrongUsage ? WrongUsage : hasErrors(log.diagnostics) ? BadInput : Done;
}

} // namespace arc::rewriter
