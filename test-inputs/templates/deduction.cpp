// RUN: %behaves -- -pedantic-errors -Wno-unused -Wno-unused-parameter -Wno-missing-field-initializers
// Templates deduce from managed pointers as they do in the source.
#include "Inputs/deduction.h"

#include <algorithm>
#include <cstdio>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

// std::sort with a comparator that takes `const auto *`.
namespace autoStarLambda {
void run() {
  std::vector<Probe *> probes{new Probe("a")};
  std::sort(probes.begin(), probes.end(), [](const auto *x, const auto *y) { return *x->name < *y->name; });
}
}

// A function template that takes 'T *const &', the direct translation of 'const std::shared_ptr<T> &'.
namespace constRefToDeducedPointer {
struct Managed : arc::Object { int id = 1; };
struct Ordinary { int id = 2; };

template <class T> int idOf(T *const &thing) { return thing->id; }

void run() {
  Managed *managed = new Managed;
  Ordinary ordinary, *pointer = &ordinary;
  std::printf("%d %d\n", idOf(managed), idOf(pointer));
}
}

// A class template with a reference constructor parameter, deduced from a lambda as a scope guard is.
namespace ctadReferenceConstructor {
struct Page : arc::Object { int number = 3; };

template <class T> class Holder {
public:
  explicit Holder(T &&item) : item_(std::move(item)) {}
  const T &item() const { return item_; }

private:
  T item_;
};

void run() {
  Holder<Page *> page(new Page);
  auto answer = Holder([] { return 42; });
  std::printf("%d %d\n", page.item()->number, answer.item()());
}
}

// Tag dispatch: a function template that deduces its type from a std::type_identity<T> argument.
namespace deducedArgumentWrapped {
struct Item : arc::Object {};

template <class T> T emptyValue(std::type_identity<T>) { return T(); }

void run() {
  Item *item = emptyValue(std::type_identity<Item *>());
  int number = emptyValue(std::type_identity<int>());
  std::printf("%s %d\n", item ? "item" : "null", number);
}
}

// An explicit specialization whose template argument is deduced from its result type.
namespace explicitSpecializationByResult {
struct Note : arc::Object {};

template <class T> T fallback() { return T(); }
template <> int fallback() { return -1; }

void run() {
  Note *note = fallback<Note *>();
  std::printf("%s %d\n", note ? "note" : "null", fallback<int>());
}
}

// A member function of an enable_if partial specialization, defined outside the class.
namespace partialSpecializationOutOfLine {
struct Shape : arc::Object { int sides = 4; };

template <class T> struct Indirect { static constexpr bool value = std::is_pointer_v<T>; };

template <class T, class = void> struct Printer;
template <class T> struct Printer<T, std::enable_if_t<Indirect<T>::value != false>> {
  void print(T shape);
};

template <class T> void Printer<T, std::enable_if_t<Indirect<T>::value != false>>::print(T shape) {
  std::printf("%d sides\n", shape->sides);
}

void run() { Printer<Shape *>().print(new Shape); }
}

// A recursive class template with a plain pointer to a pair of itself, which is legal while it is still incomplete.
namespace recursiveTypeInstantiatedEarly {
struct Label : arc::Object { int id = 9; };

template <class T, template <class, class> class Pair = std::pair> struct Tree {
  using Branches = Pair<Tree, Tree>;
  T label;
  Branches *branches = nullptr;
};

void run() {
  Tree<Label *> tree{new Label};
  std::printf("%d %s\n", tree.label->id, tree.branches ? "fork" : "leaf");
}
}

// A policy class is passed as a template template argument, and also named directly.
namespace templateTemplate {
template <class T> struct Box { T item; };
template <template <class> class Storage> struct Owner { Storage<id> storage; };
void run() {
  Owner<Box> owner{{make("a")}};
  Box<id> &box = owner.storage;
}
}

// Generic code asks std::pointer_traits for the class of a pointer.
namespace pointerTraits {
void run() { std::pointer_traits<Probe *>::element_type *probe = new Probe("a"); }
}

// A header's template calls an overload set that has a pointer overload and a generic fallback.
namespace headerTemplateOverload {
void run() { log(make("a")); }
}

// The textbook search-tree insert, as a template in a header.
namespace headerTreeInsert {
void run() {
  Tree<int> *root = nullptr;
  insert(root, 2);
  insert(root, 1);
  std::printf("%d\n", root->left->key);
}
}

// A partial specialisation deduces the class behind a stored pointer.
namespace storedPointerPattern {
template <class T> struct Kind { static constexpr const char *name = "other"; };
template <class T> struct Kind<T *> { static constexpr const char *name = "pointer"; };
template <class T> struct Kind<std::vector<T *>> { static constexpr const char *name = "pointers"; };
template <class T> struct Kind<std::vector<T>> { static constexpr const char *name = Kind<T>::name; };
template <class T> constexpr bool isPtrs = false;
template <class T> constexpr bool isPtrs<std::vector<T *>> = true;
template <class T> const char *kindOf(const T &) { return Kind<T>::name; }
void run() { std::vector<id> v; std::vector<int *> n; id x; say(kindOf(v)); say(kindOf(n)); say(kindOf(x)); say(isPtrs<decltype(v)> ? "y" : "n"); }
}

int main() {
  say("-- autoStarLambda");
  autoStarLambda::run();
  say("-- constRefToDeducedPointer");
  constRefToDeducedPointer::run();
  say("-- ctadReferenceConstructor");
  ctadReferenceConstructor::run();
  say("-- deducedArgumentWrapped");
  deducedArgumentWrapped::run();
  say("-- explicitSpecializationByResult");
  explicitSpecializationByResult::run();
  say("-- partialSpecializationOutOfLine");
  partialSpecializationOutOfLine::run();
  say("-- recursiveTypeInstantiatedEarly");
  recursiveTypeInstantiatedEarly::run();
  say("-- templateTemplate");
  templateTemplate::run();
  say("-- pointerTraits");
  pointerTraits::run();
  say("-- headerTemplateOverload");
  headerTemplateOverload::run();
  say("-- headerTreeInsert");
  headerTreeInsert::run();
  say("-- storedPointerPattern");
  storedPointerPattern::run();
}
