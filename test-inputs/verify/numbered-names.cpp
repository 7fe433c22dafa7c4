// RUN: %diagnoses
// Names that differ only in their last digits are not one name, even where the output instantiates more than the input.
#include <arc/arc.h>

struct Node : arc::Object {};

template <class T> struct Vector2 {};
template <class T> struct Vector3 {};
namespace v1 {
template <class T> struct Shape {};
} // namespace v1
namespace v2 {
template <class T> struct Shape {};
} // namespace v2

template <class T> T make() { return T(); }
template <class T> bool isMade() { return make<T>() != nullptr; }

Vector2<int> flat;
v1::Shape<int> old;
bool use() { return isMade<Node *>() || isMade<Vector3<int> *>() || isMade<v2::Shape<int> *>(); }

// The macro is written out, since its body needs calls.
#define MODULE(space, Name)                                                                                            \
  namespace space {                                                                                                    \
  template <class T> struct Name {                                                                                     \
    static inline int count = 0;                                                                                       \
    int run() {                                                                                                        \
      Node *node = make<Node *>();                                                                                     \
      return node ? 0 : ++count;                                                                                       \
    }                                                                                                                  \
  };                                                                                                                   \
  }
MODULE(part1, Tool1)
MODULE(part2, Tool1)
int runBoth() { return part1::Tool1<int>().run() + part2::Tool1<Node *>().run(); }
