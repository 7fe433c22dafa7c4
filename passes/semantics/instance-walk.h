// Visits every instance of the user's templates, and files what it finds under the template's own tokens.
#pragma once

#include "semantics/instantiations.h"

namespace arc::rewriter {

void walkInstances(const Unit &unit, Instantiations &found);

} // namespace arc::rewriter
