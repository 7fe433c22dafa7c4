#include "frontend/cache/curtain.h"

#include <clang/Sema/TemplateInstCallback.h>

using namespace clang;

namespace arc::rewriter {
namespace {

/// Lookup passes over a declaration that is in no identifier namespace. Only subclasses may set those.
struct LookupKinds : Decl {
  static void set(Decl *decl, unsigned kinds) { static_cast<LookupKinds *>(decl)->IdentifierNamespace = kinds; }
};

const Decl *writtenDefinitionOf(const Decl *entity) {
  const Decl *pattern = nullptr;
  if (const auto *record = dyn_cast<CXXRecordDecl>(entity)) pattern = record->getTemplateInstantiationPattern();
  if (const auto *function = dyn_cast<FunctionDecl>(entity)) pattern = function->getTemplateInstantiationPattern();
  if (const auto *variable = dyn_cast<VarDecl>(entity)) pattern = variable->getTemplateInstantiationPattern();
  return pattern ? pattern : entity;
}

const Decl *primaryOf(const Decl *definition) {
  if (const auto *record = dyn_cast<ClassTemplateSpecializationDecl>(definition))
    return record->getSpecializedTemplate();
  if (const auto *variable = dyn_cast<VarTemplateSpecializationDecl>(definition))
    return variable->getSpecializedTemplate();
  return definition;
}

} // namespace

class Curtain::DefinitionWatcher : public TemplateInstantiationCallback {
public:
  explicit DefinitionWatcher(Curtain &curtain) : curtain(curtain) {}

  void initialize(const Sema &) override {}
  void finalize(const Sema &) override {}
  void atTemplateBegin(const Sema &, const Sema::CodeSynthesisContext &) override {}

  /// Clang reports as `Memoization` each time that it needs a complete type and has one, template or not.
  void atTemplateEnd(const Sema &sema, const Sema::CodeSynthesisContext &step) override {
    using Step = Sema::CodeSynthesisContext;
    if (curtain.usedEarly || !step.Entity ||
        (step.Kind != Step::Memoization && step.Kind != Step::TemplateInstantiation))
      return;
    if (!isa<TagDecl, FunctionDecl, VarDecl>(step.Entity)) return;
    const Decl *definition = writtenDefinitionOf(step.Entity);
    if (curtain.schedule.whenWritten(definition) <= curtain.now) return;
    // What is hidden altogether can only be met inside the library, whose templates remember the overloads before them.
    if (curtain.schedule.whenDeclared(primaryOf(definition)) > curtain.now) return;
    // The library probes its own helpers, as when `std::fill` tries its overload for the iterator of `vector<bool>`.
    if (isReservedInAllContexts(cast<NamedDecl>(step.Entity)->isReserved(sema.getLangOpts())) &&
        sema.getSourceManager().isLoadedSourceLocation(step.PointOfInstantiation))
      return;
    curtain.usedEarly = cast<NamedDecl>(step.Entity);
  }

private:
  Curtain &curtain;
};

void Curtain::watchDefinitions(Sema &sema) {
  sema.TemplateInstCallbacks.push_back(std::make_unique<DefinitionWatcher>(*this));
}

void Curtain::DeclRead(GlobalDeclID, const Decl *decl) {
  Schedule::Time time = schedule.whenDeclared(decl);
  if (time <= now) return;
  auto *changed = const_cast<Decl *>(decl);
  hidden.emplace(time, Hidden{changed, decl->getIdentifierNamespace()});
  LookupKinds::set(changed, 0);
}

void Curtain::advanceTo(Schedule::Time time) {
  now = time;
  for (auto next = hidden.begin(); next != hidden.end() && next->first <= now; next = hidden.erase(next))
    LookupKinds::set(next->second.decl, next->second.decl->getIdentifierNamespace() | next->second.lookupKinds);
}

} // namespace arc::rewriter
