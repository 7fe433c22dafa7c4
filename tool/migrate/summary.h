// What arc-migrate says at its end.
#pragma once

#include "migrate/migration.h"

namespace arc::rewriter {

/// What was converted, what was not and why, and how to change the build.
std::string summaryOf(const Migration &migration, bool isWritten);

} // namespace arc::rewriter
