#include "model.h"

#include <algorithm>
#include <cctype>
#include <stdexcept>

namespace tracker {

void Ticket::add(Ticket *child) {
  for (Ticket *above = this; above; above = above->parent)
    if (above == child) throw std::invalid_argument("ticket " + std::to_string(number) + " would contain itself");
  if (Ticket *old = child->parent) old->children.erase(std::find(old->children.begin(), old->children.end(), child));
  child->parent = this;
  children.push_back(child);
}

void Ticket::walk(ARC_NOESCAPE void (^visit)(Ticket *ticket)) {
  visit(this);
  for (Ticket *child : children) child->walk(visit);
}

std::string Ticket::path() const {
  Ticket *above = parent;
  return (above ? above->path() + "/" : std::string()) + std::to_string(number);
}

std::vector<Ticket *> Ticket::all() {
  __block std::vector<Ticket *> found;
  walk(^(Ticket *ticket) {
    found.push_back(ticket);
  });
  std::sort(found.begin(), found.end(), [](Ticket *left, Ticket *right) { return left->number < right->number; });
  return found;
}

std::vector<std::string> Ticket::words() const {
  std::vector<std::string> found(1);
  for (unsigned char letter : title) {
    if (std::isalnum(letter))
      found.back() += static_cast<char>(std::tolower(letter));
    else if (!found.back().empty())
      found.emplace_back();
  }
  return found;
}

Ticket *newSampleTree(int count) {
  const std::vector<std::string> verbs{"Fix", "Test", "Describe"}, nouns{"parser", "cache", "login", "export"};
  std::vector<Person *> people{new Person("first"), new Person("second"), new Person("third")};
  std::vector<Ticket *> tickets{new Ticket(0, "Release")};
  for (int number = 1; number < count; ++number) {
    Ticket *ticket = new Ticket(number, verbs[number % 3] + " the " + nouns[number % 4]);
    ticket->owner = people[number / 2 % 3];
    ticket->hours = 1 + number % 5;
    tickets[number / 3]->add(ticket);
    tickets.push_back(ticket);
  }
  return tickets.front();
}

} // namespace tracker
