#include "pipeline/rewrite.h"

#include "checks/checks.h"
#include "emit/pragmas.h"
#include "emit/render.h"
#include "frontend/branches/real-branches.h"
#include "frontend/parse.h"
#include "lowering/lower.h"
#include "lowering/member-names.h"
#include "migration/reading/walk.h"
#include "semantics/allocation.h"
#include "semantics/callbacks.h"
#include "semantics/system-users.h"
#include "verify/balance/balance.h"
#include "verify/output/verify.h"

#include <llvm/Support/CrashRecoveryContext.h>
#include <llvm/Support/thread.h>

namespace arc::rewriter {
namespace {

/// Clang and our own passes recurse as deep as the input nests. Untouched pages cost nothing.
constexpr unsigned stackSize = 1U << 30;

void sortAndMerge(std::vector<Diagnostic> &diagnostics) {
  auto key = [](const Diagnostic &diagnostic) {
    return std::tuple(diagnostic.range.file, diagnostic.range.begin, diagnostic.problem);
  };
  std::map<std::invoke_result_t<decltype(key), Diagnostic>, Diagnostic> firsts;
  for (const Diagnostic &diagnostic : diagnostics) firsts.try_emplace(key(diagnostic), diagnostic);
  diagnostics.clear();
  for (auto &[place, diagnostic] : firsts) diagnostics.push_back(std::move(diagnostic));
}

bool ownsObjects(const Sources &sources, clang::QualType type) { return Types(sources).holdsSlots(type); }

void runPasses(clang::ASTContext &ast, Sources &sources, const Job &job, Result &result) {
  Options options = job.options;
  options.definesBlocks =
      llvm::is_contained(job.compilerFlags, "-fblocks") && llvm::any_of(sources.files, [](const SourceFile &file) {
        return llvm::StringRef(file.text).contains("__BLOCKS__");
      });
  Types types(sources);
  Unit unit{
      ast, sources, types, options, ast.getLangOpts().CXXExceptions != 0, result.diagnostics, job.sharedFacts.get()};
  findCallbacks(unit, types);
  runChecks(unit, result.classes);
  Draft draft(unit.sources.tokens);
  result.facts = lower(unit, draft);
  if (!hasErrors(result.diagnostics)) verifyBalance(unit, draft.plan);
  checkOpenMp(sources.files, draft, result.diagnostics);
  if (!hasErrors(result.diagnostics))
    result.outputs = render(unit.sources.files, draft, unit.options, result.diagnostics);
  if (hasErrors(result.diagnostics)) result.outputs.clear();
  if (!result.outputs.empty() && sources.files[mainFile].isRewritten())
    result.outputs[mainFile].append(memberNamesOf(unit), sources.files[mainFile]);
  result.mayRecycle = options.offersRecycling && !result.outputs.empty() && objectMayAllocate(unit);
  if (options.verify && !result.outputs.empty()) result.summary = summarizeInput(unit, draft);
  result.plan = std::move(draft.plan);
  // As from any system header, warnings are not the user's to act on.
  std::erase_if(result.diagnostics, [&](const Diagnostic &found) {
    return found.severity == Severity::Warning && found.range.isValid() && sources.files[found.range.file].isInstalled;
  });
  sortAndMerge(result.diagnostics);
}

} // namespace

Result rewrite(const Job &job, PreambleCache *cache) {
  Result result;
  auto rewriteOnce = [&](const Job &settled) {
    Result made;
    parse(settled, cache, made, {ownsObjects, findSystemUsers},
          [&](auto &ast, Sources &sources) { runPasses(ast, sources, job, made); });
    return made;
  };
  // An editor's text is not on disk, where the compiler would look.
  auto run = [&] { result = cache ? rewriteOnce(job) : withRealBranches(job, rewriteOnce); };
  bool hasFinished = false;
  // A crash is survived only in a program that has enabled crash recovery, as the language server does.
  llvm::thread(std::optional(stackSize), [&] { hasFinished = llvm::CrashRecoveryContext().RunSafely(run); }).join();
  if (!hasFinished) {
    result = {};
    result.diagnostics.push_back({Problem::Compiler, Severity::Error, {}, "crashed while reading " + job.file, {}, {}});
  }
  return result;
}

std::vector<Diagnostic> verify(const Job &job, const Result &result) {
  if (!result.summary || result.outputs.empty()) return {};
  std::vector<Diagnostic> errors;
  llvm::thread(std::optional(stackSize), [&] { errors = checkOutput(job, result); }).join();
  if (errors.empty() || errors.front().problem == Problem::InvalidOutput || job.options.lineDirectives) return errors;
  // Without `#line`, `__LINE__` has other values, as the user has chosen.
  Job numbered = job;
  numbered.options.lineDirectives = true;
  return verify(numbered, rewrite(numbered));
}

Result survey(const Job &job, const migration::MayChange &mayChange, migration::Survey &found) {
  Result result;
  llvm::thread(std::optional(stackSize), [&] {
    parse(job, nullptr, result, {ownsObjects},
          [&](auto &ast, Sources &sources) { found = migration::surveyUnit(ast, sources, mayChange); });
  }).join();
  return result;
}

} // namespace arc::rewriter
