// JSON-RPC messages in the protocol's framing.
#pragma once

#include <nlohmann/json.hpp>

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>

namespace arc::rewriter::lsp {

using Json = nlohmann::json;

/// Null where the message has no such member, whatever its shape.
const Json &memberOf(const Json &json, std::initializer_list<const char *> path);

/// Nothing at the end of the input. A message that cannot be read is a discarded value.
std::optional<Json> readMessage(std::istream &input);
void writeMessage(std::ostream &output, Json message);

/// Messages that have been read but not handled. Reading ahead lets the server skip work that is out of date.
class Inbox {
public:
  /// Returns at the end of the input.
  void fill(std::istream &input);

  /// Nothing once the input has ended.
  std::optional<Json> take();
  /// Whether `take` would return at once, now or before the time is up.
  bool waitForMessage(std::chrono::milliseconds time);
  bool holds(const std::function<bool(const Json &)> &matches);

private:
  std::mutex mutex;
  std::condition_variable arrival;
  std::deque<Json> messages;
  bool hasEnded = false;
};

} // namespace arc::rewriter::lsp
