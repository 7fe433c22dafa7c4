#pragma once

#include <cstdint>

namespace arc::rewriter::lsp {

/// Ends the server once that process has gone, since a child of the editor may hold the input open. One that cannot be
/// seen even now is ignored: the server may be in a container.
void endWithProcess(int64_t id);

} // namespace arc::rewriter::lsp
