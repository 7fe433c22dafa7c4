#include "semantics/library-slots.h"

using namespace clang;

namespace arc::rewriter {

LibrarySlots::Kind LibrarySlots::in(QualType type) {
  while (!types.isManaged(type) && (type->isArrayType() || !type->getPointeeType().isNull()))
    type = type->isArrayType() ? type->getAsArrayTypeUnsafe()->getElementType() : type->getPointeeType();
  if (types.isManaged(type)) return types.ownershipOf(type) == Ownership::Weak ? Kind::Weak : Kind::Strong;
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  return record ? std::max(in(record), types.holdsSlots(type) ? Kind::Strong : Kind::None) : Kind::None;
}

LibrarySlots::Kind LibrarySlots::in(llvm::ArrayRef<TemplateArgument> arguments) {
  Kind found = Kind::None;
  for (const TemplateArgument &argument : arguments)
    if (argument.getKind() == TemplateArgument::Pack)
      found = std::max(found, in(argument.pack_elements()));
    else if (argument.getKind() == TemplateArgument::Type)
      found = std::max(found, in(argument.getAsType()));
  return found;
}

/// In the template arguments of a declaration, and of all that enclose it.
LibrarySlots::Kind LibrarySlots::in(const Decl *decl) {
  if (!decl) return Kind::None;
  if (auto [known, isNew] = slots.try_emplace(decl, Kind::None); !isNew) return known->second;
  Kind found = in(dyn_cast_or_null<Decl>(decl->getDeclContext()));
  if (const auto *instance = dyn_cast<ClassTemplateSpecializationDecl>(decl))
    found = std::max(found, in(instance->getTemplateArgs().asArray()));
  if (const auto *function = dyn_cast<FunctionDecl>(decl)) {
    if (const TemplateArgumentList *arguments = function->getTemplateSpecializationArgs())
      found = std::max(found, in(arguments->asArray()));
    // A friend that a class template defines has no arguments of its own.
    if (function->getFriendObjectKind()) found = std::max(found, in(cast<Decl>(function->getLexicalDeclContext())));
  }
  return slots[decl] = found;
}

} // namespace arc::rewriter
