// Checks that whatever a function owns is given up exactly once on every way out.
#pragma once

#include "exits/ledger.h"
#include "model/diagnostic.h"

namespace arc::rewriter {

struct Imbalance {
  Span where;
  std::string message;
};

/// Checks the function twice: with the operations that `-O` dropped, and without them. Gives the first fault.
std::optional<Imbalance> findImbalance(const Ledger &ledger, const std::vector<Operation> &operations);

} // namespace arc::rewriter
