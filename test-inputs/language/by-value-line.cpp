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
};

struct Element : arc::Object {};
struct Adopted : arc::Object { int number = 0; };

template <class T> struct Box : arc::Object {
  T value;
};

int main() {
  OnHeap *counted = new OnHeap;
  Local local;
  std::vector<Element> row(1);
  std::unique_ptr<arc::Object> adopted(new Adopted);
  Box<long> box;
  std::printf("%c %zu %zu %zu\n", counted->letter, sizeof local, sizeof row[0], sizeof box);
}
