#include "frontend/parse.h"

#include "frontend/cache/cached-parse.h"
#include "frontend/dependent-qualifiers.h"
#include "frontend/preamble.h"
#include "frontend/replaced-files.h"
#include "frontend/triviality.h"

#include <clang/Basic/DiagnosticSema.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Lex/PreprocessorOptions.h>

using namespace clang;

namespace arc::rewriter {
namespace {

/// Turns Clang's errors into ours. Its warnings are left to the compiler that builds the output.
class ErrorCollector : public DiagnosticConsumer {
public:
  explicit ErrorCollector(std::vector<Diagnostic> &diagnostics) : diagnostics(diagnostics) {}

  void HandleDiagnostic(DiagnosticsEngine::Level level, const clang::Diagnostic &info) override {
    if (level != DiagnosticsEngine::Note) isInError = level >= DiagnosticsEngine::Error;
    if (!isInError) return;
    llvm::SmallString<128> formatted;
    info.FormatDiagnostic(formatted);
    std::string message = withDialectQualifiers(formatted);
    Range range = sources ? sources->rangeOf(info.getLocation()) : Range();
    if (level != DiagnosticsEngine::Note)
      diagnostics.push_back({Problem::Compiler, Severity::Error, range, message, {}, {}});
    else if (range.isValid())
      diagnostics.back().notes.push_back({range, message});
    if (info.getID() == diag::note_protected_by___block || info.getID() == diag::note_enters_block_captures_cxx_obj)
      diagnostics.back().problem = Problem::JumpIntoScope;
    if (info.getID() == diag::err_partial_spec_args_match_primary_template && range.isValid())
      explainQualifiedPattern(range);
    // Clang knows these two qualifiers, and refuses to convert between pointers to them.
    bool isConversion =
        info.getID() == diag::err_init_conversion_failed || info.getID() == diag::err_typecheck_convert_incompatible ||
        info.getID() == diag::err_reference_bind_drops_quals || info.getID() == diag::note_ovl_candidate_bad_gc;
    if (isConversion && StringRef(message).contains("__weak") && StringRef(message).contains("__unsafe_unretained"))
      diagnostics.back().problem = Problem::OwnershipMismatch;
  }

  Sources *sources = nullptr;

private:
  /// Clang drops a qualifier from a dependent type, and then sees the primary template's arguments.
  void explainQualifiedPattern(Range name) {
    StringRef pattern = StringRef(sources->files[name.file].text).substr(name.end).split('{').first;
    constexpr std::array qualifiers{"__weak", "__strong", "__unsafe_unretained", "__autoreleasing"};
    if (llvm::none_of(qualifiers, [&](const char *qualifier) { return pattern.contains(qualifier); })) return;
    diagnostics.back().problem = Problem::Unsupported;
    diagnostics.back().message = "a template cannot be partially specialised on an ownership qualifier; specialise it "
                                 "in full, as for '__weak id'";
  }

  std::vector<Diagnostic> &diagnostics;
  bool isInError = false;
};

class Action : public ASTFrontendAction {
public:
  Action(Result &result, ErrorCollector &errors, llvm::vfs::FileSystem &savedFiles, const Preamble *preamble,
         CachedParse *cached, FileKinds &installed, Questions questions, UseAst use)
      : result(result), errors(errors), savedFiles(savedFiles), preamble(preamble), cached(cached),
        installed(installed), questions(questions), use(use) {}

  bool isConclusive = false;
  bool hasFoundInstalledHeaders = false;

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &, StringRef) override {
    std::unique_ptr<ASTConsumer> consumer =
        trivialityConsumer([this](QualType type) { return questions.ownsObjects(*errors.sources, type); });
    return cached ? cached->withListener(std::move(consumer)) : std::move(consumer);
  }

