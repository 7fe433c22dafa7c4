#include "frontend/cache/store.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/raw_ostream.h>

#include <sys/file.h>
#include <unistd.h>

namespace arc::rewriter {
namespace {

namespace fs = llvm::sys::fs;

/// Demand is the size of a file that each miss appends to, which needs no lock.
constexpr size_t tokensPerDemandByte = 10'000, demandWorthAnEntry = 30;
constexpr uint64_t mostStoredBytes = 1U << 30, mostStoredFiles = 10'000;

bool sends(llvm::raw_fd_ostream &stream, llvm::StringRef bytes) {
  (stream << bytes).flush();
  bool hasFailed = stream.has_error();
  stream.clear_error();
  return !hasFailed;
}

} // namespace

std::optional<Store> Store::open(const std::string &directory) {
  // A checksum finds damage, but not what another user has put there on purpose.
  std::string folder = directory + "/" + std::to_string(geteuid());
  std::ignore = fs::create_directories(directory, /*IgnoreExisting=*/true, fs::all_all);
  std::ignore = fs::create_directory(folder, /*IgnoreExisting=*/true, fs::owner_all);
  fs::file_status status;
  if (fs::status(folder, status, /*follow=*/false) || !fs::is_directory(status) || status.getUser() != geteuid() ||
      (status.permissions() & (fs::group_write | fs::others_write)) != fs::no_perms)
    return std::nullopt;
  return Store(folder);
}

std::string Store::pathOf(uint64_t key, llvm::StringRef extension) const {
  // `pruneCache` touches only files with this prefix.
  return (folder + "/llvmcache-" + llvm::utohexstr(key, /*LowerCase=*/true, 16) + extension).str();
}

std::unique_ptr<llvm::MemoryBuffer> Store::read(uint64_t key) const {
  std::string path = pathOf(key, ".pch");
  if (!fs::is_regular_file(path)) return nullptr;
  auto bytes = llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  return bytes ? std::move(*bytes) : nullptr;
}

bool Store::demand(uint64_t key, size_t tokenCount, llvm::function_ref<std::optional<std::string>()> make) const {
  int descriptor = -1;
  if (isFutile(key) || fs::openFileForWrite(pathOf(key, ".demand"), descriptor, fs::CD_OpenAlways, fs::OF_Append))
    return false;
  auto close = llvm::make_scope_exit([&] { ::close(descriptor); });
  llvm::raw_fd_ostream ledger(descriptor, /*shouldClose=*/false);
  auto isWorthIt = [&] {
    fs::file_status status;
    return !fs::status(descriptor, status) && status.getSize() >= demandWorthAnEntry;
  };
  // Unlike LLVM's locks, this one also holds between threads. Whoever had it last may just have met the demand.
  if (!sends(ledger, std::string(tokenCount / tokensPerDemandByte, '.')) || !isWorthIt() ||
      flock(descriptor, LOCK_EX | LOCK_NB) != 0 || !isWorthIt())
    return false;
  std::optional<std::string> bytes = make();
  if (!bytes) markFutile(key);
  bool isStored = bytes && publish(key, *bytes);
  std::ignore = fs::resize_file(descriptor, 0);
  prune(std::chrono::seconds(0));
  return isStored;
}

bool Store::publish(uint64_t key, llvm::StringRef bytes) const {
  llvm::SmallString<16> suffix;
  fs::createUniquePath(".%%%%%%%%.new", suffix, /*MakeAbsolute=*/false);
  std::string temporary = pathOf(key, suffix);
  int descriptor = -1;
  if (fs::openFileForWrite(temporary, descriptor, fs::CD_CreateNew)) return false;
  auto close = llvm::make_scope_exit([&] { ::close(descriptor); });
  llvm::raw_fd_ostream stream(descriptor, /*shouldClose=*/false);
  if (sends(stream, bytes) && !fs::rename(temporary, pathOf(key, ".pch"))) return true;
  std::ignore = fs::remove(temporary);
  return false;
}

void Store::markFutile(uint64_t key) const {
  int descriptor = -1;
  if (fs::openFileForWrite(pathOf(key, ".futile"), descriptor)) return;
  ::close(descriptor);
  prune(std::chrono::hours(1));
}

bool Store::isFutile(uint64_t key) const { return fs::exists(pathOf(key, ".futile")); }

void Store::prune(std::chrono::seconds interval) const {
  llvm::CachePruningPolicy policy;
  policy.Interval = interval;
  policy.MaxSizeBytes = mostStoredBytes;
  policy.MaxSizeFiles = mostStoredFiles;
  // LLVM ends the process if it cannot ask how much of the disk is free.
  if (fs::disk_space(folder)) llvm::pruneCache(folder, policy);
}

} // namespace arc::rewriter
