// arc-stack-capture: a closure that outlives a local to which it refers.
#include "checks/analysis/escapes.h"
#include "checks/fixes.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

constexpr size_t mostReferentsNoted = 4;
constexpr unsigned longestAliasChain = 8;

struct Referent {
  Captured capture;
  const VarDecl *local;
  Position scope;
};

bool ownsElements(QualType type) { return isKnownAs(type, Known::Container) || isKnownAs(type, Known::String); }

/// A pointer, or a standard class that is little more than one.
bool isView(QualType type) { return type->isPointerType() || isKnownAs(type, Known::View); }

/// The automatic variable that an lvalue is, or is a part of.
const VarDecl *localOf(const Program &program, const Expr *object, unsigned depth);
const VarDecl *localPointedToBy(const Program &program, const Expr *pointer, unsigned depth);

const VarDecl *localNamedBy(const Program &program, const VarDecl *variable, unsigned depth) {
  if (!variable || !program.index.localOf(variable) || depth > longestAliasChain) return nullptr;
  if (!variable->getType()->isReferenceType()) return variable;
  const Expr *value = program.places.onlyValueOf(variable);
  if (!value) return nullptr;
  // A temporary lives as long as the reference that it is bound to.
  return value->IgnoreImplicit()->isPRValue() ? variable : localOf(program, value, depth + 1);
}

const VarDecl *localOf(const Program &program, const Expr *object, unsigned depth) {
  object = object->IgnoreParenImpCasts();
  if (const auto *reference = dyn_cast<DeclRefExpr>(object))
    return localNamedBy(program, dyn_cast<VarDecl>(reference->getDecl()), depth);
  if (const auto *member = dyn_cast<MemberExpr>(object)) {
    const auto *field = dyn_cast<FieldDecl>(member->getMemberDecl());
    if (!field || field->getType()->isReferenceType()) return nullptr;
    return member->isArrow() ? localPointedToBy(program, member->getBase(), depth)
                             : localOf(program, member->getBase(), depth);
  }
  if (const auto *element = dyn_cast<ArraySubscriptExpr>(object))
    return localPointedToBy(program, element->getBase(), depth);
  if (Invocation call = invocationOf(object); accessesObject(call) && ownsElements(call.object->getType()))
    return localOf(program, call.object, depth);
  const auto *unary = dyn_cast<UnaryOperator>(object);
  return unary && unary->getOpcode() == UO_Deref ? localPointedToBy(program, unary->getSubExpr(), depth) : nullptr;
}

const VarDecl *localPointedToBy(const Program &program, const Expr *pointer, unsigned depth) {
  pointer = bare(pointer);
  if (pointer->getType()->isArrayType()) return localOf(program, pointer, depth);
  if (const auto *unary = dyn_cast<UnaryOperator>(pointer))
    return unary->getOpcode() == UO_AddrOf ? localOf(program, unary->getSubExpr(), depth) : nullptr;
  if (!isView(pointer->getType())) return nullptr;
  if (Invocation call = invocationOf(pointer); call.is(Known::ViewsSource) && pointer->isPRValue()) {
    const Expr *source = call.object ? call.object : call.arguments.empty() ? nullptr : call.arguments.front();
    if (!source) return nullptr;
    if (call.is(Known::RefersToArgument) || ownsElements(source->getType())) return localOf(program, source, depth);
    return call.isConstruction() ? localPointedToBy(program, source, depth) : nullptr;
  }
  const Expr *value = program.places.onlyValueOf(namedBy(pointer));
  return value && depth < longestAliasChain ? localPointedToBy(program, value, depth + 1) : nullptr;
}

const VarDecl *referentOf(const Program &program, const Captured &capture) {
  if (!capture.variable || capture.kind == Captured::Shared) return nullptr;
  if (capture.kind == Captured::Reference)
    return capture.init() ? localOf(program, capture.init(), 0) : localNamedBy(program, capture.variable, 0);
  const Expr *value = capture.init() ? capture.init() : program.places.onlyValueOf(capture.variable);
  return value && isView(capture.variable->getType()) ? localPointedToBy(program, value, 0) : nullptr;
}

/// Those that die first come first.
std::vector<Referent> referentsOf(const Program &program, Position closure) {
  const Index &index = program.index;
  std::vector<Referent> referents;
  // A copy that a closure further out has made lives as long as that closure does.
  const auto *context = dyn_cast<DeclContext>(index[closure].body->decl);
  for (const Captured &capture : index.capturesOf(index.get(closure)))
    if (const VarDecl *local = referentOf(program, capture); local && !namesCopy(local, context))
      referents.push_back({capture, local, index.scopeOf(*index.localOf(local))});
  llvm::sort(referents, [](const Referent &first, const Referent &second) {
    return std::pair(second.scope, first.capture.location) < std::pair(first.scope, second.capture.location);
  });
  return referents;
}

