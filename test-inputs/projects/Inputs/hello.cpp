#include <arc/arc.h>

#include <cstdio>

struct Greeter : arc::Object {
  ~Greeter() override { std::puts("goodbye"); }
};

int main() { new Greeter; }
