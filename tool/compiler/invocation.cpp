#include "compiler/invocation.h"

#include "support/compiler-command.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>

namespace arc::rewriter {
namespace {

llvm::Expected<std::vector<std::string>> expanded(llvm::SmallVector<const char *> words) {
  llvm::BumpPtrAllocator allocator;
  if (llvm::Error error =
          llvm::cl::ExpansionContext(allocator, llvm::cl::TokenizeGNUCommandLine).expandResponseFiles(words))
    return error;
  return std::vector<std::string>(words.begin(), words.end());
}

void sortArgument(const std::string &word, Invocation &invocation) {
  if (word == "--arc-checked")
    invocation.isChecked = true;
  else if (std::optional<std::string> option = rewriterOptionIn(word))
    invocation.rewriterArguments.push_back(*option);
  else
    invocation.compilerArguments.push_back(word == "-fblocks" ? "-D__BLOCKS__" : word);
}

} // namespace

llvm::Expected<Invocation> splitArguments(llvm::ArrayRef<const char *> arguments, llvm::StringRef compiler) {
  std::vector<std::string> words, ownWords, flags;
  if (llvm::Error error = expanded(llvm::to_vector(arguments)).moveInto(words)) return error;
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  llvm::SmallVector<const char *> command;
  llvm::cl::TokenizeGNUCommandLine(compiler, saver, command);
  if (command.empty()) command = {"c++"};

  Invocation invocation;
  for (llvm::ArrayRef rest = words; !rest.empty();) {
    llvm::StringRef word = rest.front();
    rest = rest.drop_front();
    if (!word.consume_front("--arc-launch=")) {
      ownWords.push_back(word.str());
      continue;
    }
    size_t count = 0;
    if (word.getAsInteger(10, count) || count == 0 || count > rest.size())
      return llvm::createStringError("--arc-launch=N must be followed by the N words of a compiler's command");
    command = llvm::map_to_vector(rest.take_front(count), [](const std::string &each) { return each.c_str(); });
    invocation.isLaunched = true;
    rest = rest.drop_front(count);
  }

  size_t programCount = countProgramWords({command.begin(), command.end()});
  invocation.compiler.assign(command.begin(), command.begin() + programCount);
  if (llvm::Error error = expanded({command.begin() + programCount, command.end()}).moveInto(flags)) return error;
  for (const std::string &word : flags) sortArgument(word, invocation);
  invocation.leadingCount = invocation.compilerArguments.size();
  // Our own flags come last, where a `--` would make files of them.
  auto dashes = llvm::find(ownWords, "--");
  for (const std::string &word : llvm::make_range(ownWords.begin(), dashes)) sortArgument(word, invocation);
  for (const std::string &file : llvm::make_range(dashes == ownWords.end() ? dashes : dashes + 1, ownWords.end()))
    invocation.compilerArguments.push_back(file.starts_with('-') && file != "-" ? "./" + file : file);
  return invocation;
}

} // namespace arc::rewriter
