#include "frontend/cache/library.h"

#include <clang/AST/DeclBase.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

namespace arc::rewriter {
namespace {

/// The file's start. The four parts follow in this order, which keeps each aligned.
struct LibraryHead {
  uint64_t checksum; ///< Of all that follows it.
  uint64_t headersStamp;
  uint64_t pieceCount, declarationCount, precompiledSize, headerNamesSize;
};

uint64_t checksumOf(llvm::StringRef bytes) { return llvm::xxh3_64bits(bytes.drop_front(sizeof(uint64_t))); }

/// Changes when one of the files does, and lists those that exist.
uint64_t stampOf(llvm::StringRef names, llvm::vfs::FileSystem &files, std::set<llvm::sys::fs::UniqueID> &found) {
  std::string states;
  for (llvm::StringRef name : llvm::split(names, '\0')) {
    llvm::ErrorOr<llvm::vfs::Status> status = files.status(name);
    if (!status) continue;
    found.insert(status->getUniqueID());
    llvm::raw_string_ostream(states) << name << ' ' << status->getSize() << ' '
                                     << status->getLastModificationTime().time_since_epoch().count() << '\n';
  }
  return llvm::xxh3_64bits(states);
}

template <class T> llvm::StringRef bytesOf(llvm::ArrayRef<T> items) {
  return {reinterpret_cast<const char *>(items.data()), items.size() * sizeof(T)};
}

template <class T> llvm::ArrayRef<T> takeItems(llvm::StringRef &bytes, size_t count) {
  llvm::StringRef taken = bytes.take_front(count * sizeof(T));
  bytes = bytes.substr(taken.size());
  return {reinterpret_cast<const T *>(taken.data()), taken.size() / sizeof(T)};
}

} // namespace

std::string Library::write(llvm::ArrayRef<uint64_t> pieces, llvm::ArrayRef<Declaration> declarations,
                           llvm::ArrayRef<std::string> headers, llvm::StringRef precompiled,
                           llvm::vfs::FileSystem &files) {
  std::string names = llvm::join(headers, llvm::StringRef("\0", 1));
  std::set<llvm::sys::fs::UniqueID> found;
  LibraryHead head{0,           stampOf(names, files, found), pieces.size(), declarations.size(), precompiled.size(),
                   names.size()};
  std::string bytes =
      llvm::join_items("", bytesOf(llvm::ArrayRef(head)), bytesOf(pieces), bytesOf(declarations), precompiled, names);
  head.checksum = checksumOf(bytes);
  std::memcpy(bytes.data(), &head, sizeof head);
  return bytes;
}

std::optional<Library> Library::read(std::unique_ptr<llvm::MemoryBuffer> bytes, llvm::vfs::FileSystem &files) {
  llvm::StringRef rest = bytes->getBuffer();
  if (rest.size() < sizeof(LibraryHead)) return std::nullopt;
  LibraryHead head = takeItems<LibraryHead>(rest, 1).front();
  if (head.checksum != checksumOf(bytes->getBuffer())) return std::nullopt;
  Library library;
  library.pieces = takeItems<uint64_t>(rest, head.pieceCount);
  library.declarations = takeItems<Declaration>(rest, head.declarationCount);
  library.precompiled = bytesOf(takeItems<char>(rest, head.precompiledSize));
  if (stampOf(rest.take_front(head.headerNamesSize), files, library.headers) != head.headersStamp) return std::nullopt;
  library.bytes = std::move(bytes);
  return library;
}

std::optional<uint32_t> Library::pieceWith(uint64_t hash) const {
  const uint64_t *found = llvm::lower_bound(pieces, hash);
  if (found == pieces.end() || *found != hash) return std::nullopt;
  return found - pieces.begin();
}

const Library::Declaration *Library::find(const clang::Decl *decl) const {
  if (!decl->isFromASTFile()) return nullptr;
  uint32_t id = decl->getGlobalID().getLocalDeclIndex() + clang::NUM_PREDEF_DECL_IDS;
  const Declaration *found = std::ranges::lower_bound(declarations, id, {}, &Declaration::id);
  return found != declarations.end() && found->id == id ? found : nullptr;
}

} // namespace arc::rewriter
