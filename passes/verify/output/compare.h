#pragma once

#include "verify/output/findings.h"

namespace arc::rewriter {

/// Reports each choice that the compiler makes otherwise in the output.
void compareMeanings(const Meaning &input, const Meaning &output, Findings &findings);

} // namespace arc::rewriter
