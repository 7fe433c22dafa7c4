#include "frontend/cache/cached-parse.h"

#include "frontend/cache/interference.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Lex/PreprocessorOptions.h>

using namespace clang;

namespace arc::rewriter {
namespace {

/// Fewer are parsed in the time that it takes to check and open a library.
constexpr size_t leastTokensWorthCaching = 50'000;

constexpr const char *precompiledName = "/arc-rewrite-library.pch";

void logCacheUse(const Job &job, const Twine &what) {
  if (job.cache.isLogged) llvm::errs() << ("header cache: " + job.file + ": " + what + "\n").str();
}

class CurtainConsumer : public ASTConsumer {
public:
  explicit CurtainConsumer(Curtain &curtain) : curtain(curtain) {}
  ASTDeserializationListener *GetASTDeserializationListener() override { return &curtain; }

private:
  Curtain &curtain;
};

} // namespace

CachedParse::CachedParse(const Job &job, const CompilerInvocation &invocation, FileSystemRef files, Survey survey,
                         Library library, Store store)
    : survey(std::move(survey)), job(job), invocation(invocation), files(std::move(files)), library(std::move(library)),
      store(std::move(store)) {}

std::unique_ptr<CachedParse> CachedParse::prepare(const Job &job, const CompilerInvocation &invocation, Syntax syntax,
                                                  FileSystemRef files) {
  if (job.cache.directory.empty() || !invocation.getPreprocessorOpts().ImplicitPCHInclude.empty()) return nullptr;
  auto decline = [&](const Twine &reason) {
    logCacheUse(job, "not used: " + reason);
    return nullptr;
  };
  std::optional<Store> store = Store::open(job.cache.directory);
  if (!store) return decline("no folder of this user's alone can be made in " + job.cache.directory);
  std::optional<Survey> survey = Survey::take(invocation, syntax, files);
  if (!survey) return decline("there are errors");
  if (survey->systemTokenCount < leastTokensWorthCaching) return decline("it would save little");

  LibraryRecipe recipe(job, invocation, syntax);
  uint64_t key = recipe.key();
  auto readLibrary = [&] {
    std::unique_ptr<llvm::MemoryBuffer> bytes = store->read(key);
    return bytes ? Library::read(std::move(bytes), *files) : std::nullopt;
  };
  std::optional<Library> library = readLibrary();
  if (!library && store->demand(key, survey->systemTokenCount, [&] { return recipe.build(files); })) {
    logCacheUse(job, "filled");
    library = readLibrary();
  }
  if (!library) return decline("no valid entry");

  auto parse = std::make_unique<CachedParse>(job, invocation, files, std::move(*survey), std::move(*library), *store);
  if (!parse->schedule.obstacle.empty()) return decline(parse->schedule.obstacle);
  parse->attemptKey = key ^ parse->schedule.key();
  if (store->isFutile(parse->attemptKey)) return decline("it did not fit last time");
  return parse;
}

void CachedParse::run(FrontendAction &action, DiagnosticConsumer &errors) {
  auto inMemory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  inMemory->addFileNoOwn(precompiledName, 0, llvm::MemoryBufferRef(library.precompiled, precompiledName));
  auto withLibrary = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(files);
  withLibrary->pushOverlay(inMemory);
  PreprocessorOptions &options = invocation.getPreprocessorOpts();
  options.ImplicitPCHInclude = precompiledName;
  // Clang would refuse other macros and search paths, which the comparison with the survey covers.
  options.DisablePCHOrModuleValidation = DisableValidationForModuleKind::PCH;
  execute(action, invocation, withLibrary, errors);
}

std::unique_ptr<ASTConsumer> CachedParse::withListener(std::unique_ptr<ASTConsumer> consumer) {
  std::vector<std::unique_ptr<ASTConsumer>> consumers;
  consumers.push_back(std::move(consumer));
  consumers.push_back(std::make_unique<CurtainConsumer>(curtain));
  return std::make_unique<MultiplexConsumer>(std::move(consumers));
}

void CachedParse::begin(CompilerInstance &compiler) {
  cutter.follow(compiler.getPreprocessor());
  compiler.getASTContext().setASTMutationListener(&instances);
  // Errors are reported by a parse without the cache, so this one need not recover from them.
  compiler.getDiagnostics().setErrorsAsFatal(true);
  compiler.createSema(TU_Complete, nullptr);
  curtain.watchDefinitions(compiler.getSema());
}

void CachedParse::see(const clang::Token &token) {
  // Not at the end of the piece before, because the parser reads one token ahead.
  if (cutter.isBetweenPieces()) curtain.advanceTo(now);
  if (!cutter.add(token)) return;
  pieceTimes.push_back(now);
  uint64_t hash = cutter.pieces.back().hash;
  if (now < schedule.ownPieces.size() && hash == schedule.ownPieces[now])
    ++now;
  else if (!library.pieceWith(hash)) // Other system headers repeat some pieces, such as `namespace std {`.
    hasOtherTokens = true;
}

std::string CachedParse::findDifference(CompilerInstance &compiler) {
  if (compiler.getDiagnostics().hasErrorOccurred()) return "there are errors";
  if (hasOtherTokens || now != schedule.ownPieces.size() || cutter.userDirectives != survey.userDirectives)
    return "a macro of the headers would change the file";
  if (curtain.usedEarly) return "'" + curtain.usedEarly->getQualifiedNameAsString() + "' is used but not included";
  const NamedDecl *found = findInterference(compiler.getASTContext(), schedule, [&](const Decl *decl) {
    std::optional<size_t> index = cutter.indexAt(decl->getLocation());
    return index ? pieceTimes[*index] : 0;
  });
  return found ? "'" + found->getQualifiedNameAsString() + "' could change a header" : "";
}

bool CachedParse::isFaithful(CompilerInstance &compiler) {
  std::string difference = findDifference(compiler);
  logCacheUse(job, difference.empty() ? "used" : "not used: " + difference);
  if (!difference.empty()) store.markFutile(attemptKey);
  return difference.empty();
}

} // namespace arc::rewriter
