#include "support/files.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Signals.h>

#include <csignal>
#include <filesystem>
#include <list>

namespace fs = llvm::sys::fs;

namespace arc::rewriter {
namespace {

llvm::Error failure(const char *verb, const std::string &path, std::error_code cause) {
  if (!cause) return llvm::Error::success();
  return llvm::createStringError(cause, "cannot %s '%s': %s", verb, path.c_str(), cause.message().c_str());
}

std::error_code send(llvm::raw_fd_ostream &stream, llvm::StringRef text) {
  (stream << text).flush();
  std::error_code error = stream.error();
  stream.clear_error();
  return error;
}

std::error_code writeInPlace(const std::string &path, llvm::StringRef text) {
  std::error_code error;
  llvm::raw_fd_ostream stream(path, error, fs::OF_Append);
  return error ? error : send(stream, text);
}

/// An interrupt waits while this lives, or it could leave a temporary file behind, or half of several files replaced.
auto delaySignals() {
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &before);
  return llvm::make_scope_exit([before] { pthread_sigmask(SIG_SETMASK, &before, nullptr); });
}

/// A file's next text, beside it. Not a `TempFile`, which would also fill in each % of the folder's name.
class Successor {
public:
  Successor(std::string file, llvm::StringRef text) : path(std::move(file)) {
    llvm::SmallString<16> name;
    fs::createUniquePath(".arc-%%%%%%%%", name, /*MakeAbsolute=*/false);
    std::string wanted = (llvm::sys::path::parent_path(path) + "/" + name).str();
    llvm::raw_fd_ostream stream(wanted, error, fs::CD_CreateNew);
    if (error) return;
    llvm::sys::RemoveFileOnSignal(temporary = wanted);
    error = send(stream, text);
    if (llvm::ErrorOr<fs::perms> old = fs::getPermissions(path); old && !error)
      error = fs::setPermissions(temporary, *old);
  }
  Successor(const Successor &) = delete;
  ~Successor() {
    std::ignore = fs::remove(temporary);
    llvm::sys::DontRemoveFileOnSignal(temporary);
  }

  std::error_code takeOver() const { return error ? error : fs::rename(temporary, path); }

  std::string path;
  std::error_code error;

private:
  std::string temporary;
};

std::filesystem::path joined(llvm::StringRef path, llvm::StringRef directory) {
  llvm::SmallString<256> whole((std::filesystem::path(directory.str()) / path.str()).string());
  std::ignore = fs::make_absolute(whole);
  return whole.str().str();
}

std::string withoutFinalSlash(const std::filesystem::path &path) {
  return path.has_filename() ? path : path.parent_path();
}

} // namespace

llvm::Expected<std::string> readFile(const std::string &path) {
  auto buffer = llvm::MemoryBuffer::getFileOrSTDIN(path);
  if (!buffer) return failure("read", path, buffer.getError());
  return (*buffer)->getBuffer().str();
}

llvm::Error writeFile(const std::string &path, llvm::StringRef text) {
  if (path == "-" || path == "/dev/stdout") return failure("write", "standard output", writeInPlace("-", text));
  fs::file_status old;
  // A device or a pipe must not be replaced.
  if (!fs::status(path, old) && !fs::is_regular_file(old)) return failure("write", path, writeInPlace(path, text));
  auto delay = delaySignals();
  return failure("write", path, Successor(realPath(path), text).takeOver());
}

llvm::Error writeFiles(const std::map<std::string, std::string> &texts,
                       const std::map<std::string, std::string> &originals) {
  auto delay = delaySignals();
  std::list<Successor> successors;
  for (const auto &[path, text] : texts) {
    std::error_code error = fs::access(path, fs::AccessMode::Write);
    if (error || (error = successors.emplace_back(path, text).error)) return failure("write", path, error);
  }
  for (auto next = successors.begin(); next != successors.end(); ++next) {
    std::error_code error = next->takeOver();
    if (!error) continue;
    for (auto done = successors.begin(); done != next; ++done)
      std::ignore = Successor(done->path, originals.at(done->path)).takeOver();
    return failure("write", next->path, error);
  }
  return llvm::Error::success();
}

llvm::Error appendToFile(const std::string &path, llvm::StringRef text) {
  return failure("write", path, writeInPlace(path, text));
}

llvm::Error updateFile(const std::string &path, llvm::StringRef text) {
  if (auto old = llvm::MemoryBuffer::getFile(path); old && (*old)->getBuffer() == text) return llvm::Error::success();
  std::string folder = llvm::sys::path::parent_path(realPath(path)).str();
  if (std::error_code error = fs::create_directories(folder)) return failure("make the folder", folder, error);
  return writeFile(path, text);
}

std::string absolutePath(llvm::StringRef path, llvm::StringRef directory) {
  return withoutFinalSlash(joined(path, directory).lexically_normal());
}

std::string realPath(llvm::StringRef path, llvm::StringRef directory) {
  std::error_code error;
  std::filesystem::path real = std::filesystem::weakly_canonical(joined(path, directory), error);
  return error ? absolutePath(path, directory) : withoutFinalSlash(real);
}

std::string withExtension(llvm::StringRef file, llvm::StringRef extension) {
  llvm::SmallString<128> changed(file);
  llvm::sys::path::replace_extension(changed, extension);
  return changed.str().str();
}

std::string relativePath(const std::string &path, const std::string &directory) {
  return std::filesystem::path(path).lexically_relative(directory);
}

} // namespace arc::rewriter
