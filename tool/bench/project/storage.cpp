#include <fstream>
#include <iomanip>
#include <map>
#include <sstream>

#include "model.h"

namespace tracker {

static void save(Ticket *root, std::ostream &out) {
  for (Ticket *ticket : root->all()) {
    Ticket *above = ticket->parent;
    out << ticket->number << ' ' << (above ? above->number : -1) << ' ' << std::fixed << std::setprecision(1)
        << ticket->hours << ' ' << std::quoted(ticket->title) << ' '
        << std::quoted(ticket->owner ? ticket->owner->name : "") << '\n';
  }
}

static Ticket *load(std::istream &in) {
  std::map<int, Ticket *> tickets;
  std::map<std::string, Person *> people;
  for (std::string line; std::getline(in, line);) {
    std::istringstream fields(line);
    int number = 0, above = 0;
    double hours = 0;
    std::string title, owner;
    if (!(fields >> number >> above >> hours >> std::quoted(title) >> std::quoted(owner)))
      throw std::runtime_error("not a ticket: " + line);
    Ticket *ticket = new Ticket(number, title);
    ticket->hours = hours;
    if (!owner.empty() && !people.contains(owner)) people[owner] = new Person(owner);
    if (!owner.empty()) ticket->owner = people[owner];
    if (above >= 0) tickets.at(above)->add(ticket);
    tickets[number] = ticket;
  }
  return tickets.at(0);
}

bool saveFile(Ticket *root, const std::string &path) {
  std::ofstream file(path);
  save(root, file);
  return file.good();
}

std::string savedAndLoaded(Ticket *root) {
  std::stringstream first, second;
  save(root, first);
  save(load(first), second);
  return std::to_string(second.str().size()) + (first.str() == second.str() ? " alike" : " unlike");
}

} // namespace tracker
