#include "verify/output/origins.h"

#include "frontend/parse-output.h"

#include <llvm/Support/FormatVariadic.h>

using namespace clang;

namespace arc::rewriter {
namespace {

/// A header without a guard may be rewritten in another way at each inclusion. This text takes them in turn.
Output inTurn(const Result &result, llvm::ArrayRef<FileIndex> inclusions) {
  Output joined;
  for (FileIndex file : inclusions) {
    joined.segments.push_back({static_cast<unsigned>(joined.text.size()), 0, false});
    joined.text += llvm::formatv("#{0} !defined(ARC_INCLUDED_{1})\n", file == inclusions.front() ? "if" : "elif", file);
    if (file != inclusions.back()) joined.text += llvm::formatv("#define ARC_INCLUDED_{0}\n", file);
    unsigned mark = result.files[file].contentStart();
    for (Segment segment : result.outputs[file].segments) {
      if (segment.output < mark) continue;
      segment.output += joined.text.size() - mark;
      joined.segments.push_back(segment);
    }
    joined.text += result.outputs[file].text.substr(mark) + "\n\n";
  }
  joined.text += "#endif\n";
  return joined;
}

/// The output keeps the user's conditions, which Clang must decide as it was told to for the input.
void settleConditions(Output &output, const std::string &source, const std::string &settled) {
  for (auto [index, segment] : llvm::enumerate(output.segments)) {
    size_t end = index + 1 < output.segments.size() ? output.segments[index + 1].output : output.text.size();
    for (size_t to = segment.output, from = segment.source; segment.isCopied && to < end && from < source.size();
         ++to, ++from)
      if (settled[from] != source[from]) output.text[to] = settled[from];
  }
}

} // namespace

RewrittenFiles::RewrittenFiles(const Result &result) : texts(result.settledTexts) {
  std::map<std::string, std::vector<FileIndex>> inclusionsByPath;
  for (auto [index, file] : llvm::enumerate(result.files))
    if (file.isRewritten()) inclusionsByPath[file.path].push_back(index);
  for (const auto &[path, inclusions] : inclusionsByPath) {
    const Output &first = result.outputs[inclusions.front()];
    bool agree = llvm::all_of(inclusions, [&](FileIndex file) { return result.outputs[file].text == first.text; });
    Output output = agree ? first : inTurn(result, inclusions);
    if (auto settled = texts.find(path); settled != texts.end())
      settleConditions(output, result.files[inclusions.front()].text, settled->second);
    texts[path] = std::move(output.text);
    maps[userFileAt(result.files, path)] = std::move(output.segments);
  }
}

Origin RewrittenFiles::originOf(FileIndex file, unsigned offset) const {
  auto map = maps.find(file);
  if (map == maps.end()) return {file, offset};
  auto after = std::ranges::upper_bound(map->second, offset, {}, &Segment::output);
  if (after == map->second.begin()) return {file, 0, false};
  const Segment &segment = *std::prev(after);
  return {file, segment.source + (segment.isCopied ? offset - segment.output : 0), segment.isCopied};
}

FileIndex userFileAt(std::span<const SourceFile> files, const std::string &path) {
  auto found = std::ranges::find(files, path, &SourceFile::path);
  return found == files.end() || found->kind == FileKind::System ? noFile : found - files.begin();
}

Origins::Origins(const SourceManager &manager, std::span<const SourceFile> files, const RewrittenFiles *rewritten)
    : manager(manager), files(files), rewritten(rewritten) {}

FileIndex Origins::indexOf(FileID id) const {
  auto [known, isNew] = indices.try_emplace(id, noFile);
  if (isNew) known->second = userFileAt(files, realPathOf(id, manager));
  return known->second;
}

Origin Origins::of(SourceLocation location) const {
  if (location.isInvalid()) return {};
  auto [id, offset] = manager.getDecomposedLoc(manager.getFileLoc(location));
  FileIndex file = indexOf(id);
  if (file == noFile) return {};
  return rewritten ? rewritten->originOf(file, offset) : Origin{file, offset};
}

FileKind Origins::kindOf(SourceLocation location) const {
  FileIndex file = location.isValid() ? indexOf(manager.getFileID(manager.getExpansionLoc(location))) : noFile;
  return file == noFile ? FileKind::System : files[file].kind;
}

Key Origins::keyInLibrary(SourceLocation location) const {
  if (Origin origin = of(location); origin.isValid() || location.isInvalid()) return origin.key();
  return manager.getFileOffset(manager.getFileLoc(location));
}

} // namespace arc::rewriter
