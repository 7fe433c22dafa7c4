#include "compiler/invocation.h"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>

namespace arc::rewriter {
namespace {

bool namesOurWarning(llvm::StringRef word) {
  if (!word.consume_front("-W")) return false;
  word.consume_front("no-");
  word.consume_front("error=");
  // GCC has no `-Warc-`, and Clang's are for Objective-C.
  return word.starts_with("arc-");
}

} // namespace

llvm::Expected<Invocation> splitArguments(llvm::ArrayRef<const char *> arguments, llvm::StringRef compiler) {
  llvm::BumpPtrAllocator allocator;
  llvm::SmallVector<const char *> words(arguments), compilerWords;
  if (llvm::Error error =
          llvm::cl::ExpansionContext(allocator, llvm::cl::TokenizeGNUCommandLine).expandResponseFiles(words))
    return error;
  llvm::StringSaver saver(allocator);
  llvm::cl::TokenizeGNUCommandLine(compiler, saver, compilerWords);

  Invocation invocation;
  invocation.compiler.assign(compilerWords.begin(), compilerWords.end());
  for (llvm::ArrayRef rest = words; !rest.empty();) {
    llvm::StringRef word = rest.front();
    rest = rest.drop_front();
    if (word == "--arc-checked") {
      invocation.isChecked = true;
    } else if (word.consume_front("--arc-launch=")) {
      size_t count = 0;
      if (word.getAsInteger(10, count) || count == 0 || count > rest.size())
        return llvm::createStringError("--arc-launch=N must be followed by the N words of a compiler's command");
      invocation.compiler.assign(rest.begin(), rest.begin() + count);
      invocation.isLaunched = true;
      rest = rest.drop_front(count);
    } else if (word.consume_front("--arc-")) {
      invocation.rewriterArguments.push_back("--" + word.str());
    } else if (namesOurWarning(word)) {
      invocation.rewriterArguments.push_back(word.str());
    } else if (word != "-fblocks") {
      invocation.compilerArguments.push_back(word.str());
    }
  }
  if (invocation.compiler.empty()) invocation.compiler = {"c++"};
  return invocation;
}

} // namespace arc::rewriter
