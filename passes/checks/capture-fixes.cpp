#include "checks/capture-fixes.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

/// Turns the closure's own `this`, written or not, into a variable.
void replaceThis(const Program &program, const Body &closure, const std::string &name, FixBuilder &fix) {
  const Index &index = program.index;
  for (Position use : index.thisUsesIn(closure)) {
    const auto *self = index.get<CXXThisExpr>(use);
    const auto *member = index.parentAs<MemberExpr>(index.withWrappers(use));
    if (index.parentAs<LambdaExpr>(use) || (self->isImplicit() && !member))
      fix.abandon();
    else if (self->isImplicit())
      fix.insertBefore(member->getBeginLoc(), name + "->");
    else
      fix.replace(self->getSourceRange(), name);
  }
}

} // namespace

void offerWeakCopy(const Program &program, FreshNames &names, const Expr *closure, const Captured &capture,
                   Diagnostic &diagnostic) {
  const Body &body = *program.index.bodyOfClosure(closure);
  const auto *lambda = dyn_cast<LambdaExpr>(closure);
  QualType result = lambda ? lambda->getCallOperator()->getReturnType()
                           : cast<BlockExpr>(closure)->getFunctionType()->getReturnType();
  const VarDecl *variable = capture.variable;
  if (!result->isVoidType() || capture.kind == Captured::Shared ||
      (variable && !program.types.isManaged(variable->getType())))
    return;
  FixBuilder fix(program, "capture a weak copy");
  std::string name = variable ? variable->getNameAsString() : "this";
  std::string weak = names.make("weak", name, body.closure);
  std::string strong = variable ? name : names.make("strong", name, body.closure);
  std::string value = capture.init() ? fix.textOf(capture.init()->getSourceRange()) : name;
  fix.declareBefore(body.closure, "__weak auto " + weak + " = " + value + ";");
  if (capture.written) {
    SourceRange written(capture.location, capture.init() ? capture.init()->getEndLoc() : capture.location);
    if (lambda->getCaptureDefault() == LCD_ByCopy)
      fix.removeTokensBefore(capture.location, 1).replace(written, "");
    else
      fix.replace(written, weak);
  } else if (lambda && lambda->getCaptureDefault() == LCD_ByRef) {
    fix.insertAfter(lambda->getCaptureDefaultLoc(), ", " + weak);
  }
  fix.prependTo(cast<CompoundStmt>(program.index[body.begin].stmt),
                {"auto " + strong + " = " + weak + ";", "if (!" + strong + ") return;"});
  if (!variable) replaceThis(program, body, strong, fix);
  fix.addTo(diagnostic);
}

void offerStrongThis(const Program &program, FreshNames &names, const LambdaExpr *lambda, const Captured &capture,
                     Diagnostic &diagnostic) {
  const Body &body = *program.index.bodyOfClosure(lambda);
  FixBuilder fix(program, "keep the object alive while the lambda lives");
  std::string self = names.self(body.closure);
  if (capture.written)
    fix.replace(capture.location, self + " = this");
  else
    fix.insertAfter(lambda->getCaptureDefaultLoc(), ", " + self + " = this");
  replaceThis(program, body, self, fix);
  fix.addTo(diagnostic);
}

bool isCopyable(QualType type) {
  const CXXRecordDecl *record = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!record) return !type->isVariablyModifiedType();
  if (isKnownAs(type, Known::Container) && !llvm::all_of(typeArguments(type), isCopyable)) return false;
  if (!record->hasDefinition() || record->hasSimpleCopyConstructor()) return true;
  return llvm::any_of(record->ctors(), [](const CXXConstructorDecl *each) {
    return each->isCopyConstructor() && !each->isDeleted() && each->getAccess() == AS_public;
  });
}

void captureByCopy(FixBuilder &fix, const LambdaExpr *lambda, const Captured &capture) {
  if (!capture.written)
    fix.insertAfter(lambda->getCaptureDefaultLoc(), ", " + capture.variable->getNameAsString());
  else if (lambda->getCaptureDefault() == LCD_ByCopy)
    fix.removeTokensBefore(capture.location, 2).replace(capture.location, "");
  else
    fix.removeTokensBefore(capture.location, 1);
}

} // namespace arc::rewriter::checks
