#include "semantics/unit.h"

#include <llvm/Support/Path.h>

namespace arc::rewriter {

std::vector<const clang::Decl *> Unit::userDeclarations() const {
  std::vector<const clang::Decl *> found;
  for (const clang::Decl *decl : ast.getTranslationUnitDecl()->noload_decls())
    if (!decl->isImplicit() && !decl->isFromASTFile() && sources.kindOf(decl->getLocation()) != FileKind::System &&
        !isProfilePart(decl))
      found.push_back(decl);
  return found;
}

Diagnostic &Unit::report(Problem problem, clang::SourceRange where, std::string message) const {
  diagnostics.push_back({problem, describe(problem).severity, sources.rangeOf(where), std::move(message), {}, {}});
  return diagnostics.back();
}

void Unit::forEachManagedClass(llvm::function_ref<void(const clang::CXXRecordDecl *)> visit) const {
  // Looking into classes can load more types.
  for (size_t index = 0; index < ast.getTypes().size(); ++index) {
    const auto *type = llvm::dyn_cast<clang::RecordType>(ast.getTypes()[index]);
    const clang::CXXRecordDecl *record = type && !type->isDependentType() ? type->getAsCXXRecordDecl() : nullptr;
    if (record && record->isCompleteDefinition() && record->getNumBases() && types.isObjectClass(record)) visit(record);
  }
}

bool Unit::isHeader() const {
  llvm::StringRef name = sources.manager.getFileEntryRefForID(sources.manager.getMainFileID())->getName();
  return llvm::sys::path::extension(name).starts_with_insensitive(".h");
}

bool Unit::seesEveryUseOf(const clang::Decl *decl) const {
  return !isHeader() && (!sharedFacts || sources.isInMainFile(decl->getLocation()));
}

Keyword Unit::bridgeOf(const clang::Stmt *statement) const {
  const auto *cast = llvm::dyn_cast<clang::CStyleCastExpr>(statement);
  std::optional<TokenIndex> open = cast ? sources.tokenAt(cast->getLParenLoc()) : std::nullopt;
  Keyword keyword = open ? sources.tokens[*open + 1].keyword : Keyword::None;
  return keyword >= Keyword::Bridge && keyword <= Keyword::BridgeTransfer ? keyword : Keyword::None;
}

} // namespace arc::rewriter
