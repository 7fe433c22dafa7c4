#include "emit/render.h"
namespace arc::rewriter {
std::vector<Output> render(const std::vector<SourceFile> &files, Draft &, const Options &, std::vector<Diagnostic> &) {
  std::vector<Output> outputs;
  for (const SourceFile &file : files) outputs.push_back({file.text, {{0, 0, true}}});
  return outputs;
}
}
