#include "frontend/invocation.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/Utils.h>

using namespace clang;

namespace arc::rewriter {

FileSystemRef filesOf(const Job &job) {
  auto unsaved = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  auto files = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(llvm::vfs::createPhysicalFileSystem());
  files->pushOverlay(unsaved);
  // If the folder is gone, Clang says which file it cannot find.
  if (!job.directory.empty()) std::ignore = files->setCurrentWorkingDirectory(job.directory);
  for (const auto &[path, text] : job.unsavedFiles)
    unsaved->addFile(path, 0, llvm::MemoryBuffer::getMemBufferCopy(text));
  return files;
}

std::shared_ptr<CompilerInvocation> invocationOf(const Job &job, Syntax syntax, FileSystemRef files,
                                                 DiagnosticConsumer &errors) {
  // Naming Clang's own driver makes it find its own headers.
  std::vector<const char *> arguments{ARC_CLANG_DRIVER, "-fsyntax-only", "-std=gnu++20"};
  for (const std::string &flag : job.compilerFlags) arguments.push_back(flag.c_str());
  if (syntax == Syntax::Dialect) arguments.push_back("-fblocks");
  arguments.insert(arguments.end(), {"-w", "-fno-caret-diagnostics", "-isystem", job.shimIncludeDirectory.c_str(), "-x",
                                     "c++", job.file.c_str()});
  CreateInvocationOptions options;
  options.VFS = std::move(files);
  options.Diags = CompilerInstance::createDiagnostics(new DiagnosticOptions, &errors, /*ShouldOwnClient=*/false);
  std::shared_ptr<CompilerInvocation> invocation = createInvocation(arguments, options);
  if (!invocation) return nullptr;
  invocation->getFrontendOpts().DisableFree = false;
  invocation->getDependencyOutputOpts() = {};
  // Otherwise the main file's `#pragma once` is ignored, and a header that its own includes include is read twice.
  invocation->getLangOpts().IsHeaderFile = true;
  return invocation;
}

void execute(FrontendAction &action, const CompilerInvocation &invocation, FileSystemRef files,
             DiagnosticConsumer &errors) {
  CompilerInstance compiler;
  compiler.setInvocation(std::make_shared<CompilerInvocation>(invocation));
  compiler.createDiagnostics(&errors, /*ShouldOwnClient=*/false);
  compiler.createFileManager(std::move(files));
  compiler.ExecuteAction(action);
}

} // namespace arc::rewriter
