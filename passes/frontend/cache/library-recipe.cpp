#include "frontend/cache/library-text.h"
#include "frontend/cache/library.h"
#include "frontend/cache/pieces.h"
#include "frontend/cache/scopes.h"

#include <clang/Basic/Version.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Serialization/ASTWriter.h>
#include <llvm/Support/xxhash.h>

using namespace clang;

namespace arc::rewriter {
namespace {

/// Lists the declarations at namespace scope once they have their numbers.
class LibraryWriter : public PCHGenerator {
public:
  LibraryWriter(CompilerInstance &compiler, const std::shared_ptr<PCHBuffer> &buffer, PieceCutter &cutter,
                std::optional<std::string> &bytes)
      : PCHGenerator(compiler.getPreprocessor(), compiler.getModuleCache(), "", "", buffer, {}), cutter(cutter),
        bytes(bytes) {}

  void HandleTranslationUnit(ASTContext &ast) override {
    PCHGenerator::HandleTranslationUnit(ast);
    if (!isComplete()) return;
    for (const Piece &piece : cutter.pieces) hashes.push_back(piece.hash);
    llvm::sort(hashes);
    hashes.erase(llvm::unique(hashes), hashes.end());
    forEachInScope(ast.getTranslationUnitDecl(), [&](const NamedDecl *decl) {
      addEntity(decl);
      if (const auto *pattern = dyn_cast<TemplateDecl>(decl); pattern && pattern->getTemplatedDecl())
        addEntity(pattern->getTemplatedDecl());
      return true;
    });
    std::ranges::sort(declarations, {}, &Library::Declaration::id);

    const SourceManager &manager = ast.getSourceManager();
    std::vector<std::string> headers;
    for (const auto &[file, contents] : llvm::make_range(manager.fileinfo_begin(), manager.fileinfo_end()))
      headers.push_back(file.getName().str());
    bytes = Library::write(hashes, declarations, headers, {getPCH().data(), getPCH().size()},
                           manager.getFileManager().getVirtualFileSystem());
  }

private:
  void addEntity(const Decl *decl) {
    if (!entities.insert(decl->getCanonicalDecl()).second) return;
    // What Clang declares by itself, such as `operator new` and the builtins, needs no header.
    if (llvm::any_of(decl->redecls(),
                     [](const Decl *each) { return each->isImplicit() && !isa<UsingShadowDecl>(each); }))
      return;
    auto entity = static_cast<uint32_t>(declarations.size());
    for (const Decl *each : decl->redecls()) {
      std::optional<size_t> index = cutter.indexAt(each->getLocation());
      if (!index || !getWriter().wasDeclEmitted(each)) continue;
      auto piece = static_cast<uint32_t>(llvm::lower_bound(hashes, cutter.pieces[*index].hash) - hashes.begin());
      declarations.push_back({getWriter().getDeclID(each).getLocalDeclIndex(), entity, piece});
    }
  }

  PieceCutter &cutter;
  std::optional<std::string> &bytes;
  std::vector<uint64_t> hashes;
  std::vector<Library::Declaration> declarations;
  llvm::DenseSet<const Decl *> entities;
};

class LibraryAction : public ASTFrontendAction {
public:
  explicit LibraryAction(Syntax syntax) : syntax(syntax) {}

  std::optional<std::string> bytes;

private:
  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler, StringRef) override {
    return std::make_unique<LibraryWriter>(compiler, std::make_shared<PCHBuffer>(), cutter, bytes);
  }

  void ExecuteAction() override {
    Preprocessor &preprocessor = getCompilerInstance().getPreprocessor();
    preprocessor.setPredefines(predefinesFor(syntax, preprocessor.getPredefines()));
    allowSyntax(syntax, preprocessor.getDiagnostics());
    cutter.follow(preprocessor);
    preprocessor.setTokenWatcher([this](const clang::Token &token) { cutter.add(token); });
    ASTFrontendAction::ExecuteAction();
  }

  Syntax syntax;
  PieceCutter cutter;
};

/// The program that is running, since its consumers shape the AST.
std::string programStamp() {
  llvm::sys::fs::file_status status;
  std::ignore =
      llvm::sys::fs::status(llvm::sys::fs::getMainExecutable("", reinterpret_cast<void *>(&programStamp)), status);
  return llvm::join_items(' ', getClangFullVersion(), std::to_string(status.getSize()),
                          std::to_string(status.getLastModificationTime().time_since_epoch().count()));
}

} // namespace

LibraryRecipe::LibraryRecipe(const Job &job, const CompilerInvocation &ofFile, Syntax syntax)
    : invocation(ofFile), syntax(syntax), text(libraryText(syntax, job.options)) {
  // What differs from one file of a project to the next is left out. If it changes a header, the survey shows that.
  PreprocessorOptions &preprocessing = invocation.getPreprocessorOpts();
  std::erase_if(preprocessing.Macros, [](const auto &macro) {
    return !macro.first.starts_with('_') && !macro.first.starts_with("ARC_") && !macro.first.starts_with("NDEBUG");
  });
  preprocessing.Includes.clear();
  preprocessing.MacroIncludes.clear();
  std::erase_if(invocation.getHeaderSearchOpts().UserEntries, [](const HeaderSearchOptions::Entry &entry) {
    return entry.Group == frontend::Quoted || entry.Group == frontend::Angled || !entry.Path.starts_with('/');
  });
  invocation.getFrontendOpts().Inputs.clear();
  CodeGenOptions &code = invocation.getCodeGenOpts();
  code.MainFileName = code.DebugCompilationDir = code.CoverageCompilationDir = "";
  invocation.getLangOpts().PCHInstantiateTemplates = true;
}

uint64_t LibraryRecipe::key() const {
  return llvm::xxh3_64bits(llvm::join_items('\0', llvm::join(invocation.getCC1CommandLine(), StringRef("\0", 1)),
                                            predefinesFor(syntax, std::string(commandLineMarker)), text,
                                            programStamp()));
}

std::optional<std::string> LibraryRecipe::build(FileSystemRef files) const {
  CompilerInvocation withText = invocation;
  withText.getFrontendOpts().Inputs.emplace_back(llvm::MemoryBufferRef(text, "<precompiled headers>"), Language::CXX);
  LibraryAction action(syntax);
  IgnoringDiagConsumer silence;
  execute(action, withText, std::move(files), silence);
  return std::move(action.bytes);
}

} // namespace arc::rewriter
