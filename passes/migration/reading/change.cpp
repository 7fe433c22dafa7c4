#include "migration/reading/change.h"

using namespace clang;

namespace arc::rewriter::migration {
namespace {

/// Clang gives the first half of a split `>>` a place of its own.
SourceLocation unsplit(SourceLocation location, const SourceManager &manager) {
  if (location.isFileID()) return location;
  CharSourceRange origin = manager.getImmediateExpansionRange(location);
  return origin.isCharRange() ? origin.getBegin() : location;
}

} // namespace

Change::Change(Reader &reader, SourceLocation anchor, std::string kind, Site::Need need, ClassKeys classes)
    : reader(reader), anchor(unsplit(anchor, reader.manager)), kind(std::move(kind)) {
  site.need = need;
  site.classes = std::move(classes);
  site.classes.erase("");
  while (reader.manager.isMacroArgExpansion(this->anchor))
    this->anchor = reader.manager.getImmediateSpellingLoc(this->anchor);
  const SourceFile *file = reader.ownFileOf(this->anchor);
  if (!file || reader.manager.isWrittenInScratchSpace(reader.manager.getSpellingLoc(this->anchor))) return;
  path = file->path;
  fileText = reader.survey.texts[path];
  isStarLeft = reader.bindsStarToType(*file);
  isPossible = true;
}

Change::~Change() {
  if (site.classes.empty()) return;
  if (isPossible) reader.survey.add(reader.placeOf(anchor), kind, site);
  if (isPossible || (site.need == Site::Need::Any && path.empty())) return;
  for (const ClassKey &key : site.classes)
    reader.object(key, anchor,
                  path.empty() ? "it is used in code that belongs to a library"
                               : "a macro puts this use together from pieces");
}

SourceLocation Change::inAnchorsMacro(SourceLocation location, bool isEnd) const {
  const SourceManager &manager = reader.manager;
  FileID wanted = manager.getFileID(anchor);
  while (location.isMacroID() && manager.getFileID(location) != wanted) {
    CharSourceRange outer = manager.getImmediateExpansionRange(location);
    bool isPassedOn = manager.isMacroArgExpansion(location) && manager.getFileID(outer.getBegin()) != wanted;
    location = isPassedOn ? manager.getImmediateSpellingLoc(location) : isEnd ? outer.getEnd() : outer.getBegin();
  }
  return manager.getFileID(location) == wanted ? manager.getSpellingLoc(location) : SourceLocation();
}

Bytes Change::bytesOf(SourceRange tokens) {
  const SourceManager &manager = reader.manager;
  SourceLocation begin = inAnchorsMacro(unsplit(tokens.getBegin(), manager), false);
  SourceLocation last = inAnchorsMacro(unsplit(tokens.getEnd(), manager), true);
  isPossible &= begin.isValid() && last.isValid() && begin <= last;
  if (!isPossible) return {};
  unsigned offset = manager.getFileOffset(last);
  bool isHalf = fileText.substr(offset).starts_with('>');
  return {manager.getFileOffset(begin),
          offset + (isHalf ? 1 : Lexer::MeasureTokenLength(last, manager, reader.sources.language))};
}

StringRef Change::textOf(SourceRange tokens) {
  Bytes bytes = bytesOf(tokens);
  return fileText.slice(bytes.begin, bytes.end);
}

void Change::replace(Bytes bytes, std::string text) {
  // Of two that begin together, the longer one swallows the other.
  site.edits.push_back({path, bytes.begin,
                        bytes.begin == bytes.end ? TextEdit::Order::Closes : TextEdit::Order::Replaces,
                        -static_cast<int>(bytes.end - bytes.begin), bytes.end, std::move(text)});
}

void Change::wrap(SourceRange tokens, std::string before, std::string after) {
  auto [begin, end] = bytesOf(tokens);
  auto length = static_cast<int>(end - begin);
  if (!before.empty()) site.edits.push_back({path, begin, TextEdit::Order::Opens, -length, begin, std::move(before)});
  if (!after.empty()) site.edits.push_back({path, end, TextEdit::Order::Closes, length, end, std::move(after)});
}

std::optional<std::vector<TextEdit>> Change::release() {
  site.classes.clear();
  return isPossible ? std::optional(std::move(site.edits)) : std::nullopt;
}

} // namespace arc::rewriter::migration
