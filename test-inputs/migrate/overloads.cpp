// RUN: %migrates
// Overloads for a smart and a raw pointer would become one function, or take each other's calls.
#include <cstdio>
#include <memory>

struct Hidden {};
struct Owner {
  void add(std::shared_ptr<Hidden>) { std::puts("owned"); }
};
struct Group : Owner {
  using Owner::add;
  void add(Hidden *) { std::puts("borrowed"); }
};

struct Diverted {};
void show(const std::shared_ptr<Diverted> &) { std::puts("object"); }
void show(const void *) { std::puts("address"); }

struct Unrelated {};
void name(std::shared_ptr<Unrelated>) { std::puts("unrelated"); }
void name(const char *text) { std::puts(text); }

int main() {
  Group().add(std::make_shared<Hidden>());
  show(std::make_shared<Diverted>().get());
  name(std::make_shared<Unrelated>());
}