  void ExecuteAction() override {
    CompilerInstance &compiler = getCompilerInstance();
    Sources sources(compiler.getSourceManager(), compiler.getLangOpts(), savedFiles);
    sources.indexOf(sources.manager.getMainFileID());
    Preprocessor &preprocessor = compiler.getPreprocessor();
    Recorder &recorder = Recorder::attach(preprocessor, sources, installed);
    if (preamble) {
      recorder.recall(preamble->memory);
    } else if (cached) {
      recorder.recall(cached->survey);
      cached->begin(compiler);
    } else {
      preprocessor.setPredefines(predefinesFor(Syntax::Dialect, preprocessor.getPredefines()));
    }
    DependentQualifiers qualifiers(compiler);
    preprocessor.setTokenWatcher([&](const clang::Token &token) {
      if (cached) cached->see(token);
      recorder.record(token);
      qualifiers.see(token);
    });
    allowSyntax(Syntax::Dialect, compiler.getDiagnostics());

    errors.sources = &sources;
    sources.isParsing = true;
    ASTFrontendAction::ExecuteAction();
    sources.isParsing = false;
    errors.sources = nullptr;
    isConclusive = !cached || cached->isFaithful(compiler);
    if (!isConclusive) return;
    recorder.finish();
    if (questions.findSystemUsers && recorder.hasSeenShim())
      recorder.assumeShimIn(questions.findSystemUsers(compiler.getASTContext(), sources));
    hasFoundInstalledHeaders = recorder.addInstalledHeaders(installed, savedFiles);
    if (hasFoundInstalledHeaders) return;

    if (!hasErrors(result.diagnostics)) {
      result.diagnostics = std::move(recorder.refusedSpellings);
      use(compiler.getASTContext(), sources);
      result.isPlanned = true;
    }
    result.files = std::move(sources.files);
  }

  Result &result;
  ErrorCollector &errors;
  llvm::vfs::FileSystem &savedFiles;
  const Preamble *preamble;
  CachedParse *cached;
  FileKinds &installed;
  Questions questions;
  UseAst use;
};

const Preamble *refresh(PreambleCache &cache, const Preamble::Input &input) {
  if (!cache.preamble || !cache.preamble->isValidFor(input)) {
    cache.preamble = Preamble::build(input);
    ++cache.builds;
    cache.headers.clear();
    if (cache.preamble)
      for (const SourceFile &header : llvm::drop_begin(cache.preamble->memory.files))
        cache.headers.push_back(header.path);
  }
  return cache.preamble.get();
}

} // namespace

void parse(const Job &job, PreambleCache *cache, Result &result, Questions questions, UseAst use) {
  ErrorCollector errors(result.diagnostics);
  FileSystemRef files = filesOf(job);
  std::shared_ptr<CompilerInvocation> invocation = invocationOf(job, Syntax::Dialect, files, errors);
  if (!invocation || hasErrors(result.diagnostics)) return;

  FileSystemRef parsedFiles = respelling(withReplacements(files, job.settledTexts));
  std::unique_ptr<llvm::MemoryBuffer> mainText;
  if (cache)
    if (auto buffer = parsedFiles->getBufferForFile(job.file)) mainText = std::move(*buffer);
  const Preamble *preamble = mainText ? refresh(*cache, {job, *invocation, files, *mainText}) : nullptr;
  if (preamble) {
    preamble->compiled.AddImplicitPreamble(*invocation, parsedFiles, mainText.get());
    invocation->getPreprocessorOpts().RetainRemappedFileBuffers = true;
  }

  FileKinds installed;
  auto attempt = [&] {
    if (auto cached = cache ? nullptr : CachedParse::prepare(job, *invocation, Syntax::Dialect, parsedFiles)) {
      Action action(result, errors, *files, nullptr, cached.get(), installed, questions, use);
      cached->run(action, errors);
      if (action.isConclusive) return !action.hasFoundInstalledHeaders;
      result.diagnostics.clear();
    }
    Action action(result, errors, *files, preamble, nullptr, installed, questions, use);
    execute(action, *invocation, parsedFiles, errors);
    return !action.hasFoundInstalledHeaders;
  };
  while (!attempt()) result.diagnostics.clear();
}

} // namespace arc::rewriter
