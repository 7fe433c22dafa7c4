// arc-unmarked-declaration: a header from which other files cannot tell that a class is managed.
#include "checks/fixes.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

/// The class, if the declaration is one that other translation units could share.
const CXXRecordDecl *sharedClass(const Decl *decl) {
  const auto *record = dyn_cast<CXXRecordDecl>(decl);
  if (!record || !record->getIdentifier() || isa<ClassTemplateSpecializationDecl>(record)) return nullptr;
  return record->isExternallyVisible() && !record->isLocalClass() && !isInstantiated(record) ? record : nullptr;
}

bool saysManaged(const Program &program, const TagDecl *declaration) {
  return declaration->isThisDeclarationADefinition() || program.hasObjectMark(declaration);
}

/// The paths of a header and of all that it includes.
llvm::StringSet<> reachOf(const Program &program, FileIndex header) {
  const std::vector<SourceFile> &files = program.sources.files;
  llvm::StringSet<> paths{files[header].path};
  for (llvm::SmallVector<const SourceFile *> pending{&files[header]}; !pending.empty();)
    for (const Include &include : pending.pop_back_val()->includes)
      if (paths.insert(include.path).second)
        if (auto file = std::ranges::find(files, include.path, &SourceFile::path); file != files.end())
          pending.push_back(&*file);
  return paths;
}

void offerMark(const Program &program, const CXXRecordDecl *record, FileIndex header, Diagnostic &diagnostic) {
  if ((!record->isFreeStanding() && !record->getDescribedClassTemplate()) || record->getLocation().isMacroID()) return;
  FixBuilder fix(program, "mark it with ARC_OBJECT");
  fix.insertBefore(record->getLocation(), "ARC_OBJECT ");
  if (program.sources.files[header].kind == FileKind::Plain) {
    const Decl *outermost = record->getDescribedClassTemplate();
    if (!outermost) outermost = record;
    while (!outermost->getLexicalDeclContext()->isTranslationUnit())
      outermost = cast<Decl>(outermost->getLexicalDeclContext());
    fix.insertBefore(outermost->getBeginLoc(), "#include <arc/arc.h>\n\n");
  }
  fix.addTo(diagnostic);
}

} // namespace

void checkUnmarkedDeclaration(const Program &program) {
  std::map<FileIndex, llvm::StringSet<>> reaches;
  auto fileOf = [&](const Decl *decl) { return program.sources.rangeOf(decl->getLocation()).file; };
  for (const Decl *decl : program.index.declarations) {
    const CXXRecordDecl *record = sharedClass(decl);
    if (!program.types.isObjectClass(record) || saysManaged(program, record) ||
        program.sources.isInMainFile(record->getLocation()))
      continue;
    FileIndex header = fileOf(record);
    if (!reaches.contains(header)) reaches[header] = reachOf(program, header);
    const TagDecl *witness = nullptr;
    bool isAlwaysKnown = false;
    for (const TagDecl *other : record->redecls()) {
      FileIndex file = saysManaged(program, other) ? fileOf(other) : noFile;
      if (file == noFile) continue;
      witness = other;
      isAlwaysKnown |= reaches[header].contains(program.sources.files[file].path);
    }
    if (!witness || isAlwaysKnown) continue;
    Diagnostic &diagnostic = program.report(
        Problem::UnmarkedDeclaration, record,
        "the managed class " + quoted(record) +
            " is declared without ARC_OBJECT; a file that sees only this would not count its references");
    diagnostic.notes.push_back(program.note(witness->getLocation(), "it is known to be managed from here"));
    offerMark(program, record, header, diagnostic);
  }
}

std::vector<ClassSighting> sightClasses(const Program &program) {
  std::vector<ClassSighting> sightings;
  llvm::DenseSet<const Decl *> seen;
  for (const Decl *decl : program.index.declarations) {
    const CXXRecordDecl *record = sharedClass(decl);
    if (!record || !seen.insert(record->getCanonicalDecl()).second) continue;
    bool isManaged = program.types.isManagedClass(record);
    if ((!isManaged && record->hasDefinition()) || program.types.profileOf(record)) continue;
    const CXXRecordDecl *shown = record->hasDefinition() ? record->getDefinition() : record;
    sightings.push_back({record->getQualifiedNameAsString(), program.sources.rangeOf(shown->getLocation()), isManaged});
  }
  return sightings;
}

} // namespace arc::rewriter::checks
