// What instantiations made of the templates in headers, in a form that one translation unit can hand to another.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <string>

namespace arc::rewriter {

struct FactPlace {
  std::string path;
  unsigned offset = 0;  ///< Of the token, or of the macro use that makes it.
  unsigned ordinal = 0; ///< Of the token in that use.
  unsigned aspect = 0;

  auto operator<=>(const FactPlace &) const = default;
};

/// Each value is a set of bits, so the facts of several units are united with `|`.
using TemplateFacts = std::map<FactPlace, std::uint64_t>;

} // namespace arc::rewriter
