// A library in the style of COM, which knows nothing of ARC.
#pragma once

#include <cstdio>

struct IUnknown {
  virtual unsigned AddRef() = 0;
  virtual unsigned Release() = 0;
  virtual bool QueryInterface(int id, void **out) = 0;

protected:
  virtual ~IUnknown() = default;
};

struct IShape : IUnknown {
  virtual IShape *Copy() = 0;
  virtual bool GetFrame(IShape **out) = 0;
};
struct INamed : IUnknown {
  virtual const char *Name() = 0;
};

class Shape : public IShape, public INamed {
public:
  explicit Shape(const char *name) : name(name) {}
  unsigned AddRef() override { return ++count; }
  unsigned Release() override {
    if (--count) return count;
    delete this;
    return 0;
  }
  bool QueryInterface(int id, void **out) override {
    *out = id == 1 ? static_cast<INamed *>(this) : nullptr;
    return *out && AddRef();
  }
  IShape *Copy() override { return new Shape("copy"); }
  bool GetFrame(IShape **out) override { return (*out = new Shape("frame")); }
  const char *Name() override { return name; }

protected:
  ~Shape() override { std::printf("freed %s\n", name); }

private:
  const char *name;
  unsigned count = 1;
};

inline bool CreateShape(const char *name, IShape **out) { return (*out = new Shape(name)); }

/// Counts by hand, as any caller in the library would.
inline void Inspect(IShape *shape) {
  IShape *frame = nullptr;
  shape->GetFrame(&frame);
  frame->Release();
  shape->Copy()->Release();
  std::puts("inspected");
}
