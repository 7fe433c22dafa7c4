#include "frontend/sources.h"

#include <llvm/Support/Path.h>

#include <llvm/Support/VirtualFileSystem.h>

using namespace clang;

namespace arc::rewriter {

FileKind Sources::kindOf(SourceLocation location) const {
  if (location.isInvalid()) return FileKind::System;
  if (isParsing && !manager.isInSystemHeader(location)) return FileKind::Dialect;
  auto found = kinds.find(keyOf(location));
  return found == kinds.end() ? FileKind::System : found->second;
}

FileKey Sources::keyOf(SourceLocation location) const {
  const FileEntry *entry = manager.getFileEntryForID(manager.getFileID(manager.getExpansionLoc(location)));
  return entry ? entry->getUniqueID() : FileKey();
}

bool Sources::isInMainFile(SourceLocation location) const {
  llvm::StringRef extension = llvm::sys::path::extension(files[mainFile].path);
  bool isHeader =
      extension.starts_with_insensitive(".h") || llvm::is_contained({"", ".inl", ".ipp", ".tpp", ".inc"}, extension);
  return !isHeader && manager.isWrittenInMainFile(manager.getExpansionLoc(location));
}

bool Sources::isSpelledAnywhere(StringRef name, const ASTContext &ast) const {
  return surveyedIdentifiers ? surveyedIdentifiers->contains(name) : ast.Idents.find(name) != ast.Idents.end();
}

bool Sources::hasNamedMacro(StringRef name, const ASTContext &ast) const {
  if (surveyedIdentifiers) return surveyedIdentifiers->lookup(name);
  auto known = ast.Idents.find(name);
  return known != ast.Idents.end() && known->second->hadMacroDefinition();
}

FileIndex Sources::indexOf(FileID id) {
  OptionalFileEntryRef entry = manager.getFileEntryRefForID(id);
  if (!entry) return noFile;
  auto [found, isNew] = indices.try_emplace(id, files.size());
  if (!isNew) return found->second;
  SourceFile &file = files.emplace_back();
  file.name = entry->getName();
  llvm::SmallString<256> path(manager.getFileManager().getCanonicalName(*entry));
  manager.getFileManager().makeAbsolutePath(path);
  file.path = path.str();
  file.kind = kindOf(manager.getLocForStartOfFile(id));
  // Clang's own copy is the respelled one.
  auto saved = savedFiles.getBufferForFile(file.name);
  file.setText((saved ? (*saved)->getBuffer() : manager.getBufferData(id)).str());
  return found->second;
}

Range Sources::writtenRangeOf(SourceRange range) {
  CharSourceRange characters = Lexer::makeFileCharRange(CharSourceRange::getTokenRange(range), manager, language);
  if (characters.isInvalid()) return {};
  auto [id, begin] = manager.getDecomposedLoc(characters.getBegin());
  return {indexOf(id), begin, manager.getFileOffset(characters.getEnd())};
}

Range Sources::rangeOf(SourceRange range) {
  if (range.getBegin().isInvalid()) return {};
  if (Range written = writtenRangeOf(range); written.isValid()) return written;
  if (Range use = writtenRangeOf(manager.getExpansionRange(range).getAsRange()); use.isValid()) return use;
  return writtenRangeOf(manager.getExpansionLoc(range.getBegin()));
}

std::string_view Sources::textOf(Range range) const {
  return range.isValid() ? std::string_view(files[range.file].text).substr(range.begin, range.end - range.begin) : "";
}

std::optional<TokenIndex> Sources::tokenAt(SourceLocation location) const {
  if (location.isInvalid()) return std::nullopt;
  auto found = tokenIndices.find(location);
  // The parser gives the first half of a `>>` a location of its own.
  if (found == tokenIndices.end() && location.isMacroID())
    found = tokenIndices.find(manager.getImmediateExpansionRange(location).getBegin());
  if (found == tokenIndices.end()) return std::nullopt;
  return found->second;
}

} // namespace arc::rewriter
