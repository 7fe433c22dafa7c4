// RUN: %behaves
// In each function, the only step that can throw is one that is not written there.
#include "probe.h"

#include <initializer_list>
#include <utility>

ARC_RETURNS_RETAINED id fresh(const char *name) noexcept { return make(name); }

enum Part { Begin, End, Compare, Advance, Read };
template <Part failing> struct Range {
  template <Part part> static void step() noexcept(part != failing) {
    if constexpr (part == failing) throw 1;
  }
  struct Iterator {
    bool operator!=(Iterator) const noexcept(failing != Compare) { return step<Compare>(), true; }
    void operator++() noexcept(failing != Advance) { step<Advance>(); }
    int operator*() const noexcept(failing != Read) { return step<Read>(), 0; }
  };
  Iterator begin() const noexcept(failing != Begin) { return step<Begin>(), Iterator(); }
  Iterator end() const noexcept(failing != End) { return step<End>(), Iterator(); }
};

#define LOOP(part)                                                                                                     \
  void loop##part() {                                                                                                  \
    id object = fresh(#part);                                                                                          \
    for (int item : Range<part>()) (void)item;                                                                         \
  }
LOOP(Begin)
LOOP(End)
LOOP(Compare)
LOOP(Advance)
LOOP(Read)

struct FailsToConvert {
  operator int() const { throw 1; }
};
void convertsElement() {
  id object = fresh("conversion");
  FailsToConvert items[1];
  for (long item : items) (void)item;
}

struct Pair {
  template <size_t> int get() const { throw 1; }
};
template <> struct std::tuple_size<Pair> : std::integral_constant<size_t, 2> {};
template <size_t index> struct std::tuple_element<index, Pair> {
  using type = int;
};
void binds() {
  id object = fresh("binding");
  [[maybe_unused]] auto [first, second] = Pair();
}
void bindsInLoop() {
  id object = fresh("binding in a loop");
  Pair pairs[1];
  for ([[maybe_unused]] auto &[first, second] : pairs) {}
}

struct FailsToCopy {
  FailsToCopy() noexcept {}
  FailsToCopy(const FailsToCopy &) { throw 1; }
  void use() const noexcept {}
};
void lambdaCopies() {
  id object = fresh("lambda's capture");
  FailsToCopy value;
  [[maybe_unused]] auto closure = [=] { value.use(); };
}
void blockCopies() {
  id object = fresh("block's capture");
  FailsToCopy value;
  (void)^{ value.use(); };
}
void copiesArray() {
  id object = fresh("array's copy");
  FailsToCopy values[1];
  [[maybe_unused]] auto [only] = values;
}

struct FailsToStart {
  FailsToStart() { throw 1; }
  FailsToStart(int) noexcept {}
};
void fillsArray() {
  id object = fresh("rest of an array");
  [[maybe_unused]] FailsToStart values[3] = {1};
}
template <class T> void declaresDependent() {
  id object = fresh("dependent variable");
  [[maybe_unused]] T value;
}

int fail() { throw 1; }
void takesDefault(int = fail()) noexcept {}
void passesDefault() {
  id object = fresh("default argument");
  takesDefault();
}
struct Defaulted {
  int value = fail();
};
void initialisesMember() {
  id object = fresh("member initialiser");
  [[maybe_unused]] Defaulted made{};
}

struct FailsToEnd {
  ~FailsToEnd() noexcept(false) { throw 1; }
};
void endsVariable() {
  id object = fresh("variable's destructor");
  { FailsToEnd value; }
}
void endsTemporary() {
  id object = fresh("temporary's destructor");
  FailsToEnd();
}
void deletes() {
  static FailsToEnd *pointer;
  pointer = new FailsToEnd;
  id object = fresh("delete");
  delete pointer;
}
void failInCleanup(int *) { throw 1; }
void cleansUp() {
  id object = fresh("cleanup function");
  { __attribute__((cleanup(failInCleanup))) int value = 0; }
}

int main() {
  for (void (*test)() : {loopBegin, loopEnd, loopCompare, loopAdvance, loopRead, convertsElement, binds, bindsInLoop,
                         lambdaCopies, blockCopies, copiesArray, fillsArray, declaresDependent<FailsToStart>,
                         passesDefault, initialisesMember, endsVariable, endsTemporary, deletes, cleansUp})
    try {
      test();
    } catch (int) {
      say("caught");
    }
}
