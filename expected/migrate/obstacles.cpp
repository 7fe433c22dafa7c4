// RUN: %migrates
// A class that cannot be converted stays as it is, and the rest is still converted.
#include <arc/arc.h>
#include <atomic>
#include <cstdio>
#include <memory>
#include <string>

struct Plain : arc::Object {};
struct Counted {};
struct CountedToo : Counted {};
struct Deleted {};
struct Whole {
  struct Part {
  } part;
};
struct Erased {};
struct Atomic {};
struct Point {
  int x, y;
};
struct ByHand {};
struct Overloaded {};
struct Wrapped {};

template <class T> std::shared_ptr<T> wrap() { return std::make_shared<T>(); }
template <class T> int choose(T *) { return 1; }
template <class T> int choose(std::shared_ptr<T>) { return 2; }

int main() {
  auto plain = new Plain();
  std::shared_ptr<Counted> counted = std::make_shared<CountedToo>();
  std::shared_ptr<Deleted> deleted(new Deleted, [](Deleted *each) { std::default_delete<Deleted>()(each); });
  auto whole = std::make_shared<Whole>();
  std::shared_ptr<Whole::Part> part(whole, &whole->part);
  std::shared_ptr<void> erased = std::make_shared<Erased>();
  std::atomic<std::shared_ptr<Atomic>> atomic;
  auto point = std::make_shared<Point>(Point{1, 2});
  ByHand *raw = new ByHand;
  std::shared_ptr<ByHand> byHand(raw);
  auto overloaded = std::make_shared<Overloaded>();
  wrap<Wrapped>();
  wrap<std::string>();
  std::printf("%d %ld %d %d %d\n", plain != nullptr, counted.use_count(), point->y, choose(overloaded), choose(overloaded.get()));
}
