#include "semantics/system-users.h"

#include "semantics/types.h"

using namespace clang;

namespace arc::rewriter {
namespace {

struct SystemUserSearch {
  /// A library that declares the class itself takes it as an opaque type, and counts nothing.
  bool isBorrowed(const CXXRecordDecl *managed) const {
    return types.isObjectClass(managed) &&
           (isInNamespace(managed, "arc") || llvm::none_of(managed->redecls(), [&](const Decl *each) {
              return sources.kindOf(each->getLocation()) == FileKind::System;
            }));
  }

  void search(const Decl *decl) {
    if (const auto *generic = dyn_cast<TemplateDecl>(decl)) decl = generic->getTemplatedDecl();
    if (!decl || decl->isImplicit()) return;
    if (const auto *space = dyn_cast<NamespaceDecl>(decl); space && space->isStdNamespace()) return;
    if (const auto *instance = dyn_cast<ClassTemplateSpecializationDecl>(decl))
      if (!instance->isExplicitSpecialization()) return;
    if (const auto *declarator = dyn_cast<DeclaratorDecl>(decl)) check(declarator);
    if (const auto *context = dyn_cast<DeclContext>(decl))
      for (const Decl *inner : context->noload_decls()) search(inner);
  }

  void check(const DeclaratorDecl *decl) {
    if (!isBorrowed(types.managedClassIn(decl->getType())) || sources.kindOf(decl->getLocation()) != FileKind::System)
      return;
    const SourceManager &manager = sources.manager;
    if (const FileEntry *file =
            manager.getFileEntryForID(manager.getFileID(manager.getExpansionLoc(decl->getLocation()))))
      users.insert(file->getUniqueID());
  }

  const Sources &sources;
  Types types{sources};
  std::set<FileKey> users = {};
};

} // namespace

std::set<FileKey> findSystemUsers(const ASTContext &ast, const Sources &sources) {
  SystemUserSearch found{sources};
  for (const Decl *decl : ast.getTranslationUnitDecl()->noload_decls()) found.search(decl);
  return std::move(found.users);
}

} // namespace arc::rewriter
