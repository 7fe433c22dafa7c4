#define ARC_REWRITTEN // by arc-rewrite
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
    arc::OwnedOut outOwned(out);
    *out = objc_autorelease(new Shape("own frame"));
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
  bool GetFrame(IShape **out) override {
    arc::OwnedOut outOwned(out);
    return (*out = objc_autorelease(new Circle));
  }
  const char *Name() override { return "circle"; }
};

void printName(IShape *shape) {
  arc::retainBy<&IUnknown::AddRef>(shape);
  ARC_GUARD(shapeGuard, arc::releaseBy<&IUnknown::Release>(shape));
  INamed *named = nullptr;
  ARC_GUARD(namedGuard, arc::releaseBy<&IUnknown::Release>(named));
  INamed *namedOut = nullptr;
  auto succeeded = shape->QueryInterface(1, reinterpret_cast<void **>(&namedOut));
  objc_storeStrong(&named, arc::adopt(namedOut));
  if (succeeded) std::puts(named->Name());
  arc::releaseBy<&IUnknown::Release>(namedGuard.take(named));
  arc::releaseBy<&IUnknown::Release>(shapeGuard.take(shape));
}

bool create(IShape **out) {
  arc::WriteBack<IShape *> writeBack;
  return writeBack.after(CreateShape("passed on", writeBack.lendOwnedToPool(out)));
}

int main() {
  IShape *shape = nullptr;
  IShape *shapeOut = nullptr;
  CreateShape("first", &shapeOut);
  objc_storeStrong(&shape, arc::adopt(shapeOut));
  IShape *shapeOut2 = nullptr;
  CreateShape("second", &shapeOut2);
  objc_storeStrong(&shape, arc::adopt(shapeOut2));
  printName(arc::temporary(shape->Copy()));
  /* __autoreleasepool */ {
    void *pool = objc_autoreleasePoolPush();
    IShape *shapeOut3 = shape;
    create(&shapeOut3);
    objc_storeStrong(&shape, shapeOut3);
    objc_autoreleasePoolPop(pool);
  }
  IShape *circle = new Circle;
  IShape *circleOut = nullptr;
  circle->GetFrame(&circleOut);
  objc_storeStrong(&circle, arc::adopt(circleOut));
  Framed *framed = new Framed;
  Inspect(framed);
  IShape *shapeOut4 = nullptr;
  framed->GetFrame(&shapeOut4);
  objc_storeStrong(&shape, arc::adopt(shapeOut4));
  std::puts("end");
  arc::releaseBy<&IUnknown::Release>(framed);
  arc::releaseBy<&IUnknown::Release>(circle);
  arc::releaseBy<&IUnknown::Release>(shape);
}
