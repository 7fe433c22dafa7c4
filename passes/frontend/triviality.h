// Makes the triviality traits say what they say under ARC: a type that owns an object is not trivial.
// To Clang it holds a plain pointer, and it would instantiate the branches that the output does not take.
#pragma once

#include "frontend/clang-ast.h"

#include <clang/AST/ASTConsumer.h>

namespace arc::rewriter {

/// Macros that make each such built-in trait also ask whether a marker class is final.
std::string trivialityPrelude();

/// Makes the marker final for each type of which `ownsObjects` is true.
std::unique_ptr<clang::ASTConsumer> trivialityConsumer(std::function<bool(clang::QualType)> ownsObjects);

} // namespace arc::rewriter
