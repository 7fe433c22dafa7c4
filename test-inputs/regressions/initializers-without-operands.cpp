// RUN: %behaves
// A parameter outlives an initialiser that drops its last other owner, even where no operand comes before that.
#include "probe.h"
#include <map>
#include <memory>
#include <optional>
#include <vector>

static id object;

struct Drops {
  template <class... T> explicit Drops(T &&...) { object = nullptr; }
};
struct Quiet {
  Quiet() {}
};

template <class... T> struct Expands : Drops {
  explicit Expands(T... given) : Drops(given...) { say("expanded"); }
};
struct Empty : Drops {
  explicit Empty(id given) : Drops() { show("empty", given); }
};
struct Later : Quiet {
  Drops member;
  explicit Later(id given) : Quiet(), member(1.0) { show("later", given); }
};

template <class T> void inParentheses() { T made(object); }
template <class T> void inBraces() { T made{object}; }
template <class T> void asTemporary() { (void)T(object); }
template <class T, class... A> void forwarded(A &&...given) { [[maybe_unused]] T made(std::forward<A>(given)...); }
template <class T> void emplaced(std::optional<T> &place) { place.emplace(object); }

static void inTemplates() {
  object = make("parentheses");
  inParentheses<Empty>();
  object = make("braces");
  inBraces<Empty>();
  object = make("temporary");
  asTemporary<Empty>();
  object = make("forwarded");
  forwarded<Empty>(object);
  forwarded<int>(1);
  std::optional<Empty> place;
  object = make("emplaced");
  emplaced(place);
}

static void inLibraries() {
  std::optional<Empty> place;
  object = make("optional");
  place.emplace(object);
  std::vector<Empty> list;
  object = make("vector");
  list.emplace_back(object);
  std::map<int, Empty> table;
  object = make("map");
  table.try_emplace(1, object);
  object = make("shared");
  auto shared = std::make_shared<Empty>(object);
}

int main() {
  object = make("a");
  Expands<id> expands(object);
  object = make("b");
  Empty empty(object);
  object = make("c");
  Later later(object);
  inTemplates();
  inLibraries();
  say("end");
}
