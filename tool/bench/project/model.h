// A small ticket tracker, which `builds.py` copies to make a project. Each copy has a namespace for `tracker`.
#pragma once

#include <arc/arc.h>

#include <string>
#include <vector>

namespace tracker {

class Person : public arc::Object {
public:
  explicit Person(std::string name) : name(std::move(name)) {}
  std::string name;
};

enum class State { Open, Started, Done };

class Ticket : public arc::Object {
public:
  Ticket(int number, std::string title) : number(number), title(std::move(title)) {}

  void add(Ticket *child);
  void walk(ARC_NOESCAPE void (^visit)(Ticket *ticket));
  std::string path() const;
  std::vector<Ticket *> all();
  std::vector<std::string> words() const;

  int number;
  std::string title;
  State state = State::Open;
  double hours = 1;
  Person *owner = nullptr;
  Ticket *__weak parent = nullptr;
  std::vector<Ticket *> children;
};

Ticket *newSampleTree(int count);
std::string searchSummary(Ticket *root);
std::string editSummary(Ticket *root);
std::string savedAndLoaded(Ticket *root);
std::string planSummary(Ticket *root);
std::string workSummary(Ticket *root);

} // namespace tracker
