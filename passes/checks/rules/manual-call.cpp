// arc-manual-call: retain, release or `delete` by hand.
#include "checks/fixes.h"
#include "semantics/library-conventions.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

bool countsByHand(const Program &program, const ValueDecl *decl) {
  return isa<FunctionDecl>(decl) && isKnownAs(decl, Known::CountsByHand) &&
         program.sources.kindOf(decl->getLocation()) == FileKind::System;
}

void offerToRemove(const Program &program, Position site, Diagnostic &diagnostic) {
  Invocation call = invocationOf(program.index[site].stmt);
  if (!call || program.isInstantiated(site) || !(forwardsArgument(call) || call.is(Known::Releases))) return;
  const Expr *argument = call.arguments.front();
  FixBuilder fix(program, "remove the call");
  if (program.isStatement(site) && !argument->HasSideEffects(program.unit.ast))
    fix.removeStatement(site);
  else
    fix.replace(call.expr->getSourceRange(), fix.textOf(argument->getSourceRange()));
  fix.addTo(diagnostic);
}

void reportDelete(const Program &program, const CXXDeleteExpr *deletion, Position position) {
  const Expr *pointer = deletion->getArgument()->IgnoreParenImpCasts();
  Diagnostic &diagnostic = program.report(Problem::ManualCall, position,
                                          "cannot delete an object of a managed class; it dies with its last owner");
  if (!pointer->isLValue() || pointer->getType().isConstQualified() || program.isInstantiated(position) ||
      !program.isDialect(position))
    return;
  FixBuilder fix(program, "let go of the object instead");
  fix.replace(deletion->getSourceRange(), fix.textOf(pointer->getSourceRange()) + " = nullptr").addTo(diagnostic);
}

/// A counting library deletes its objects, and so does a release function that is written in the dialect.
bool isLibrarysOwn(const Program &program, const Body &body, const CXXDeleteExpr *deletion) {
  return program.types.isCounted(deletion->getArgument()->getType()) &&
         (body.kind != FileKind::Dialect || hasRule(Rule::ByHand, body.decl, program.types));
}

/// The pointer whose object a call destroys or frees, or null.
const Expr *destroyedBy(const Invocation &call) {
  if (isa_and_nonnull<CXXDestructorDecl>(call.function)) return call.object;
  bool frees = call.isOperator(OO_Delete) || call.is(Known::DestroysArgument);
  return frees && !call.arguments.empty() ? call.arguments.front()->IgnoreParenImpCasts() : nullptr;
}

} // namespace

void checkManualCall(const Program &program) {
  const Index &index = program.index;
  program.forEach<DeclRefExpr>([&](const DeclRefExpr *reference, Position position) {
    if (!countsByHand(program, reference->getDecl())) return;
    Diagnostic &diagnostic =
        program.report(Problem::ManualCall, position,
                       "cannot use " + quoted(reference->getDecl()) +
                           " where references are counted automatically; code that counts by hand belongs in a file "
                           "with ARC_MANUAL_FILE");
    const Node &callee = index[index.withWrappers(position)];
    if (callee.ordinal == 0 && callee.parent != nowhere) offerToRemove(program, callee.parent, diagnostic);
  });
  // A template in a plain file is no more entitled to delete an object than dialect code is.
  for (Position position = 0; position < index.size(); ++position) {
    const auto *deletion = index.get<CXXDeleteExpr>(position);
    const Body &body = *index[position].body;
    if (deletion && !body.isDependent && body.kind != FileKind::Manual &&
        program.types.isManaged(deletion->getArgument()->getType()) && !isLibrarysOwn(program, body, deletion))
      reportDelete(program, deletion, position);
  }
  program.forEach<CallExpr>([&](const CallExpr *call, Position position) {
    const Expr *victim = destroyedBy(invocationOf(call));
    if (victim && (program.types.isManaged(victim->getType()) ||
                   program.types.isManagedClass(victim->getType()->getAsCXXRecordDecl())))
      program.report(Problem::ManualCall, position,
                     "cannot destroy an object of a managed class by hand; it dies with its last owner");
  });
}

} // namespace arc::rewriter::checks
