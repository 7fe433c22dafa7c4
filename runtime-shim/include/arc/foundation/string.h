#pragma once

#include <arc/runtime.h>
#include <string>

namespace arc {

/// Immutable text. As a dictionary key, it equals any String with the same text.
class ARC_EXPORT String : public Object {
public:
  explicit String(std::string text = {}) : text_(static_cast<std::string &&>(text)) {}
  String(const String &) = default;
  String &operator=(const String &) = delete;

  static String *of(std::string text);

  const std::string &text() const noexcept { return text_; }
  const char *c_str() const noexcept { return text_.c_str(); }
  std::size_t size() const noexcept { return text_.size(); }

  std::size_t hashAsKey() const override;
  bool equalsAsKey(const Object *other) const override;

private:
  std::string text_;
  ARC_MAY_LIVE_BY_VALUE(String);
};

/// An object to throw.
class ARC_EXPORT Exception : public Object {
public:
  explicit Exception(std::string name, std::string reason = {})
      : name_(static_cast<std::string &&>(name)), reason_(static_cast<std::string &&>(reason)) {}

  static Exception *of(std::string name, std::string reason = {});

  const char *name() const noexcept { return name_.c_str(); }
  const char *reason() const noexcept { return reason_.c_str(); }

private:
  std::string name_, reason_;
  ARC_MAY_LIVE_BY_VALUE(Exception);
};

} // namespace arc
