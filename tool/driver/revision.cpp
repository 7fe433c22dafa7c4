#include "driver/revision.h"

#include "support/files.h"

#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/Program.h>

namespace arc::rewriter {

Result Revision::analyse(const Session &session, Task job) const {
  job.unsavedFiles.insert(texts.begin(), texts.end());
  // It may be named through a link.
  if (auto own = texts.find(realPath(job.file, job.directory)); own != texts.end())
    job.unsavedFiles.emplace(absolutePath(job.file, job.directory), own->second);
  return session.analyse(std::move(job));
}

llvm::Error Revision::write() const {
  for (const auto &[path, text] : texts) {
    llvm::Expected<std::string> current = readFile(path);
    if (!current) return current.takeError();
    if (*current != originals.at(path))
      return llvm::createStringError("'" + path + "' has changed meanwhile; nothing was written");
  }
  return writeFiles(texts, originals);
}

llvm::Expected<std::string> Revision::diff() const {
  llvm::ErrorOr<std::string> program = llvm::sys::findProgramByName("diff");
  if (!program) return llvm::createStringError("--diff needs the program 'diff'");
  llvm::SmallString<128> revised, hunks;
  for (llvm::SmallString<128> *name : {&revised, &hunks})
    if (std::error_code error = llvm::sys::fs::createTemporaryFile("arc", "", *name))
      return llvm::errorCodeToError(error);
  llvm::FileRemover revisedRemover(revised), hunksRemover(hunks);
  std::string patch;
  for (const auto &[path, text] : texts) {
    std::string name = relativePath(path, realPath("."));
    for (auto [file, contents] : {std::pair{&revised, llvm::StringRef(text)}, {&hunks, ""}})
      if (llvm::Error error = writeFile(file->str().str(), contents)) return error;
    int status =
        llvm::sys::ExecuteAndWait(*program, {"diff", "-au", "--label=a/" + name, "--label=b/" + name, path, revised},
                                  std::nullopt, {std::nullopt, hunks.str(), std::nullopt});
    llvm::Expected<std::string> written = readFile(hunks.str().str());
    if (!written) return written.takeError();
    if (status != 1) return llvm::createStringError("'diff' failed on '" + path + "'");
    patch += *written;
  }
  return patch;
}

} // namespace arc::rewriter
