#include "frontend/cache/schedule.h"

#include <llvm/Support/xxhash.h>

namespace arc::rewriter {

Schedule::Schedule(const Library &library, const Survey &survey)
    : library(library), pieceTimes(library.pieces.size(), never), entityTimes(library.declarations.size(), never) {
  size_t ownTokenCount = 0, savedTokenCount = 0;
  for (auto [index, piece] : llvm::enumerate(survey.pieces)) {
    std::optional<uint32_t> known = library.pieceWith(piece.hash);
    if (!known) {
      if (library.headers.contains(piece.file)) obstacle = "a header reads differently here";
      ownPieces.push_back(piece.hash);
      ownTokenCount += piece.tokenCount;
    } else if (pieceTimes[*known] == never) {
      if (index >= survey.piecesBeforePragma) obstacle = "a pragma comes before a header";
      pieceTimes[*known] = lastInclude = ownPieces.size();
      savedTokenCount += piece.tokenCount;
    }
  }
  // A cached parse may turn out to be in vain, which must not cost much more than it could have saved.
  if (obstacle.empty() && savedTokenCount < ownTokenCount / 4) obstacle = "it would save little";
  for (const Library::Declaration &declaration : library.declarations)
    entityTimes[declaration.entity] = std::min(entityTimes[declaration.entity], pieceTimes[declaration.piece]);
}

Schedule::Time Schedule::whenDeclared(const clang::Decl *decl) const {
  const Library::Declaration *found = library.find(decl);
  return found ? entityTimes[found->entity] : 0;
}

Schedule::Time Schedule::whenWritten(const clang::Decl *decl) const {
  const Library::Declaration *found = library.find(decl);
  return found ? pieceTimes[found->piece] : 0;
}

uint64_t Schedule::key() const {
  auto hashOf = [](const auto &items) {
    return llvm::xxh3_64bits({reinterpret_cast<const uint8_t *>(items.data()), items.size() * sizeof items.front()});
  };
  return hashOf(std::array{hashOf(ownPieces), hashOf(pieceTimes)});
}

} // namespace arc::rewriter
