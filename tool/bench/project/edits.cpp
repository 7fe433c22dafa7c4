#include "model.h"

#include <deque>
#include <functional>
#include <variant>

namespace tracker {
namespace {

struct Rename {
  std::string title;
};

struct Assign {
  Person *owner;
};

using Change = std::variant<Rename, Assign, State>;

class Editor : public arc::Object {
public:
  void observe(std::function<void(const std::string &)> observer) { observers.push_back(std::move(observer)); }

  void apply(Ticket *ticket, const Change &change) {
    Change before = exchange(ticket, change);
    Editor *__weak weakThis = this;
    undos.push_back(^{
      if (Editor *editor = weakThis) editor->exchange(ticket, before);
    });
    if (undos.size() > 8) undos.pop_front();
  }

  void undoAll() {
    for (; !undos.empty(); undos.pop_back()) undos.back()();
  }

private:
  Change exchange(Ticket *ticket, const Change &change) {
    for (const auto &observer : observers) observer(ticket->path());
    if (const auto *rename = std::get_if<Rename>(&change)) {
      Rename before{ticket->title};
      ticket->title = rename->title;
      return before;
    }
    if (const auto *assign = std::get_if<Assign>(&change)) {
      Assign before{ticket->owner};
      ticket->owner = assign->owner;
      return before;
    }
    State before = ticket->state;
    ticket->state = std::get<State>(change);
    return before;
  }

  std::deque<void (^)()> undos;
  std::vector<std::function<void(const std::string &)>> observers;
};

} // namespace

std::string editSummary(Ticket *root) {
  Editor *editor = new Editor;
  std::size_t announced = 0;
  editor->observe([&](const std::string &path) { announced += path.size(); });
  for (Ticket *ticket : root->children) {
    editor->apply(ticket, Rename{ticket->title + " again"});
    editor->apply(ticket, Assign{new Person("fourth")});
    editor->apply(ticket, State::Started);
  }
  editor->undoAll();
  return std::to_string(announced) + " " + root->children.front()->title;
}

} // namespace tracker
