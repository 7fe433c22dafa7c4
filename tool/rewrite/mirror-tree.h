// The tree that `--out-dir` writes.
#pragma once

#include "driver/session.h"

namespace arc::rewriter {

/// Holds each source and user header once, and sees that every translation unit agrees about its text.
class MirrorTree {
public:
  explicit MirrorTree(Session &session) : session(session) {}

  void add(const Job &job, const Result &result);
  void write();

private:
  struct Entry {
    std::string text;
    std::string unit; ///< The first that had it. Empty if only units with errors did.
    bool isChanged = false;
    bool isDisputed = false;
  };

  void addFile(const Result &result, FileIndex file);
  std::string root() const;

  Session &session;
  std::map<std::string, Entry> entries;     ///< By real path.
  std::map<std::string, std::string> links; ///< From a path that goes through a symbolic link to the real one.
  std::set<std::string> inputs;
};

} // namespace arc::rewriter
