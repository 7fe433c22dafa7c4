// The tokens of a text as it is written: no directive is obeyed, and no macro expanded.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringRef.h>

namespace arc::rewriter {

/// Each token points into `text`.
void forEachRawToken(const std::string &text, llvm::function_ref<void(llvm::StringRef token, bool startsLine)> use);

} // namespace arc::rewriter
