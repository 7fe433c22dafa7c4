#include "diagnostics/line-hashes.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/JSON.h>

#include <map>

namespace arc::rewriter {

std::vector<std::string> lineHashes(const std::string &text) {
  constexpr size_t window = 100;
  constexpr uint64_t multiplier = 37;
  constexpr llvm::UTF16 endOfFile = 0xFFFF;

  llvm::SmallVector<llvm::UTF16> units, kept;
  llvm::convertUTF8ToUTF16String(llvm::json::isUTF8(text) ? text : llvm::json::fixUTF8(text), units);
  std::vector<size_t> starts{0};
  for (auto [index, unit] : llvm::enumerate(units)) {
    if (unit == ' ' || unit == '\t' || (unit == '\n' && index > 0 && units[index - 1] == '\r')) continue;
    kept.push_back(unit == '\r' ? '\n' : unit);
    if (kept.back() == '\n') starts.push_back(kept.size());
  }
  kept.push_back(endOfFile);
  kept.append(window, 0);

  std::vector<std::string> hashes;
  std::map<uint64_t, unsigned> counts;
  for (size_t start : starts) {
    uint64_t hash = 0;
    for (llvm::UTF16 unit : llvm::ArrayRef(kept).slice(start, window)) hash = hash * multiplier + unit;
    hashes.push_back(llvm::utohexstr(hash, /*LowerCase=*/true) + ":" + std::to_string(++counts[hash]));
  }
  return hashes;
}

} // namespace arc::rewriter
