#include "semantics/instantiations.h"

using namespace clang;

namespace arc::rewriter {
namespace {

bool mentionsManaged(const TemplateArgument &argument, const Types &types) {
  if (argument.getKind() == TemplateArgument::Pack)
    return llvm::any_of(argument.pack_elements(), [&](const auto &each) { return mentionsManaged(each, types); });
  return argument.getKind() == TemplateArgument::Type && rewriter::mentionsManaged(argument.getAsType(), types);
}

} // namespace

const Decl *outermostTemplateOf(const Decl *decl) {
  const Decl *found = nullptr;
  for (; decl; decl = dyn_cast_or_null<Decl>(decl->getFriendObjectKind() ? decl->getLexicalDeclContext()
                                                                         : decl->getDeclContext())) {
    if (const auto *partial = dyn_cast<ClassTemplatePartialSpecializationDecl>(decl))
      found = partial->getSpecializedTemplate();
    else if (const auto *variable = dyn_cast<VarTemplatePartialSpecializationDecl>(decl))
      found = variable->getSpecializedTemplate();
    else if (const TemplateDecl *described = decl->getDescribedTemplate())
      found = described;
  }
  return found ? found->getCanonicalDecl() : nullptr;
}

bool mentionsManaged(QualType type, const Types &types) {
  if (!types.managedLevel(type).isNull()) return true;
  while (type->isArrayType() || !type->getPointeeType().isNull())
    type = type->isArrayType() ? type->getAsArrayTypeUnsafe()->getElementType() : type->getPointeeType();
  if (const auto *function = type->getAs<FunctionProtoType>())
    return mentionsManaged(function->getReturnType(), types) ||
           llvm::any_of(function->param_types(), [&](QualType each) { return mentionsManaged(each, types); });
  const auto *instance = dyn_cast_or_null<ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl());
  return instance && llvm::any_of(instance->getTemplateArgs().asArray(),
                                  [&](const TemplateArgument &each) { return mentionsManaged(each, types); });
}

void forEachChild(const Stmt *node, llvm::function_ref<void(const Stmt *)> visit) {
  if (const auto *block = dyn_cast<BlockExpr>(node)) visit(block->getBody());
  for (const Stmt *child : node->children())
    if (child) visit(child);
}

Instantiations::Instantiations(const Unit &unit) : unit(unit) {
  for (const Decl *decl : unit.userDeclarations())
    if (unit.types.isDialect(decl)) collect(decl, nullptr);
}

llvm::ArrayRef<const Expr *> Instantiations::of(const Expr *pattern) const {
  if (expressions.empty()) return {};
  auto found = expressions.find({pattern->getBeginLoc(), pattern->getEndLoc()});
  return found == expressions.end() ? llvm::ArrayRef<const Expr *>() : found->second;
}

void Instantiations::noteArgument(const TemplateArgument &argument, const Decl *outermost) {
  if (mentionsManaged(argument, unit.types)) {
    users.insert(outermost);
    takers.insert(outermost);
  } else if (argument.getKind() == TemplateArgument::Type &&
             unit.types.isManagedClass(argument.getAsType()->getAsCXXRecordDecl())) {
    users.insert(outermost);
  }
}

void Instantiations::collectInstance(const Decl *instance, const TemplateArgumentList *arguments,
                                     const Decl *outermost) {
  for (const TemplateArgument &argument : arguments->asArray()) noteArgument(argument, outermost);
  collect(instance, outermost);
}

