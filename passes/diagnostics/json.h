// What the JSON documents have in common.
#pragma once

#include "model/diagnostic.h"

#include <nlohmann/json.hpp>

namespace arc::rewriter {

using OrderedJson = nlohmann::ordered_json;

/// Bytes that are not UTF-8 become U+FFFD.
inline std::string textOf(const OrderedJson &json) {
  return json.dump(2, ' ', false, OrderedJson::error_handler_t::replace) + "\n";
}

template <class Items, class Convert> OrderedJson arrayOf(const Items &items, Convert convert) {
  OrderedJson array = OrderedJson::array();
  for (const auto &item : items) array.push_back(convert(item));
  return array;
}

OrderedJson placeAsJson(const SourceFile &file, unsigned offset);
OrderedJson diagnosticArray(std::span<const Diagnostic> diagnostics, std::span<const SourceFile> files);

} // namespace arc::rewriter
