#include "frontend/invocation.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/Utils.h>

using namespace clang;

namespace arc::rewriter {
namespace {

/// Errors by default in Clang, for what GCC accepts. They are for the real compiler to judge.
constexpr std::array gccLeniency{"-Wno-c++11-narrowing",
                                 "-Wno-register",
                                 "-Wno-enum-constexpr-conversion",
                                 "-Wno-invalid-constexpr",
                                 "-Wno-reserved-user-defined-literal",
                                 "-Wno-missing-template-arg-list-after-template-kw"};

/// GCC's own headers are mostly for GCC alone, so only these are lent to Clang, from a folder that is not on disk.
constexpr std::array gccHeaders{"omp.h", "openacc.h", "quadmath.h", "quadmath_weak.h"};
constexpr llvm::StringLiteral lentFolder = "/arc-rewrite/gcc/";

std::string lendingText(StringRef header) {
  // Clang's `malloc` attribute takes no arguments.
  return ("#define __malloc__(...) __malloc__\n#include <include/" + header + ">\n#undef __malloc__\n").str();
}

/// Clang's driver reaches the C++ library from GCC's folder, as in `lib/gcc/TARGET/12/../../../../include/c++/12`.
void lendGccHeaders(HeaderSearchOptions &search) {
  for (const HeaderSearchOptions::Entry &entry : search.UserEntries) {
    size_t climb = entry.Path.find("/../", entry.Path.find("/gcc"));
    if (climb == std::string::npos || !StringRef(entry.Path).contains("/c++/")) continue;
    std::string gccFolder = entry.Path.substr(0, climb);
    for (StringRef folder : {StringRef(lentFolder), StringRef(gccFolder)})
      search.AddPath(folder, frontend::After, /*IsFramework=*/false, /*IgnoreSysRoot=*/true);
    return;
  }
}

} // namespace

FileSystemRef filesOf(const Job &job) {
  auto unsaved = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  auto files = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(llvm::vfs::createPhysicalFileSystem());
  files->pushOverlay(unsaved);
  // If the folder is gone, Clang says which file it cannot find.
  if (!job.directory.empty()) std::ignore = files->setCurrentWorkingDirectory(job.directory);
  for (const auto &[path, text] : job.unsavedFiles)
    unsaved->addFile(path, 0, llvm::MemoryBuffer::getMemBufferCopy(text));
  for (StringRef header : gccHeaders)
    unsaved->addFile(lentFolder + header, 0, llvm::MemoryBuffer::getMemBufferCopy(lendingText(header)));
  return files;
}

std::shared_ptr<CompilerInvocation> invocationOf(const Job &job, Syntax syntax, FileSystemRef files,
                                                 DiagnosticConsumer &errors) {
  // Naming Clang's own driver makes it find its own headers.
  std::vector<const char *> arguments{ARC_CLANG_DRIVER, "-fsyntax-only", parserStandard};
  for (const std::string &flag : job.compilerFlags) {
    // With OpenMP, Clang would wrap statements in nodes of its own.
    if (flag == "-fopenmp" || flag.starts_with("-fopenmp="))
      arguments.push_back(openMpMacro);
    else if (flag != "-fopenmp-simd")
      arguments.push_back(flag.c_str());
  }
  llvm::append_range(arguments, gccLeniency);
  if (syntax == Syntax::Dialect) arguments.push_back("-fblocks");
  arguments.insert(arguments.end(), {"-w", "-fno-caret-diagnostics", "-isystem", job.shimIncludeDirectory.c_str(), "-x",
                                     "c++", job.file.c_str()});
  CreateInvocationOptions options;
  options.VFS = std::move(files);
  options.Diags = CompilerInstance::createDiagnostics(new DiagnosticOptions, &errors, /*ShouldOwnClient=*/false);
  std::shared_ptr<CompilerInvocation> invocation = createInvocation(arguments, options);
  if (!invocation) return nullptr;
  lendGccHeaders(invocation->getHeaderSearchOpts());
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
