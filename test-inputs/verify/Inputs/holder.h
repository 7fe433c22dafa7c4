#include <arc/arc.h>
struct HOLDER {
  ELEMENT element;
  void set(ELEMENT next) { element = next; }
};
#undef ELEMENT
#undef HOLDER
