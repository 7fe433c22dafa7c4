// What the parse of the input and that of the output share: Clang's settings, and the files that it sees.
#pragma once

#include "model/options.h"

#include <clang/Frontend/CompilerInvocation.h>
#include <clang/Frontend/FrontendAction.h>
#include <llvm/Support/VirtualFileSystem.h>

namespace arc::rewriter {

using FileSystemRef = llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>;

enum class Syntax { Dialect, Plain };

/// Unless the job's flags name another.
inline constexpr const char *parserStandard = "-std=gnu++20";
/// What is left of `-fopenmp` when its pragmas are only passed on.
inline constexpr const char *openMpMacro = "-D_OPENMP=201511";

/// The disk, seen from the job's folder, with its unsaved files on top.
FileSystemRef filesOf(const Job &job);

/// Null, or not to be used, if `errors` was told of one.
std::shared_ptr<clang::CompilerInvocation> invocationOf(const Job &job, Syntax syntax, FileSystemRef files,
                                                        clang::DiagnosticConsumer &errors);

/// Runs an action in a compiler of its own.
void execute(clang::FrontendAction &action, const clang::CompilerInvocation &invocation, FileSystemRef files,
             clang::DiagnosticConsumer &errors);

} // namespace arc::rewriter
