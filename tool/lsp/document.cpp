#include "lsp/document.h"

#include "lsp/positions.h"

#include <llvm/ADT/STLExtras.h>

namespace arc::rewriter::lsp {

std::optional<unsigned> Snapshot::follow(unsigned offset) const {
  for (const Edit &edit : edits) {
    if (offset >= edit.end)
      offset = offset - edit.end + edit.begin + edit.length;
    else if (offset >= edit.begin)
      return std::nullopt;
  }
  return offset;
}

std::optional<Range> Snapshot::follow(Range range) const {
  unsigned lastByte = range.end > range.begin ? 1 : 0;
  std::optional<unsigned> begin = follow(range.begin), last = follow(range.end - lastByte);
  if (!begin || !last) return std::nullopt;
  return Range{range.file, *begin, *last + lastByte};
}

void Document::change(const Json &change) {
  std::string_view inserted = change.at("text").get_ref<const std::string &>();
  size_t begin = 0, end = text.size();
  if (auto range = change.find("range"); range != change.end() && !range->is_null()) {
    Positions positions(text);
    begin = positions.offsetOf(range->at("start"));
    end = std::max<size_t>(begin, positions.offsetOf(range->at("end")));
  }
  // Editors send more than what changed, up to the whole text.
  for (; begin < end && inserted.starts_with(text[begin]); ++begin) inserted.remove_prefix(1);
  for (; begin < end && inserted.ends_with(text[end - 1]); --end) inserted.remove_suffix(1);
  text.replace(begin, end - begin, inserted);
  for (std::optional<Snapshot> *snapshot : {&planned, &rewritten})
    if (*snapshot) (*snapshot)->noteEdit(begin, end, inserted.size());
  state = State::Edited;
}

void Document::accept(Result result) {
  latest = std::make_shared<const Result>(std::move(result));
  if (!latest->outputs.empty()) rewritten.emplace(latest);
  if (latest->isPlanned) planned.emplace(latest);
  state = State::Fresh;
}

bool Document::dependsOn(const std::string &otherPath) const {
  return !latest || !latest->isPlanned || llvm::is_contained(preamble.headers, otherPath) ||
         llvm::any_of(latest->files, [&](const SourceFile &file) { return file.path == otherPath; });
}

void Document::stampHeaders(const std::map<std::string, std::string> &unsaved, llvm::sys::TimePoint<> start) {
  std::vector<std::string> paths = preamble.headers;
  for (const SourceFile &file : latest->files)
    if (file.kind != FileKind::System) paths.push_back(file.path);
  // The parse may have failed for a header that is gone for a moment.
  if (!latest->isPlanned) llvm::append_range(paths, headers.paths());
  headers = {};
  for (const std::string &header : paths)
    if (!unsaved.contains(header)) headers.add(header, start);
}

void Document::lookAtDisk() {
  if (!headers.haveChanged()) return;
  // Clang's own check goes by whole seconds.
  preamble.preamble.reset();
  if (state == State::Fresh) state = State::HeaderChanged;
}

} // namespace arc::rewriter::lsp
