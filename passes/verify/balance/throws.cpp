#include "verify/balance/throws.h"

using namespace clang;

namespace arc::rewriter {
namespace {

using Verdict = Throws::Verdict;

constexpr Stmt::StmtClass operandSteps[] = {
    Stmt::CXXBindTemporaryExprClass, Stmt::CXXDefaultArgExprClass,
    Stmt::CXXDefaultInitExprClass,   Stmt::CXXDynamicCastExprClass,
    Stmt::CXXTypeidExprClass,        Stmt::InitListExprClass,
    Stmt::CXXParenListInitExprClass, Stmt::CXXInheritedCtorInitExprClass,
};

/// What only an instance can tell is left to that instance.
bool isDeclaredToThrow(QualType function) {
  const auto *prototype = function.isNull() ? nullptr : function->getAs<FunctionProtoType>();
  return prototype && !isUnresolvedExceptionSpec(prototype->getExceptionSpecType()) && prototype->canThrow() == CT_Can;
}

/// Code that runs here, but is written elsewhere. The graph leaves it out, since it may have to list it many times.
const Expr *sharedOperandOf(const Stmt *node) {
  if (const auto *argument = dyn_cast<CXXDefaultArgExpr>(node)) return argument->getExpr();
  if (const auto *member = dyn_cast<CXXDefaultInitExpr>(node)) return member->getExpr();
  if (const auto *braces = dyn_cast<InitListExpr>(node)) return braces->getArrayFiller();
  const auto *parentheses = dyn_cast<CXXParenListInitExpr>(node);
  return parentheses ? parentheses->getArrayFiller() : nullptr;
}

} // namespace

bool letsExceptionsOut(const Decl *code) {
  const auto *function = dyn_cast<FunctionDecl>(code);
  return !function || (!function->isMain() && isDeclaredToThrow(function->getType()));
}

bool mayBeStep(const Stmt *node) {
  return isa<CallExpr, CXXConstructExpr, CXXNewExpr, CXXDeleteExpr, CXXThrowExpr>(node) ||
         llvm::is_contained(operandSteps, node->getStmtClass());
}

void forEachEvaluated(const Stmt *node, llvm::function_ref<void(const Stmt *)> visit) {
  const auto *query = dyn_cast<CXXTypeidExpr>(node);
  if (isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, ConstantExpr>(node) || (query && !query->isPotentiallyEvaluated()))
    return;
  if (const auto *block = dyn_cast<BlockExpr>(node))
    for (const BlockDecl::Capture &capture : block->getBlockDecl()->captures())
      if (capture.hasCopyExpr()) visit(capture.getCopyExpr());
  const auto *lambda = dyn_cast<LambdaExpr>(node);
  for (const Stmt *child : node->children())
    if (child && !(lambda && child == lambda->getBody())) visit(child);
}

std::unique_ptr<CFG> graphOf(const Decl *code) {
  CFG::BuildOptions options;
  options.AddInitializers = true;
  for (Stmt::StmtClass kind : operandSteps) options.setAlwaysAdd(kind);
  return CFG::buildCFG(code, code->getBody(), &code->getASTContext(), options);
}

Verdict Throws::ofElement(const Stmt *element) {
  if (const auto *call = dyn_cast<CallExpr>(element)) return ofCall(call);
  if (const auto *made = dyn_cast<CXXConstructExpr>(element)) return ofFunction(made->getConstructor());
  if (const auto *made = dyn_cast<CXXInheritedCtorInitExpr>(element)) return ofFunction(made->getConstructor());
  if (const auto *allocation = dyn_cast<CXXNewExpr>(element)) return ofFunction(allocation->getOperatorNew());
  if (const auto *deletion = dyn_cast<CXXDeleteExpr>(element))
    return std::max(ofDestroying(deletion->getDestroyedType()), ofFunction(deletion->getOperatorDelete()));
  if (const auto *temporary = dyn_cast<CXXBindTemporaryExpr>(element)) return ofDestroying(temporary->getType());
  if (const Expr *shared = sharedOperandOf(element)) {
    if (auto known = trees.find(shared); known != trees.end()) return known->second;
    Verdict verdict = ofTree(shared);
    return trees[shared] = verdict;
  }
  const auto *cast = dyn_cast<CXXDynamicCastExpr>(element);
  const auto *query = dyn_cast<CXXTypeidExpr>(element);
  bool checks = (cast && cast->isGLValue() && cast->getCastKind() == CK_Dynamic) || (query && query->hasNullCheck());
  return checks || isa<CXXThrowExpr>(element) ? Verdict::Yes : Verdict::No;
}

Verdict Throws::atEndOf(const VarDecl *variable) {
  if (!variable->hasLocalStorage()) return Verdict::No;
  const auto *cleanup = variable->getAttr<CleanupAttr>();
  return std::max(ofDestroying(variable->getType()), ofFunction(cleanup ? cleanup->getFunctionDecl() : nullptr));
}

Verdict Throws::ofCall(const CallExpr *call) {
  const Expr *callee = call->getCallee()->IgnoreParens();
  const FunctionDecl *function = call->getDirectCallee();
  if (!function) {
    QualType type = callee->getType();
    if (callee->isTypeDependent()) return type->isPointerType() ? Verdict::No : Verdict::Yes;
    bool isBound = callee->hasPlaceholderType(BuiltinType::BoundMember);
    return isDeclaredToThrow(isBound ? Expr::findBoundMemberType(callee) : type->getPointeeType()) ? Verdict::Yes
                                                                                                   : Verdict::No;
  }
  Verdict verdict = ofFunction(function);
  const auto *method = dyn_cast<CXXMethodDecl>(function);
  const auto *member = dyn_cast<MemberExpr>(callee);
  bool mayBeOverridden = method && method->isVirtual() && !method->hasAttr<FinalAttr>() &&
                         !method->getParent()->isEffectivelyFinal() && !(member && member->hasQualifier());
  return verdict != Verdict::No && mayBeOverridden ? Verdict::Yes : verdict;
}

Verdict Throws::ofFunction(const FunctionDecl *function) {
  if (!function || function->isTrivial() || function->hasAttr<NoThrowAttr>() || !isDeclaredToThrow(function->getType()))
    return Verdict::No;
  return readsBodies && !bodyThrows(function) ? Verdict::AsDeclared : Verdict::Yes;
}

Verdict Throws::ofDestroying(QualType type) {
  const CXXRecordDecl *record = type.isNull() ? nullptr : type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  return record && record->hasDefinition() && !type->isDependentType() ? ofFunction(record->getDestructor())
                                                                       : Verdict::No;
}

Verdict Throws::ofTree(const Stmt *node) {
  Verdict verdict = ofElement(node);
  forEachEvaluated(node, [&](const Stmt *operand) { verdict = std::max(verdict, ofTree(operand)); });
  return verdict;
}

/// In doubt this says no, which leaves the word to `-O`: for a library's function, a body with a try, and a recursion.
bool Throws::bodyThrows(const FunctionDecl *function) {
  if (function->getBuiltinID() || function->isReplaceableGlobalAllocationFunction() ||
      sources.kindOf(function->getLocation()) == FileKind::System)
    return false;
  if (!function->hasBody(function)) return !function->isDefaulted() && !function->isImplicit();
  if (auto [known, isNew] = bodies.try_emplace(function, false); !isNew) return known->second;
  std::unique_ptr<CFG> graph = graphOf(function);
  if (!graph || !graph->try_blocks().empty()) return false;

  std::vector<const CFGBlock *> unseen{&graph->getEntry()};
  for (llvm::DenseSet<const CFGBlock *> seen; !unseen.empty();) {
    const CFGBlock *block = unseen.back();
    unseen.pop_back();
    if (!block || !seen.insert(block).second) continue;
    for (const CFGElement &element : *block)
      if (std::optional<CFGStmt> step = element.getAs<CFGStmt>(); step && ofElement(step->getStmt()) == Verdict::Yes)
        return bodies[function] = true;
    llvm::append_range(unseen, block->succs());
  }
  return false;
}

} // namespace arc::rewriter
