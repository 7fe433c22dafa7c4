// One open file: its text, and what the rewriter last made of it.
#pragma once

#include "lsp/disk-stamps.h"
#include "lsp/transport.h"
#include "model/preamble-cache.h"
#include "model/result.h"

namespace arc::rewriter::lsp {

/// A result, with the edits made since.
class Snapshot {
public:
  explicit Snapshot(std::shared_ptr<const Result> result) : result(std::move(result)) {}

  /// Records that the bytes [begin, end) became `length` others.
  void noteEdit(unsigned begin, unsigned end, unsigned length) { edits.push_back({begin, end, length}); }
  /// Where a place in the main file is now. Nothing if the byte there was replaced.
  std::optional<unsigned> follow(unsigned offset) const;
  /// Nothing if its first or last byte was replaced.
  std::optional<Range> follow(Range range) const;
  bool isCurrent() const { return edits.empty(); }

  std::shared_ptr<const Result> result;

private:
  struct Edit {
    unsigned begin, end, length;
  };
  std::vector<Edit> edits;
};

struct Document {
  /// Applies one of a `didChange`'s content changes.
  void change(const Json &change);
  void accept(Result result);
  bool dependsOn(const std::string &otherPath) const;
  /// Stamps the user's headers that the analysis begun at `start` has read from disk.
  void stampHeaders(const std::map<std::string, std::string> &unsaved, llvm::sys::TimePoint<> start);
  /// Marks the document as out of date if one of those has changed.
  void lookAtDisk();

  std::string uri, path, text;
  int64_t version = 0;

  enum class State { Fresh, Edited, HeaderChanged } state = State::Edited;
  std::shared_ptr<const Result> latest;
  /// Half-typed code gives no plan and no output, so the last of each is kept.
  std::optional<Snapshot> planned, rewritten;
  PreambleCache preamble;
  DiskStamps headers;
};

} // namespace arc::rewriter::lsp
