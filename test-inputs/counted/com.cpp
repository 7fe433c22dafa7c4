// RUN: %golden
// RUN: %behaves
#include "Inputs/com.h"
#include <arc/profile.h>

ARC_COUNTED_BY_METHODS(IUnknown, AddRef, Release);
ARC_RESULT_OWNED(IShape::Copy);
ARC_PARAMETER_OUT_OWNED(IUnknown::QueryInterface(2), IShape::GetFrame(1), CreateShape(2));

struct Framed : Shape {
  Framed() : Shape("framed") {}
  IShape *Copy() override { return new Shape("own copy"); }
  bool GetFrame(IShape **out) override {
    *out = new Shape("own frame");
    return true;
  }
};

// The call of its own Release is the runtime's, through one of two bases.
struct Circle final : IShape, INamed {
  unsigned count = 1;
  unsigned AddRef() override { return ++count; }
  unsigned Release() override {
    if (--count) return count;
    std::puts("freed circle");
    delete this;
    return 0;
  }
  bool QueryInterface(int, void **) override { return false; }
  IShape *Copy() override { return nullptr; }
  bool GetFrame(IShape **out) override { return (*out = new Circle); }
  const char *Name() override { return "circle"; }
};

void printName(IShape *shape) {
  INamed *named;
  if (shape->QueryInterface(1, reinterpret_cast<void **>(&named))) std::puts(named->Name());
}

bool create(IShape **out) { return CreateShape("passed on", out); }

int main() {
  IShape *shape;
  CreateShape("first", &shape);
  CreateShape("second", &shape);
  printName(shape->Copy());
  __autoreleasepool {
    create(&shape);
  }
  IShape *circle = new Circle;
  circle->GetFrame(&circle);
  Framed *framed = new Framed;
  Inspect(framed);
  framed->GetFrame(&shape);
  std::puts("end");
}
