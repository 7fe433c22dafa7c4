#include "frontend/cache/pieces.h"

#include <llvm/Support/xxhash.h>

using namespace clang;

namespace arc::rewriter {
namespace {

uint64_t mixed(uint64_t hash, uint64_t next) {
  std::array both{hash, next};
  return llvm::xxh3_64bits({reinterpret_cast<const uint8_t *>(both.data()), sizeof both});
}

uint64_t hashOfSpelling(const clang::Token &token, const SourceManager &manager) {
  if (token.isLiteral()) {
    // The tokens of a precompiled macro do not point to their text.
    const char *text = token.getLiteralData() ? token.getLiteralData() : manager.getCharacterData(token.getLocation());
    return llvm::xxh3_64bits(StringRef(text, token.getLength()));
  }
  // By name, since the parser turns some keywords back into identifiers.
  const IdentifierInfo *word = token.getIdentifierInfo();
  return word ? llvm::xxh3_64bits(word->getName()) : static_cast<uint64_t>(token.getKind());
}

} // namespace

class PieceCutter::Follower : public PPCallbacks {
public:
  explicit Follower(PieceCutter &cutter) : cutter(cutter) {}

  void FileChanged(SourceLocation location, FileChangeReason, SrcMgr::CharacteristicKind kind, FileID) override {
    cutter.isInUserFile = !SrcMgr::isSystem(kind) && cutter.manager->getFileEntryForID(fileAt(location)) != nullptr;
  }

  void InclusionDirective(SourceLocation hash, const clang::Token &, StringRef name, bool, CharSourceRange,
                          OptionalFileEntryRef, StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (cutter.isInUserFile)
      cutter.userDirectives =
          mixed(mixed(cutter.userDirectives, llvm::xxh3_64bits(name)), cutter.manager->getFileOffset(hash));
  }

  void SourceRangeSkipped(SourceRange range, SourceLocation) override {
    if (cutter.isInUserFile)
      cutter.userDirectives = mixed(cutter.userDirectives, cutter.manager->getFileOffset(range.getBegin()));
  }

private:
  FileID fileAt(SourceLocation location) const { return cutter.manager->getFileID(location); }

  PieceCutter &cutter;
};

void PieceCutter::follow(Preprocessor &preprocessor) {
  manager = &preprocessor.getSourceManager();
  preprocessor.addPPCallbacks(std::make_unique<Follower>(*this));
}

bool PieceCutter::add(const clang::Token &token) {
  if (token.isAnnotation() || token.is(tok::eof)) return false;
  if (isBetweenPieces()) {
    open = {scopes.back(), manager->getExpansionLoc(token.getLocation()), 0};
    opening = {};
  }
  if (open.tokenCount < opening.size()) opening[open.tokenCount] = token.getKind();
  ++open.tokenCount;
  // The user's text is edited, so it also matters whether a token is written out or comes from a macro.
  unsigned origin = !isInUserFile ? 0 : token.getLocation().isFileID() ? 1 : 2;
  open.hash = mixed(open.hash + origin, hashOfSpelling(token, *manager));
  if (!endsPiece(token.getKind())) return false;
  pieces.push_back(std::exchange(open, {}));
  return true;
}

bool PieceCutter::endsPiece(tok::TokenKind kind) {
  if (kind == tok::l_brace && depth == 0) {
    bool isLinkage = opening[0] == tok::kw_extern && opening[1] == tok::string_literal && open.tokenCount == 3;
    if (isLinkage || llvm::is_contained(opening, tok::kw_namespace)) {
      // C libraries include their shared headers both inside and outside of `extern "C"`.
      scopes.push_back(isLinkage && !isInUserFile ? scopes.back() : open.hash);
      return true;
    }
  }
  if (kind == tok::l_brace || kind == tok::l_paren || kind == tok::l_square) {
    ++depth;
  } else if (kind == tok::r_brace || kind == tok::r_paren || kind == tok::r_square) {
    if (depth > 0)
      --depth;
    else if (scopes.size() > 1)
      scopes.pop_back();
  }
  return depth == 0 && (kind == tok::semi || kind == tok::r_brace);
}

std::optional<size_t> PieceCutter::indexAt(SourceLocation location) {
  if (beginnings.empty()) {
    for (auto [index, piece] : llvm::enumerate(pieces)) beginnings.emplace_back(piece.begin, index);
    llvm::sort(beginnings);
  }
  // Each inclusion of a file has one unbroken range of locations.
  location = manager->getExpansionLoc(location);
  auto next = llvm::upper_bound(beginnings, std::pair(location, SIZE_MAX));
  if (next == beginnings.begin() || !manager->isWrittenInSameFile(std::prev(next)->first, location))
    return std::nullopt;
  return std::prev(next)->second;
}

} // namespace arc::rewriter
