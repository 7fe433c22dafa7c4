#include "support/files.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Signals.h>

#include <csignal>
#include <filesystem>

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

std::error_code replaceFile(const std::string &path, llvm::StringRef text, const fs::file_status &old) {
  // An interrupt waits for the rename, or it could leave the temporary file behind.
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &before);
  auto restoreSignals = llvm::make_scope_exit([&] { pthread_sigmask(SIG_SETMASK, &before, nullptr); });

  // Not a `TempFile`, which would also fill in each % of the folder's name.
  llvm::SmallString<16> name;
  fs::createUniquePath(".arc-%%%%%%%%", name, /*MakeAbsolute=*/false);
  std::string temporary = (llvm::sys::path::parent_path(path) + "/" + name).str();
  std::error_code error;
  llvm::raw_fd_ostream stream(temporary, error, fs::CD_CreateNew);
  if (error) return error;
  llvm::sys::RemoveFileOnSignal(temporary);
  error = send(stream, text);
  if (!error && fs::exists(old)) error = fs::setPermissions(temporary, old.permissions());
  if (!error) error = fs::rename(temporary, path);
  if (error) std::ignore = fs::remove(temporary);
  llvm::sys::DontRemoveFileOnSignal(temporary);
  return error;
}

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
  return failure("write", path, replaceFile(realPath(path), text, old));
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
