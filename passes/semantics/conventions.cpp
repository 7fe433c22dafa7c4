#include "semantics/conventions.h"

#include "semantics/library-conventions.h"
#include "semantics/library.h"

using namespace clang;

namespace arc::rewriter {
namespace {

bool isRelated(const CXXRecordDecl *result, const CXXRecordDecl *owner) {
  if (!result || !result->hasDefinition() || owner->isDependentContext()) return true;
  return declaresSameEntity(result, owner) || result->isDerivedFrom(owner) || owner->isDerivedFrom(result);
}

/// A mark on a template's parameter or on an earlier declaration counts too.
bool parameterHasMark(const ParmVarDecl *parameter, StringRef mark) {
  const auto *function = dyn_cast<FunctionDecl>(parameter->getDeclContext());
  unsigned index = parameter->getFunctionScopeIndex();
  if (!function || index >= function->getNumParams() || function->getParamDecl(index) != parameter)
    return hasMark(parameter, mark);
  return llvm::any_of(function->redecls(), [&](const FunctionDecl *each) {
    return index < each->getNumParams() && hasMark(each->getParamDecl(index), mark);
  });
}

/// For a member of a smart pointer. The reference that `new` gave is then that of the object's storage.
bool deletesPlainly(const FunctionDecl *member) {
  const auto *owner = dyn_cast<ClassTemplateSpecializationDecl>(member->getDeclContext());
  if (!owner) return false;
  llvm::SmallVector<QualType, 4> arguments = typeArguments(QualType(owner->getTypeForDecl(), 0));
  return arguments.size() == 1 || (arguments.size() == 2 && isKnownAs(arguments[1], Known::DefaultDeleter));
}

bool catches(const CXXCatchStmt *handler, StringRef name) {
  const CXXRecordDecl *record = handler->getExceptionDecl() ? handler->getCaughtType()->getAsCXXRecordDecl() : nullptr;
  return record && record->getName() == name;
}

} // namespace

Family familyOf(StringRef name) {
  constexpr std::pair<llvm::StringLiteral, Family> words[] = {{"alloc", Family::Alloc},
                                                              {"new", Family::New},
                                                              {"copy", Family::Copy},
                                                              {"mutableCopy", Family::MutableCopy},
                                                              {"init", Family::Init}};
  for (auto [word, family] : words)
    if (StringRef rest = name.ltrim('_'); rest.consume_front(word) && (rest.empty() || !llvm::isLower(rest.front())))
      return family;
  return Family::None;
}

Convention conventionOf(const Decl *callee, const Types &types) {
  Convention convention;
  if (!callee) return convention;
  const FunctionDecl *function = callee->getAsFunction();
  std::optional<Rule> rule = resultRuleOf(callee, types);
  bool isOwnedByRule = rule == Rule::Owned || rule == Rule::Floating || rule == Rule::OwnedOrFloating;
  convention.consumedParameters = parametersWith(Rule::Consumed, callee, types);
  convention.ownedOutParameters = parametersWith(Rule::OutOwned, callee, types);
  if (!function) {
    convention.returnsRetained = isOwnedByRule || hasMark(callee, "arc.retained");
    return convention;
  }
  auto mayBeManaged = [&](QualType type) { return types.isManaged(type) || type->isDependentType(); };
  for (auto [index, parameter] : llvm::enumerate(function->parameters()))
    if (mayBeManaged(parameter->getType()) && parameterHasMark(parameter, "arc.consumed") &&
        !convention.consumes(index))
      convention.consumedParameters.push_back(index);
  if (function->getNumParams() == 1 && types.isManaged(function->getParamDecl(0)->getType()) &&
      isKnownAs(function, Known::TakesToDelete) && deletesPlainly(function))
    convention.consumedParameters = {0};

  QualType result = function->getReturnType();
  if (result->isReferenceType() || !mayBeManaged(result)) return convention;
  if (types.isCounted(result) && !authoritiesOf(function, types).empty()) {
    convention.returnsRetained =
        hasMark(function, "arc.retained") || (isOwnedByRule && !hasMark(function, "arc.not-retained"));
    return convention;
  }
  const auto *method = dyn_cast<CXXMethodDecl>(function);
  Family family = method && method->getIdentifier() && !isKnownAs(method, Known::HasNoFamily)
                      ? familyOf(method->getName())
                      : Family::None;
  if (family == Family::Init) {
    convention.consumesThis = method->isImplicitObjectMemberFunction() && types.isObjectClass(method->getParent()) &&
                              result->isPointerType() &&
                              isRelated(result->getPointeeCXXRecordDecl(), method->getParent());
    if (!convention.consumesThis) family = Family::None;
  }
  convention.returnsRetained =
      hasMark(function, "arc.retained") || (family != Family::None && !hasMark(function, "arc.not-retained")) ||
      (types.isManaged(result) && isKnownAs(function, Known::GivesUpToDelete) && deletesPlainly(function));
  return convention;
}

bool givesAddress(const CallExpr *call, const Types &types) {
  std::optional<Rule> rule = resultRuleOf(calleeOf(call), types);
  return isKnownAs(call->getDirectCallee(), Known::PointsToHeld) || rule == Rule::Address || rule == Rule::Argument;
}

const Decl *calleeOf(const CallExpr *call) {
  const Decl *callee = call->getCalleeDecl();
  return isa_and_nonnull<BlockDecl>(callee) ? nullptr : callee;
}

unsigned implicitArgumentsOf(const CallExpr *call) {
  const auto *method = dyn_cast_or_null<CXXMethodDecl>(call->getCalleeDecl());
  return isa<CXXOperatorCallExpr>(call) && method && !method->isExplicitObjectMemberFunction() ? 1 : 0;
}

bool isNoescape(const ParmVarDecl *parameter) {
  return parameterHasMark(parameter, "arc.noescape") || parameter->hasAttr<NoEscapeAttr>();
}

bool isEscaping(const ParmVarDecl *parameter) { return parameterHasMark(parameter, "arc.escaping"); }

const Stmt *poolBodyOf(const Stmt *statement) {
  const auto *choice = dyn_cast_or_null<IfStmt>(statement);
  if (!choice || !choice->getIfLoc().isMacroID() || choice->isConsteval()) return nullptr;
  const auto *condition = dyn_cast<DeclRefExpr>(choice->getCond()->IgnoreImpCasts());
  const IdentifierInfo *name = condition ? condition->getDecl()->getIdentifier() : nullptr;
  return name && name->isStr("__arc_pool") ? choice->getElse() : nullptr;
}

bool isFinally(const CXXCatchStmt *handler) { return catches(handler, "__arc_finally"); }

bool catchesAll(const CXXCatchStmt *handler) { return !handler->getExceptionDecl() || catches(handler, "__arc_any"); }

} // namespace arc::rewriter
