// The answers to an editor's questions. Each is a function from a document to the protocol's JSON.
#pragma once

#include "lsp/document.h"

namespace arc::rewriter::lsp {

Json inlayHints(const Document &document, const Json &range);
Json hover(const Document &document, const Json &position);
/// Ours only: Clang's own errors are clangd's to show.
Json diagnostics(const Document &document);
Json codeActions(const Document &document, const Json &range);
/// The rewritten text with its position map, or the last one and what is in the way.
Json rewrittenSource(const Document &document);

} // namespace arc::rewriter::lsp
