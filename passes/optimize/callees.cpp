#include "optimize/callees.h"

#include <clang/Basic/Builtins.h>

using namespace clang;

namespace arc::rewriter {
namespace {

StringRef nameOf(const NamedDecl *decl) { return decl && decl->getIdentifier() ? decl->getName() : ""; }

const CXXRecordDecl *classOf(const FunctionDecl *function) {
  return dyn_cast<CXXRecordDecl>(function->getDeclContext());
}

bool isStandard(const Decl *decl) { return isInNamespace(decl, "std") || isInNamespace(decl, "__gnu_cxx"); }

bool isOneOf(StringRef name, std::initializer_list<StringRef> names) { return llvm::is_contained(names, name); }

bool isStandardException(const CXXRecordDecl *record) {
  if (!record) return false;
  return nameOf(record) == "exception" || llvm::any_of(record->bases(), [](const CXXBaseSpecifier &base) {
           return isStandardException(base.getType()->getAsCXXRecordDecl());
         });
}

/// Functions of the C and C++ libraries that neither call back into the program nor wait for another thread.
bool isHarmless(const FunctionDecl *function) {
  StringRef name = nameOf(function);
  if (unsigned id = function->getBuiltinID()) {
    const Builtin::Context &builtins = function->getASTContext().BuiltinInfo;
    if (builtins.isConst(id) || builtins.isPure(id) || builtins.isConstWithoutErrnoAndExceptions(id) ||
        builtins.isConstWithoutExceptions(id) || builtins.isInStdNamespace(id) || name.ends_with("_overflow"))
      return true;
    name.consume_front("__builtin_");
  }
  if (function->isExternC() || function->getBuiltinID())
    return isOneOf(name,
                   {"printf",  "puts",         "putchar",         "snprintf",    "sprintf", "memcpy",
                    "memmove", "memset",       "memcmp",          "memchr",      "strlen",  "strcmp",
                    "strncmp", "strchr",       "strstr",          "malloc",      "calloc",  "free",
                    "abort",   "trap",         "__assert_fail",   "unreachable", "launder", "is_constant_evaluated",
                    "assume",  "operator_new", "operator_delete", "addressof"});
  if (function->isReplaceableGlobalAllocationFunction() || function->isReservedGlobalPlacementOperator()) return true;
  if (!isStandard(function) || function->hasBody()) return false;
  const CXXRecordDecl *record = classOf(function);
  if (!record) return name.starts_with("__throw_") || name.starts_with("_Rb_tree_") || name == "_Hash_bytes";
  return isOneOf(nameOf(record), {"basic_string", "_List_node_base", "_Prime_rehash_policy"}) ||
         isStandardException(record);
}

/// Standard functions that, by their contract, neither destroy nor overwrite an element.
bool keepsElements(const FunctionDecl *function) {
  if (!isStandard(function)) return false;
  if (isa<CXXConstructorDecl>(function))
    return function->param_empty() || nameOf(classOf(function)).contains_insensitive("iterator");
  StringRef name = nameOf(function);
  if (function->getOverloadedOperator() == OO_Call) {
    // An algorithm of std::ranges is an object, of a class such as `__find_fn`.
    name = nameOf(classOf(function)).ltrim('_');
    name.consume_back("_fn");
  } else if (function->isOverloadedOperator()) {
    return function->getOverloadedOperator() != OO_Equal;
  }
  return isa<CXXConversionDecl>(function) || isOneOf(name, {"less", "greater", "equal_to", "hash"}) ||
         isOneOf(name,
                 {"size",   "ssize",     "empty",    "capacity", "begin", "end",      "cbegin",      "cend",
                  "rbegin", "rend",      "data",     "at",       "front", "back",     "top",         "get",
                  "value",  "has_value", "find",     "find_if",  "count", "count_if", "contains",    "all_of",
                  "any_of", "none_of",   "for_each", "distance", "next",  "prev",     "lower_bound", "upper_bound"});
}

} // namespace

const FunctionDecl *targetOf(const CallExpr *call) {
  const FunctionDecl *callee = call->getDirectCallee();
  const auto *method = dyn_cast_or_null<CXXMethodDecl>(callee);
  if (!method || !method->isVirtual()) return callee;
  const auto *member = dyn_cast<MemberExpr>(call->getCallee()->IgnoreParens());
  bool isFinal = method->hasAttr<FinalAttr>() || method->getParent()->hasAttr<FinalAttr>();
  return isFinal || (member && member->hasQualifier()) ? method : nullptr;
}

bool isDeclaredNothrow(const FunctionDecl *function) {
  const auto *prototype = function->getType()->getAs<FunctionProtoType>();
  return function->isTrivial() || function->hasAttr<NoThrowAttr>() ||
         (prototype && !isUnresolvedExceptionSpec(prototype->getExceptionSpecType()) && prototype->isNothrow());
}

Callees::Slots Callees::slotsIn(QualType type) {
  while (!types.isManaged(type) && (type->isArrayType() || !type->getPointeeType().isNull()))
    type = type->isArrayType() ? type->getAsArrayTypeUnsafe()->getElementType() : type->getPointeeType();
  if (types.isManaged(type)) return types.ownershipOf(type) == Ownership::Weak ? Slots::Weak : Slots::Strong;
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  return record ? std::max(slotsIn(record), types.holdsSlots(type) ? Slots::Strong : Slots::None) : Slots::None;
}

Callees::Slots Callees::slotsIn(llvm::ArrayRef<TemplateArgument> arguments) {
  Slots found = Slots::None;
  for (const TemplateArgument &argument : arguments)
    if (argument.getKind() == TemplateArgument::Pack)
      found = std::max(found, slotsIn(argument.pack_elements()));
    else if (argument.getKind() == TemplateArgument::Type)
      found = std::max(found, slotsIn(argument.getAsType()));
  return found;
}

/// In the template arguments of a declaration, and of all that enclose it.
Callees::Slots Callees::slotsIn(const Decl *decl) {
  if (!decl) return Slots::None;
  if (auto [known, isNew] = slots.try_emplace(decl, Slots::None); !isNew) return known->second;
  Slots found = slotsIn(dyn_cast_or_null<Decl>(decl->getDeclContext()));
  if (const auto *instance = dyn_cast<ClassTemplateSpecializationDecl>(decl))
    found = std::max(found, slotsIn(instance->getTemplateArgs().asArray()));
  if (const auto *function = dyn_cast<FunctionDecl>(decl)) {
    if (const TemplateArgumentList *arguments = function->getTemplateSpecializationArgs())
      found = std::max(found, slotsIn(arguments->asArray()));
    // A friend that a class template defines has no arguments of its own.
    if (function->getFriendObjectKind())
      found = std::max(found, slotsIn(cast<Decl>(function->getLexicalDeclContext())));
  }
  return slots[decl] = found;
}

bool Callees::hidesSlots(const CXXRecordDecl *record) {
  return !types.isDialect(record) && slotsIn(record) != Slots::None;
}

bool Callees::isAppender(const FunctionDecl *function) const {
  const auto *container = dyn_cast_or_null<ClassTemplateSpecializationDecl>(classOf(function));
  if (!container || !isStandard(container) ||
      !isOneOf(nameOf(container), {"vector", "deque", "list", "queue", "stack"}) ||
      !isOneOf(nameOf(function), {"push_back", "push_front", "push"}))
    return false;
  QualType element = container->getTemplateArgs()[0].getAsType();
  const CXXRecordDecl *storage = container->getTemplateArgs()[1].getAsType()->getAsCXXRecordDecl();
  return types.isManaged(element) && element->isPointerType() && types.ownershipOf(element) == Ownership::Strong &&
         storage && isStandard(storage) && nameOf(storage) != "polymorphic_allocator";
}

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
  if (callee->isTrivial()) {
    bool assigns = callee->getOverloadedOperator() == OO_Equal || isa<CXXDestructorDecl>(callee);
    return {nullptr, assigns && types.holdsSlots(unit.ast.getRecordType(classOf(callee))), false, false};
  }
  auto hides = [&](const Decl *decl) { return !types.isDialect(decl) && slotsIn(decl) != Slots::None; };
  if (hides(callee) && !hides(caller)) {
    if (isAppender(callee)) return {nullptr, false, true, true};
    if (slotsIn(callee) == Slots::Weak || !keepsElements(callee)) return unknown;
  }
  const FunctionDecl *definition = definitionFor(callee, caller);
  return definition ? Callee{definition, false, unknown.throws, false} : unknown;
}

} // namespace arc::rewriter
