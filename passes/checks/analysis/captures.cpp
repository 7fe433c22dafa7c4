#include "checks/analysis/captures.h"

using namespace clang;

namespace arc::rewriter::checks {

const Expr *Capture::init() const {
  bool isOwn = ofLambda && variable && variable->isInitCapture() && variable->getLocation() == ofLambda->getLocation();
  return isOwn ? variable->getInit() : nullptr;
}

const Body *bodyOfClosure(const Index &index, const Expr *closure) {
  if (const auto *lambda = dyn_cast<LambdaExpr>(closure)) return index.bodyOf(lambda->getCallOperator());
  return index.bodyOf(cast<BlockExpr>(closure)->getBlockDecl());
}

llvm::SmallVector<Capture, 4> capturesOf(const Index &index, const Expr *closure) {
  llvm::SmallVector<Capture, 4> found;
  if (const auto *lambda = dyn_cast<LambdaExpr>(closure)) {
    for (const LambdaCapture &capture : lambda->captures()) {
      ValueDecl *variable = capture.capturesVariable() ? capture.getCapturedVar() : nullptr;
      bool isCopy = capture.getCaptureKind() == LCK_ByCopy || capture.getCaptureKind() == LCK_StarThis;
      if (!capture.capturesVLAType())
        found.push_back({isCopy ? Capture::Copy : Capture::Reference,
                         variable ? variable->getPotentiallyDecomposedVarDecl() : nullptr, capture.getLocation(),
                         &capture});
    }
    return found;
  }
  const BlockDecl *block = cast<BlockExpr>(closure)->getBlockDecl();
  const Body &body = *bodyOfClosure(index, closure);
  auto firstOf = [&](ArrayRef<Position> uses) {
    uses = between(uses, body.begin, body.end);
    return uses.empty() ? closure->getBeginLoc() : index[uses.front()].stmt->getBeginLoc();
  };
  if (block->capturesCXXThis()) found.push_back({Capture::Copy, nullptr, firstOf(index.thisUsesIn(body))});
  for (const BlockDecl::Capture &capture : block->captures()) {
    const VarDecl *variable = capture.getVariable();
    Capture::Kind kind = variable->getType()->isReferenceType() ? Capture::Reference : Capture::Copy;
    found.push_back({capture.isByRef() ? Capture::Shared : kind, variable, firstOf(index.usesOf(variable))});
  }
  return found;
}

} // namespace arc::rewriter::checks
