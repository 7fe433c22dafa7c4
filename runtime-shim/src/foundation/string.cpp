#include "internal.h"
#include <arc/foundation/string.h>
#include <utility>

namespace arc {

String *String::of(std::string text) { return detail::autoreleased(new String(std::move(text))); }

std::size_t String::hashAsKey() const { return std::hash<std::string>()(text_); }

bool String::equalsAsKey(const Object *other) const {
  const auto *string = other && detail::dynamicType(other) ? dynamic_cast<const String *>(other) : nullptr;
  return string && string->text_ == text_;
}

Exception *Exception::of(std::string name, std::string reason) {
  return detail::autoreleased(new Exception(std::move(name), std::move(reason)));
}

} // namespace arc
