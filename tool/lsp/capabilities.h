// What the editor has said that it understands.
#pragma once

#include "lsp/transport.h"

namespace arc::rewriter::lsp {

struct Capabilities {
  Capabilities() = default;
  /// From the member of `initialize`, whatever its shape.
  explicit Capabilities(const Json &declared);

  bool prefersMarkdown = false;
  bool showsRelatedInformation = false;
  bool takesActionLiterals = false;
  bool takesPreferredActions = false;
  bool appliesEdits = false;
  bool refreshesHints = false;
  bool watchesFiles = false;
};

} // namespace arc::rewriter::lsp
