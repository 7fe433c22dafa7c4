// Turns what the checks of the output find into errors in the input.
#pragma once

#include "model/diagnostic.h"
#include "verify/output/meaning.h"

namespace arc::rewriter {

class Findings {
public:
  explicit Findings(std::span<const SourceFile> files) : files(files) {}

  /// A finding with no place is given the start of the main file.
  void add(Problem problem, Origin place, std::string message);
  /// Adds a note to the last finding, if the place is valid.
  void note(Origin place, std::string message);

  /// In order, and the first of each line: the others mostly follow from it.
  std::vector<Diagnostic> take();

private:
  Range wordAt(Origin place) const;

  std::span<const SourceFile> files;
  std::vector<Diagnostic> found;
};

} // namespace arc::rewriter
