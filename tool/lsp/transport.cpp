#include "lsp/transport.h"

#include <llvm/ADT/StringRef.h>

#include <istream>
#include <ostream>

namespace arc::rewriter::lsp {
namespace {

constexpr size_t longestMessage = size_t{1} << 28;

} // namespace

const Json &memberOf(const Json &json, std::initializer_list<const char *> path) {
  static const Json null;
  const Json *at = &json;
  for (const char *name : path) at = at->contains(name) ? &at->at(name) : &null;
  return *at;
}

std::optional<Json> readMessage(std::istream &input) {
  constexpr llvm::StringRef field = "Content-Length:";
  std::optional<size_t> length;
  bool hasHeader = false;
  for (std::string line; std::getline(input, line);) {
    llvm::StringRef header = llvm::StringRef(line).trim();
    // Not only at the start: the rest of a message with a wrong length stands before the next one's header.
    if (size_t at = header.rfind_insensitive(field), value = 0; at != llvm::StringRef::npos) {
      bool isNumber = !header.substr(at + field.size()).trim().getAsInteger(10, value);
      length = isNumber && value <= longestMessage ? std::optional(value) : std::nullopt;
    }
    hasHeader |= !header.empty();
    if (!header.empty() || !hasHeader) continue;
    if (!length) return Json(Json::value_t::discarded);
    std::string body(*length, '\0');
    if (!input.read(body.data(), static_cast<std::streamsize>(body.size()))) break;
    return Json::parse(body, nullptr, /*allow_exceptions=*/false);
  }
  return std::nullopt;
}

void writeMessage(std::ostream &output, Json message) {
  message["jsonrpc"] = "2.0";
  std::string body = message.dump(-1, ' ', false, Json::error_handler_t::replace);
  output << "Content-Length: " << body.size() << "\r\n\r\n" << body << std::flush;
}

void Inbox::fill(std::istream &input) {
  for (bool isOpen = true; isOpen; arrival.notify_one()) {
    std::optional<Json> message = readMessage(input);
    isOpen = message.has_value();
    std::lock_guard lock(mutex);
    if (message) messages.push_back(std::move(*message));
    hasEnded = !isOpen;
  }
}

std::optional<Json> Inbox::take() {
  std::unique_lock lock(mutex);
  arrival.wait(lock, [&] { return hasEnded || !messages.empty(); });
  if (messages.empty()) return std::nullopt;
  std::optional<Json> message(std::in_place, std::move(messages.front()));
  messages.pop_front();
  return message;
}

bool Inbox::waitForMessage(std::chrono::milliseconds time) {
  std::unique_lock lock(mutex);
  return arrival.wait_for(lock, time, [&] { return hasEnded || !messages.empty(); });
}

bool Inbox::holds(const std::function<bool(const Json &)> &matches) {
  std::lock_guard lock(mutex);
  return std::ranges::any_of(messages, matches);
}

} // namespace arc::rewriter::lsp
