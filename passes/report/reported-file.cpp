#include "report/reported-file.h"

#include "spelling/names.h"

#include <llvm/ADT/STLExtras.h>

#include <array>
#include <set>
#include <tuple>

namespace arc::rewriter {

ReportedFile::ReportedFile(const Result &result, FileIndex index) : result(&result), index(index) {
  for (OperationIndex at = 0; at < result.plan.operations.size(); ++at)
    if (operation(at).source.file == index) operations.push_back(at);
  std::ranges::sort(operations, {}, [&](OperationIndex at) {
    return std::tuple(operation(at).site, !operation(at).rewritten.isValid(), operation(at).rewritten.begin, at);
  });
  rewritten.setText(hasOutput() ? result.outputs[index].text : "");
  for (OperationIndex at : operations)
    if (std::optional<TokenIndex> owner = operation(at).storesInto) storesByOwner[*owner].push_back(at);
}

std::span<const OperationIndex> ReportedFile::storesBalancedBy(const Operation &ending) const {
  bool isEnding = ending.duty && (ending.partner || ending.origin);
  auto found = isEnding ? storesByOwner.find(ending.duty->owner) : storesByOwner.end();
  return found == storesByOwner.end() ? std::span<const OperationIndex>() : found->second;
}

std::vector<ReportedFile> reportedFiles(std::span<const Result> results) {
  std::vector<ReportedFile> files;
  std::set<std::string_view> paths;
  for (const Result &result : results) {
    std::set<FileIndex> diagnosed;
    for (const Diagnostic &diagnostic : result.diagnostics) diagnosed.insert(diagnostic.range.file);
    for (FileIndex index = 0; index < result.files.size(); ++index) {
      const SourceFile &file = result.files[index];
      bool matters =
          index == mainFile || file.isRewritten() || (file.kind != FileKind::System && diagnosed.contains(index));
      if (matters && paths.insert(file.path).second) files.emplace_back(result, index);
    }
  }
  return files;
}

std::string callWithSubject(const Operation &operation) {
  using enum Call;
  bool takesAddress = llvm::is_contained(
      {StoreStrong, InitWeak, CopyWeak, MoveWeak, StoreWeak, LoadWeakRetained, DestroyWeak}, operation.call);
  std::string argument = operation.call == PoolPush ? "" : (takesAddress ? "&" : "") + operation.subject;
  return std::string(spellingOf(operation)) + "(" + argument + ")";
}

std::string_view nameOf(ClosureHome home) {
  constexpr std::array names{"global", "stack", "heap"};
  return names.at(static_cast<size_t>(home));
}

std::string_view nameOf(SlotRole role) {
  constexpr std::array names{"this", "parameter", "local", "handler"};
  return names.at(static_cast<size_t>(role));
}

} // namespace arc::rewriter
