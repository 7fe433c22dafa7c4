#include "frontend/preamble.h"

#include <clang/Frontend/CompilerInstance.h>

using namespace clang;

namespace arc::rewriter {
namespace {

class Callbacks : public PreambleCallbacks {
public:
  Callbacks(llvm::vfs::FileSystem &savedFiles, FileKinds &installed) : savedFiles(savedFiles), installed(installed) {}

  void BeforeExecute(CompilerInstance &compiler) override {
    sources.emplace(compiler.getSourceManager(), compiler.getLangOpts(), savedFiles);
    sources->indexOf(sources->manager.getMainFileID());
    Preprocessor &preprocessor = compiler.getPreprocessor();
    preprocessor.setPredefines(withPrelude(preprocessor.getPredefines()));
    recorder = &Recorder::attach(preprocessor, *sources, installed);
    allowDialect(compiler.getDiagnostics());
  }

  void AfterExecute(CompilerInstance &compiler) override {
    hasErrors = compiler.getDiagnostics().hasErrorOccurred();
    recorder->finish();
    hasFoundInstalledHeaders = recorder->addInstalledHeaders(installed, savedFiles);
    memory = recorder->remember();
  }

  Recorder::Memory memory;
  bool hasErrors = false, hasFoundInstalledHeaders = false;

private:
  llvm::vfs::FileSystem &savedFiles;
  FileKinds &installed;
  std::optional<Sources> sources;
  Recorder *recorder = nullptr;
};

PreambleBounds boundsOf(const Preamble::Input &input) {
  PreambleBounds bounds = ComputePreambleBounds(input.invocation.getLangOpts(), input.mainText, /*MaxLines=*/0);
  // Without the blank lines at its end, which change when one types above the first declaration.
  StringRef text = input.mainText.getBuffer().take_front(bounds.Size);
  size_t lineEnd = text.find('\n', text.rtrim().size());
  return lineEnd == StringRef::npos || text.rtrim().ends_with("\\") ? bounds : PreambleBounds(lineEnd + 1, true);
}

} // namespace

std::shared_ptr<const Preamble> Preamble::build(const Input &input, FileKinds installed) {
  PreambleBounds bounds = boundsOf(input);
  if (bounds.Size == 0) return nullptr;
  // Templates that the headers use are best instantiated once, here. One that needs a class from further down the
  // file cannot be, and then all of them wait for each parse.
  for (bool instantiates : {true, false}) {
    CompilerInvocation invocation = input.invocation;
    invocation.getLangOpts().PCHInstantiateTemplates = instantiates;
    IgnoringDiagConsumer silence;
    auto diagnostics =
        CompilerInstance::createDiagnostics(&invocation.getDiagnosticOpts(), &silence, /*ShouldOwnClient=*/false);
    Callbacks callbacks(*input.savedFiles, installed);
    auto compiled = PrecompiledPreamble::Build(invocation, &input.mainText, bounds, *diagnostics,
                                               respelling(input.savedFiles), std::make_shared<PCHContainerOperations>(),
                                               /*StoreInMemory=*/true, /*StoragePath=*/"", callbacks);
    if (callbacks.hasFoundInstalledHeaders) return build(input, std::move(installed));
    if (compiled && !callbacks.hasErrors)
      return std::make_shared<Preamble>(std::move(*compiled), std::move(callbacks.memory), input.job);
    if (diagnostics->hasFatalErrorOccurred()) break;
  }
  return nullptr;
}

bool Preamble::isValidFor(const Input &input) const {
  auto command = [](const Job &of) {
    return std::tie(of.file, of.directory, of.compilerFlags, of.shimIncludeDirectory);
  };
  // Clang compares sizes and whole seconds, which misses a quick edit and any unsaved one of the same length.
  auto isUnchanged = [&](const SourceFile &header) {
    auto buffer = input.savedFiles->getBufferForFile(header.name);
    auto status = input.savedFiles->status(header.name);
    return buffer && status && (*buffer)->getBuffer() == header.text &&
           (header.kind == FileKind::System || memory.kinds.contains(status->getUniqueID()));
  };
  return command(job) == command(input.job) && llvm::all_of(llvm::drop_begin(memory.files), isUnchanged) &&
         compiled.CanReuse(input.invocation, input.mainText, boundsOf(input), *input.savedFiles);
}

} // namespace arc::rewriter
