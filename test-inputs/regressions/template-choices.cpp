// RUN: %behaves
// In a template too, `?:` between two variables is one of the variables, and no copy of it.
#include "Inputs/choose.h"

template <class T> void assign(bool isFirst, T &first, T second, T value) {
  (isFirst ? first : second) = value;
  T &chosen = isFirst ? first : second;
  chosen = value;
}

template <class T> T exchangeWithItself(bool flag, T &variable) {
  return std::exchange(variable, flag ? variable : variable);
}

template <class T> void clearElement(bool isFirst, T (&elements)[2]) {
  T old = std::exchange(isFirst ? elements[0] : elements[1], T());
  (void)old;
}

template <class T> T copy(bool isFirst, T first, T (*fresh)(const char *)) {
  T chosen = isFirst ? first : fresh("fresh");
  return chosen;
}

template <class T> T nested(bool isFirst, T first, T second) {
  T chosen = isFirst ? first : (second ?: first);
  return chosen;
}

int main() {
  id variable = make("old");
  assign(true, variable, make("unused"), make("assigned"));
  show("assigned", variable);
  show("exchanged", exchangeWithItself(true, variable));
  show("left", variable);

  id elements[] = {make("first element"), make("second element")};
  clearElement(false, elements);
  show("copied", copy<id>(false, elements[0], vend));
  show("nested", nested<id>(false, elements[0], nullptr));

  Two<id> two{make("first"), make("second")};
  two.pick(false) = make("picked");
  two.swapInto(true, nullptr);
  show("swapped", two.first);

  int number = 1;
  assign(true, number, 2, 3);
  std::printf("%d\n", number);
}
