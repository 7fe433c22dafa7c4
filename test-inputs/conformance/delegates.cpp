// RUN: %behaves
// Interfaces share one virtual arc::Object, and `T *&` refers to a strong variable.
#include "probe.h"

struct TapDelegate : virtual arc::Object {
  virtual void tapped() = 0;
};

struct DataSource : virtual arc::Object {
  virtual int rows() const = 0;
};

struct Screen : TapDelegate, DataSource {
  ~Screen() override { say("dealloc screen"); }
  void tapped() override { say("tapped"); }
  int rows() const override { return 3; }
};

struct Table {
  TapDelegate *__weak delegate;
  DataSource *source;
  void tap() {
    if (TapDelegate *target = delegate) target->tapped();
    else say("nobody listens");
  }
};

struct Tree : Probe {
  using Probe::Probe;
  Tree *below;
};

static void insert(Tree *&tree, const char *name) {
  if (tree) insert(tree->below, name);
  else tree = new Tree(name);
}

int main() {
  Table table;
  {
    Screen *screen = new Screen;
    table.delegate = screen;
    table.source = screen;
  }
  table.tap();
  std::printf("%d rows\n", table.source->rows());
  table.source = nullptr;
  table.tap();

  Tree *tree;
  insert(tree, "top");
  insert(tree, "below");
  tree = nullptr;
  say("end");
}
