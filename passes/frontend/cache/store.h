// The cache's folder. Any number of processes may use it at once, and whatever fails there only costs time.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Support/MemoryBuffer.h>

#include <chrono>

namespace arc::rewriter {

class Store {
public:
  /// The current user's part of `directory`. Nothing if there can be none that only they may write.
  static std::optional<Store> open(const std::string &directory);

  /// Null if there is no such entry. The bytes may be damaged.
  std::unique_ptr<llvm::MemoryBuffer> read(uint64_t key) const;

  /// Notes that a parse of so many tokens missed the entry. Once that looks like more than a passing need, one
  /// process calls `make` and stores the result, while the others go on without. Returns whether this one stored it.
  bool demand(uint64_t key, size_t tokenCount, llvm::function_ref<std::optional<std::string>()> make) const;

  /// Remembers an attempt that failed, so that it is not paid for again.
  void markFutile(uint64_t key) const;
  bool isFutile(uint64_t key) const;

private:
  explicit Store(std::string folder) : folder(std::move(folder)) {}

  std::string pathOf(uint64_t key, llvm::StringRef extension) const;
  bool publish(uint64_t key, llvm::StringRef bytes) const;
  void prune(std::chrono::seconds interval) const;

  std::string folder;
};

} // namespace arc::rewriter