/// True unless the use only reads the variable, or a member of it.
bool mayModify(const Index &index, Position use) {
  use = index.withWrappers(use);
  const auto *member = index.parentAs<MemberExpr>(use);
  if (member && !member->isArrow() && isa<FieldDecl>(member->getMemberDecl()))
    return mayModify(index, index[use].parent);
  const Expr *value = index.get(use);
  if (index.parentAs<LambdaExpr>(use) || value->getType().isConstQualified()) return false;
  return value->isGLValue() || index.get(use)->IgnoreParenImpCasts()->getType()->isArrayType();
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

/// Offered only where nothing but the closure could tell the copy from the variable.
void offerCopies(const Program &program, Position closure, ArrayRef<Referent> referents, Diagnostic &diagnostic) {
  const Index &index = program.index;
  const auto *lambda = index.get<LambdaExpr>(closure);
  Position end = index[closure].end;
  FixBuilder fix(program, "capture by value");
  std::string added;
  bool needsMutable = false;
  for (const auto &[capture, local, scope] : referents) {
    const VarDecl *variable = capture.variable;
    auto modifies = [&](Position use) { return mayModify(index, use); };
    bool isModified = llvm::any_of(between(index.usesOf(variable), closure, end), modifies);
    if (!lambda && !variable->getType()->isReferenceType()) return;
    // A block's copy is taken where its reference is declared.
    Position copied = lambda ? closure : index.localOf(variable)->declaration;
    ArrayRef<Position> laterUses = between(index.usesOf(local), index[copied].end, nowhere);
    if (capture.kind != Captured::Reference || capture.init() ||
        !isCopyable(variable->getType().getNonReferenceType()) || (isModified && (!lambda || !laterUses.empty())) ||
        llvm::any_of(laterUses, modifies))
      return;
    needsMutable |= isModified;
    if (!lambda) {
      auto reference = variable->getTypeSourceInfo()->getTypeLoc().getAs<ReferenceTypeLoc>();
      if (!reference || variable->getType().getNonReferenceType()->isArrayType()) return;
      fix.replace(reference.getSigilLoc(), "");
    } else if (!capture.written) {
      added += ", " + variable->getNameAsString();
    } else if (lambda->getCaptureDefault() == LCD_ByCopy) {
      fix.removeTokensBefore(capture.location, 2).replace(capture.location, "");
    } else {
      fix.removeTokensBefore(capture.location, 1);
    }
  }
  if (!added.empty()) fix.insertAfter(lambda->getCaptureDefaultLoc(), added);
  if (needsMutable && !lambda->isMutable()) {
    if (lambda->hasExplicitParameters())
      fix.insertAfter(lambda->getCallOperator()->getFunctionTypeLoc().getRParenLoc(), " mutable");
    else
      fix.insertAfter(lambda->getIntroducerRange(), "() mutable");
  }
  fix.addTo(diagnostic);
}

} // namespace

void checkStackCapture(const Program &program) {
  const Index &index = program.index;
  Escapes escapes(program);
  for (Position closure : index.closures) {
    std::vector<Referent> referents = referentsOf(program, closure);
    if (referents.empty()) continue;
    Referent first = referents.front();
    std::vector<Escape> found = escapes.ofValue(closure, first.scope, Cargo::Closure);
    if (found.empty()) continue;
    const Escape &escape = found.front();
    std::erase_if(referents, [&](const Referent &each) {
      if (escape.kind == Escape::Used) return index.contains(each.scope, escape.site);
      return escape.kind == Escape::Returned && index[each.scope].body != index[first.scope].body;
    });
    Diagnostic &diagnostic =
        program.report(Problem::StackCapture, closure,
                       std::string(index.get<BlockExpr>(closure) ? "this block" : "this lambda") +
                           " outlives the local variable " + quoted(first.local) + " that it refers to");
    for (const auto &[capture, local, scope] : ArrayRef(referents).take_front(mostReferentsNoted))
      diagnostic.notes.push_back(program.note(
          capture.location, capture.variable == local ? quoted(local) + " is captured by reference"
                                                      : quoted(capture.variable) + " refers to " + quoted(local)));
    escapes.explain(escape, first.scope, quoted(first.local) + " dies here", diagnostic);
    offerCopies(program, closure, referents, diagnostic);
  }
}

} // namespace arc::rewriter::checks
