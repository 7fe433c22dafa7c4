// RUN: %migrates
// Each use of a smart pointer, and the moments at which objects die.
#include <cstdio>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

class Shape;
using ShapePtr = std::shared_ptr<Shape>;
template <class T> using Ref = std::shared_ptr<T>;

class Shape : public std::enable_shared_from_this<Shape> {
public:
  explicit Shape(std::string name) : name(std::move(name)) {}
  virtual ~Shape() { std::printf("%s dies\n", name.c_str()); }

  void add(const std::shared_ptr<Shape> &child) {
    child->parent = shared_from_this(); // A comment stays.
    children.push_back(child);
  }
  std::weak_ptr<Shape> owner() const { return parent; }
  bool hasOwner(const std::weak_ptr<Shape> &other) const { return other.lock() == parent.lock(); }
  std::function<void()> announcer() {
    return [weak = weak_from_this()] {
      if (auto self = weak.lock()) std::puts(self->name.c_str());
      else std::puts("gone");
    };
  }
  std::shared_ptr<Shape> copyAs(const char *other) const { return std::make_shared<Shape>(other); }

  std::string name;
  std::weak_ptr<Shape> parent;
  std::vector<ShapePtr> children;
};

struct Circle final : Shape {
  using Shape::Shape;
  std::shared_ptr<Circle> self() { return std::static_pointer_cast<Circle>(shared_from_this()); }
};

struct Holder {
  explicit Holder(ShapePtr shape) : shape{std::move(shape)} {}
  Holder(Holder &&other) : shape{std::move(other.shape)} {}
  ShapePtr shape;
};

template <class T> std::shared_ptr<T> create(const char *name) { return std::make_shared<T>(name); }
template <class T> void clear(Ref<T> &pointer) { pointer.reset(); }

#define MAKE(Type, name) std::make_shared<Type>(name)
#define NAME_OF(pointer) (pointer.get() ? pointer->name.c_str() : "null")

static void look(ShapePtr shape) { std::printf("look at %s\n", NAME_OF(shape)); }
static void finish(std::shared_ptr<Shape> shape) {
  shape.reset();
  std::puts("finished");
}

static void basics() {
  std::shared_ptr<Shape> a, b = MAKE(Circle, "b");
  const std::shared_ptr<Shape> fixed(new Shape("fixed"));
  a.reset(new Shape("a"));
  a.swap(b);
  std::printf("%s %s %s\n", NAME_OF(a), NAME_OF(b), std::make_shared<Shape>("temporary")->name.c_str());
  if (auto circle = std::dynamic_pointer_cast<Circle>(a)) std::puts(circle->self()->name.c_str());
  b = std::shared_ptr<Shape>();
  auto none = std::shared_ptr<Shape>();
  none = std::make_unique<Circle>("unique");
  clear(none);
  look(std::move(a));
  std::printf("%s\n", NAME_OF(a));
  a = create<Circle>("created");
  finish(std::move(a));
  Holder first(fixed->copyAs("copy"));
  { Holder second(std::move(first)); }
  std::map<int, std::shared_ptr<Shape>> table{{1, create<Shape>("in the table")}};
  table.begin()->second.reset();
  std::vector<std::shared_ptr<Shape>> list{fixed};
  list.begin()->reset();
}

static void watching() {
  auto root = std::make_shared<Shape>("root"), leaf = std::make_shared<Shape>("leaf");
  root->add(leaf);
  auto watcher = leaf->owner();
  auto announce = root->announcer();
  std::vector<std::weak_ptr<Shape>> watchers{root, leaf};
  announce();
  std::printf("%d %d\n", leaf->hasOwner(root), !watcher.expired());
  {
    const auto &held = watcher.lock();
    root.reset();
    std::puts(held->name.c_str());
  }
  announce();
  for (auto each : watchers) {
    leaf = nullptr;
    std::printf("%d\n", each.expired());
  }
}

int main() {
  basics();
  watching();
}
