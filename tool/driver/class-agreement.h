// Finds classes that one translation unit counts and another does not.
#pragma once

#include "driver/session.h"

namespace arc::rewriter {

class ClassAgreement {
public:
  explicit ClassAgreement(Session &session) : session(session) {}

  void add(const Result &result);
  /// Reports each disagreement, and returns whether there was none.
  bool check();

private:
  struct Sighting {
    Range range;
    std::string unit;
  };

  Session &session;
  std::map<std::string, Sighting> managed, unmarked;
};

} // namespace arc::rewriter
