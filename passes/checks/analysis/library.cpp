#include "checks/analysis/library.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

/// `std::vector`'s iterators live in a namespace of their own.
bool isStandard(const Invocation &call) { return call.isIn("std") || call.isIn("__gnu_cxx"); }

bool isCollection(const Invocation &call) {
  return call.isIn("arc") && call.owner() && llvm::is_contained({"Array", "Dictionary"}, call.owner()->getName());
}

bool isNamed(const Invocation &call, std::initializer_list<StringRef> names) {
  return llvm::is_contained(names, call.name());
}

} // namespace

StringRef standardName(QualType type) {
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  return record && record->getIdentifier() && isInNamespace(record, "std") ? record->getName() : "";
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

bool isContainer(QualType type) {
  StringRef name = standardName(type);
  return name.ends_with("set") || name.ends_with("map") || name.ends_with("list") || name.ends_with("queue") ||
         llvm::is_contained({"vector", "array", "deque", "stack", "optional", "variant", "expected", "pair", "tuple"},
                            name);
}

bool erasesType(QualType type) {
  StringRef name = standardName(type);
  return name.ends_with("function") || name.ends_with("thread") || name.ends_with("future") || name == "any" ||
         name == "packaged_task";
}

bool insertsIntoObject(const Invocation &call) {
  if (!call.object || !call.function) return false;
  if (isCollection(call)) return isNamed(call, {"add", "set"});
  if (call.isOperator(OO_Equal)) return call.isIn("std") || call.function->isDefaulted();
  StringRef name = call.name();
  return call.isIn("std") && (name.starts_with("push") || name.starts_with("emplace") || name.starts_with("insert") ||
                              isNamed(call, {"try_emplace", "assign", "reset", "set_value"}));
}

bool accessesObject(const Invocation &call) {
  if (!call.object || !(isStandard(call) || isCollection(call))) return false;
  if (call.owner() && call.owner()->getName().ends_with("future")) return false;
  return call.isOperator(OO_Subscript) || call.isOperator(OO_Star) || call.isOperator(OO_Arrow) ||
         isNamed(call, {"at", "front", "back", "top", "value", "get", "data", "find", "begin", "cbegin", "rbegin"});
}

bool emptiesObject(const Invocation &call) {
  if (!call.object || !(isStandard(call) || isCollection(call))) return false;
  if (call.owner() && call.owner()->getName().ends_with("future")) return waitsForWork(call);
  return call.name().starts_with("pop") ||
         isNamed(call, {"clear", "reset", "erase", "remove", "remove_if", "resize", "swap", "extract", "join"});
}

bool forwardsArgument(const Invocation &call) {
  if (call.arguments.size() != 1 || call.object) return false;
  if (call.isIn("std")) return isNamed(call, {"move", "forward", "as_const", "addressof", "get", "begin"});
  return isNamed(call, {"objc_retain", "objc_autorelease", "objc_retainAutorelease"});
}

bool wrapsArguments(const Invocation &call) {
  if (const auto *constructor = dyn_cast_or_null<CXXConstructorDecl>(call.function))
    return call.isIn("std") || (constructor->isCopyOrMoveConstructor() && constructor->isDefaulted());
  StringRef name = call.name();
  if (isCollection(call)) return name.starts_with("with") || name == "of";
  return call.isIn("std") &&
         (name.starts_with("make_") || name.starts_with("bind") || isNamed(call, {"async", "not_fn"}));
}

bool waitsForWork(const Invocation &call) {
  StringRef name = call.name(), owner = call.owner() ? call.owner()->getName() : "";
  if (call.isIn("arc")) return owner == "RunLoop" && name.starts_with("run");
  if (call.isIn("std") && (name == "acquire" || (name == "get" && owner.ends_with("future")))) return true;
  // Thread pools and queues come from many libraries, which agree on these words.
  return llvm::any_of(std::initializer_list<StringRef>{"wait", "join", "drain"},
                      [&](StringRef word) { return name.contains_insensitive(word); });
}

bool copiesBlock(const Invocation &call) {
  if (!isCollection(call) || call.name() != "withArray")
    return isNamed(call, {"Block_copy", "_Block_copy", "objc_retainBlock"});
  bool copiesItems = true;
  call.arguments.back()->EvaluateAsBooleanCondition(copiesItems, call.function->getASTContext());
  return copiesItems;
}

bool postsTask(const Invocation &call) { return call.isIn("arc") && call.name() == "post"; }

bool onlyBorrows(const Invocation &call) {
  if (!call.function) return false;
  if (call.function->getBuiltinID() != 0 || call.function->hasAttr<FormatAttr>() || call.isIn("std")) return true;
  if (call.isIn("arc")) return !isCollection(call);
  StringRef name = call.name();
  return name.ends_with("printf") || name.starts_with("qsort") || name.starts_with("objc_") ||
         name.contains("Block_") ||
         isNamed(call,
                 {"bsearch", "dl_iterate_phdr", "twalk_r", "sqlite3_exec", "dispatch_sync_f", "dispatch_apply_f"});
}

} // namespace arc::rewriter::checks
