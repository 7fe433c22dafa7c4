// arc-stack-capture: a closure that outlives the call of a function, and refers to what the caller lent it.
#include "checks/analysis/lenders.h"
#include "checks/analysis/locals.h"
#include "checks/capture-fixes.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

/// The reference, pointer or view parameter whose argument the capture refers to. Else null.
const ParmVarDecl *lentParameterOf(const Program &program, const Captured &capture, const Body &frame) {
  if (!capture.variable || capture.kind == Captured::Shared || program.types.isManaged(capture.variable->getType()))
    return nullptr;
  bool isReference = capture.kind == Captured::Reference && capture.variable->getType()->isReferenceType();
  if (!isReference &&
      (capture.kind == Captured::Reference || !isView(capture.type()) || program.types.isManaged(capture.type())))
    return nullptr;
  const Expr *value = capture.init() ? capture.init() : program.places.onlyValueOf(capture.variable);
  Place place = value ? program.places.of(value) : Place{Place::Variable, capture.variable, {}};
  const auto *parameter = dyn_cast_or_null<ParmVarDecl>(place.root);
  const Local *local = program.index.localOf(parameter);
  if (!local || local->body != &frame || place.isIndirect) return nullptr;
  QualType type = parameter->getType();
  // A view that is passed by reference and copied points elsewhere.
  bool isLent = type->isReferenceType() ? isReference || (value && isa<UnaryOperator>(bare(value)))
                                        : isView(type) && !program.types.isManaged(type);
  return isLent ? parameter : nullptr;
}

bool isOutParameter(const Program &program, const ParmVarDecl *parameter) {
  return parameter->getType()->isPointerType() && program.types.ownershipOf(parameter) == Ownership::Autoreleasing;
}

/// Callers pass temporaries to such a parameter without a thought.
bool takesTemporaries(const ParmVarDecl *parameter) {
  QualType type = parameter->getType(), value = type.getNonReferenceType();
  return type->isRValueReferenceType() || (type->isReferenceType() && value.isConstQualified() &&
                                           (value->isScalarType() || isKnownAs(value, Known::String) ||
                                            isKnownAs(value, Known::Container) || isKnownAs(value, Known::TypeEraser)));
}

/// Whether the escape is a fault whoever calls.
bool isReckless(const ParmVarDecl *parameter, const Escape &escape) {
  if (escape.kind == Escape::Stored) return takesTemporaries(parameter);
  return parameter->getType()->isReferenceType() && escape.kind != Escape::Returned;
}

/// Only for what the function could not have changed.
void offerCopy(const Program &program, FreshNames &names, Position closure, const Captured &capture,
               Diagnostic &diagnostic) {
  const Index &index = program.index;
  const VarDecl *variable = capture.variable;
  if (!isa<ParmVarDecl>(variable) || !capture.type().isConstQualified() ||
      !takesTemporaries(cast<ParmVarDecl>(variable)) || !isCopyable(capture.type()) || program.isInstantiated(closure))
    return;
  FixBuilder fix(program, "capture a copy");
  if (const auto *lambda = index.get<LambdaExpr>(closure)) {
    captureByCopy(fix, lambda, capture);
  } else {
    std::string copy = names.make("copied", variable->getName(), closure);
    fix.declareBefore(closure, "auto " + copy + " = " + variable->getNameAsString() + ";");
    for (Position use : between(index.usesOf(variable), closure, index[closure].end))
      fix.replace(index.get(use)->getSourceRange(), copy);
  }
  fix.addTo(diagnostic);
}

} // namespace

void checkOutlivedArgument(const Program &program) {
  const Index &index = program.index;
  Escapes escapes(program);
  Lenders lenders(program, escapes);
  FreshNames names(program);
  for (Position closure : index.closures) {
    const Body &frame = *index[closure].body;
    for (const Captured &capture : index.capturesOf(index.get(closure))) {
      const ParmVarDecl *parameter = lentParameterOf(program, capture, frame);
      if (!parameter) continue;
      std::vector<Escape> found = escapes.ofValue(closure, index.scopeOf(frame), Cargo::Closure);
      std::erase_if(found,
                    [&](const Escape &each) { return each.kind == Escape::Used || each.place.root == parameter; });
      if (found.empty()) break;
      // An out-parameter points to a temporary of the caller's, which is stored back when the call is over.
      bool isOut = isOutParameter(program, parameter);
      Loans loans = isOut ? Loans() : lenders.judge(frame, parameter, found);
      auto reckless = llvm::find_if(found, [&](const Escape &each) { return isOut || isReckless(parameter, each); });
      if (!loans.tooShort && (loans.areAllLongEnough || reckless == found.end())) continue;

      Diagnostic &diagnostic =
          program.report(Problem::StackCapture, closure,
                         kindOfClosure(index.get(closure)) + " outlives the call, and refers to the " +
                             (isOut ? "out-parameter " : "argument of ") + quoted(parameter));
      diagnostic.notes.push_back(
          program.note(capture.location, quoted(capture.variable) + " is captured, but not what it refers to"));
      if (loans.tooShort)
        lenders.explain(*loans.tooShort, diagnostic);
      else
        escapes.explain(*reckless, index.scopeOf(frame), "from here on, the caller need not keep it", diagnostic);
      offerCopy(program, names, closure, capture, diagnostic);
      break;
    }
  }
}

} // namespace arc::rewriter::checks
