#include "lowering/libraries/prologue.h"

#include "lowering/templates/evidence.h"
#include "semantics/library-conventions.h"

using namespace clang;

namespace arc::rewriter {
namespace {

/// A class that starts at zero, or a pointer or reference to one.
bool mayBeUnowned(const Context &cx, const Decl *decl, QualType type) {
  if (const Profile *profile = cx.types.profileOf(type)) return profile->startsAtZero && profile->canSpare;
  return type->isDependentType() && factsOf(cx, decl).has(Fact::StartsAtZero);
}

/// False if the code only reaches the members of a variable, or of `this` for null, and none of them gives an object.
bool mayPointTo(const Context &cx, const Stmt *node, const VarDecl *variable) {
  auto isSubject = [&](const Stmt *each) {
    const auto *name = dyn_cast<DeclRefExpr>(each);
    return variable ? name && name->getDecl() == variable : isa<CXXThisExpr>(each);
  };
  if (isSubject(node) || (!variable && isa<BlockExpr, UnresolvedMemberExpr, CXXDependentScopeMemberExpr>(node)))
    return true;
  if (const auto *member = dyn_cast<MemberExpr>(node); member && isSubject(member->getBase()->IgnoreParenImpCasts())) {
    const auto *method = dyn_cast<CXXMethodDecl>(member->getMemberDecl());
    return method && cx.types.startsAtZero(method->getReturnType());
  }
  bool found = false;
  forEachChild(node, [&](const Stmt *child) { found = found || mayPointTo(cx, child, variable); });
  return found;
}

Text pin(Context &cx, const std::string &subject) {
  return spell::scoped(Shim::Pin, cx.frame->names.fresh(subject + "Pin"), subject);
}

void addPins(Context &cx, const FunctionDecl *function, ArrayRef<const ParmVarDecl *> parameters,
             std::vector<Text> &lines) {
  const auto *method = dyn_cast_or_null<CXXMethodDecl>(function);
  if (method && method->isImplicitObjectMemberFunction() && !method->getParent()->isLambda() &&
      mayBeUnowned(cx, method->getParent(), method->getThisType()) && mayPointTo(cx, cx.frame->body, nullptr))
    lines.push_back(pin(cx, "this"));
  for (const ParmVarDecl *parameter : parameters) {
    if (!mayBeUnowned(cx, parameter, parameter->getType())) continue;
    bool isRetained = !parameter->getType()->isReferenceType() && cx.optimizer.whyBorrowed(parameter).empty();
    if (parameter->isParameterPack() && isRetained)
      cx.refuse(parameter->getLocation(),
                "a pack cannot hold objects that start at a count of 0; take it by 'const &'");
    else if (!parameter->isParameterPack() && (isRetained || mayPointTo(cx, cx.frame->body, parameter)))
      if (std::string name = cx.frame->nameOf(parameter); !name.empty()) lines.push_back(pin(cx, name));
  }
}

} // namespace

std::vector<Text> libraryPrologue(Context &cx, const FunctionDecl *function, ArrayRef<const ParmVarDecl *> parameters,
                                  bool counts) {
  std::vector<Text> lines;
  if (cx.isManual || !cx.unit.hasProfiles()) return lines;
  if (lendsResultToLibrary(function, cx.types) && counts)
    lines.push_back(spell::scoped(Shim::LentResult, cx.frame->names.fresh("lentResult")));
  for (unsigned index : conventionOf(function, cx.types).ownedOutParameters) {
    const ParmVarDecl *out = index < parameters.size() ? parameters[index] : nullptr;
    if (!out || !out->getIdentifier() || cx.types.ownershipOf(out) != Ownership::Autoreleasing) continue;
    if (cx.types.isManaged(function->getReturnType()))
      cx.refuse(out->getLocation(), "a function cannot give a library one object as its result and another here; "
                                    "write it in a file with ARC_MANUAL_FILE");
    lines.push_back(
        spell::scoped(Shim::OwnedOut, cx.frame->names.fresh(out->getNameAsString() + "Owned"), out->getNameAsString()));
  }
  if (counts) addPins(cx, function, parameters, lines);
  return lines;
}

Text pinOfLocal(Context &cx, const VarDecl *variable) {
  QualType type = variable->getType();
  bool isPointer = type->isPointerType() || type->isReferenceType() || factsOf(cx, variable).has(Fact::Managed);
  if (!cx.counts() || isPointer || !variable->getIdentifier() || !mayBeUnowned(cx, variable, type)) return {};
  return pin(cx, variable->getNameAsString());
}

} // namespace arc::rewriter
