// The answers to an editor's questions. Each is a function from a document to the protocol's JSON.
#pragma once

#include "lsp/capabilities.h"
#include "lsp/document.h"

namespace arc::rewriter::lsp {

/// Stands for a fix in an editor that takes no edit with a code action.
inline constexpr std::string_view applyFixCommand = "arc.applyFix";

Json inlayHints(const Document &document, const Json &parameters, const Capabilities &client);
Json hover(const Document &document, const Json &parameters, const Capabilities &client);
/// Ours only: Clang's own errors are clangd's to show.
Json diagnostics(const Document &document, const Capabilities &client);
Json codeActions(const Document &document, const Json &parameters, const Capabilities &client);
/// The edit for the argument of an `applyFixCommand`. Nothing if the fix is no longer on offer.
std::optional<Json> editOfCommand(const Document &document, const Json &argument);
/// The rewritten text with its position map, or the last one and what is in the way.
Json rewrittenSource(const Document &document);

} // namespace arc::rewriter::lsp
