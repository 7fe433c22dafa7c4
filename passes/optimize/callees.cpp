#include "optimize/callees.h"

#include "semantics/library.h"

using namespace clang;

namespace arc::rewriter {

/// A header must come out the same from every translation unit, so it knows only the bodies that all of them have.
const FunctionDecl *Callees::definitionFor(const FunctionDecl *callee, const Decl *caller) const {
  const FunctionDecl *definition = nullptr;
  if (!callee->hasBody(definition) || definition->isTemplated() || definition->hasAttr<WeakAttr>() ||
      definition->isMultiVersion())
    return nullptr;
  const Sources &sources = unit.sources;
  if (sources.isInMainFile(caller->getLocation())) return definition;
  const FunctionDecl *pattern = definition->getTemplateInstantiationPattern();
  // A template that nobody instantiates makes no use of its callees, which may then have no body.
  if (caller->isTemplated() && (pattern || definition->isDefaulted())) return nullptr;
  if (!pattern && !definition->isInlined() && definition->isExternallyVisible()) return nullptr;
  const FunctionDecl *written = pattern ? pattern : definition;
  if (sources.kindOf(written->getLocation()) == FileKind::System) return definition;
  auto fileOf = [&](const Decl *decl) {
    return sources.manager.getFileID(sources.manager.getExpansionLoc(decl->getLocation()));
  };
  bool isDeclaredApart = llvm::any_of(written->redecls(), [&](const FunctionDecl *each) {
    return fileOf(each) != fileOf(written) && (each->isFirstDecl() || fileOf(each) == fileOf(caller));
  });
  return isDeclaredApart ? nullptr : definition;
}

Callee Callees::of(const FunctionDecl *callee, const Decl *caller) {
  Callee unknown{nullptr, true, !isDeclaredNothrow(callee), false};
  if (!types.isDialect(callee) && isHarmless(callee)) return {nullptr, false, unknown.throws, false};
  if (callee->isTrivial()) return {};
  if (hidesSlots(callee) && !hidesSlots(caller)) {
    if (onlyAppends(callee, types)) return {nullptr, false, true, true};
    if (slots.hiddenIn(callee) == LibrarySlots::Kind::Weak || !keepsElements(callee)) return unknown;
  }
  const FunctionDecl *definition = definitionFor(callee, caller);
  return definition ? Callee{definition, false, unknown.throws, false} : unknown;
}

} // namespace arc::rewriter
