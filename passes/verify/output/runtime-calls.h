// What the runtime's functions do to a count. Those that are not listed are given the benefit of the doubt.
#pragma once

#include "frontend/clang-ast.h"
#include "model/plan.h"

namespace arc::rewriter {

/// What a plain managed value comes with.
enum class Count {
  Unknown,
  Borrowed,
  Owned,   ///< +1.
  Offered, ///< +0, with a reference that waits in the pool unless the caller takes it over.
};

/// What the consumer of a value needs.
enum class Expectation {
  Anything,
  Borrowed, ///< It neither releases the value nor takes an offer.
  NotOwned, ///< It takes an offer, or may leave it in the pool.
  Owned,
  Offered,
};

struct RuntimeCall {
  Expectation argument = Expectation::Anything; ///< For each that is a plain managed value.
  Count result = Count::Unknown;
  Ownership slot = Ownership::None; ///< Of the variable that its first argument points to.
  bool isRelease = false;
};

RuntimeCall describeRuntimeCall(const clang::FunctionDecl *function);

} // namespace arc::rewriter
