#include "owner.h"

#include <nlohmann/json.hpp>

using nlohmann::json;

struct Point {
  int x, y;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Point, x, y)

int main() {
  json document = json::parse(R"({"name": "path", "points": [{"x": 1, "y": 2}]})");
  document["points"].push_back(Point{3, 4});
  int sum = 0;
  for (const Point &point : document["points"].get<std::vector<Point>>()) sum += point.x * point.y;
  // CHECK: 14 4
  std::printf("%d %d\n", sum, document.at("/points/1/y"_json_pointer).get<int>());
  try {
    document.at("missing");
  } catch (const json::out_of_range &error) {
    // CHECK-NEXT: error 403
    std::printf("error %d\n", error.id);
  }
#ifdef WITH_OBJECTS
  // CHECK-NEXT: {"x":3,"y":4}
  // CHECK-NEXT: dealloc
  auto *owner = new Owner<json>(document["points"][1]);
  std::puts(owner->value.dump().c_str());
#endif
}
