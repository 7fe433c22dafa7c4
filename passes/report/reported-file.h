// One file's share of a result. Every view starts from here, so all of them list the same operations.
#pragma once

#include "model/result.h"

#include <algorithm>
#include <span>

namespace arc::rewriter {

class ReportedFile {
public:
  ReportedFile(const Result &result, FileIndex index);

  const SourceFile &source() const { return result->files[index]; }
  const Operation &operation(OperationIndex at) const { return result->plan.operations[at]; }
  bool hasOutput() const { return !result->outputs.empty(); }
  /// The line of the original on which it runs.
  unsigned lineOf(const Operation &operation) const { return source().locate(operation.site).line; }
  /// For a variable's release: the stores into it, whose reference it gives up if one of them has run.
  std::span<const OperationIndex> storesBalancedBy(const Operation &ending) const;
  /// The file's entries in one of the result's lists, in the order of the source.
  template <class Item> std::vector<const Item *> select(const std::vector<Item> &items, Range Item::*place) const {
    std::vector<const Item *> found;
    for (const Item &item : items)
      if ((item.*place).file == index) found.push_back(&item);
    std::ranges::sort(found, {}, [&](const Item *item) { return std::pair((item->*place).begin, item); });
    return found;
  }

  const Result *result;
  FileIndex index;
  std::vector<OperationIndex> operations; ///< By site, and at one site as they stand in the output.
  SourceFile rewritten;                   ///< Only its text and lines are set. Empty without output.

private:
  std::map<TokenIndex, std::vector<OperationIndex>> storesByOwner;
};

/// The main files and every header that is rewritten or has a diagnostic, each once.
std::vector<ReportedFile> reportedFiles(std::span<const Result> results);

/// The call as one would say it: `objc_release(node)`.
std::string callWithSubject(const Operation &operation);

std::string_view nameOf(ClosureHome home);
std::string_view nameOf(SlotRole role);

} // namespace arc::rewriter