/// `outermost` is null until the walk enters an instantiation.
void Instantiations::collect(const Decl *decl, const Decl *outermost) {
  if (!decl || (decl->isImplicit() && !isa<ValueDecl, FunctionTemplateDecl>(decl)) || !visited.insert(decl).second)
    return;
  const Decl *owner = outermost ? outermost : decl->getCanonicalDecl();
  if (const auto *functions = dyn_cast<FunctionTemplateDecl>(decl)) {
    for (const FunctionDecl *instance : functions->specializations())
      if (instance->isReferenced() || instance->hasBody())
        collectInstance(instance->getDefinition() ? instance->getDefinition() : instance,
                        instance->getTemplateSpecializationArgs(), owner);
  } else if (const auto *classes = dyn_cast<ClassTemplateDecl>(decl)) {
    for (const auto *instance : classes->specializations())
      collectInstance(instance, &instance->getTemplateArgs(), owner);
  } else if (const auto *variables = dyn_cast<VarTemplateDecl>(decl)) {
    for (const auto *instance : variables->specializations())
      collectInstance(instance, &instance->getTemplateArgs(), owner);
  } else if (const auto *befriended = dyn_cast<FriendDecl>(decl)) {
    collect(befriended->getFriendDecl(), outermost);
  }
  if (decl->isTemplated() && !isa<FriendDecl>(decl)) return;

  const auto *function = dyn_cast<FunctionDecl>(decl);
  if (const auto *value = dyn_cast<ValueDecl>(decl);
      value && outermost &&
      !unit.types.managedLevel(function ? function->getReturnType() : value->getType()).isNull()) {
    managedDeclarations.insert(decl->getLocation());
    users.insert(outermost);
  }
  if (function) {
    for (const ParmVarDecl *parameter : function->parameters()) collect(parameter, outermost);
    if (const auto *constructor = dyn_cast<CXXConstructorDecl>(function))
      for (const CXXCtorInitializer *initializer : constructor->inits()) collect(initializer->getInit(), outermost);
    if (function->doesThisDeclarationHaveABody()) collect(function->getBody(), outermost);
  } else if (const auto *variable = dyn_cast<VarDecl>(decl)) {
    if (outermost && variable->getType().isDestructedType()) destroyedVariables.insert(decl->getLocation());
    collect(variable->getInit(), outermost);
    if (variable->isStaticDataMember()) collect(variable->getDefinition(), outermost);
  } else if (const auto *field = dyn_cast<FieldDecl>(decl)) {
    collect(field->getInClassInitializer(), outermost);
  } else if (const auto *members = dyn_cast<DeclContext>(decl)) {
    for (const Decl *member : members->decls()) collect(member, outermost);
  }
}

void Instantiations::collect(const Stmt *node, const Decl *outermost) {
  if (!node) return;
  if (const auto *declarations = dyn_cast<DeclStmt>(node)) {
    for (const Decl *decl : declarations->decls()) collect(decl, outermost);
    return;
  }
  if (const auto *lambda = dyn_cast<LambdaExpr>(node)) {
    for (const Expr *init : lambda->capture_inits()) collect(init, outermost);
    const Decl *generic = lambda->getDependentCallOperator();
    return collect(generic ? generic : lambda->getCallOperator(), outermost);
  }
  if (const auto *block = dyn_cast<BlockExpr>(node))
    for (const ParmVarDecl *parameter : block->getBlockDecl()->parameters()) collect(parameter, outermost);
  if (const auto *handler = dyn_cast<CXXCatchStmt>(node)) collect(handler->getExceptionDecl(), outermost);
  if (const auto *expr = dyn_cast<Expr>(node); expr && outermost) {
    auto hasLevel = [&](const Stmt *each) {
      return isa_and_nonnull<Expr>(each) && !unit.types.managedLevel(cast<Expr>(each)->getType()).isNull();
    };
    if (unit.types.isManaged(expr->getType()) ||
        (isa<CallExpr, CXXConstructExpr>(expr) && llvm::any_of(expr->children(), hasLevel))) {
      expressions[{expr->getBeginLoc(), expr->getEndLoc()}].push_back(expr);
      users.insert(outermost);
    }
  }
  forEachChild(node, [&](const Stmt *child) { collect(child, outermost); });
}

} // namespace arc::rewriter
