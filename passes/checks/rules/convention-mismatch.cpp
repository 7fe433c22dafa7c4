// arc-convention-mismatch: a function reached by callers who would assume another convention.
#include "checks/fixes.h"
#include "semantics/library-conventions.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

std::string describe(const Convention &convention) {
  llvm::SmallVector<std::string> parts;
  if (convention.returnsRetained) parts.emplace_back("returns +1");
  if (convention.consumesThis) parts.emplace_back("consumes 'this'");
  for (unsigned parameter : convention.consumedParameters)
    parts.push_back("consumes argument " + std::to_string(parameter + 1));
  if (!convention.ownedOutParameters.empty()) parts.emplace_back("gives +1 through an out-parameter");
  return parts.empty() ? "returns +0 and consumes nothing" : llvm::join(parts, " and ");
}

bool isCallable(QualType type) {
  type = type.getNonReferenceType();
  return type->isFunctionType() || type->isFunctionPointerType() || type->isMemberFunctionPointerType();
}

void reportUse(const Program &program, SourceRange where, const NamedDecl *function, const std::string &reason) {
  Convention convention = conventionOf(function, program.types);
  Diagnostic &diagnostic = program.unit.report(Problem::ConventionMismatch, where,
                                               quoted(function) + " " + describe(convention) + ", but " + reason);
  diagnostic.notes.push_back(program.note(function->getLocation(), "declared here"));
}

constexpr const char *templateReason =
    "a template would call it as a plain function; wrap it in a lambda that calls it";

/// Climbs through `&`, `*` and casts, as long as the value is still something to call.
Position outermostCallable(const Index &index, Position position) {
  while (true) {
    position = outermostValue(index, position);
    const Expr *parent = index.parentAs<Expr>(position);
    if (!parent || !isa<UnaryOperator, ExplicitCastExpr>(parent) || !isCallable(parent->getType())) return position;
    position = index[position].parent;
  }
}

/// Its convention is that of the library to which it is handed.
bool isCallback(const Program &program, const Decl *function) {
  return program.types.callbacks.contains(function->getCanonicalDecl()->getLocation());
}

void checkUse(const Program &program, const ValueDecl *callable, Position position) {
  const Index &index = program.index;
  if (index.parentAs<SubstNonTypeTemplateParmExpr>(position)) return;
  Convention own = conventionOf(callable, program.types);
  Position whole = outermostCallable(index, position);
  SourceRange where = index[position].stmt->getSourceRange();
  if (const auto *call = index.parentAs<CallExpr>(whole); call && index[whole].ordinal == 0) {
    if (conventionOf(calleeOf(call), program.types) != own)
      reportUse(program, where, callable, "this call reaches it through a plain function pointer; call it directly");
    return;
  }
  std::optional<Transfer> transfer = transferOf(index, whole);
  if (!isCallable(index.get(whole)->getType()) || !transfer) return;
  Convention wanted = transfer->kind == Transfer::Return ? Convention() : conventionOf(transfer->target, program.types);
  if (wanted == own || isCallback(program, callable) || hasRule(Rule::ByHand, callable, program.types)) return;
  if (!wanted.isPlain())
    reportUse(program, where, callable, quoted(transfer->target) + " points to a function that " + describe(wanted));
  else if (transfer->kind == Transfer::Pass && transfer->target && isInstantiated(transfer->target))
    reportUse(program, where, callable, templateReason);
  else
    reportUse(program, where, callable,
              "calls through a function pointer assume a plain function; wrap it in a lambda that calls it");
}

void checkTemplateArguments(const Program &program, ArrayRef<TemplateArgument> arguments, SourceRange where) {
  for (const TemplateArgument &argument : arguments) {
    if (argument.getKind() == TemplateArgument::Pack) checkTemplateArguments(program, argument.getPackAsArray(), where);
    if (argument.getKind() == TemplateArgument::Declaration &&
        !conventionOf(argument.getAsDecl(), program.types).isPlain())
      reportUse(program, where, argument.getAsDecl(), templateReason);
  }
}

