// System headers that use managed classes which an earlier `#include` has brought them.
#pragma once

#include "frontend/installed-headers.h"
#include "frontend/sources.h"

namespace arc::rewriter {

/// The system headers that declare something with a class of the shim or of a rewritten file in its type.
std::set<FileKey> findSystemUsers(const clang::ASTContext &ast, const Sources &sources);

} // namespace arc::rewriter
