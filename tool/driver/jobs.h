// The files that a command line names, each with its flags.
#pragma once

#include "driver/settings.h"
#include "support/task.h"

#include <llvm/Support/Error.h>

namespace arc::rewriter {

/// With a database and no files, all that it lists.
llvm::Expected<std::vector<Task>> jobsOf(const Settings &settings);

} // namespace arc::rewriter