void checkClassArguments(const Program &program, const Decl *decl, SourceRange where) {
  if (const auto *instance = dyn_cast_or_null<ClassTemplateSpecializationDecl>(decl))
    checkTemplateArguments(program, instance->getTemplateArgs().asArray(), where);
}

void checkName(const Program &program, const ValueDecl *named, Position position) {
  if (!isCallable(named->getType())) return;
  checkUse(program, named, position);
  if (const auto *function = dyn_cast<FunctionDecl>(named); function && function->getTemplateSpecializationArgs())
    checkTemplateArguments(program, function->getTemplateSpecializationArgs()->asArray(),
                           program.index[position].stmt->getSourceRange());
}

/// A lambda or function object keeps its convention only while it is called by its own type.
void checkFunctionObjects(const Program &program, const Invocation &call) {
  auto check = [&](const Expr *object, const std::string &reason) {
    const CXXRecordDecl *record = object->getType()->getAsCXXRecordDecl();
    if (!record || !record->hasDefinition() || program.sources.kindOf(record->getLocation()) == FileKind::System)
      return;
    for (const NamedDecl *method : record->lookup(program.unit.ast.DeclarationNames.getCXXOperatorName(OO_Call)))
      if (!conventionOf(method, program.types).isPlain() && !isCallback(program, method))
        reportUse(program, object->getSourceRange(), method, reason);
  };
  if (isa_and_nonnull<CXXConversionDecl>(call.function) && call.owner()->isLambda())
    check(call.object, "calls through a function pointer assume a plain function");
  if (call.function && program.types.isLibraryTemplate(call.function))
    for (const Expr *argument : call.arguments) check(argument, templateReason);
}

void checkOverride(const Program &program, const CXXMethodDecl *method) {
  Convention own = conventionOf(method, program.types);
  for (const CXXMethodDecl *base : method->overridden_methods()) {
    Convention wanted = conventionOf(base, program.types);
    if (own == wanted) continue;
    Diagnostic &diagnostic = program.report(Problem::ConventionMismatch, method,
                                            quoted(method) + " " + describe(own) +
                                                ", but the function that it overrides " + describe(wanted));
    diagnostic.notes.push_back(program.note(base->getLocation(), "the overridden function is here"));
    if (hasMark(method, "arc.retained") || hasMark(method, "arc.not-retained") || isInstantiated(method)) continue;
    FixBuilder fix(program, "use the convention of the overridden function");
    if (own.returnsRetained != wanted.returnsRetained)
      fix.insertBefore(method->getInnerLocStart(),
                       wanted.returnsRetained ? "ARC_RETURNS_RETAINED " : "ARC_RETURNS_NOT_RETAINED ");
    for (unsigned parameter : wanted.consumedParameters)
      if (!own.consumes(parameter)) fix.insertBefore(method->getParamDecl(parameter)->getBeginLoc(), "ARC_CONSUMED ");
    if (own.consumesThis == wanted.consumesThis &&
        llvm::all_of(own.consumedParameters, [&](unsigned parameter) { return wanted.consumes(parameter); }))
      fix.addTo(diagnostic);
  }
}

} // namespace

void checkConventionMismatch(const Program &program) {
  program.forEach<Expr>([&](const Expr *expr, Position position) {
    if (isa<DeclRefExpr, MemberExpr>(expr)) checkName(program, namedBy(expr), position);
    if (Invocation call = invocationOf(expr)) checkFunctionObjects(program, call);
    if (isa<CXXConstructExpr>(expr))
      checkClassArguments(program, expr->getType()->getAsCXXRecordDecl(), expr->getSourceRange());
    if (const auto *block = dyn_cast<BlockExpr>(expr))
      for (const ParmVarDecl *parameter : block->getBlockDecl()->parameters())
        if (hasMark(parameter, "arc.consumed"))
          program.report(Problem::ConventionMismatch, parameter,
                         "a block cannot consume an argument, because its callers see only its type");
  });
  for (const Decl *decl : program.index.declarations)
    if (const auto *method = dyn_cast<CXXMethodDecl>(decl);
        method && method->isFirstDecl() && method->isVirtual() && !method->isTemplated())
      checkOverride(program, method);
}

} // namespace arc::rewriter::checks
