// Checks, fixes or rewrites many translation units as one program.
#pragma once

#include "driver/session.h"

namespace arc::rewriter {

/// Works in parallel, but reports and writes in the order of the jobs.
void rewriteProject(Session &session, const std::vector<Task> &jobs);

} // namespace arc::rewriter
