#include "verify/output/verify.h"

#include "frontend/parse-output.h"
#include "verify/output/choices.h"
#include "verify/output/compare.h"
#include "verify/output/count-audit.h"
#include "verify/output/storage-audit.h"

using namespace clang;

namespace arc::rewriter {
namespace {

constexpr size_t longestCause = 240;

/// The user's code on the way to an error, from the innermost template outwards.
std::vector<Origin> placesOf(const OutputError &error, const Result &result, const RewrittenFiles &rewritten) {
  std::vector<Origin> places;
  auto locate = [&](const OutputMessage &message) {
    if (FileIndex file = userFileAt(result.files, message.path); file != noFile)
      places.push_back(rewritten.originOf(file, message.offset));
  };
  locate(error);
  for (const OutputMessage &note : error.notes)
    if (note.text.starts_with("in ") || note.text.starts_with("while ")) locate(note);
  if (places.empty()) llvm::for_each(error.notes, locate);
  return places;
}

/// Later errors mostly follow from the first, but Clang does not always know which of the user's code led to that one.
void reportCompileErrors(llvm::ArrayRef<OutputError> errors, const Result &result, const RewrittenFiles &rewritten,
                         Findings &findings) {
  std::vector<Origin> places;
  for (const OutputError &error : errors)
    if (places.empty()) places = placesOf(error, result, rewritten);
  std::string cause = errors.front().text;
  if (cause.size() > longestCause) cause = cause.substr(0, cause.find_last_of(" <", longestCause)) + " ...";
  findings.add(Problem::InvalidOutput, places.empty() ? Origin() : places.front(),
               "this does not compile once it is rewritten (" + cause +
                   "); write the types of its managed pointers out, and pass them by value");
  if (places.size() > 1) findings.note(places.back(), "it is used from here");
}

} // namespace

std::shared_ptr<const InputSummary> summarizeInput(const Unit &unit, const Draft &draft) {
  if (draft.edits.empty()) return nullptr;
  Origins origins(unit.sources.manager, unit.sources.files, nullptr);
  Identities identities(origins, unit.types);
  ChoiceRecorder choices(unit.ast, identities);
  ObligationRecorder obligations(identities);
  walkReachableCode(unit.ast, identities, {&choices, &obligations});
  // Unchanged text can still hand an object to a library that keeps it.
  if (!obligations.hasSeenObjects && llvm::all_of(draft.edits, std::mem_fn(&Edit::changesNothing))) return nullptr;
  return std::make_shared<InputSummary>(InputSummary{std::move(choices.meaning), std::move(obligations.obligations)});
}

std::vector<Diagnostic> checkOutput(const Job &job, const Result &result) {
  RewrittenFiles rewritten(result);
  Findings findings(result.files);
  const InputSummary &input = *result.summary;
  std::vector<OutputError> errors = parseOutput(job, rewritten.texts, [&](ASTContext &ast) {
    // Only the questions about types are put to it, which need no files.
    Sources sources(ast.getSourceManager(), ast.getLangOpts(),
                    ast.getSourceManager().getFileManager().getVirtualFileSystem());
    Types types(sources);
    Origins origins(ast.getSourceManager(), result.files, &rewritten);
    Identities identities(origins, types);
    ChoiceRecorder choices(ast, identities);
    StorageAudit storage(identities, input.obligations, job.options.optimize, findings);
    CountAudit counts(identities, input.obligations, job.options.optimize, findings);
    walkReachableCode(ast, identities, {&choices, &storage, &counts});
    storage.finish();
    counts.finish();
    compareMeanings(input.meaning, choices.meaning, findings);
  });
  if (!errors.empty()) reportCompileErrors(errors, result, rewritten, findings);
  return findings.take();
}

} // namespace arc::rewriter
