// Syntax colouring that needs no parser.
#pragma once

#include <string_view>
#include <vector>

namespace arc::rewriter {

enum class Syntax : unsigned char { Plain, Keyword, Dialect, Comment, String, Number, Directive };

/// What each byte of C++ or dialect text is part of.
std::vector<Syntax> highlight(std::string_view text);

} // namespace arc::rewriter
