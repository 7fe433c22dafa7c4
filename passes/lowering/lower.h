// Decides every ARC operation, and the edits that spell them.
#pragma once

#include "model/edit.h"
#include "semantics/unit.h"

namespace arc::rewriter {

void lower(Unit &unit, Draft &draft);

} // namespace arc::rewriter
