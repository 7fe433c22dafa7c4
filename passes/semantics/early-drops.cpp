#include "semantics/early-drops.h"

#include "semantics/steps.h"

using namespace clang;

namespace arc::rewriter {
namespace {

/// Whether it is not written, or comes before the first operand that the constructor has as it is written.
bool hasNoPlaceToHold(const Unit &unit, const CXXConstructorDecl *definition, const CXXCtorInitializer *initializer) {
  if (!initializer->isWritten()) return true;
  const auto *pattern = cast_or_null<CXXConstructorDecl>(definition->getTemplateInstantiationPattern());
  for (const CXXCtorInitializer *written : (pattern ? pattern : definition)->inits()) {
    if (!written->isWritten()) continue;
    if (!operandsOf(written, unit).empty()) return false;
    if (written->getSourceLocation() == initializer->getSourceLocation()) return true;
  }
  return false;
}

/// Whether it may release an object, as far as the bodies in sight show.
bool mayDropOwner(const Unit &unit, const Stmt *node, llvm::DenseSet<const Decl *> &seen);

bool mayDropOwner(const Unit &unit, const FunctionDecl *function, llvm::DenseSet<const Decl *> &seen) {
  if (!function || !seen.insert(function).second) return false;
  const auto *method = dyn_cast<CXXMethodDecl>(function);
  const auto *constructor = dyn_cast_or_null<CXXConstructorDecl>(function->getDefinition());
  if (unit.sources.kindOf(function->getLocation()) == FileKind::System)
    return method && !constructor && !method->isConst() &&
           unit.types.mentionsManaged(unit.ast.getRecordType(method->getParent()));
  if (!function->getBody()) return !function->isDefaulted();
  return mayDropOwner(unit, function->getBody(), seen) ||
         (constructor && llvm::any_of(constructor->inits(), [&](const CXXCtorInitializer *initializer) {
            return mayDropOwner(unit, initializer->getInit(), seen);
          }));
}

bool mayDropOwner(const Unit &unit, const Stmt *node, llvm::DenseSet<const Decl *> &seen) {
  if (!node || isa<LambdaExpr>(node)) return false;
  if (const auto *given = dyn_cast<CXXDefaultInitExpr>(node)) return mayDropOwner(unit, given->getExpr(), seen);
  const auto *call = dyn_cast<CallExpr>(node);
  const auto *construction = dyn_cast<CXXConstructExpr>(node);
  const auto *binary = dyn_cast<BinaryOperator>(node);
  return (call && (!call->getDirectCallee() || mayDropOwner(unit, call->getDirectCallee(), seen))) ||
         (construction && mayDropOwner(unit, construction->getConstructor(), seen)) ||
         (binary && binary->isAssignmentOp() && unit.types.isManaged(binary->getType())) ||
         llvm::any_of(node->children(), [&](const Stmt *child) { return mayDropOwner(unit, child, seen); });
}

bool mayDropBeforeHolding(const Unit &unit, const CXXConstructorDecl *constructor) {
  llvm::DenseSet<const Decl *> seen;
  if (const auto *definition = cast_or_null<CXXConstructorDecl>(constructor->getDefinition()))
    return llvm::any_of(definition->inits(), [&](const CXXCtorInitializer *initializer) {
      return hasNoPlaceToHold(unit, definition, initializer) && mayDropOwner(unit, initializer->getInit(), seen);
    });
  // Whatever could run without being written.
  auto isMadeWithDrop = [&](QualType type) {
    const CXXRecordDecl *record = type->getAsCXXRecordDecl();
    return record && llvm::any_of(record->ctors(), [&](const CXXConstructorDecl *each) {
             return each->isDefaultConstructor() && mayDropOwner(unit, each, seen);
           });
  };
  const CXXRecordDecl *record = constructor->getParent();
  return llvm::any_of(record->bases(), [&](const CXXBaseSpecifier &base) { return isMadeWithDrop(base.getType()); }) ||
         llvm::any_of(record->fields(), [&](const FieldDecl *field) {
           return mayDropOwner(unit, field->getInClassInitializer(), seen) || isMadeWithDrop(field->getType());
         });
}

/// Whether something owns its value for as long as the call lasts.
bool isHeld(const Expr *argument, const Types &types) {
  const Expr *source = argument->IgnoreParenImpCasts();
  const auto *name = dyn_cast<DeclRefExpr>(source);
  const auto *variable = name ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
  return !source->isGLValue() || isa<CXXDefaultArgExpr>(source) || types.ownershipOf(source) == Ownership::Weak ||
         (variable && variable->hasLocalStorage() && !variable->getType()->isReferenceType());
}

} // namespace

llvm::SmallVector<const Expr *, 4> operandsOf(const CXXCtorInitializer *initializer, const Unit &unit) {
  const Expr *init = initializer->getInit()->IgnoreImplicit();
  llvm::SmallVector<const Expr *, 4> operands{initializer->getInit()};
  const auto *construction = dyn_cast<CXXConstructExpr>(init);
  bool isOwnList = init->getEndLoc() == initializer->getRParenLoc();
  if (isOwnList && (construction || isa<InitListExpr, ParenListExpr, CXXParenListInitExpr>(init)))
    operands =
        llvm::to_vector<4>(llvm::map_range(init->children(), [](const Stmt *child) { return cast<Expr>(child); }));
  llvm::erase_if(operands, [&](const Expr *operand) {
    const Expr *written = operand->IgnoreUnlessSpelledInSource();
    return isa<InitListExpr, CXXDefaultArgExpr, CXXDefaultInitExpr, ImplicitValueInitExpr, PackExpansionExpr,
               StringLiteral, OverloadExpr>(written) ||
           unit.sources.tokens.is(unit.sources.tokenAt(written->getBeginLoc()).value_or(0), "{") ||
           (isa<IntegerLiteral, GNUNullExpr>(written) && !operand->getType()->isArithmeticType());
  });
  return operands;
}

bool EarlyDrops::endangers(const FunctionDecl *callee, const Expr *argument, Passing passing) {
  return passing != Passing::Consumed && passing != Passing::Slot && unit.types.isManaged(argument->getType()) &&
         !isHeld(argument, unit.types) && dropsEarly(callee);
}

bool EarlyDrops::dropsEarly(const FunctionDecl *function) {
  if (!function || llvm::none_of(function->parameters(), [&](const ParmVarDecl *parameter) {
        return unit.types.mentionsManaged(parameter->getType());
      }))
    return false;
  if (auto [known, isNew] = answers.try_emplace(function, false); !isNew) return known->second;
  const auto *constructor = dyn_cast<CXXConstructorDecl>(function);
  bool drops = unit.types.isDialect(function) ? constructor && mayDropBeforeHolding(unit, constructor)
                                              : passesOnToOne(function->getDefinition());
  return answers[function] = drops;
}

bool EarlyDrops::passesOnToOne(const FunctionDecl *definition) {
  if (!definition || !definition->getBody()) return false;
  auto reachesOne = [&](const Stmt *code) {
    return llvm::any_of(stepsOf(code), [&](const Step &step) { return dropsEarly(step.function); });
  };
  const auto *constructor = dyn_cast<CXXConstructorDecl>(definition);
  return reachesOne(definition->getBody()) ||
         (constructor && llvm::any_of(constructor->inits(), [&](const CXXCtorInitializer *initializer) {
            return reachesOne(initializer->getInit());
          }));
}

} // namespace arc::rewriter
