#include "compiler/process.h"

#include "support/installation.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>

namespace arc::rewriter {

llvm::Expected<int> Process::run(Staging &staging) const {
  llvm::ErrorOr<std::string> program = llvm::sys::findProgramByName(words.front());
  if (!program || !llvm::sys::fs::can_execute(*program))
    return llvm::createStringError("cannot find the compiler '" + words.front() + "'; name one in ARC_CXX");
  // A launched arc-c++ has a compiler of its own, but one that found itself would never end.
  if (!isLaunched && llvm::sys::fs::equivalent(*program, executablePath()))
    return llvm::createStringError("the compiler '" + words.front() + "' is arc-c++ itself; name another in ARC_CXX");

  std::vector<llvm::StringRef> arguments(words.begin(), words.end());
  std::string responseFile;
  if (!llvm::sys::commandLineFitsWithinSystemLimits(*program, arguments)) {
    std::string text;
    llvm::raw_string_ostream stream(text);
    for (llvm::StringRef word : llvm::drop_begin(arguments, compilerWordCount)) {
      llvm::sys::printArg(stream, word, /*Quote=*/true);
      stream << '\n';
    }
    if (llvm::Error error = staging.add("arguments", text).moveInto(responseFile)) return error;
    arguments.resize(compilerWordCount);
    arguments.emplace_back(responseFile.insert(0, "@"));
  }

  std::string problem;
  int status = llvm::sys::ExecuteAndWait(*program, arguments, std::nullopt, {input, output, errors}, 0, 0, &problem);
  if (status < 0) return llvm::createStringError("'" + words.front() + "' failed: " + problem);
  return status;
}

} // namespace arc::rewriter
