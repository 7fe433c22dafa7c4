#include "owner.h"

#include <range/v3/all.hpp>
#include <vector>

namespace views = ranges::views;

int main() {
  auto squares = views::iota(1) | views::filter([](int n) { return n % 2 == 1; }) |
                 views::transform([](int n) { return n * n; }) | views::take(4) | ranges::to<std::vector>();
  // CHECK: 84
  std::printf("%d\n", ranges::accumulate(squares, 0));
  squares |= ranges::actions::sort(std::greater());
  // CHECK-NEXT: 0:49 1:25 2:9 3:1
  for (auto [index, square] : views::enumerate(squares)) std::printf("%s%zu:%d", index ? " " : "", index, square);
  std::puts("");
#ifdef WITH_OBJECTS
  // CHECK-NEXT: 49
  // CHECK-NEXT: dealloc
  auto *owner = new Owner<std::vector<int>>(squares);
  std::printf("%d\n", ranges::max(owner->value));
#endif
}
