// Finds a file's own declarations that the library's headers would have seen, had they been parsed after them.
#pragma once

#include "frontend/cache/schedule.h"

namespace arc::rewriter {

/// The first that could have changed a header, or clashed with one. `timeOf` says when a declaration was parsed.
const clang::NamedDecl *findInterference(clang::ASTContext &ast, const Schedule &schedule,
                                         llvm::function_ref<Schedule::Time(const clang::Decl *)> timeOf);

} // namespace arc::rewriter
