// Whether `arc::Object` may bring its own `operator new` and `operator delete`.
#pragma once

#include "semantics/unit.h"

namespace arc::rewriter {

/// In the class itself, not in a base.
bool declaresOperator(const clang::CXXRecordDecl *record, clang::OverloadedOperatorKind kind);

/// False if they would be ambiguous or out of reach in some class of the unit, or would hide a global one.
bool objectMayAllocate(const Unit &unit);

} // namespace arc::rewriter
