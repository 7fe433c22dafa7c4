#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden
// The line that names a class at its end goes only where this file needs it, and changes no layout.
#include "probe.h"
#include <memory>
#include <vector>

struct OnHeap : arc::Object {
  char letter = 'a';
};

struct Abstract : arc::Object {
  virtual void draw() = 0;
};

class Local : public Abstract {
public:
  void draw() override {}

private:
  [[maybe_unused]] long number = 0; // The last member.
  ARC_MAY_LIVE_BY_VALUE(Local);
};

struct Element : arc::Object { ARC_MAY_LIVE_BY_VALUE(Element); };
struct Adopted : arc::Object { int number = 0; ARC_MAY_LIVE_BY_VALUE(Adopted); };

template <class T> struct Box : arc::Object {
  T value;
  ARC_MAY_LIVE_BY_VALUE(Box);
};

int main() {
  OnHeap *counted = new OnHeap;
  ARC_AT_EXIT(countedGuard, objc_release(counted));
  Local local;
  std::vector<Element> row(1);
  std::unique_ptr<arc::Object> adopted(new Adopted);
  Box<long> box;
  std::printf("%c %zu %zu %zu\n", counted->letter, sizeof local, sizeof row[0], sizeof box);
}
