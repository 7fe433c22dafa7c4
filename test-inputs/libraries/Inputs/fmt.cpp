#include "owner.h"

#define FMT_HEADER_ONLY
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <vector>

struct Point {
  int x, y;
};

template <> struct fmt::formatter<Point> : fmt::formatter<int> {
  template <class Context> auto format(const Point &point, Context &context) const {
    return fmt::format_to(context.out(), "({}, {})", point.x, point.y);
  }
};

int main() {
  // CHECK: 0x2a|  3.14|left  |(1, 2)
  fmt::print("{:#x}|{:6.2f}|{:<6}|{}\n", 42, 3.14159, "left", Point{1, 2});
  // CHECK-NEXT: [1, 2, 3] 1-2-3
  const std::vector numbers{1, 2, 3};
  fmt::print("{} {}\n", numbers, fmt::join(numbers, "-"));
#ifdef WITH_OBJECTS
  // CHECK-NEXT: owned 007
  // CHECK-NEXT: dealloc
  auto *owner = new Owner<std::string>(fmt::format("{:03}", 7));
  fmt::print("owned {}\n", owner->value);
#endif
}
