// RUN: %behaves
// A container of a known type owns its elements, even if a template makes it from dependent arguments.
#include "probe.h"

#include <utility>
#include <vector>

template <class T> void walk(T given) {
  for (id each : std::vector<id>{make("braces"), given}) show("vector", each);
  for (id each : std::initializer_list<id>{make("list"), given}) show("list", each);
  auto pair = std::pair<id, id>(make("parentheses"), given);
  given = nullptr;
  show("pair", pair.first);
}

int main() { walk(make("given")); }
