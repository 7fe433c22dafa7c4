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
  Framed *framed = new Framed;
  Inspect(framed);
  framed->GetFrame(&shape);
  std::puts("end");
}
