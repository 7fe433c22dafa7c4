#include "checks/program.h"

#include "frontend/prelude.h"

#include <llvm/ADT/Sequence.h>

using namespace clang;

namespace arc::rewriter::checks {
namespace {

constexpr size_t longestQuotation = 48;

void noteInstantiation(const Program &program, const Decl *decl, Diagnostic &diagnostic) {
  for (; decl; decl = dyn_cast_or_null<Decl>(decl->getDeclContext())) {
    SourceLocation point;
    if (const auto *function = dyn_cast<FunctionDecl>(decl)) point = function->getPointOfInstantiation();
    if (const auto *record = dyn_cast<ClassTemplateSpecializationDecl>(decl)) point = record->getPointOfInstantiation();
    if (point.isInvalid()) continue;
    std::string message = "in the instantiation of " + quoted(cast<NamedDecl>(decl)) + " asked for here";
    return diagnostic.notes.push_back(program.note(point, message));
  }
}

} // namespace

Diagnostic &Program::report(Problem problem, Position position, std::string message) const {
  Diagnostic &diagnostic = unit.report(problem, index[position].stmt->getSourceRange(), std::move(message));
  noteInstantiation(*this, index[position].body->outermost().decl, diagnostic);
  return diagnostic;
}

Diagnostic &Program::report(Problem problem, const Decl *decl, std::string message) const {
  Diagnostic &diagnostic = unit.report(problem, decl->getLocation(), std::move(message));
  noteInstantiation(*this, decl, diagnostic);
  return diagnostic;
}

Note Program::note(Position position, std::string message) const {
  return note(index[position].stmt->getSourceRange(), std::move(message));
}

std::string Program::quoted(QualType type) const {
  return "'" + withDialectQualifiers(type.getAsString(unit.ast.getPrintingPolicy())) + "'";
}

std::string Program::quoted(const Expr *expr) const {
  StringRef text = sources.textOf(sources.writtenRangeOf(expr->getSourceRange()));
  if (!text.empty() && text.size() <= longestQuotation && !text.contains('\n') && llvm::isASCII(text))
    return "'" + text.str() + "'";
  return namedBy(expr) ? checks::quoted(namedBy(expr)) : "this expression";
}

bool Program::isDialect(Position position) const {
  const Body &body = *index[position].body;
  return body.kind == FileKind::Dialect && !body.isDependent;
}

bool Program::isInstantiated(Position position) const { return checks::isInstantiated(index[position].body->decl); }

bool Program::isStatement(Position position) const {
  Position parent = index[index.withWrappers(position)].parent;
  return index.get<CompoundStmt>(parent) && !index.parentAs<StmtExpr>(parent);
}

Ownership Program::ownershipOf(const Transfer &transfer) const {
  if (transfer.place) return types.ownershipOf(transfer.place);
  if (transfer.target) return types.ownershipOf(transfer.target);
  return transfer.type.isNull() ? Ownership::None : types.ownershipOf(transfer.type);
}

bool Program::isSeenByEveryCaller(const FunctionDecl *function) const {
  return function->isInlined() || function->isTemplateInstantiation() || function->getAccess() == AS_private ||
         sources.isInMainFile(function->getFirstDecl()->getLocation());
}

bool Program::hasObjectMark(const TagDecl *declaration) const {
  auto isOwnMark = [](const AnnotateAttr *mark) {
    return !mark->isInherited() && mark->getAnnotation() == "arc.object";
  };
  if (llvm::any_of(declaration->specific_attrs<AnnotateAttr>(), isOwnMark)) return true;
  // Clang drops the attributes of a declaration that follows the definition.
  std::optional<TokenIndex> key = sources.tokenAt(declaration->getInnerLocStart());
  std::optional<TokenIndex> name = sources.tokenAt(declaration->getLocation());
  return key && name && *key < *name &&
         llvm::any_of(llvm::seq(*key, *name), [&](TokenIndex at) { return sources.tokens.is(at, "ARC_OBJECT"); });
}

std::string quoted(const NamedDecl *decl) {
  const auto *method = dyn_cast<CXXMethodDecl>(decl);
  if (method && method->getParent()->isLambda()) return "the lambda";
  return decl->getDeclName().isEmpty() ? "the unnamed declaration" : "'" + decl->getNameAsString() + "'";
}

std::string kindOfClosure(const Expr *closure) { return isa<BlockExpr>(closure) ? "this block" : "this lambda"; }

bool isInstantiated(const Decl *decl) {
  // A friend belongs to the class that it is written in.
  for (; decl; decl = dyn_cast_or_null<Decl>(decl->getLexicalDeclContext())) {
    TemplateSpecializationKind kind = TSK_Undeclared;
    if (const auto *function = dyn_cast<FunctionDecl>(decl)) kind = function->getTemplateSpecializationKind();
    if (const auto *record = dyn_cast<CXXRecordDecl>(decl)) kind = record->getTemplateSpecializationKind();
    if (const auto *variable = dyn_cast<VarDecl>(decl)) kind = variable->getTemplateSpecializationKind();
    if (isTemplateInstantiation(kind)) return true;
  }
  return false;
}

std::string qualifierOf(Ownership ownership) {
  return ownership == Ownership::Unretained ? "__unsafe_unretained" : "__" + std::string(nameOf(ownership));
}

QualType declaredTypeOf(const Decl *decl) {
  if (const auto *function = dyn_cast<FunctionDecl>(decl)) return function->getReturnType();
  if (const auto *alias = dyn_cast<TypedefNameDecl>(decl)) return alias->getUnderlyingType();
  return isa<VarDecl, FieldDecl>(decl) ? cast<ValueDecl>(decl)->getType() : QualType();
}

} // namespace arc::rewriter::checks
