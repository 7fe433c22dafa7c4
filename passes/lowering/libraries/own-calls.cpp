#include "lowering/libraries/own-calls.h"

#include "spelling/names.h"

using namespace clang;

namespace arc::rewriter {

void OwnCalls::noteType(Range source, QualType type) {
  const Profile *profile = unit.types.profileOf(type);
  bool isRootItself = profile && !type->getPointeeType().isConstQualified() &&
                      declaresSameEntity(type->getPointeeCXXRecordDecl(), profile->root);
  Subject &subject = subjects.try_emplace(source, Subject{profile, isRootItself}).first->second;
  if (subject.profile != profile) subject.profile = nullptr;
  subject.isRootItself &= isRootItself;
}

std::string OwnCalls::referenceTo(const std::string &name, const Profile &profile) const {
  const CXXRecordDecl *owner = profile.root->getDefinition();
  const DeclContext *scope =
      profile.usesMethods ? static_cast<const DeclContext *>(owner) : unit.ast.getTranslationUnitDecl();
  DeclContext::lookup_result found = scope ? scope->lookup(&unit.ast.Idents.get(name)) : DeclContext::lookup_result();
  if (!found.isSingleResult() || !isa<FunctionDecl>(found.front())) return {};
  if (!profile.usesMethods) return name;
  bool isPlain = !isa<ClassTemplateSpecializationDecl>(owner) && owner->getDeclContext()->isFileContext() &&
                 found.front()->getAsFunction()->param_empty();
  return isPlain ? "&" + nameInProfile(found.front()) : "";
}

void OwnCalls::nameOperations(Draft &draft) const {
  if (subjects.empty()) return;
  for (Operation &operation : draft.plan.operations) {
    auto found = subjects.find(operation.duty ? draft.tokens.rangeOf(only(operation.duty->owner)) : operation.source);
    const Profile *profile = found == subjects.end() ? nullptr : found->second.profile;
    if (!profile) continue;
    const std::string *name = operation.call == Call::Retain         ? &profile->retain
                              : operation.call == Call::Release      ? &profile->release
                              : operation.call == Call::SinkFloating ? &profile->sink
                              : operation.call == Call::TakeFloating ? &profile->take
                                                                     : nullptr;
    std::string function = name ? referenceTo(*name, *profile) : "";
    if (function.empty()) continue;
    bool isDirect = profile->acceptsNull && !profile->usesMethods && found->second.isRootItself &&
                    (operation.call == Call::Retain || operation.call == Call::Release);
    operation.libraryName = isDirect ? function : spellingThrough(operation.call, function);
  }
}

} // namespace arc::rewriter
