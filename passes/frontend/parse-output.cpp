#include "frontend/parse-output.h"

#include "frontend/cache/cached-parse.h"
#include "frontend/replaced-files.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>

using namespace clang;

namespace arc::rewriter {
namespace {

class OutputErrorCollector : public DiagnosticConsumer {
public:
  void HandleDiagnostic(DiagnosticsEngine::Level level, const clang::Diagnostic &info) override {
    if (level != DiagnosticsEngine::Note) isInError = level >= DiagnosticsEngine::Error;
    if (!isInError) return;
    OutputMessage &message =
        level == DiagnosticsEngine::Note ? errors.back().notes.emplace_back() : errors.emplace_back();
    llvm::SmallString<128> formatted;
    info.FormatDiagnostic(formatted);
    message.text = formatted.str();
    if (info.getLocation().isInvalid() || !info.hasSourceManager()) return;
    const SourceManager &manager = info.getSourceManager();
    auto [file, offset] = manager.getDecomposedExpansionLoc(info.getLocation());
    message.path = realPathOf(file, manager);
    message.offset = offset;
    message.isInSystemHeader = manager.isInSystemHeader(manager.getExpansionLoc(info.getLocation()));
  }

  std::vector<OutputError> errors;

private:
  bool isInError = false;
};

class OutputAction : public ASTFrontendAction {
public:
  OutputAction(CachedParse *cached, llvm::function_ref<void(ASTContext &)> use) : cached(cached), use(use) {}

  bool isConclusive = false;

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &, StringRef) override {
    std::unique_ptr<ASTConsumer> consumer = std::make_unique<ASTConsumer>();
    return cached ? cached->withListener(std::move(consumer)) : std::move(consumer);
  }

  void ExecuteAction() override {
    CompilerInstance &compiler = getCompilerInstance();
    if (cached) {
      cached->begin(compiler);
      compiler.getPreprocessor().setTokenWatcher([this](const clang::Token &token) { cached->see(token); });
    }
    ASTFrontendAction::ExecuteAction();
    isConclusive = !cached || cached->isFaithful(compiler);
    if (isConclusive && !compiler.getDiagnostics().hasErrorOccurred()) use(compiler.getASTContext());
  }

  CachedParse *cached;
  llvm::function_ref<void(ASTContext &)> use;
};

} // namespace

std::string realPathOf(FileID file, const SourceManager &manager) {
  OptionalFileEntryRef entry = manager.getFileEntryRefForID(file);
  if (!entry) return {};
  llvm::SmallString<256> path(manager.getFileManager().getCanonicalName(*entry));
  manager.getFileManager().makeAbsolutePath(path);
  return path.str().str();
}

std::vector<OutputError> parseOutput(const Job &job, const std::map<std::string, std::string> &replacements,
                                     llvm::function_ref<void(ASTContext &)> use) {
  OutputErrorCollector collector;
  FileSystemRef files = withReplacements(filesOf(job), replacements);
  std::shared_ptr<CompilerInvocation> invocation = invocationOf(job, Syntax::Plain, files, collector);
  if (!invocation || !collector.errors.empty()) return std::move(collector.errors);
  // A chain of calls becomes a nest of them, for which GCC has no limit.
  invocation->getLangOpts().BracketDepth = std::numeric_limits<int>::max();

  if (auto cached = CachedParse::prepare(job, *invocation, Syntax::Plain, files)) {
    OutputAction action(cached.get(), use);
    cached->run(action, collector);
    if (action.isConclusive) return std::move(collector.errors);
    collector.errors.clear();
  }
  OutputAction action(nullptr, use);
  execute(action, *invocation, files, collector);
  return std::move(collector.errors);
}

} // namespace arc::rewriter
