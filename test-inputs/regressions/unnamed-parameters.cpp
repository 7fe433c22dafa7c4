// RUN: %behaves
// A parameter holds its object even if it has no name, and a template's type.
#include "probe.h"

static id owner;

static void drop(const char *where) {
  owner = nullptr;
  say(where);
}

template <class T> void single(T) { drop("single"); }
template <class T> void defaulted(const T, T = T()) { drop("defaulted"); }
template <class T> void pointer(T *) { drop("pointer"); }
template <class... T> void pack(T...) { drop("pack"); }

template <class T> struct Box {
  explicit Box(T) { drop("constructor"); }
};

int main() {
  auto lambda = [](auto) { drop("lambda"); };
  owner = make("1");
  single(owner);
  owner = make("2");
  defaulted(owner);
  owner = make("3");
  pack(0, owner);
  owner = make("4");
  lambda(owner);
  owner = make("5");
  Box<id> built(owner);
  owner = make("6");
  pointer(owner);
  single(7);
  pack();
}
