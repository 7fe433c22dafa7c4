// arc-unsupported, for classes whose count cannot be found from a pointer to them.
#include "checks/program.h"

#include <clang/AST/CXXInheritance.h>
#include <clang/AST/RecordLayout.h>

using namespace clang;

namespace arc::rewriter::checks {
namespace {

const CXXRecordDecl *objectBaseOf(const Program &program, const CXXRecordDecl *record) {
  if (isKnownAs(record, Known::RootClass)) return record;
  for (const CXXBaseSpecifier &base : record->bases())
    if (const CXXRecordDecl *parent = base.getType()->getAsCXXRecordDecl(); program.types.isManagedClass(parent))
      if (const CXXRecordDecl *object = objectBaseOf(program, parent)) return object;
  return nullptr;
}

bool isAtOffsetZero(const ASTContext &ast, const CXXBasePath &path) {
  return llvm::all_of(path, [&](const CXXBasePathElement &step) {
    return !step.Base->isVirtual() &&
           ast.getASTRecordLayout(step.Class).getBaseClassOffset(step.Base->getType()->getAsCXXRecordDecl()).isZero();
  });
}

std::string problemOf(const Program &program, const CXXRecordDecl *record) {
  const ASTContext &ast = program.unit.ast;
  const CXXRecordDecl *object = objectBaseOf(program, record);
  bool isMarked = hasMark(record, "arc.object") ||
                  llvm::any_of(record->redecls(), [&](const TagDecl *each) { return program.hasObjectMark(each); });
  if (!object) return isMarked ? " is declared with ARC_OBJECT, but does not derive from arc::Object" : "";
  CXXBasePaths paths;
  if (!record->isDerivedFrom(object, paths)) return "";
  if (paths.isAmbiguous(ast.getCanonicalType(ast.getRecordType(object))))
    return " has more than one arc::Object base, and so more than one count; its bases must derive from arc::Object "
           "virtually";
  if (isMarked && !isAtOffsetZero(ast, paths.front()))
    return " is declared with ARC_OBJECT, so arc::Object must be at offset 0; make it the first base and not a virtual "
           "one, or include the definition in place of the forward declaration";
  return "";
}

} // namespace

void checkUnsupportedClasses(const Program &program) {
  llvm::DenseSet<const CXXRecordDecl *> seen;
  for (const Decl *decl : program.index.declarations) {
    const auto *record = dyn_cast<CXXRecordDecl>(decl);
    bool isManaged = record && (program.types.isObjectClass(record) || program.hasObjectMark(record));
    const CXXRecordDecl *definition = isManaged ? record->getDefinition() : nullptr;
    if (!definition || definition->isDependentContext() || !seen.insert(definition).second) continue;
    std::string problem = problemOf(program, definition);
    if (problem.empty()) continue;
    bool isUsers = program.sources.kindOf(definition->getLocation()) != FileKind::System;
    Diagnostic &diagnostic =
        program.report(Problem::Unsupported, isUsers ? definition : record, quoted(record) + problem);
    if (record != definition) diagnostic.notes.push_back(program.note(record->getLocation(), "first declared here"));
  }
}

} // namespace arc::rewriter::checks
