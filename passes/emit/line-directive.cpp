#include "emit/line-directive.h"

#include <llvm/Support/raw_ostream.h>

namespace arc::rewriter {

std::string lineDirective(unsigned line, std::string_view fileName) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  (stream << "#line " << line << " \"").write_escaped(fileName) << '"';
  return text;
}

} // namespace arc::rewriter
