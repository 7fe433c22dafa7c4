// What `-O` learns of a template from its instances.
#include "optimize/optimizer.h"

using namespace clang;

namespace arc::rewriter {
namespace {

/// Whether the variable can stay as it is written, and then be a plain pointer in each instance.
bool canStayPlain(const VarDecl *variable) {
  QualType type = variable->getType();
  if (isa<ParmVarDecl>(variable)) return true;
  const AutoType *deduced = type->getContainedAutoType();
  // `auto` would copy a container's slot.
  if (variable->isCXXForRangeDecl()) return !deduced;
  const Expr *init = variable->getInit();
  return init && !isa<InitListExpr, ParenListExpr>(init) && !(deduced && deduced->isDecltypeAuto());
}

} // namespace

void Optimizer::borrowAsInstancesDo(const Decl *pattern) {
  struct Verdict {
    Excuse why = {};
    bool isNeeded = false, isUnread = false, sharesHeader = false, mustStay = false;
  };
  llvm::DenseMap<SourceLocation, Verdict> verdicts;
  for (const Decl *instance : instantiations.instancesOf(pattern)) {
    const Timeline &timeline = summaries.timeline(instance);
    for (const VarDecl *holder : timeline.otherHolders)
      verdicts[holder->getLocation()] = {.isNeeded = true, .mustStay = true};
    for (const auto &[variable, local] : timeline.locals) {
      Verdict &verdict = verdicts[variable->getLocation()];
      verdict.why = borrowed.lookup(variable);
      verdict.isNeeded |= verdict.why.empty();
      verdict.isUnread |= !local.isRead;
      verdict.sharesHeader |= local.siblings != nullptr;
      verdict.mustStay |= local.isAliased || local.isExposed;
    }
  }
  const Timeline &written = summaries.timeline(pattern);
  for (const VarDecl *variable :
       llvm::concat<const VarDecl *const>(llvm::make_first_range(written.locals), written.otherHolders)) {
    auto found = verdicts.find(variable->getLocation());
    if (found == verdicts.end() || found->second.isNeeded || found->second.why.empty()) continue;
    if (!unit.types.isManaged(variable->getType()) && (found->second.sharesHeader || !canStayPlain(variable))) continue;
    borrowed[variable] = "in every instance, " + found->second.why;
    if (found->second.isUnread) unread.insert(variable);
    found->second.mustStay = true;
  }
  for (const Decl *instance : instantiations.instancesOf(pattern))
    for (const Copy &copy : summaries.timeline(instance).copies)
      if (copy.to == Copy::To::Result && !verdicts[copy.source->getLocation()].mustStay)
        movedResults[copy.value->getExprLoc()] =
            "`" + copy.source->getNameAsString() + "` ends here, so its reference moves to the result";
}

Excuse Optimizer::whyLentInAllInstances(const Expr *call) const {
  // The elements of a pack share one place, and need not agree.
  if (lentResults.empty() || !isa<CallExpr>(call) || !call->isTypeDependent() ||
      call->containsUnexpandedParameterPack())
    return {};
  return lentResults.lookup(filingPlaceOf(call));
}

} // namespace arc::rewriter
