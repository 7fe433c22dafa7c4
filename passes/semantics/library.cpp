#include "semantics/library.h"

#include <clang/Basic/Builtins.h>
#include <llvm/Support/Path.h>

using namespace clang;

namespace arc::rewriter {
namespace {

bool isLibraryException(const CXXRecordDecl *record) {
  if (!record || !record->hasDefinition()) return false;
  return isKnownAs(record, Known::Exception) || llvm::any_of(record->bases(), [](const CXXBaseSpecifier &base) {
           return isLibraryException(base.getType()->getAsCXXRecordDecl());
         });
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
  if (isKnownAs(owner, Known::Runtime)) return ArgumentUse::Runtime;
  if (types.isDialect(owner)) return isAllocator(owner) ? ArgumentUse::Stored : ArgumentUse::Rewritten;
  if (isKnownAs(owner, Known::StoresArguments)) return ArgumentUse::Stored;
  if (isKnownAs(owner, Known::Trait)) return ArgumentUse::Trait;
  if (isKnownAs(owner, Known::Predicate)) return ArgumentUse::Predicate;
  if (isKnownAs(owner, Known::StandsForParameter)) return ArgumentUse::Parameter;
  if (isKnownAs(owner, Known::Task)) return ArgumentUse::Task;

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
  if (declared->getOverloadedOperator() == OO_Call || isKnownAs(declared, Known::CallsSignature))
    return isMemberOfSignature(declared) ? LibraryFunction::CallsSignature : LibraryFunction::Ordinary;
  if (isKnownAs(declared, Known::Moves) && declared->getNumParams() == 1) return LibraryFunction::Move;
  if (isKnownAs(declared, Known::Forwards)) return LibraryFunction::Forward;
  if (isKnownAs(declared, Known::MakesException)) return LibraryFunction::Throws;
  return isKnownAs(declared, Known::KeepsResult) ? LibraryFunction::KeepsResult : LibraryFunction::Ordinary;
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

const Expr *movedOrForwardedBy(const Stmt *node) {
  const auto *call = dyn_cast<CallExpr>(node);
  return call && llvm::is_contained({LibraryFunction::Move, LibraryFunction::Forward}, roleOf(call)) ? call->getArg(0)
                                                                                                     : nullptr;
}

bool isHarmless(const FunctionDecl *function) {
  if (unsigned id = function->getBuiltinID()) {
    const Builtin::Context &builtins = function->getASTContext().BuiltinInfo;
    if (builtins.isConst(id) || builtins.isPure(id) || builtins.isConstWithoutErrnoAndExceptions(id) ||
        builtins.isConstWithoutExceptions(id) || builtins.isInStdNamespace(id) ||
        builtins.getName(id).ends_with("_overflow"))
      return true;
  }
  if (isKnownAs(function, Known::Harmless) || function->isReplaceableGlobalAllocationFunction() ||
      function->isReservedGlobalPlacementOperator())
    return true;
  const auto *record = dyn_cast<CXXRecordDecl>(function->getDeclContext());
  return !function->hasBody() && (isKnownAs(function, Known::HarmlessIfHidden) ||
                                  (isKnownAs(record, Known::HoldsOnlyArguments) && isLibraryException(record)));
}

bool keepsElements(const FunctionDecl *function) {
  const auto *constructor = dyn_cast<CXXConstructorDecl>(function);
  return isKnownAs(function, Known::KeepsElements) ||
         (constructor && constructor->param_empty() && isKnownAs(constructor, Known::WrapsArguments));
}

bool onlyAppends(const FunctionDecl *function, const Types &types) {
  const auto *container = dyn_cast<ClassTemplateSpecializationDecl>(function->getDeclContext());
  if (!isKnownAs(function, Known::Appends) || !isKnownAs(container, Known::Sequence)) return false;
  QualType element = container->getTemplateArgs()[0].getAsType();
  return types.isManaged(element) && element->isPointerType() && types.ownershipOf(element) == Ownership::Strong &&
         isKnownAs(container->getTemplateArgs()[1].getAsType(), Known::PlainAllocator);
}

llvm::SmallVector<QualType, 4> typeArguments(QualType type) {
  llvm::SmallVector<QualType, 4> found;
  const auto *instance = dyn_cast_or_null<ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl());
  if (!instance) return found;
  for (const TemplateArgument &argument : instance->getTemplateArgs().asArray())
    for (const TemplateArgument &each :
         argument.getKind() == TemplateArgument::Pack ? argument.getPackAsArray() : argument)
      if (each.getKind() == TemplateArgument::Type) found.push_back(each.getAsType());
  return found;
}

bool keepsAlive(QualType type, const Types &types) {
  while (const ArrayType *array = type->getAsArrayTypeUnsafe()) type = array->getElementType();
  if (types.isManaged(type)) return types.ownershipOf(type) == Ownership::Strong;
  if (!isKnownAs(type, Known::HoldsOnlyArguments) || isKnownAs(type, Known::Binder)) return type->isRecordType();
  llvm::SmallVector<QualType, 4> arguments = typeArguments(type);
  if (isKnownAs(type, Known::OwningPointer)) return keepsAlive(arguments.front(), types);
  return isKnownAs(type, Known::Container) &&
         llvm::any_of(arguments, [&](QualType argument) { return keepsAlive(argument, types); });
}

bool keepsAlive(const FieldDecl *field, const Types &types) {
  bool isSlot = types.isManaged(field->getASTContext().getBaseElementType(field->getType()));
  return isSlot ? types.ownershipOf(field) == Ownership::Strong : keepsAlive(field->getType(), types);
}

} // namespace arc::rewriter
