// Gets the dialect's words through Clang's C++ parser.
#pragma once

#include "model/tokens.h"

#include <clang/Basic/Diagnostic.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <span>

namespace arc::rewriter {

/// A macro that stands for a word of the dialect while parsing.
struct DialectMacro {
  std::string_view name, definition;
  Keyword keyword;
  std::string_view spelling; ///< What its token is called, if not `name`.
};

std::span<const DialectMacro> dialectMacros();

/// Adds the dialect's definitions to Clang's predefines: after its own macros, and before any `-include`.
std::string withPrelude(std::string predefines);

/// Text that Clang printed, with the qualifiers in its types called by the dialect's names.
std::string withDialectQualifiers(llvm::StringRef printed);

/// Silences what is an error only because Clang does not know that ARC, or our own exceptions, will be added.
void allowDialect(clang::DiagnosticsEngine &engine);

/// Replaces what no macro can (`@try`, `catch (...)` before a finally, Clang's attributes and loop pragmas) with
/// words of the same length, so that offsets stay true.
std::string respell(std::string text);

/// Shows Clang the respelled files.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> respelling(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files);

} // namespace arc::rewriter
