// arc-unmarked-declaration: a header shares storage or a function that owns a library's object only where its profile
// is included.
#include "checks/program.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

class AgreementChecker {
public:
  explicit AgreementChecker(const Program &program)
      : program(program), sources(program.sources), profiles(program.types.profiles(program.unit.ast)) {}

  /// A function of a plain header is a library's, and has a convention only by a profile's rule.
  void checkFunction(const FunctionDecl *function) {
    if (!program.types.isDialect(function) || function->isImplicit() || function->isTemplated()) return;
    check(function, function->getReturnType());
    for (const ParmVarDecl *parameter : function->parameters())
      if (!program.types.isCounted(parameter->getType())) check(parameter, parameter->getType());
  }

  void check(const ValueDecl *decl, QualType type) {
    const CXXRecordDecl *counted = program.types.mentionsManaged(type) ? program.types.managedClassIn(type) : nullptr;
    const Profile *profile = program.types.profileOf(counted);
    FileKind kind = sources.kindOf(decl->getLocation());
    if (!profile || sources.isInMainFile(decl->getLocation()) || kind == FileKind::Manual) return;
    // The library's own headers are plain files too, unless it is installed.
    if (kind == FileKind::Plain && sources.kindOf(profile->root->getLocation()) != FileKind::System) return;
    bool isNamed = profiles.naming(counted) != nullptr;
    SourceLocation named = profiles.whereNamed(isNamed ? counted : profile->root);
    if (!reaches(decl, named))
      report(decl, counted, named, "its profile",
             kind == FileKind::Plain ? ", or add the line ARC_MANUAL_FILE to count by hand" : "");
    else if (!isNamed && counted->hasDefinition() && !reaches(decl, counted->getDefinition()->getLocation()))
      report(decl, counted, counted->getDefinition()->getLocation(), "its definition",
             ", or name it in ARC_COUNTED_LIKE");
  }

private:
  bool reaches(const Decl *decl, SourceLocation needed) {
    auto [found, isNew] = includers.try_emplace(sources.keyOf(needed));
    if (isNew) found->second = sources.includes.withIncluders({found->first}, [](FileKey) { return true; });
    return found->second.contains(sources.keyOf(decl->getLocation()));
  }

  void report(const ValueDecl *decl, const CXXRecordDecl *counted, SourceLocation needed, const std::string &what,
              const std::string &otherwise) const {
    Diagnostic &diagnostic =
        program.report(Problem::UnmarkedDeclaration, decl,
                       "files would disagree on whether " + quoted(decl) + " owns its " + quoted(counted) +
                           ", since this header does not include " + what + "; include that here" + otherwise);
    diagnostic.severity = Severity::Error;
    diagnostic.notes.push_back(program.note(needed, "it is here"));
  }

  const Program &program;
  Sources &sources;
  const Profiles &profiles;
  std::map<FileKey, std::set<FileKey>> includers;
};

} // namespace

void checkProfileAgreement(const Program &program) {
  AgreementChecker checker(program);
  for (const Decl *decl : program.index.declarations) {
    const auto *variable = dyn_cast<VarDecl>(decl);
    if (!isa<ValueDecl>(decl) || isInstantiated(decl)) continue;
    if (isa<FieldDecl>(decl) || (variable && variable->isFileVarDecl()))
      checker.check(cast<ValueDecl>(decl), cast<ValueDecl>(decl)->getType());
    else if (const auto *function = dyn_cast<FunctionDecl>(decl))
      checker.checkFunction(function);
  }
}

} // namespace arc::rewriter::checks
