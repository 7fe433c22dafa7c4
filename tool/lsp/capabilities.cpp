#include "lsp/capabilities.h"

namespace arc::rewriter::lsp {

Capabilities::Capabilities(const Json &declared) {
  const Json &document = memberOf(declared, {"textDocument"}), &workspace = memberOf(declared, {"workspace"});
  for (const Json &format : memberOf(document, {"hover", "contentFormat"})) {
    prefersMarkdown = format == "markdown";
    if (prefersMarkdown || format == "plaintext") break;
  }
  showsRelatedInformation = memberOf(document, {"publishDiagnostics", "relatedInformation"}) == true;
  takesActionLiterals = memberOf(document, {"codeAction", "codeActionLiteralSupport"}).is_object();
  takesPreferredActions = memberOf(document, {"codeAction", "isPreferredSupport"}) == true;
  appliesEdits = memberOf(workspace, {"applyEdit"}) == true;
  refreshesHints = memberOf(workspace, {"inlayHint", "refreshSupport"}) == true;
  watchesFiles = memberOf(workspace, {"didChangeWatchedFiles", "dynamicRegistration"}) == true;
}

} // namespace arc::rewriter::lsp
