// RUN: %behaves
// In each function an object loses its other owner where no text says so, and -O must keep the retain.
#include "probe.h"

#include <new>
#include <type_traits>

struct Title {
  Title &operator=(const Title &) { return *this; }
};
struct Row {
  Title title;
  id cells[2];
};
struct Table {
  Row rows[1];
};
struct Sheet {
  id cells[1][1];
  Sheet &operator=(const Sheet &);
};
Sheet &Sheet::operator=(const Sheet &) = default;

#define ASSIGNS(Type)                                                                                                  \
  bool assign(Type &target, const Type &source, id selected) {                                                         \
    target = source;                                                                                                   \
    say("assigned a " #Type);                                                                                          \
    return selected;                                                                                                   \
  }
ASSIGNS(Row)
ASSIGNS(Table)
ASSIGNS(Sheet)

void assignments() {
  Row row{{}, {make("row's")}}, noRow{};
  assign(row, noRow, row.cells[0]);
  Table table{{{{}, {make("table's")}}}}, noTable{};
  assign(table, noTable, table.rows[0].cells[0]);
  Sheet sheet{{{make("sheet's")}}}, noSheet{};
  assign(sheet, noSheet, sheet.cells[0][0]);
}

void clear(__strong id const &slot) { const_cast<id __strong &>(slot) = nullptr; }

void castInCallee() {
  id first = make("cast in a callee");
  id second = first;
  clear(first);
  show("still", second);
}

void castOfLocalReference() {
  id first = make("cast of a reference");
  __strong id const &same = first;
  id second = first;
  const_cast<id __strong &>(same) = nullptr;
  show("still", second);
}

static void clearAndShow(__strong id const &slot, id object) {
  clear(slot);
  show("still", object);
}
void castDuringCall() {
  id first = make("cast during a call");
  clearAndShow(first, first);
}

void castUnderBlock() {
  id first = make("cast under a block");
  ^(__strong id const &slot) {
    clear(slot);
    show("still", first);
  }(first);
}

struct Entry {
  id object;
};
template <class T> void destroyUnlessTrivial(T *item) {
  if constexpr (!std::is_trivially_destructible_v<T>) item->~T();
}
template <class T> void resetUnlessTrivial(T *item) {
  if (!std::is_trivially_copyable<T>::value) *item = T();
}
bool evict(Entry *entry, id object) {
  destroyUnlessTrivial(entry);
  say("evicted");
  return object;
}
bool reset(Entry *entry, id object) {
  resetUnlessTrivial(entry);
  say("reset");
  return object;
}
void traits() {
  alignas(Entry) char storage[sizeof(Entry)];
  Entry *entry = new (storage) Entry{make("evicted entry")};
  evict(entry, entry->object);
  Entry other{make("reset entry")};
  reset(&other, other.object);
}

id owner;
void dropOwner(int *) { owner = nullptr; }
bool cleansUp(id object) {
  { __attribute__((cleanup(dropOwner))) int scope = 0; }
  say("cleaned up");
  return object;
}

int main() {
  assignments();
  castInCallee();
  castOfLocalReference();
  castDuringCall();
  castUnderBlock();
  traits();
  owner = make("owned");
  cleansUp(owner);
}
