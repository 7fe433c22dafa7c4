#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <unordered_map>

#include "model.h"

namespace tracker {

class Index : public arc::Object {
public:
  void add(Ticket *ticket);
  Ticket *withNumber(int number) const;
  std::vector<Ticket *> matching(const std::vector<std::string> &words) const;
  std::optional<std::string> completion(std::string_view prefix) const;

private:
  std::unordered_map<int, Ticket *> byNumber;
  std::map<std::string, std::vector<int>, std::less<>> byWord;
};

} // namespace tracker
