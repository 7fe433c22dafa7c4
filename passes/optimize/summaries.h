// What calling a function may do, with all that it calls in turn.
#pragma once

#include "optimize/timeline.h"

namespace arc::rewriter {

struct Summary {
  bool releases = false;
  bool throws = false;
  bool returnsNewObject = false;

  /// Such a function returns only what something else owns, and goes on owning.
  bool onlyReads() const { return !releases && !returnsNewObject; }
  bool operator==(const Summary &) const = default;
};

class Summaries {
public:
  explicit Summaries(const Unit &unit) : callees(unit), unit(unit) {}

  /// For a function that has a body, or a block. Each is walked once.
  const Timeline &timeline(const clang::Decl *code);
  Summary of(const clang::FunctionDecl *definition);
  /// What the step adds to its caller's summary.
  Summary of(const KnownStep &step);

  Callees callees;

private:
  const Unit &unit;
  llvm::DenseMap<const clang::Decl *, std::unique_ptr<Timeline>> timelines;
  llvm::DenseMap<const clang::FunctionDecl *, Summary> summaries;
};

} // namespace arc::rewriter
