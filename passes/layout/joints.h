// How good a place for a break there is between two words.
#pragma once

#include "layout/brackets.h"

namespace arc::rewriter {

/// What stands between two words, best for a break first.
enum class Joint { Statement, Body, Comma, Choice, Or, And, Assignment, Operator, Opening, Member, Space, None };

/// The joint before each word.
std::vector<Joint> jointsOf(llvm::ArrayRef<Word> words, llvm::ArrayRef<Nesting> nesting);

/// Whether the word begins a statement that has a condition and a body.
bool isHead(llvm::StringRef word);

} // namespace arc::rewriter
