// arc-dying-this: a destructor lets `this` escape. Nothing can keep an object alive once it has begun to die.
#include "checks/analysis/escapes.h"
#include "checks/analysis/receivers.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

bool outlivesObject(const Program &program, const Escape &escape) {
  if (escape.kind == Escape::Used || escape.kind == Escape::Returned) return false;
  const Place &place = escape.place;
  auto leadsAway = [&](const FieldDecl *field) {
    return field != place.fields.back() && (field->getType()->isPointerType() || !keepsAlive(field, program.types));
  };
  return escape.kind != Escape::Stored || place.kind != Place::This || llvm::any_of(place.fields, leadsAway);
}

} // namespace

void checkDyingThis(const Program &program) {
  const Index &index = program.index;
  Escapes escapes(program);
  for (const Body &body : index.bodies) {
    if (!isa<CXXDestructorDecl>(body.decl) || body.begin == body.end || !program.isDialect(body.begin)) continue;
    Position scope = index.scopeOf(body);
    llvm::SmallDenseSet<Position> reported;
    auto report = [&](ArrayRef<Escape> found, std::optional<Note> capture) {
      for (const Escape &escape : found) {
        if (!outlivesObject(program, escape) || !reported.insert(escape.site).second) continue;
        Diagnostic &diagnostic = program.report(
            Problem::DyingThis, escape.site,
            "'this' escapes from a destructor, and no owner can keep a dying object; copy the members that are needed");
        if (capture) diagnostic.notes.push_back(*capture);
        escapes.explain(escape, scope, "the object dies here", diagnostic);
      }
    };
    for (Position closure : between(index.closures, body.begin, body.end))
      if (const Captured *capture = index[closure].body == &body ? borrowedThisOf(program, closure) : nullptr)
        report(escapes.ofValue(closure, scope, Cargo::Closure),
               program.note(capture->location, "'this' is captured here"));
    if (program.types.isManagedClass(classOf(body))) report(escapes.ofThis(body), std::nullopt);
  }
}

} // namespace arc::rewriter::checks
