#include "checks/analysis/escapes.h"

#include "checks/analysis/flow.h"

#include <llvm/Support/SaveAndRestore.h>

using namespace clang;

namespace arc::rewriter::checks {
namespace {

constexpr size_t longestStory = 8;
constexpr unsigned deepestCall = 32;

} // namespace

Trail Trail::then(Position position, std::string message) const {
  Trail next = *this;
  if (next.story.size() == longestStory) next.story.erase(next.story.begin() + longestStory / 2);
  next.story.push_back({position, std::move(message)});
  return next;
}

std::vector<Escape> Escapes::ofValue(Position position, Position scope, Cargo cargo) {
  Flow flow(*this, scope, /*isSummary=*/false);
  flow.follow(position, {cargo, {}, {}, {}});
  return std::move(flow.found);
}

std::vector<Escape> Escapes::ofObject(Position position, Position birth, Position scope) {
  Flow flow(*this, scope, /*isSummary=*/false, birth);
  flow.follow(position, {Cargo::Object, {}, {}, {}});
  return std::move(flow.found);
}

std::vector<Escape> Escapes::ofParameter(const ParmVarDecl *parameter) {
  Flow flow(*this, program.index.scopeOf(*program.index.localOf(parameter)), /*isSummary=*/false);
  flow.followParameter(parameter, {});
  return std::move(flow.found);
}

std::vector<Escape> Escapes::ofThis(const Body &method) {
  Flow flow(*this, program.index.scopeOf(method), /*isSummary=*/false);
  flow.followThis({Cargo::Object, {}, {}, {}});
  return std::move(flow.found);
}

std::vector<Escape> Escapes::throughCall(Position site, ArrayRef<Escape> inner, Position scope) {
  Flow flow(*this, scope, /*isSummary=*/false);
  Invocation call = invocationOf(program.index[site].stmt);
  for (const Escape &each : inner) flow.leaveCallee(call, site, each, {});
  return std::move(flow.found);
}

std::vector<Escape> Escapes::homesOf(Position closure) {
  Flow flow(*this, program.index.scopeOf(*program.index[closure].body), /*isSummary=*/false);
  flow.follow(closure, {});
  return std::move(flow.homes);
}

const std::vector<Escape> &Escapes::summaryOf(const Body &callee, const Decl *entry, bool isVariadic,
                                              const Trail &trail) {
  const Index &index = program.index;
  // While it is being worked out, a recursive call finds it empty.
  auto [summary, isNew] = summaries.try_emplace({entry, isVariadic, trail.cargo, trail.path});
  if (!isNew || callDepth == deepestCall || callee.begin == callee.end) return summary->second;
  llvm::SaveAndRestore deeper(callDepth, callDepth + 1);
  Flow flow(*this, index.scopeOf(callee), /*isSummary=*/true);
  Trail start{trail.cargo, trail.path, {}, {}};
  if (const auto *parameter = dyn_cast<ParmVarDecl>(entry)) {
    flow.followParameter(parameter, start);
  } else if (isVariadic) {
    for (Position position = callee.begin; position < callee.end; ++position)
      if (index.get<VAArgExpr>(position)) flow.follow(position, start);
  } else {
    flow.followThis(start);
  }
  return summary->second = std::move(flow.found);
}

bool Escapes::mayHoldClosure(QualType type) {
  type = program.unit.ast.getBaseElementType(type.getNonReferenceType());
  if (type->isVoidPointerType() || type->isBlockPointerType() || type->isFunctionType()) return true;
  if (type->isPointerType()) return mayHoldClosure(type->getPointeeType());
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  if (!isKnownAs(type, Known::HoldsOnlyArguments)) return record != nullptr;
  if (auto found = holders.find(record); found != holders.end()) return found->second;
  bool holds = llvm::any_of(typeArguments(type), [&](QualType argument) { return mayHoldClosure(argument); });
  return holders[record] = holds;
}

void Escapes::tellStory(const Escape &escape, Diagnostic &diagnostic) const {
  for (const Trail::Step &step : escape.trail.story)
    diagnostic.notes.push_back(program.note(step.position, step.message));
}

void Escapes::explain(const Escape &escape, Position scope, const std::string &whatEnds, Diagnostic &diagnostic) const {
  tellStory(escape, diagnostic);
  diagnostic.notes.push_back(program.note(program.index[scope].stmt->getEndLoc(), whatEnds));
}

} // namespace arc::rewriter::checks
