// RUN: %behaves
// Under Clang's ARC, std::move leaves its source alone inside the braces of a single pointer, and in a weak store.
#include "probe.h"
#include <utility>

static id source;

static void check(const char *form) {
  show(form, source);
  source = make("source");
}

struct Member {
  id held;
  Member() : held{std::move(source)} {}
};

struct Aggregate {
  id held;
};

struct Default {
  id held{std::move(source)};
};

template <class T> void generic(T &from) { T to{std::move(from)}; (void)to; }

static id __weak watchers[1];
static int first() { return 0; }

template <class T> void watch(T &from) { watchers[first()] = std::move(from); }

int main() {
  source = make("source");
  { id direct{std::move(source)}; check("direct"); }
  { id copied = {std::move(source)}; check("copy list"); }
  { id parentheses(std::move(source)); check("parentheses"); }
  { auto deduced{std::move(source)}; check("deduced"); }
  { __block id shared{std::move(source)}; check("shared"); }
  if (id header{std::move(source)}) check(header ? "header" : "");
  { id assigned; assigned = {std::move(source)}; check("assigned"); }
  { id cast = id{std::move(source)}; check("cast"); }
  { Member member; check("member"); }
  { Default member; check("default"); }
  { Aggregate aggregate{std::move(source)}; check("aggregate"); }
  { id array[] = {std::move(source)}; check("array"); }
  { auto lambda = [held{std::move(source)}] { (void)held; }; check("capture"); }
  { generic(source); check("template"); }
  id __weak watcher = source;
  id __weak other{std::move(watcher)};
  show("weak", watcher);
  show("its copy", other);
  Aggregate owner{make("owned")};
  watchers[first()] = std::move(owner.held);
  watchers[first()] = (first(), std::move(owner.held));
  watch(owner.held);
  show("watched", owner.held);
  source = nullptr;
}
