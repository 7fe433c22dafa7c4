#include "lowering/statements/declarations.h"

#include "lowering/expressions/initializers.h"
#include "lowering/statements/functions.h"
#include "lowering/statements/variables.h"
#include "lowering/templates/evidence.h"
#include "lowering/templates/signatures.h"
#include "lowering/types/named-types.h"
#include "lowering/types/type-syntax.h"

using namespace clang;

namespace arc::rewriter {
namespace {

void lowerMembers(Context &cx, const DeclContext *context) {
  lowerDeclarations(cx, std::vector<const Decl *>(context->decls_begin(), context->decls_end()), Position::Member);
}

void lowerTemplateParameters(Context &cx, const TemplateParameterList *parameters) {
  llvm::SaveAndRestore scope(cx.templates, withoutInstances(cx));
  lowerConstraint(cx, parameters->getRequiresClause());
  for (const NamedDecl *parameter : *parameters) {
    if (const auto *type = dyn_cast<TemplateTypeParmDecl>(parameter);
        type && type->hasDefaultArgument() && !type->defaultArgumentWasInherited())
      lowerType(cx, type->getDefaultArgument().getTypeSourceInfo(), Role::Alias);
    if (const auto *value = dyn_cast<NonTypeTemplateParmDecl>(parameter); value)
      lowerType(cx, value->getTypeSourceInfo(), value->getType()->isDependentType() ? Role::Unmanaged : Role::Value);
  }
}

/// The arguments after the name of a specialisation.
void lowerPattern(Context &cx, const NamedDecl *owner, const ASTTemplateArgumentListInfo *written) {
  llvm::SaveAndRestore scope(cx.templates, withoutInstances(cx));
  unsigned overloaded = 0;
  cx.templates.isPattern = true;
  cx.templates.patternOverloads = canRepeat(owner) ? &overloaded : nullptr;
  if (written) lowerTemplateArguments(cx, owner, written->arguments());
  repeatPattern(cx, owner, overloaded);
}

/// What stands before the name of a member that is defined outside its class must match that class's own pattern.
template <class Member> void lowerOutOfLine(Context &cx, const Member *member) {
  if (!member->getQualifier()) return;
  for (unsigned index = 0; index < member->getNumTemplateParameterLists(); ++index)
    lowerTemplateParameters(cx, member->getTemplateParameterList(index));
  llvm::SaveAndRestore scope(cx.templates, withoutInstances(cx));
  cx.templates.isPattern = true;
  lowerScope(cx, member->getQualifierLoc());
}

/// Lets templates know an incomplete class as managed.
void declareManaged(Context &cx, const CXXRecordDecl *record) {
  if (record->isThisDeclarationADefinition() || !record->isFreeStanding() || record->isTemplated() ||
      !record->hasAttr<AnnotateAttr>() || !record->getDeclContext()->getRedeclContext()->isFileContext() ||
      isa<ClassTemplateSpecializationDecl>(record))
    return;
  Span span = cx.spanOf(record->getSourceRange());
  bool isMarked = cx.tokens[span.begin + 1].keyword == Keyword::Annotation;
  if (isMarked && cx.tokens.is(span.end, ";"))
    cx.draft.wrap({}, only(span.end), spell::declareManaged(record->getNameAsString()));
}

/// A header that also serves files that are not rewritten may have the line already.
bool isMarkedByValue(const CXXRecordDecl *record) {
  return llvm::any_of(record->decls(), [](const Decl *member) { return hasMark(member, "arc.by-value"); });
}

/// Lets the runtime name the class of an object that C++ destroys. Any file may have a header's class by value.
void markByValue(Context &cx, const CXXRecordDecl *record) {
  if (!cx.types.isObjectClass(record) || record->isAbstract() || !record->getIdentifier() ||
      record->hasFlexibleArrayMember() || isMarkedByValue(record) ||
      (cx.unit.sources.isInMainFile(record->getLocation()) && !cx.byValueClasses.contains(record)))
    return;
  Span braces = cx.spanOf(record->getBraceRange());
  Span members{braces.begin, braces.last()};
  Text line = spell::mayLiveByValue(record->getNameAsString());
  if (cx.tokens[members.begin].range.file != cx.tokens[members.last()].range.file) // An `#include` comes last.
    return cx.draft.wrap({line, " "}, only(braces.last()), {});
  cx.draft.wrap({}, members, {Break{braces.last(), 1}, line});
  if (members.begin == members.last() && !cx.tokens[braces.last()].hasSpaceBefore)
    cx.draft.wrap(" ", only(braces.last()), {});
}

void lowerRecord(Context &cx, const CXXRecordDecl *record) {
  const auto *instance = dyn_cast<ClassTemplateSpecializationDecl>(record);
  if (instance) lowerPattern(cx, instance, instance->getTemplateArgsAsWritten());
  if (instance && !instance->isExplicitSpecialization()) return;
  declareManaged(cx, record);
  if (!record->isThisDeclarationADefinition() || record->isLambda()) return;
  for (const CXXBaseSpecifier &base : record->bases()) lowerType(cx, base.getTypeSourceInfo(), Role::Unmanaged);
  llvm::SaveAndRestore inside(cx.record, record);
  llvm::SaveAndRestore<Frame *> outside(cx.frame, nullptr);
  lowerMembers(cx, record);
  markByValue(cx, record);
  addDeductionGuides(cx, record);
}

/// What lies in a union has an error of its own.
bool isInAnonymousStruct(const FieldDecl *field) {
  const RecordDecl *owner = field->getParent();
  while (!owner->isUnion() && owner->isAnonymousStructOrUnion() && isa<RecordDecl>(owner->getParent()))
    owner = cast<RecordDecl>(owner->getParent());
  return owner != field->getParent() && !owner->isUnion();
}

void lowerField(Context &cx, const FieldDecl *field, const Declared &declared) {
  Ownership ownership = cx.types.ownershipOf(field);
  if (isInAnonymousStruct(field) && !cx.isManual && cx.types.holdsSlots(field->getType()) &&
      ownership != Ownership::Unretained)
    cx.refuse(field->getLocation(), "g++ allows no member with a destructor in an anonymous struct, and this one must "
                                    "release its object; give the struct a member name, or remove it");
  if (!declared.sharesType) lowerDeclarator(cx, declared.declarator(field, field->getTypeSourceInfo(), Role::Storage));
  initialize(cx, field->getInClassInitializer(), storageFor(cx, field));
}

void lowerDeclaration(Context &cx, const Decl *decl, const Declared &declared) {
  if (const auto *befriended = dyn_cast<FriendDecl>(decl)) {
    if (!befriended->getFriendDecl()) return lowerType(cx, befriended->getFriendType(), Role::Unmanaged);
    decl = befriended->getFriendDecl();
  }
  // Clang lists each instance of a static member beside its template, with the same tokens.
  if (const auto *member = dyn_cast<VarDecl>(decl); member && member->getMemberSpecializationInfo() &&
                                                    isTemplateInstantiation(member->getTemplateSpecializationKind()))
    return;
  const auto *generic = dyn_cast<TemplateDecl>(decl);
  if (generic && generic->getTemplatedDecl()) decl = generic->getTemplatedDecl();
  llvm::SaveAndRestore scope(cx.templates, scopeOf(cx, decl));
  Site own;
  llvm::SaveAndRestore site(cx.site, declared.position == Position::Member ? &own : cx.site);
  if (const TemplateParameterList *parameters = parametersOfTemplate(decl)) lowerTemplateParameters(cx, parameters);
  if (const auto *named = dyn_cast<DeclaratorDecl>(decl)) lowerOutOfLine(cx, named);
  if (const auto *nested = dyn_cast<TagDecl>(decl)) lowerOutOfLine(cx, nested);

  if (const auto *function = dyn_cast<FunctionDecl>(decl)) {
    lowerPattern(cx, function, function->getTemplateSpecializationArgsAsWritten());
    lowerFunction(cx, function, declared);
  } else if (const auto *variable = dyn_cast<VarDecl>(decl)) {
    const auto *instance = dyn_cast<VarTemplateSpecializationDecl>(variable);
    // An implicit instance has the written arguments of its first use, which may be in a template.
    if (instance && instance->isExplicitInstantiationOrSpecialization())
      lowerPattern(cx, instance, instance->getTemplateArgsAsWritten());
    if (!isTemplateInstantiation(variable->getTemplateSpecializationKind()))
      lowerVariableDeclaration(cx, variable, declared);
  } else if (const auto *field = dyn_cast<FieldDecl>(decl)) {
    lowerField(cx, field, declared);
  } else if (const auto *alias = dyn_cast<TypedefNameDecl>(decl)) {
    lowerDeclarator(cx, declared.declarator(alias, alias->getTypeSourceInfo(), Role::Alias));
  } else if (const auto *record = dyn_cast<CXXRecordDecl>(decl)) {
    lowerRecord(cx, record);
  } else if (const auto *enumeration = dyn_cast<EnumDecl>(decl)) {
    for (const EnumConstantDecl *enumerator : enumeration->enumerators())
      lowerUnevaluated(cx, enumerator->getInitExpr());
  } else if (const auto *assertion = dyn_cast<StaticAssertDecl>(decl)) {
    lowerUnevaluated(cx, assertion->getAssertExpr());
  } else if (const auto *constraint = dyn_cast<ConceptDecl>(decl)) {
    lowerUnevaluated(cx, constraint->getConstraintExpr());
  } else if (const auto *borrowed = dyn_cast<UsingDecl>(decl)) {
    lowerScope(cx, borrowed->getQualifierLoc());
  } else if (const auto *dependent = dyn_cast<UnresolvedUsingValueDecl>(decl)) {
    lowerScope(cx, dependent->getQualifierLoc());
  } else if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl>(decl)) {
    lowerMembers(cx, cast<DeclContext>(decl));
  }
}

QualType typeOf(const Decl *decl) {
  const auto *alias = dyn_cast<TypedefNameDecl>(decl);
  return alias ? alias->getUnderlyingType() : cast<ValueDecl>(decl)->getType();
}

/// Whether a declarator's type is rewritten, or statements may have to follow it.
bool standsAlone(const Context &cx, const Decl *decl) {
  QualType type = typeOf(decl);
  const auto *variable = dyn_cast<VarDecl>(decl);
  bool staysPlain = isa<TypedefNameDecl>(decl) || isNeverReleased(variable);
  if (cx.types.isManaged(type) && staysPlain && cx.types.writtenOwnership(decl) != Ownership::Weak)
    return isa<BlockPointerType>(type.IgnoreParens());
  if (type->isDependentType())
    return (factsOf(cx, decl).has(Fact::Reaches) || cx.types.mentionsManaged(type) || decl->hasAttr<BlocksAttr>() ||
            cx.types.writtenOwnership(decl) != Ownership::None || (cx.isSjlj() && variable)) &&
           !isa<TemplateSpecializationType>(type.getCanonicalType());
  return decl->hasAttr<BlocksAttr>() || (!type->isRecordType() && cx.types.mentionsManaged(type));
}

bool haveOneSlotType(const Context &cx, llvm::ArrayRef<const Decl *> group, Position position) {
  return !cx.isManual && llvm::all_of(group, [&](const Decl *decl) {
    const auto *value = dyn_cast<ValueDecl>(decl);
    if (!value || !(isa<FieldDecl>(decl) || position == Position::Header)) return false;
    QualType type = value->getType();
    Ownership ownership = cx.types.ownershipOf(value);
    bool isSlot = cx.types.isManaged(type) ? ownership == Ownership::Strong || ownership == Ownership::Weak
                                           : type->isPointerType() && servesManaged(cx, value);
    return isSlot && cx.ast.hasSameType(type, typeOf(group.front())) &&
           ownership == cx.types.ownershipOf(cast<ValueDecl>(group.front()));
  });
}

TokenIndex terminatorOf(const Context &cx, const Decl *decl) {
  TokenIndex at = std::max(cx.tokenAt(decl->getEndLoc()), cx.tokenAt(decl->getLocation())) + 1;
  for (; at + 1 < cx.tokens.tokens.size() && !cx.tokens.is(at, ",") && !cx.tokens.is(at, ";"); ++at)
    if (cx.tokens.is(at, "(") || cx.tokens.is(at, "[") || cx.tokens.is(at, "{")) at = cx.tokens.closing(at);
  return at;
}

void lowerGroup(Context &cx, llvm::ArrayRef<const Decl *> group, Position position, Break line) {
  Declared declared{position, line};
  if (group.size() == 1 && (position != Position::Statement || !isa<VarDecl>(group.front())))
    return lowerDeclaration(cx, group.front(), declared);
  declared.start = cx.tokenAt(group.front()->getBeginLoc());
  while (declared.start > 0 && cx.tokens[declared.start - 1].keyword != Keyword::None &&
         cx.tokens[declared.start - 1].keyword < Keyword::Bridge)
    --declared.start;
  declared.begin = declared.start;
  if (position == Position::Member) declared.line = {declared.start};
  // The borrowed variables of a header stay as they are written.
  bool differs = group.size() > 1 &&
                 (position != Position::Header || cx.optimizer.whyBorrowed(dyn_cast<ValueDecl>(group.front())).empty());
  bool isShared = differs && haveOneSlotType(cx, group, position);
  declared.isSplit =
      differs && !isShared && llvm::any_of(group, [&](const Decl *decl) { return standsAlone(cx, decl); });
  if (declared.isSplit && position == Position::Header) {
    declared.isSplit = false;
    auto isAlike = [&](const Decl *decl) {
      return typeOf(decl)->isDependentType() && typeOf(decl) == typeOf(group.front());
    };
    if (!llvm::all_of(group, isAlike))
      cx.refuse(group[1]->getLocation(),
                "these variables need different types once they are rewritten; declare this one before the statement");
  }

  for (const Decl *decl : group) {
    TokenIndex terminator = terminatorOf(cx, decl);
    declared.terminator = declared.isSplit || decl == group.back() ? terminator : terminatorOf(cx, group.back());
    bool isLater = decl != group.front();
    declared.sharesType = isShared && isLater;
    if (declared.sharesType) {
      Span declarator{declared.begin, endOfDeclarator(cx, cast<DeclaratorDecl>(decl))};
      for (TokenIndex at = declarator.begin; at < declarator.end; ++at) cx.claimedTokens.insert(at);
      cx.draft.replace(declarator, cast<NamedDecl>(decl)->getNameAsString());
    }
    if (declared.isSplit && decl != group.back()) cx.draft.replace(only(terminator), spell::terminator());
    Site own{declared.line, position == Position::Statement, {}};
    llvm::SaveAndRestore site(cx.site, declared.isSplit && isLater ? &own : cx.site);
    lowerDeclaration(cx, decl, declared);
    if (declared.isSplit && isLater) cx.draft.wrap({declared.line, own.hoisted}, {declared.begin, terminator}, {});
    declared.begin = terminator + 1;
  }
}

} // namespace

