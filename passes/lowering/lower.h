// Decides every ARC operation, and the edits that spell them.
#pragma once

#include "frontend/unit.h"
#include "model/edit.h"

namespace arc::rewriter {

void lower(Unit &unit, Draft &draft);

} // namespace arc::rewriter
