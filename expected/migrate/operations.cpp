// RUN: %migrates
// Each use of a smart pointer, and the moments at which objects die.
#include <arc/arc.h>
#include <cstdio>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

class ARC_OBJECT Shape;
using ShapePtr = Shape *;
template <class T> using Ref = T *;

class Shape : public arc::Object {
public:
  explicit Shape(std::string name) : name(std::move(name)) {}
  virtual ~Shape() { std::printf("%s dies\n", name.c_str()); }

  void add(Shape *const &child) {
    child->parent = this; // A comment stays.
    children.push_back(child);
  }
  Shape *owner() const { return parent; }
  bool hasOwner(Shape *__weak const &other) const { return other == parent; }
  std::function<void()> announcer() {
    __weak auto weak = this;
    return [weak] {
      if (auto self = weak) std::puts(self->name.c_str());
      else std::puts("gone");
    };
  }
  ARC_RETURNS_NOT_RETAINED Shape *copyAs(const char *other) const { return new Shape(other); }

  std::string name;
  Shape *__weak parent;
  std::vector<ShapePtr> children;
};

struct Circle final : Shape {
  using Shape::Shape;
  Circle *self() { return static_cast<Circle *>(this); }
};

struct Holder {
  explicit Holder(ShapePtr shape) : shape{std::move(shape)} {}
  Holder(Holder &&other) : shape{std::exchange(other.shape, nullptr)} {}
  ShapePtr shape;
};

template <class T> T *create(const char *name) { return new T(name); }
template <class T> void clear(Ref<T> &pointer) { pointer = nullptr; }

#define MAKE(Type, name) new Type(name)
#define NAME_OF(pointer) (pointer ? pointer->name.c_str() : "null")

static void look(ShapePtr shape) { std::printf("look at %s\n", NAME_OF(shape)); }
static void finish(ARC_CONSUMED Shape *shape) {
  shape = nullptr;
  std::puts("finished");
}

static void basics() {
  Shape *a, *b = MAKE(Circle, "b");
  Shape *const fixed = new Shape("fixed");
  a = new Shape("a");
  std::swap(a, b);
  std::printf("%s %s %s\n", NAME_OF(a), NAME_OF(b), (new Shape("temporary"))->name.c_str());
  if (auto circle = dynamic_cast<Circle *>(a)) std::puts(circle->self()->name.c_str());
  b = nullptr;
  auto none = static_cast<Shape *>(nullptr);
  none = std::make_unique<Circle>("unique").release();
  clear(none);
  look(std::exchange(a, nullptr));
  std::printf("%s\n", NAME_OF(a));
  a = create<Circle>("created");
  finish(std::exchange(a, nullptr));
  Holder first(fixed->copyAs("copy"));
  { Holder second(std::move(first)); }
  std::map<int, Shape *> table{{1, create<Shape>("in the table")}};
  table.begin()->second = nullptr;
  std::vector<Shape *> list{fixed};
  *list.begin() = nullptr;
}

static void watching() {
  auto root = new Shape("root"), leaf = new Shape("leaf");
  root->add(leaf);
  __weak auto watcher = leaf->owner();
  auto announce = root->announcer();
  std::vector<Shape *__weak> watchers{root, leaf};
  announce();
  std::printf("%d %d\n", leaf->hasOwner(root), watcher != nullptr);
  {
    const auto &held = static_cast<Shape *>(watcher);
    root = nullptr;
    std::puts(held->name.c_str());
  }
  announce();
  for (__weak auto each : watchers) {
    leaf = nullptr;
    std::printf("%d\n", !each);
  }
}

int main() {
  basics();
  watching();
}
