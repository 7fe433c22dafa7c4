#include "checks/checks.h"

namespace arc::rewriter {

void runChecks(Unit &, std::vector<ClassSighting> &) {}

} // namespace arc::rewriter
