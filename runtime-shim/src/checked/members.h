// The names of the members of managed classes, as far as the rewriter has told them.
#pragma once

#include <arc/runtime.h>
#include <string>

namespace arc::checked {

/// `the member 'next'`, or else `the member at offset 16`.
std::string describeMember(const Object *holder, std::size_t offset);

} // namespace arc::checked
