// Class definitions, which get the base, and forward declarations, which get the mark.
#include "migration/reading/parts.h"

using namespace clang;

namespace arc::rewriter::migration {
namespace {

bool isSharedFromThis(const CXXBaseSpecifier &base) {
  const auto *instance = base.getType()->getAs<TemplateSpecializationType>();
  return instance && standardNameOf(instance->getTemplateName().getAsTemplateDecl()) == "enable_shared_from_this";
}

SourceLocation endOfName(const CXXRecordDecl *record) {
  if (const auto *mark = record->getAttr<FinalAttr>()) return mark->getLocation();
  const auto *instance = dyn_cast<ClassTemplateSpecializationDecl>(record);
  const ASTTemplateArgumentListInfo *arguments = instance ? instance->getTemplateArgsAsWritten() : nullptr;
  return arguments ? arguments->getRAngleLoc() : record->getLocation();
}

void removeBase(Change &change, const CXXRecordDecl *record, const CXXBaseSpecifier *base) {
  Bytes bytes = change.bytesOf(base->getSourceRange());
  if (base + 1 != record->bases_end())
    bytes.end = change.bytesOf(base[1].getSourceRange()).begin;
  else
    bytes.begin = change.bytesOf(base == record->bases_begin() ? endOfName(record) : base[-1].getEndLoc()).end;
  change.replace(bytes, "");
}

/// It comes first, since a class that is only declared must have it at offset 0.
void addBase(Change &change, const CXXRecordDecl *record, const CXXBaseSpecifier *sharedFromThis) {
  std::string base = (record->isStruct() ? "" : "public ") + std::string(1, baseMark);
  if (record->getNumBases() == 0) return change.wrap(endOfName(record), "", " : " + base);
  if (sharedFromThis == record->bases_begin()) return change.replace(sharedFromThis->getSourceRange(), base);
  change.wrap(record->bases_begin()->getSourceRange(), base + ", ", "");
  if (sharedFromThis) removeBase(change, record, sharedFromThis);
}

void noteDefinition(Reader &reader, const CXXRecordDecl *record, const ClassKey &key) {
  const auto *found = llvm::find_if(record->bases(), isSharedFromThis);
  const CXXBaseSpecifier *sharedFromThis = found == record->bases_end() ? nullptr : found;
  SourceLocation brace = record->getBraceRange().getBegin();
  Change asRoot(reader, brace, "", Site::Need::All, {}), asHeir(reader, brace, "", Site::Need::All, {});
  addBase(asRoot, record, sharedFromThis);
  if (sharedFromThis) removeBase(asHeir, record, sharedFromThis);
  std::optional<std::vector<TextEdit>> rootEdits = asRoot.release(), heirEdits = asHeir.release();
  Place place = reader.placeOf(record->getLocation());
  ClassFacts &facts = reader.survey.classes[key];
  if (heirEdits) facts.asHeir.insert(heirEdits->begin(), heirEdits->end());
  if (record->isUnion() || !record->getIdentifier())
    facts.obstaclesAsRoot.insert({place, "a union or an unnamed class cannot be given a base"});
  else if (!rootEdits || brace.isMacroID())
    facts.obstaclesAsRoot.insert({place, "a macro defines it"});
  else
    facts.asRoot.insert(rootEdits->begin(), rootEdits->end());
}

void noteBases(Reader &reader, const CXXRecordDecl *record, const ClassKey &key) {
  for (const CXXBaseSpecifier &base : record->bases()) {
    if (Pointer pointer = pointerIn(base.getType()); pointer.isSmart())
      reader.object(reader.keyOf(pointer.pointee), base.getBeginLoc(), "a class derives from its smart pointer");
    if (ClassKey inherited = reader.ownKeyOf(base.getType()); !inherited.empty() && inherited != key)
      reader.survey.classes[key].bases.insert(inherited);
    // A base that shares itself gives out pointers to its own class.
    if (isSharedFromThis(base)) {
      QualType shared = base.getType()->getAs<TemplateSpecializationType>()->template_arguments().front().getAsType();
      Change(reader, base.getBeginLoc(), "base", Site::Need::All, {key, reader.keyOf(shared)});
    }
  }
  bool isManaged = !record->isDependentContext() && !record->forallBases([](const CXXRecordDecl *base) {
    return base->getQualifiedNameAsString() != "arc::Object";
  });
  reader.survey.classes[key].isManaged |= isManaged;
}

void markDeclaration(Reader &reader, const CXXRecordDecl *record, const ClassKey &key) {
  const ClassTemplateDecl *described = record->getDescribedClassTemplate();
  if (record->getFriendObjectKind() || (described && described->getFriendObjectKind())) return;
  if (record->isFreeStanding() || described) {
    // A macro's text serves all the classes that it declares.
    SourceLocation keyword = record->getInnerLocStart(), name = record->getLocation();
    Change(reader, keyword, "declaration", keyword.isMacroID() ? Site::Need::All : Site::Need::Any, {key})
        .wrap(name, "ARC_OBJECT ", "");
  } else if (!record->hasDefinition() && llvm::none_of(record->redecls(), std::mem_fn(&TagDecl::isFreeStanding))) {
    reader.object(key, record->getLocation(), "a file knows it only from this use; declare it on a line of its own");
  }
}

/// `template <class T> struct Is<std::shared_ptr<T>>` would match every pointer, or none.
void checkSpecialization(Reader &reader, const ClassTemplateSpecializationDecl *instance) {
  const auto *partial =
      instance->getSpecializedTemplateOrPartial().dyn_cast<ClassTemplatePartialSpecializationDecl *>();
  bool matchesSmart = false;
  if (partial)
    forEachPointerIn(partial->getInjectedSpecializationType(),
                     [&](Pointer pointer) { matchesSmart |= pointer.isSmart() && pointer.pointee->isDependentType(); });
  if (matchesSmart)
    forEachPointerIn(reader.ast.getRecordType(instance), [&](Pointer pointer) {
      if (pointer.isSmart())
        reader.object(reader.keyOf(pointer.pointee), partial->getLocation(),
                      "a template is specialised for its smart pointer");
    });
}

} // namespace

void readClass(Reader &reader, const CXXRecordDecl *record) {
  if (record->isImplicit() || record->isLambda()) return;
  if (const auto *instance = dyn_cast<ClassTemplateSpecializationDecl>(record)) checkSpecialization(reader, instance);
  ClassKey key = reader.ownKeyOf(reader.ast.getTypeDeclType(record));
  if (key.empty()) return;
  reader.mention(key, record->getLocation());
  bool isWritten = !reader.isInInstance && !isTemplateInstantiation(record->getTemplateSpecializationKind());
  if (record->isThisDeclarationADefinition()) {
    noteBases(reader, record, key);
    if (isWritten) noteDefinition(reader, record, key);
  } else if (isWritten && !isa<ClassTemplateSpecializationDecl>(record)) {
    markDeclaration(reader, record, key);
  }
}

} // namespace arc::rewriter::migration
