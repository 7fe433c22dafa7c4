#include "frontend/installed-headers.h"

#include "frontend/branches/outline.h"

#include <llvm/Support/Path.h>

namespace arc::rewriter {
namespace {

enum class Counting { Automatic, ByHand, Written };

Counting countingOf(const std::string &name, llvm::vfs::FileSystem &files) {
  auto buffer = files.getBufferForFile(name);
  if (!buffer) return Counting::Written;
  std::string text = (*buffer)->getBuffer().str();
  Outline outline(text);
  if (outline.defines("ARC_REWRITTEN")) return Counting::Written;
  auto isManual = [](llvm::StringRef word) {
    return word == "ARC_MANUAL_FILE" || (word.starts_with("objc_") && !word.starts_with("objc_autoreleasePool") &&
                                         word != "objc_ownership" && word != "objc_precise_lifetime");
  };
  return llvm::any_of(outline.words.keys(), isManual) ? Counting::ByHand : Counting::Automatic;
}

} // namespace

void IncludeGraph::add(FileKey included, llvm::StringRef name, FileKey includer) {
  includers.emplace(included, includer);
  if (names.try_emplace(included, name).second && name.ends_with("/arc/arc.h")) shimHeaders.push_back(included);
}

std::set<FileKey> IncludeGraph::withIncluders(std::vector<FileKey> pending,
                                              llvm::function_ref<bool(FileKey)> passes) const {
  std::set<FileKey> found;
  while (!pending.empty()) {
    FileKey key = pending.back();
    pending.pop_back();
    if (!found.insert(key).second) continue;
    for (auto [included, includer] : llvm::make_range(includers.equal_range(key)))
      if (passes(includer)) pending.push_back(includer);
  }
  return found;
}

FileKinds findInstalledHeaders(const IncludeGraph &graph, const FileKinds &known, llvm::vfs::FileSystem &files) {
  auto isAny = [](FileKey) { return true; };
  auto isInShim = [&](llvm::StringRef name) {
    return llvm::any_of(graph.shimHeaders, [&](FileKey header) {
      return name.starts_with((llvm::sys::path::parent_path(graph.names.at(header)) + "/").str());
    });
  };
  std::map<FileKey, Counting> candidates;
  for (FileKey key : graph.withIncluders(graph.shimHeaders, isAny))
    if (auto name = graph.names.find(key); name != graph.names.end() && !known.contains(key) && !isInShim(name->second))
      candidates.emplace(key, countingOf(name->second, files));
  auto counts = [&](FileKey key, Counting counting) {
    auto found = candidates.find(key);
    return found != candidates.end() && found->second == counting;
  };
  // A rewritten library has headers that needed no change, and so have no mark.
  for (auto &[key, counting] : candidates)
    if (llvm::any_of(graph.withIncluders({key}, isAny), [&](FileKey at) { return counts(at, Counting::Written); }))
      counting = Counting::Written;

  FileKinds installed;
  std::vector<FileKey> dialect;
  auto isDialect = [&](FileKey key) {
    return counts(key, Counting::Automatic) || known.contains(key) ||
           (graph.names.contains(key) && isInShim(graph.names.at(key)));
  };
  for (FileKey key : graph.withIncluders(graph.shimHeaders, isDialect))
    if (counts(key, Counting::Automatic)) dialect.push_back(key);
  // Whatever includes a header that is rewritten must lead the compiler to the new text.
  for (FileKey key : graph.withIncluders(dialect, isAny))
    if (candidates.contains(key))
      installed.emplace(key, llvm::is_contained(dialect, key) ? FileKind::Dialect : FileKind::Manual);
  return installed;
}

} // namespace arc::rewriter
