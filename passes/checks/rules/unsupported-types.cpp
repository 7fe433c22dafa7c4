// arc-unsupported, for standard types that cannot hold a managed pointer: atomics and weak keys.
#include "checks/program.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

class TypeChecker {
public:
  explicit TypeChecker(const Program &program) : program(program), types(program.types) {}

  /// One error a line, since a declaration and its initialiser often name the same type.
  template <class Subject> void check(QualType type, Subject subject, SourceLocation location) {
    std::string problem = problemOf(type);
    Range range = problem.empty() ? Range() : program.sources.rangeOf(location);
    if (range.isValid() && lines.emplace(range.file, program.sources.files[range.file].locate(range.begin).line).second)
      program.report(Problem::Unsupported, subject, problem);
  }

  std::string problemOfAtomic(QualType value) const {
    if (!types.holdsSlots(value)) return "";
    return "an atomic cannot retain and release " + program.quoted(value) +
           "; guard a plain variable with a std::mutex";
  }

private:
  bool isWeakKey(QualType key) const {
    if (types.isManaged(key)) return types.ownershipOf(key) == Ownership::Weak;
    return isKnownAs(key, Known::Container) &&
           llvm::any_of(typeArguments(key), [&](QualType part) { return isWeakKey(part); });
  }

  std::string ownProblemOf(QualType type, ArrayRef<QualType> arguments) const {
    if (arguments.empty()) return "";
    auto name = [&] { return type->getAsCXXRecordDecl()->getQualifiedNameAsString(); };
    QualType first = program.unit.ast.getBaseElementType(arguments.front());
    if (isKnownAs(type, Known::Atomic)) return problemOfAtomic(first);
    if (isKnownAs(type, Known::Keyed) && isWeakKey(first))
      return "a weak key would change inside its " + name() +
             " when the object dies; keep the weak pointers in a std::vector, or as the values of a map";
    return "";
  }

  std::string problemOf(QualType type) {
    if (type.isNull()) return "";
    type = program.unit.ast.getBaseElementType(type);
    if (!type->getPointeeType().isNull()) return problemOf(type->getPointeeType());
    if (const auto *atomic = type->getAs<AtomicType>()) return problemOfAtomic(atomic->getValueType());
    const CXXRecordDecl *record = type->getAsCXXRecordDecl();
    if (!isa_and_nonnull<ClassTemplateSpecializationDecl>(record)) return "";
    if (auto found = known.find(record); found != known.end()) return found->second;
    llvm::SmallVector<QualType, 4> arguments = typeArguments(type);
    std::string problem = ownProblemOf(type, arguments);
    for (QualType argument : arguments)
      if (problem.empty()) problem = problemOf(argument);
    return known[record] = problem;
  }

  const Program &program;
  const Types &types;
  llvm::DenseMap<const CXXRecordDecl *, std::string> known;
  std::set<std::pair<FileIndex, unsigned>> lines;
};

/// True where a value first comes to have its type, as opposed to being handed on.
bool introducesType(const Program &program, const Expr *expr) {
  if (isa<CXXNewExpr, CXXTemporaryObjectExpr, CXXFunctionalCastExpr>(expr)) return true;
  Invocation call = invocationOf(expr);
  return call.function && !call.owner() && expr->isPRValue() && program.types.isLibraryTemplate(call.function);
}

} // namespace

void checkUnsupportedTypes(const Program &program) {
  TypeChecker checker(program);
  program.forEachDeclared<Decl>([&](const Decl *decl) {
    if (const auto *record = dyn_cast<CXXRecordDecl>(decl); record && record->isThisDeclarationADefinition())
      for (const CXXBaseSpecifier &base : record->bases()) checker.check(base.getType(), decl, decl->getLocation());
    QualType type = declaredTypeOf(decl);
    // What an instantiation only names may never be used.
    bool isStorage = isa<VarDecl, FieldDecl>(decl) && !isa<ParmVarDecl>(decl);
    if (!type.isNull() && !type->getContainedAutoType() && (isStorage || !isInstantiated(decl)))
      checker.check(type, decl, decl->getLocation());
  });
  program.forEach<Expr>([&](const Expr *expr, Position position) {
    if (introducesType(program, expr)) checker.check(expr->getType(), position, expr->getBeginLoc());
    const auto *atomic = dyn_cast<AtomicExpr>(expr);
    if (!atomic || program.types.ownershipOf(atomic->getPtr()) == Ownership::Unretained) return;
    if (std::string problem = checker.problemOfAtomic(atomic->getValueType()); !problem.empty())
      program.report(Problem::Unsupported, position, problem);
  });
}

} // namespace arc::rewriter::checks
