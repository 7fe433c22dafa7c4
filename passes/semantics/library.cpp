#include "semantics/library.h"

#include <llvm/Support/Path.h>

using namespace clang;

namespace arc::rewriter {
namespace {

template <class Meaning> struct LibraryName {
  llvm::StringLiteral space, name;
  Meaning meaning;
};

/// Those that the rule in `useOfArguments` would get wrong.
constexpr auto knownTemplates = std::to_array<LibraryName<ArgumentUse>>({
    {"std", "packaged_task", ArgumentUse::Task},
    {"std", "tuple", ArgumentUse::Stored},
    {"std", "reference_wrapper", ArgumentUse::Stored},
    {"std", "declval", ArgumentUse::Trait},
    {"std", "pointer_traits", ArgumentUse::Predicate},
    {"std", "remove_pointer", ArgumentUse::Predicate},
    {"std", "remove_pointer_t", ArgumentUse::Predicate},
    {"testing", "Matcher", ArgumentUse::Trait},
    {"testing", "MatcherInterface", ArgumentUse::Trait},
    {"testing", "A", ArgumentUse::Trait},
    {"testing", "An", ArgumentUse::Trait},
    {"testing", "TypedEq", ArgumentUse::Trait},
});

constexpr auto knownFunctions = std::to_array<LibraryName<LibraryFunction>>({
    {"std", "move", LibraryFunction::Move},
    {"std", "forward", LibraryFunction::Forward},
    {"std", "make_exception_ptr", LibraryFunction::Throws},
    {"std", "async", LibraryFunction::KeepsResult},
    {"testing", "Invoke", LibraryFunction::CallsSignature},
});

template <class Meaning, size_t size>
std::optional<Meaning> lookUpIn(const std::array<LibraryName<Meaning>, size> &table, const NamedDecl *decl) {
  if (!decl->getIdentifier()) return std::nullopt;
  for (const LibraryName<Meaning> &entry : table)
    if (decl->getName() == entry.name && isInNamespace(decl, entry.space)) return entry.meaning;
  return std::nullopt;
}

/// Containers rebind an allocator to their own element type, which is a slot class.
bool isAllocator(const TemplateDecl *owner) {
  const auto *record = dyn_cast_or_null<CXXRecordDecl>(owner->getTemplatedDecl());
  if (!record || !(record = record->getDefinition())) return false;
  auto declares = [&](StringRef name) { return !record->lookup(&owner->getASTContext().Idents.get(name)).empty(); };
  return declares("allocate") && declares("deallocate");
}

bool isMemberOfSignature(const NamedDecl *function) {
  const auto *owner = dyn_cast<ClassTemplateSpecializationDecl>(function->getDeclContext());
  if (!owner) return false;
  const TemplateArgument &first = owner->getTemplateArgs()[0];
  return first.getKind() == TemplateArgument::Type && first.getAsType()->isFunctionType();
}

} // namespace

bool asksTriviality(StringRef trait) { return trait.contains("trivial") || trait.contains("is_pod"); }

ArgumentUse useOfArguments(const TemplateDecl *owner, const Types &types) {
  if (isa<TemplateTemplateParmDecl>(owner)) return ArgumentUse::Stored;
  if (isInNamespace(owner, "arc")) return ArgumentUse::Runtime;
  if (types.isDialect(owner)) return isAllocator(owner) ? ArgumentUse::Stored : ArgumentUse::Rewritten;
  if (std::optional<ArgumentUse> known = lookUpIn(knownTemplates, owner)) return *known;

  const SourceManager &manager = owner->getASTContext().getSourceManager();
  StringRef header = llvm::sys::path::filename(manager.getFilename(manager.getExpansionLoc(owner->getLocation())));
  if ((header != "type_traits" && header != "concepts") || isa<FunctionTemplateDecl>(owner)) return ArgumentUse::Stored;
  StringRef name = owner->getName();
  if (asksTriviality(name)) return ArgumentUse::Stored;
  bool isPredicate = (name.starts_with("is_") || isa<ConceptDecl>(owner)) && !name.contains("same");
  return isPredicate ? ArgumentUse::Predicate : ArgumentUse::Trait;
}

LibraryFunction roleOf(const NamedDecl *function) {
  const FunctionDecl *declared = function ? function->getUnderlyingDecl()->getAsFunction() : nullptr;
  if (!declared) return LibraryFunction::Ordinary;
  if (declared->getOverloadedOperator() == OO_Call)
    return isMemberOfSignature(declared) ? LibraryFunction::CallsSignature : LibraryFunction::Ordinary;
  // The member of `std::optional` and `std::expected`, and not the algorithm.
  if (isa<CXXMethodDecl>(declared) && declared->getIdentifier() && declared->getName() == "transform" &&
      isInNamespace(declared, "std"))
    return LibraryFunction::KeepsResult;
  LibraryFunction role = lookUpIn(knownFunctions, declared).value_or(LibraryFunction::Ordinary);
  bool isNamesake = (role == LibraryFunction::Move && declared->getNumParams() != 1) ||
                    (role == LibraryFunction::CallsSignature && !isMemberOfSignature(declared));
  return isNamesake ? LibraryFunction::Ordinary : role;
}

LibraryFunction roleOf(const CallExpr *call) {
  const auto *overloads = dyn_cast<UnresolvedLookupExpr>(call->getCallee()->IgnoreParens());
  if (!overloads) return roleOf(call->getDirectCallee());
  for (const NamedDecl *found : overloads->decls())
    if (LibraryFunction role = roleOf(found);
        role != LibraryFunction::Ordinary && (role != LibraryFunction::Move || call->getNumArgs() == 1))
      return role;
  return LibraryFunction::Ordinary;
}

} // namespace arc::rewriter
