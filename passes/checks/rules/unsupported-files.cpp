// arc-unsupported, for a user file that handles managed objects without saying who counts their references.
#include "checks/program.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

class FileChecker {
public:
  explicit FileChecker(const Program &program) : program(program) {}

  void check(QualType type, SourceLocation location) {
    const CXXRecordDecl *managed = program.types.managedClassIn(type);
    if (!program.types.isObjectClass(managed) || program.sources.kindOf(location) != FileKind::Plain) return;
    if (!reported.insert(program.sources.rangeOf(location).file).second) return;
    Diagnostic &diagnostic = program.unit.report(
        Problem::Unsupported, location,
        "this file uses the managed class " + quoted(managed) +
            ", but is not rewritten; include <arc/arc.h>, or add the line ARC_MANUAL_FILE to count references by hand");
    const CXXRecordDecl *shown = managed->hasDefinition() ? managed->getDefinition() : managed;
    if (shown->getLocation() != location)
      diagnostic.notes.push_back(program.note(shown->getLocation(), quoted(managed) + " is declared here"));
  }

private:
  const Program &program;
  std::set<FileIndex> reported;
};

} // namespace

void checkUnsupportedFiles(const Program &program) {
  FileChecker checker(program);
  // A template's arguments are named by the file that instantiates it.
  for (const Decl *decl : program.index.declarations) {
    if (isInstantiated(decl)) continue;
    if (const auto *record = dyn_cast<CXXRecordDecl>(decl); record && record->isThisDeclarationADefinition())
      checker.check(program.unit.ast.getRecordType(record), decl->getLocation());
    else if (!isa<TypedefNameDecl>(decl))
      checker.check(declaredTypeOf(decl), decl->getLocation());
  }
  for (Position position : program.index.calls)
    if (const Expr *call = program.index.get(position);
        program.index[position].body->kind == FileKind::Plain && !program.isInstantiated(position))
      checker.check(call->getType(), call->getBeginLoc());
}

} // namespace arc::rewriter::checks
