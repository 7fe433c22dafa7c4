// Decides every ARC operation, and the edits that spell them.
#pragma once

#include "model/edit.h"
#include "semantics/unit.h"

namespace arc::rewriter {

/// Returns what the unit's instantiations make of its headers, if those are shared.
TemplateFacts lower(Unit &unit, Draft &draft);

} // namespace arc::rewriter
