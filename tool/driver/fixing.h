// --fix: applies fix-its until none is left.
#pragma once

#include "driver/session.h"

namespace arc::rewriter {

/// A fix that would break any of the jobs is reported and left out. The others are written together, at the end.
void applyFixIts(Session &session, const std::vector<Task> &jobs);

} // namespace arc::rewriter
