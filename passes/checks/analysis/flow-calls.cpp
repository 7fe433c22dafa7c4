// Through calls: by what is known of the library, and by summaries of the user's own functions.
#include "checks/analysis/flow.h"

#include "semantics/intent.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

std::string calleeName(const Invocation &call) { return call.function ? quoted(call.function) : "a function"; }

/// True if the function takes its variadic arguments out itself, so that they can be followed.
bool readsVariadics(const Index &index, const Body *body) {
  bool reads = false;
  for (Position position = body ? body->begin : 0; body && position < body->end; ++position) {
    reads |= index.get<VAArgExpr>(position) != nullptr;
    Invocation call = invocationOf(index[position].stmt);
    auto isList = [&](const Expr *argument) {
      QualType type = argument->IgnoreParenImpCasts()->getType();
      const ASTContext &ast = body->decl->getASTContext();
      return ast.hasSameType(type, ast.getBuiltinVaListType());
    };
    if (call && !onlyBorrows(call) && llvm::any_of(call.arguments, isList)) return false;
  }
  return reads;
}

} // namespace

void Flow::callOn(const Invocation &call, Position site, const Trail &trail) {
  const Body *callee = index.bodyOf(call.function);
  if (!call.function || (call.isOperator(OO_Call) && (trail.path.empty() || !callee)))
    escape(Escape::Used, site, trail.then(site, "it is called here"));
  else if (callee)
    enter(call, site, call.function, /*isVariadic=*/false, trail);
  else if (call.is(Known::Detaches))
    escape(Escape::HandedOver, site, trail.then(site, "its thread is detached here"));
  else if (waitsForWork(call.function))
    escape(Escape::Used, site, trail.then(site, "it may be running until here"));
  else if ((accessesObject(call) || call.is(Known::GivesUp)) && !trail.isInDeleter())
    follow(site, trail);
}

void Flow::pass(Position value, const Transfer &transfer, Trail trail) {
  Position site = transfer.site;
  Invocation call = invocationOf(index[site].stmt);
  const auto *parameter = dyn_cast_or_null<ParmVarDecl>(transfer.target);
  const Body *callee = index.bodyOf(call.function);
  if (transfer.type.isNull()) return passVariadic(call, value, transfer, std::move(trail));
  if (isKnownAs(call.owner(), Known::SmartPointer) && transfer.argument == 1)
    trail.path.insert(trail.path.begin(), nullptr);
  if (parameter && isEscaping(parameter) && trail.cargo != Cargo::StackBlock)
    return escape(Escape::Posted, site, trail.then(site, calleeName(call) + " keeps it, to run later"));
  if (!callee && passToLibrary(call, value, transfer, trail)) return;
  bool isBorrowed = !call.function || onlyBorrows(call) || (parameter && isNoescape(parameter));
  if (callee && !isBorrowed)
    enter(call, site, parameter, /*isVariadic=*/false, trail);
  else if (!isBorrowed && transfer.type->isVoidPointerType() &&
           (trail.cargo == Cargo::StackBlock ||
            (trail.cargo == Cargo::Address && isNamedAsRegistration(call.function))))
    escape(Escape::HandedOver, site, trail.then(site, calleeName(call) + " gets it as 'void *', and may keep it"));
  else
    escape(Escape::Used, site, trail.then(site, "it is passed to " + calleeName(call) + " here"));
}

bool Flow::passToLibrary(const Invocation &call, Position value, const Transfer &transfer, const Trail &trail) {
  Position site = transfer.site;
  bool isOnStack = trail.cargo == Cargo::StackBlock;
  auto isSafeIn = [&](const Expr *holder) {
    QualType type = holder->getType()->isPointerType() ? holder->getType()->getPointeeType() : holder->getType();
    if (trail.cargo == Cargo::Object) return !libraryOwnsObject(type, value);
    return isUncopiedBlock(value, trail) && keepsAlive(type, program.types);
  };
  if (copiesBlock(call)) {
    if (!isOnStack) follow(site, trail);
  } else if (call.is(Known::PostsTask)) {
    if (!isOnStack) escape(Escape::Posted, site, trail.then(site, "it is posted here, to run later"));
  } else if (insertsIntoObject(call)) {
    if (!isSafeIn(call.object)) store(program.places.objectOf(call), site, trail);
  } else if (forwardsArgument(call) || wrapsArguments(call)) {
    if (trail.cargo == Cargo::Object && call.is(Known::Runtime) && wrapsArguments(call))
      escape(Escape::Pooled, site, trail.then(site, "this collection holds it until its autorelease pool ends"));
    if (forwardsArgument(call) || !isSafeIn(call.expr)) follow(site, trail);
  } else if (call.arguments.size() == 2 && (call.is(Known::Swaps) || call.is(Known::Exchanges))) {
    const Expr *other = call.arguments[1 - transfer.argument];
    if (call.is(Known::Exchanges) && transfer.argument == 0)
      follow(site, trail);
    else if (!isSafeIn(other))
      store(program.places.of(other), site, trail);
  } else {
    return false;
  }
  return true;
}

void Flow::passVariadic(const Invocation &call, Position value, const Transfer &transfer, Trail trail) {
  Position site = transfer.site;
  if (trail.cargo != Cargo::StackBlock) return wrapsArguments(call) ? follow(site, trail) : void();
  bool isCopiedKey = call.is(Known::CopiesKeys) && transfer.argument % 2 == 1;
  if (isCopiedKey || onlyBorrows(call) || !trail.path.empty()) return;
  if (trail.missedCopy.kind == MissedCopy::None) trail.missedCopy = {MissedCopy::Variadic, value};
  trail = trail.then(value, "passing it through '...' does not copy it");
  if (wrapsArguments(call)) {
    escape(Escape::Pooled, site, trail.then(site, "this collection holds it until its autorelease pool ends"));
    follow(site, trail);
  } else if (readsVariadics(index, index.bodyOf(call.function))) {
    enter(call, site, call.function, /*isVariadic=*/true, trail);
  } else {
    escape(Escape::HandedOver, site, trail.then(site, calleeName(call) + " may keep it"));
  }
}

void Flow::enter(const Invocation &call, Position site, const Decl *entry, bool isVariadic, const Trail &trail) {
  for (const Escape &inner : escapes.summaryOf(*index.bodyOf(call.function), entry, isVariadic, trail))
    leaveCallee(call, site, inner, trail.then(site, "it is passed to " + calleeName(call) + " here"));
}

void Flow::leaveCallee(const Invocation &call, Position site, const Escape &inner, Trail trail) {
  for (const Trail::Step &step : inner.trail.story) trail = trail.then(step.position, step.message);
  trail.cargo = inner.trail.cargo;
  trail.path = inner.trail.path;
  if (trail.missedCopy.kind == MissedCopy::None) trail.missedCopy = inner.trail.missedCopy;
  if (inner.kind == Escape::Returned)
    follow(site, trail);
  else if (inner.kind == Escape::Stored)
    storeAsCallee(call, site, inner.place, trail);
  else
    escape(inner.kind, site, trail);
}

void Flow::storeAsCallee(const Invocation &call, Position site, const Place &place, Trail trail) {
  if (place.kind == Place::This && call.isConstruction()) {
    trail.path.insert(trail.path.begin(), place.fields.begin(), place.fields.end());
    return follow(site, trail);
  }
  Place outer = program.places.seenFromCaller(place, call);
  // The callee's own note has said where it goes.
  if (outer.isKnown() && outer.root == place.root && !index.localOf(outer.root))
    escape(Escape::Stored, site, trail, outer);
  else
    store(outer, site, trail);
}

} // namespace arc::rewriter::checks
