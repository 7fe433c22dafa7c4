// RUN: %diagnoses
#include "Inputs/node.h"

struct Tagged {
  virtual ~Tagged();
  int tag;
};

class ARC_OBJECT Unrelated; // note: {first declared here}
class ARC_OBJECT Second;
class ARC_OBJECT Virtual;
class ARC_OBJECT First;
class ARC_OBJECT NeverDefined;

class Unrelated {};                           // expect: arc-unsupported {does not derive}
class Second : public Tagged, public Node {}; // expect: arc-unsupported {offset 0}
class Virtual : public virtual arc::Object {}; // expect: arc-unsupported {offset 0}
class First : public Node, public Tagged {};
class Unmarked : public Tagged, public Node {};

struct Listener : arc::Object {};
struct Twice : Node, Listener {}; // expect: arc-unsupported {more than one}

struct Left : virtual arc::Object {};
struct Right : virtual arc::Object {};
struct Diamond : Left, Right {};

class NoObjectAtAll {}; // expect: arc-unsupported {does not derive}
class ARC_OBJECT NoObjectAtAll;
