#include "lowering/types/printed-types.h"

#include "lowering/types/wrappers.h"

#include <clang/AST/QualTypeNames.h>

using namespace clang;

namespace arc::rewriter {
namespace {

PrintingPolicy policyOf(const Context &cx) {
  PrintingPolicy policy = cx.ast.getPrintingPolicy();
  policy.SuppressUnwrittenScope = true;
  policy.AnonymousTagLocations = false;
  return policy;
}

std::string print(const Context &cx, QualType type, Role role, Ownership ownership);

void addArgument(const Context &cx, const TemplateArgument &argument, Role role, std::vector<std::string> &printed) {
  if (argument.getKind() == TemplateArgument::Pack) {
    for (const TemplateArgument &each : argument.pack_elements()) addArgument(cx, each, role, printed);
  } else if (argument.getKind() == TemplateArgument::Type) {
    Ownership ownership = cx.types.ownershipOf(argument.getAsType());
    printed.push_back(
        print(cx, argument.getAsType(), role, ownership == Ownership::None ? Ownership::Strong : ownership));
  } else {
    llvm::raw_string_ostream text(printed.emplace_back());
    argument.print(policyOf(cx), text, /*IncludeType=*/true);
  }
}

std::string argumentsOf(const Context &cx, const TemplateDecl *owner, const TemplateArgumentList &arguments) {
  std::vector<std::string> printed;
  llvm::ArrayRef<TemplateArgument> written = arguments.asArray();
  while (!written.empty() && written.back().getIsDefaulted()) written = written.drop_back();
  for (auto [index, argument] : llvm::enumerate(written))
    addArgument(cx, argument, roleOfArgument(cx, owner, index), printed);
  return "<" + llvm::join(printed, ", ") + ">";
}

std::string printUnqualified(const Context &cx, QualType type, Role role, Ownership ownership) {
  const auto *alias = type->getAs<TypedefType>();
  bool isUnwieldy = cx.types.isUnwieldy(type);
  if (alias && alias->getDecl()->getDeclContext()->isFileContext() && (cx.types.isManaged(type) || isUnwieldy) &&
      cx.types.writtenOwnership(alias->getDecl()) == Ownership::None)
    return TypeName::getFullyQualifiedName(cx.ast.getTypedefType(alias->getDecl()), cx.ast, policyOf(cx));
  if (isUnwieldy) return "(unnamed)";
  const Type *node = type->getUnqualifiedDesugaredType();
  auto inner = [&](QualType part) { return print(cx, part, roleInside(node, role), ownership); };
  if (isa<BlockPointerType>(node)) return spell::instanceName(Shim::Block, inner(node->getPointeeType()));
  if (!cx.types.mentionsManaged(type)) {
    // A qualified name would be taken from one of the template's instances.
    if (type->isDependentType()) return type.getLocalUnqualifiedType().getAsString(policyOf(cx));
    // A name that was written at file scope is short, and can be used anywhere.
    bool keepsName = alias && alias->getDecl()->getDeclContext()->isFileContext();
    QualType named = keepsName ? QualType(alias, 0) : type.getCanonicalType();
    return TypeName::getFullyQualifiedName(named.getLocalUnqualifiedType(), cx.ast, policyOf(cx));
  }
  if (const auto *function = dyn_cast<FunctionProtoType>(node)) {
    std::vector<std::string> parameters;
    for (QualType each : function->param_types())
      parameters.push_back(print(cx, each, Role::Value,
                                 each->isPointerType() && !each->getPointeeType().isConstQualified()
                                     ? Ownership::Autoreleasing
                                     : Ownership::Strong));
    return inner(function->getReturnType()) + "(" + llvm::join(parameters, ", ") + ")" +
           (function->isNothrow() ? " noexcept" : "");
  }
  if (const auto *array = dyn_cast<ConstantArrayType>(node))
    return inner(array->getElementType()) + "[" + llvm::toString(array->getSize(), 10, false) + "]";
  if (QualType pointee = node->getPointeeType(); !pointee.isNull()) {
    std::string text = inner(pointee), sigil = isa<PointerType>(node)           ? "*"
                                               : isa<LValueReferenceType>(node) ? "&"
                                                                                : "&&";
    if (pointee->isFunctionType() || pointee->isArrayType()) text = spell::instanceName(Shim::Slot, text);
    return text + (text.ends_with('*') ? "" : " ") + sigil;
  }
  const auto *instance = cast<ClassTemplateSpecializationDecl>(node->getAsCXXRecordDecl());
  std::string name;
  llvm::raw_string_ostream text(name);
  instance->getSpecializedTemplate()->printQualifiedName(text, policyOf(cx));
  return name + argumentsOf(cx, instance->getSpecializedTemplate(), instance->getTemplateArgs());
}

std::string print(const Context &cx, QualType type, Role role, Ownership ownership) {
  std::string text = printUnqualified(cx, type, role, ownership);
  if (cx.types.isManaged(type) && !cx.isManual && isSlot(role, ownership))
    text = spell::instanceName(slotClassOf(ownership), text);
  if (!type.isConstQualified()) return text;
  if (text.ends_with('*')) return text + "const";
  return text.starts_with("const ") ? text : "const " + text;
}

std::string unlessUnnamed(std::string text) {
  StringRef view = text;
  bool isUnnamed = view.contains("(lambda") || view.contains("(unnamed") || view.contains("(anonymous") ||
                   view.contains("auto:") || view.contains("<dependent type>");
  return isUnnamed ? "" : text;
}

} // namespace

std::string printType(const Context &cx, QualType type, Role role, Ownership ownership) {
  return type->isUndeducedType() ? "" : unlessUnnamed(print(cx, type, role, ownership));
}

std::string printArguments(const Context &cx, const TemplateDecl *owner, const TemplateArgumentList &arguments) {
  return unlessUnnamed(argumentsOf(cx, owner, arguments));
}

} // namespace arc::rewriter
