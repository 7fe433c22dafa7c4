#include "lowering/types/written-types.h"

#include "lowering/expressions/expressions.h"
#include "lowering/templates/evidence.h"
#include "lowering/templates/signatures.h"
#include "lowering/types/declarator-head.h"
#include "lowering/types/named-types.h"
#include "lowering/types/printed-types.h"
#include "lowering/types/type-syntax.h"
#include "lowering/types/wrappers.h"

using namespace clang;

namespace arc::rewriter {
namespace {

/// Lowers the types and expressions that a level holds.
void lowerInside(Context &cx, TypeLoc level, Role roleOfResult) {
  if (auto array = level.getAs<ArrayTypeLoc>()) lower(cx, array.getSizeExpr(), Demand::Exact);
  if (auto member = level.getAs<MemberPointerTypeLoc>(); member && member.getClassTInfo())
    lowerSpecifier(cx, member.getClassTInfo()->getTypeLoc());
  auto function = level.getAs<FunctionProtoTypeLoc>();
  if (!function) return;
  for (const ParmVarDecl *parameter : function.getParams())
    if (parameter) lowerParameter(cx, parameter);
  if (function.getTypePtr()->hasTrailingReturn()) lowerDeclarator(cx, {function.getReturnLoc(), roleOfResult});
  lowerConstraint(cx, function.getTypePtr()->getNoexceptExpr());
}

/// For the level of a function type: the role of its result.
Role roleInFunction(const Context &cx, const Declarator &declarator, const TypeSyntax &syntax, const Level &level) {
  const auto *function = dyn_cast_or_null<FunctionDecl>(declarator.decl);
  return function && &level == &syntax.levels.back() ? roleOfResult(function, cx.types) : Role::Value;
}

Ownership ownershipOf(const Context &cx, const Declarator &declarator, Ownership written) {
  // `T **` is an out-parameter if it turns out to point to a managed pointer.
  if (isa_and_nonnull<ParmVarDecl>(declarator.decl) && factsOf(cx, declarator.decl).has(Fact::Autoreleasing))
    return Ownership::Autoreleasing;
  const auto *value = dyn_cast_or_null<ValueDecl>(declarator.decl);
  for (Ownership each : {value ? cx.types.ownershipOf(value) : Ownership::None,
                         declarator.decl ? cx.types.writtenOwnership(declarator.decl) : Ownership::None, written,
                         cx.types.ownershipOf(declarator.type.getType())})
    if (each != Ownership::None) return each;
  return Ownership::Strong;
}

void refuseAutoreleasing(const Context &cx, const NamedDecl *decl) {
  const auto *value = dyn_cast_or_null<DeclaratorDecl>(decl);
  const auto *variable = dyn_cast_or_null<VarDecl>(decl);
  if (!value || isa<FunctionDecl>(value) || !cx.types.isManaged(cx.ast.getBaseElementType(value->getType()))) return;
  if (!variable || !variable->hasLocalStorage() || variable->hasAttr<BlocksAttr>())
    cx.refuse(decl->getLocation(),
              "only a local variable or a parameter can be '__autoreleasing', since no pool outlives "
              "other storage",
              Problem::BadQualifier);
}

void lowerDeduced(Context &cx, const Declarator &declarator, const TypeSyntax &syntax, Head &head,
                  Ownership ownership) {
  const auto *variable = cast<VarDecl>(declarator.decl);
  QualType type = variable->getType();
  TokenIndex name = cx.tokenAt(variable->getLocation());
  spellDeducedArguments(cx, syntax.levels.front().type, type);
  bool becomesSlot = cx.types.isManaged(type) && isSlot(declarator.role, ownership);
  // In `auto *&`, the pointer would have to match a slot class.
  bool hidesSlot = syntax.levels.size() > 2 && !cx.types.managedLevel(type).isNull();
  if (declarator.role == Role::Storage && servesManaged(cx, variable) && syntax.levels.size() == 2)
    head.replaceWith("auto", name);
  if (!(declarator.spellsDeduced || declarator.wrapper || (!cx.isManual && (becomesSlot || hidesSlot)))) return;
  std::string printed = printType(cx, type, declarator.role, ownership);
  if (printed.empty() || type->isDependentType())
    cx.refuse(variable->getLocation(), "the type of this variable must be written out, not deduced");
  head.replaceWith(printed, name);
}

void lowerLevels(Context &cx, const Declarator &declarator, const TypeSyntax &syntax, Head &head, Ownership ownership) {
  // Roles pass from the name outwards; the text is built from the specifier inwards.
  std::vector<Wrappers> wrappers(syntax.levels.size());
  Role role = declarator.role;
  for (size_t index = syntax.levels.size(); index-- > 0;) {
    TypeLoc level = syntax.levels[index].type;
    if (!level.getAs<ParenTypeLoc>()) wrappers[index] = wrappersFor(cx, level, role, ownership, index == 0);
    if (cx.types.isManaged(level.getType()) && !wrappers[index].empty() && isSlot(role, ownership) &&
        cx.types.managedLevel(declarator.type.getType()) == level.getType().withVolatile())
      cx.refuse(level.getSourceRange(),
                "only a plain variable that holds an object can be volatile; remove 'volatile'");
    // `arc::Slot` reaches through pointers, and what a managed pointer points to is a class.
    bool isSettled = level.getAs<PointerTypeLoc>() && (!wrappers[index].empty() || cx.types.isManaged(level.getType()));
    role = isSettled ? Role::Unmanaged : roleInside(level.getTypePtr(), role);
    if (role == Role::Value && level.getAs<FunctionTypeLoc>())
      role = roleInFunction(cx, declarator, syntax, syntax.levels[index]);
    if (level.getAs<BlockPointerTypeLoc>() ||
        (level.getAs<PointerTypeLoc>() && level.getType()->isFunctionPointerType()))
      ownership = Ownership::Strong;
  }
  for (auto [index, level] : llvm::enumerate(syntax.levels)) {
    if (level.type.getAs<BlockPointerTypeLoc>()) head.makeBlock(index);
    for (const Wrapper &wrapper : wrappers[index]) head.wrap(wrapper, level);
  }
}

} // namespace

void lowerDeclarator(Context &cx, const Declarator &declarator) {
  TypeSyntax syntax = syntaxOf(cx, declarator.type);
  for (const Level &level : syntax.levels) {
    lowerInside(cx, level.type, roleInFunction(cx, declarator, syntax, level));
    const auto *block = dyn_cast<BlockPointerType>(level.type.getTypePtr());
    if (block && (!syntax.isWritten || block->getPointeeType()->castAs<FunctionProtoType>()->isVariadic()))
      return cx.refuse(level.type.getLocalSourceRange(),
                       "a block type with '...' or a trailing result is not supported");
  }
  if (!syntax.isWritten || isa_and_nonnull<CXXConversionDecl, CXXConstructorDecl, CXXDestructorDecl>(declarator.decl))
    return;
  if (cx.loweredSpecifiers.insert(syntax.specifier.begin).second) lowerSpecifier(cx, syntax.levels.front().type);

  const auto *variable = dyn_cast_or_null<VarDecl>(declarator.decl);
  Ownership written = claimQualifiers(cx, syntax, variable ? variable->getType() : QualType());
  Ownership ownership = ownershipOf(cx, declarator, written);
  if (ownership == Ownership::Autoreleasing) refuseAutoreleasing(cx, declarator.decl);

  if (isArgument(declarator.role) && cx.types.isManaged(declarator.type.getType()) && !cx.isManual &&
      llvm::is_contained({written, cx.types.typedefOwnership(declarator.type.getType())}, Ownership::Autoreleasing))
    cx.refuse(declarator.type.getSourceRange(),
              "a template's argument cannot be '__autoreleasing', which would be lost "
              "on the way; write it where the variable is declared",
              Problem::BadQualifier);

  Head head(cx, syntax, declarator);
  if (variable && declarator.type.getType()->getContainedDeducedType())
    lowerDeduced(cx, declarator, syntax, head, ownership);
  else
    lowerLevels(cx, declarator, syntax, head, ownership);
  if (declarator.wrapper) head.wrapAll(*declarator.wrapper, cx.tokenAt(declarator.decl->getLocation()));
  head.write();
}

void lowerType(Context &cx, const TypeSourceInfo *type, Role role) {
  if (type) lowerDeclarator(cx, {type->getTypeLoc(), role});
}

void lowerParameter(Context &cx, const ParmVarDecl *parameter) {
  if (const TypeSourceInfo *type = parameter->getTypeSourceInfo()) {
    llvm::SaveAndRestore scope(cx.templates);
    const auto *function = dyn_cast<FunctionDecl>(parameter->getDeclContext());
    if (function && llvm::is_contained(function->parameters(), parameter))
      cx.templates.declared = factsOf(cx, parameter);
    lowerDeclarator(cx, {type->getTypeLoc(), roleOfParameter(parameter, cx.types), parameter});
  }
  if (parameter->hasDefaultArg() && !parameter->hasInheritedDefaultArg() && !parameter->hasUninstantiatedDefaultArg())
    lowerDefaultArgument(cx, parameter);
}

std::optional<Span> spanOfType(const Context &cx, TypeLoc type) {
  TypeSyntax syntax = syntaxOf(cx, type);
  Span span{syntax.begin, syntax.levels.back().prefixEnd};
  if (!syntax.isWritten || syntax.end || type.getType()->getContainedDeducedType()) return std::nullopt;
  for (TokenIndex at = span.begin; at < span.end; ++at)
    if (isStorageKeyword(cx.tokens[at])) return std::nullopt;
  // Clang's range for a built-in type can leave out some of its words.
  return isa<BuiltinType>(syntax.levels.front().type.getTypePtr()) ? std::nullopt : std::optional(span);
}

TokenIndex endOfDeclarator(const Context &cx, const DeclaratorDecl *decl) {
  TypeSyntax syntax = syntaxOf(cx, decl->getTypeSourceInfo()->getTypeLoc());
  TokenIndex at = std::max(syntax.end, decl->getIdentifier() ? cx.tokenAt(decl->getLocation()) + 1
                                                             : syntax.levels.back().prefixEnd);
  while (true) {
    if (cx.tokens.is(at, "__attribute__") || cx.tokens.is(at, "alignas"))
      at = cx.tokens.closing(at + 1) + 1;
    else if (cx.tokens.is(at, "["))
      at = cx.tokens.closing(at) + 1;
    else if (cx.tokens[at].keyword != Keyword::None || isCv(cx.tokens[at]) || cx.tokens.is(at, "..."))
      ++at;
    else
      return at;
  }
}

} // namespace arc::rewriter
