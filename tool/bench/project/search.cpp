#include "search.h"

#include <algorithm>
#include <iterator>
#include <set>

namespace tracker {

static bool isWorthIndexing(const std::string &word) {
  static const std::set<std::string> common{"a", "an", "of", "the"};
  return !word.empty() && !common.contains(word);
}

void Index::add(Ticket *ticket) {
  byNumber[ticket->number] = ticket;
  for (const std::string &word : ticket->words())
    if (isWorthIndexing(word)) byWord[word].push_back(ticket->number);
}

Ticket *Index::withNumber(int number) const {
  auto found = byNumber.find(number);
  if (found == byNumber.end()) return nullptr;
  return found->second;
}

std::vector<Ticket *> Index::matching(const std::vector<std::string> &words) const {
  std::optional<std::vector<int>> numbers;
  for (const std::string &word : words) {
    auto found = byWord.find(word);
    if (found == byWord.end()) return {};
    if (!numbers) numbers = found->second;
    std::vector<int> both;
    std::set_intersection(numbers->begin(), numbers->end(), found->second.begin(), found->second.end(),
                          std::back_inserter(both));
    numbers = std::move(both);
  }
  std::vector<Ticket *> tickets;
  for (int number : numbers.value_or(std::vector<int>())) tickets.push_back(withNumber(number));
  return tickets;
}

std::optional<std::string> Index::completion(std::string_view prefix) const {
  auto next = byWord.lower_bound(prefix);
  if (next == byWord.end() || !next->first.starts_with(prefix)) return std::nullopt;
  return next->first;
}

std::string searchSummary(Ticket *root) {
  Index *index = new Index;
  for (Ticket *ticket : root->all()) index->add(ticket);
  std::string summary;
  for (Ticket *ticket : index->matching({"fix", index->completion("ca").value_or("")})) summary += ticket->path() + " ";
  return summary;
}

} // namespace tracker
