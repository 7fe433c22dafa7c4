// RUN: %diagnoses
#include "Inputs/node.h"
#include <arc/foundation.h>
#include <string>
#include <vector>

struct Frame : Node {
  std::string name;
  std::vector<int> rows;
  const std::vector<int> &allRows() const { return rows; }
};

struct Page : Node {
  Frame *frame = new Frame;
  void renew() { frame = new Frame; }
  int replaceThenUse(Frame &old) {
    frame = new Frame; // note: {the object dies here}
    return old.value;  // note: {it is used here}
  }
  int useThenReplace(Frame &old) { int value = old.value; renew(); return value; }
  int keepThenUse(Frame &old) { Frame *previous = frame; renew(); return old.value; }
  int takePointer(Frame *old) { renew(); return old->value; }
  void rename(const std::string &name) { renew(); frame->name = name; }

  void bad() {
    replaceThenUse(*frame); // expect: arc-freed-in-use {releases the object of 'this->frame'}
    rename(frame->name);    // expect: arc-freed-in-use
  }
  void good(Page *other) {
    useThenReplace(*frame);
    keepThenUse(*frame);
    takePointer(frame);
    rename(std::string(frame->name));
    other->replaceThenUse(*frame);
  }
  void held() {
    Frame *kept = frame;
    replaceThenUse(*frame);
  }
  void local() {
    const std::string &name = frame->name;
    renew(); // expect: arc-freed-in-use {into which 'name' still refers}
    use(name.size());
  }
  void loops() {
    for (int row : frame->rows)
      if (row) renew(); // expect: arc-freed-in-use {the loop}
  }
  void leavesLoop() {
    for (int row : frame->rows)
      if (row) { renew(); break; }
  }
};

struct Book : Node {
  std::vector<Frame *> frames;
  Frame *current;
  void select(Frame &old) { current = frames[0]; old.touch(); }
  void next() { select(*current); }
};

Frame *snapshot() { return new Frame; }
Frame *cached() { static Frame *only = new Frame; return only; }

void results() {
  for (int row : snapshot()->rows) use(row);      // expect: arc-freed-in-use {dies before the loop}
  for (int row : snapshot()->allRows()) use(row); // expect: arc-freed-in-use
  const char *name = snapshot()->name.c_str();    // expect: arc-freed-in-use {'name'}
  use(*name);

  for (int row : cached()->rows) use(row);
  for (Frame *held = snapshot(); int row : held->rows) use(row);
  std::string copy = snapshot()->name;
  use(copy.size());
  for (id each : *arc::Array::of(cached())) use(each != nullptr);
}
