#include "driver/input.h"

#include "support/compiler-command.h"
#include "support/files.h"

#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/FileSystem.h>

namespace arc::rewriter {

std::optional<unsigned> findRewrittenMark(llvm::StringRef text) {
  constexpr llvm::StringRef mark = "#define ARC_REWRITTEN";
  for (size_t at = text.find(mark); at != llvm::StringRef::npos; at = text.find(mark, at + 1)) {
    llvm::StringRef before = text.take_front(at), after = text.drop_front(at + mark.size());
    bool startsLine = before.empty() || before == "\xEF\xBB\xBF" || before.ends_with("\n");
    if (startsLine && (after.empty() || llvm::StringRef(" \t\r\n").contains(after.front()))) return at;
  }
  return std::nullopt;
}

std::vector<std::string> flagsForForcedIncludes(const Job &job) {
  if (CompilerCommand(job.compilerFlags).forcedIncludes.empty()) return {};
  if (job.options.exceptions == ExceptionModel::Sjlj) return {"-DARC_REWRITTEN=", "-DARC_SJLJ="};
  return {"-DARC_REWRITTEN="};
}

llvm::Error checkEncoding(const std::string &name, llvm::StringRef text) {
  llvm::StringRef start = text.take_front(16);
  if (!llvm::hasUTF16ByteOrderMark({start.data(), start.size()}) && !start.contains('\0'))
    return llvm::Error::success();
  return llvm::createStringError("'" + name + "' is encoded in UTF-16 or UTF-32, or is not text; convert it to UTF-8");
}

llvm::Expected<SourceFile> loadInput(Job &job) {
  SourceFile file;
  auto unsaved = job.unsavedFiles.find(absolutePath(job.file, job.directory));
  llvm::Expected<std::string> text = unsaved == job.unsavedFiles.end() ? readFile(job.file) : unsaved->second;
  if (!text) return text.takeError();
  if (llvm::Error error = checkEncoding(job.file, *text)) return error;

  if (unsaved == job.unsavedFiles.end() && (job.file == "-" || !llvm::sys::fs::is_regular_file(job.file))) {
    job.file = "<stdin>";
    job.unsavedFiles[absolutePath(job.file, job.directory)] = *text;
  }
  // The parser would take the name for a flag.
  if (job.file.starts_with('-')) job.file = "./" + job.file;
  file.name = job.file;
  file.path = realPath(job.file, job.directory);
  file.setText(std::move(*text));
  return file;
}

} // namespace arc::rewriter
