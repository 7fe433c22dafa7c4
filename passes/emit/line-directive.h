#pragma once

#include <string>
#include <string_view>

namespace arc::rewriter {

/// `#line N "name"`, without a line ending. Any byte of the name survives.
std::string lineDirective(unsigned line, std::string_view fileName);

} // namespace arc::rewriter