Declarator Declared::declarator(const NamedDecl *decl, const TypeSourceInfo *type, Role role) const {
  return {type->getTypeLoc(), role, decl, {}, isSplit ? std::optional(Span{start, begin}) : std::nullopt,
          begin == start};
}

void lowerDeclarations(Context &cx, llvm::ArrayRef<const Decl *> decls, Position position, Break line) {
  auto isDeclarator = [](const Decl *decl) {
    return isa<DeclaratorDecl, TypedefDecl>(decl) && !isa<VarTemplateSpecializationDecl>(decl);
  };
  std::vector<const Decl *> written;
  llvm::copy_if(decls, std::back_inserter(written),
                [](const Decl *decl) { return !decl->isImplicit() && !isa<BindingDecl>(decl); });
  for (llvm::ArrayRef<const Decl *> rest = written; !rest.empty();) {
    const Decl *first = rest.front();
    llvm::ArrayRef<const Decl *> group = rest.take_while([&](const Decl *decl) {
      return decl == first ||
             (isDeclarator(first) && isDeclarator(decl) && decl->getBeginLoc() == first->getBeginLoc());
    });
    rest = rest.drop_front(group.size());
    FileKind kind = cx.unit.sources.kindOf(first->getLocation());
    llvm::SaveAndRestore manual(cx.isManual, kind == FileKind::Manual);
    if (kind == FileKind::Dialect || kind == FileKind::Manual)
      lowerGroup(cx, group, position, line);
    else if (kind == FileKind::Plain && isa<NamespaceDecl, LinkageSpecDecl>(first))
      lowerMembers(cx, cast<DeclContext>(first));
  }
}

} // namespace arc::rewriter
