// RUN: %behaves
// Constructors, inheritance and the init family.
#include "probe.h"
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

class ARC_OBJECT Part;
static std::vector<Part *> parts;

struct Delegate : virtual arc::Object {
  virtual id item() = 0;
};
struct Named : virtual arc::Object {
  std::string label = "label";
};
struct Both final : Named, Delegate {
  ~Both() override { say("dealloc both"); }
  Probe *item() override { return new Probe("covariant"); }
};

class Part : public Probe {
public:
  Part(const char *name, id held) : Probe(name), held(std::move(held)), several{held, held}, list(2, held) {}
  explicit Part(id held) : Part("delegated", held) {}
  Part(const Part &) = default;
  Part *copy() const { return new Part(*this); }
  Part *initWithPeer(id other) {
    peer = other;
    return init();
  }
  Part *init() { return static_cast<Part *>(Probe::init()); }

private:
  id held, several[2];
  std::vector<id> list;
  id __weak peer;
};

struct Guarded {
  id member;
  explicit Guarded(id object) try : member(object) { throw std::runtime_error("no"); } catch (...) { say("constructor's handler"); }
};

static id guarded(id object) try {
  object = make("replaced");
  throw 1;
} catch (int) {
  return object;
}

static id lazily() {
  static id once = make("once");
  thread_local id perThread = make("per thread");
  return perThread ? once : nullptr;
}

int main() {
  __autoreleasepool {
    Both *both = new Both;
    Delegate *__weak delegate = both;
    if (Delegate *strong = delegate) show("item", strong->item());
    std::printf("%d %d\n", delegate == both, dynamic_cast<Named *>(delegate) == both);
    both = nullptr;
    std::printf("%d\n", delegate == nullptr);

    parts.push_back((new Part(make("held")))->initWithPeer(lazily()));
    parts.push_back(parts[0]->copy());
    parts.clear();
    try {
      Guarded guarded(make("guarded"));
    } catch (const std::exception &) {
      say("caught");
    }
    show("handler", guarded(make("argument")));
  }
}
