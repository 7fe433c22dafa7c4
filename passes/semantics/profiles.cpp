#include "semantics/profiles.h"

#include "semantics/types.h"

#include <llvm/ADT/StringSwitch.h>

using namespace clang;

namespace arc::rewriter {
namespace {

std::optional<Rule> ruleNamed(StringRef kind) {
  return llvm::StringSwitch<std::optional<Rule>>(kind)
      .Case("owned", Rule::Owned)
      .Case("borrowed", Rule::Borrowed)
      .Case("floating", Rule::Floating)
      .Case("owned-or-floating", Rule::OwnedOrFloating)
      .Case("address", Rule::Address)
      .Case("argument", Rule::Argument)
      .Case("consumed", Rule::Consumed)
      .Case("out-owned", Rule::OutOwned)
      .Case("out-borrowed", Rule::OutBorrowed)
      .Case("object", Rule::Object)
      .Case("stores-untyped", Rule::StoresUntyped)
      .Case("by-hand", Rule::ByHand)
      .Case("frees-elements", Rule::FreesElements)
      .Default(std::nullopt);
}

std::string withoutSpaces(std::string text) {
  std::erase(text, ' ');
  return text;
}

const CXXRecordDecl *classOfParameter(const FunctionDecl *marker, unsigned index) {
  const CXXRecordDecl *record = marker->getParamDecl(index)->getType()->getPointeeCXXRecordDecl();
  return record ? record->getCanonicalDecl() : nullptr;
}

} // namespace

Profiles::Profiles(ASTContext &ast) {
  std::vector<std::pair<const FunctionDecl *, StringRef>> rules;
  for (const NamedDecl *found : ast.getTranslationUnitDecl()->lookup(&ast.Idents.get("arcProfileRule")))
    for (const Decl *marker : found->redecls())
      for (const AnnotateAttr *mark : marker->specific_attrs<AnnotateAttr>())
        if (StringRef text = mark->getAnnotation(); !mark->isInherited() && text.consume_front("arc.rule "))
          rules.emplace_back(marker->getAsFunction(), text);
  llvm::sort(rules, [&](const auto &left, const auto &right) {
    return ast.getSourceManager().isBeforeInTranslationUnit(left.first->getLocation(), right.first->getLocation());
  });
  for (auto [marker, text] : rules) {
    auto [kind, names] = text.split(' ');
    if (std::optional<Rule> rule = ruleNamed(kind))
      addNames(*rule, names);
    else
      addType(marker, kind, names);
  }
}

void Profiles::addType(const FunctionDecl *marker, StringRef kind, StringRef names) {
  const CXXRecordDecl *record = classOfParameter(marker, 1);
  if (!record) return;
  if (kind == "methods" || kind == "functions") named[record] = {&all.emplace_back(), marker->getLocation()};
  if (Profile *same = kind == "like" ? named.lookup(classOfParameter(marker, 2)).first : nullptr)
    named[record] = {same, marker->getLocation()};
  Profile *profile = named.lookup(record).first;
  if (!profile) return;
  auto [first, second] = names.split(',');
  if (!profile->root) {
    profile->root = record;
    profile->usesMethods = kind == "methods";
    profile->retain = first;
    profile->release = second;
  } else if (kind == "floats") {
    profile->sink = first;
    profile->take = second;
  }
  profile->acceptsNull |= kind == "null";
  profile->startsAtZero |= kind == "zero";
  profile->canSpare |= kind == "spared";
  profile->autoreleases |= kind == "autoreleased";
  profile->hasWeak |= kind == "watched";
  bool areMethods = kind != "functions" && kind != "floats";
  for (StringRef name : {first, second})
    if (!name.empty()) addNames(Rule::ByHand, (areMethods ? nameInProfile(record) + "::" : "") + name.str());
}

void Profiles::addNames(Rule rule, StringRef names) {
  std::string list = withoutSpaces(names.str());
  for (StringRef name : llvm::split(list, ',')) {
    Entry entry{rule};
    if (auto [function, position] = name.rsplit('('); rule >= Rule::Consumed && position.consume_back(")")) {
      name = function;
      entry.parameter = llvm::to_integer(position, entry.parameter) ? entry.parameter - 1 : variadicParameter;
    }
    name.consume_front("::");
    entry.precision = name.contains('*') ? name.size() : SIZE_MAX;
    if (!name.contains('*'))
      exact[name].push_back(entry);
    else if (auto pattern = llvm::expectedToOptional(llvm::GlobPattern::create(patternTexts.emplace_back(name))))
      patterns.emplace_back(std::move(*pattern), entry);
  }
}

llvm::ArrayRef<Profiles::Entry> Profiles::entriesOf(const NamedDecl *function) const {
  auto [known, isNew] = matched.try_emplace(function->getCanonicalDecl());
  if (!isNew) return known->second;
  std::string name = nameInProfile(function);
  llvm::append_range(known->second, exact.lookup(name));
  // A pattern for a function would match its parameters too.
  if (isa<ParmVarDecl>(function)) return known->second;
  for (const auto &[pattern, entry] : patterns)
    if (pattern.match(name)) known->second.push_back(entry);
  return known->second;
}

std::optional<Rule> Profiles::resultOf(const NamedDecl *function) const {
  const Entry *best = nullptr;
  for (const Entry &entry : entriesOf(function))
    if (entry.rule < Rule::Consumed && (!best || entry.precision > best->precision)) best = &entry;
  return best ? std::optional(best->rule) : std::nullopt;
}

llvm::SmallVector<unsigned, 2> Profiles::parametersOf(const NamedDecl *function, Rule rule) const {
  llvm::SmallVector<unsigned, 2> found;
  for (const Entry &entry : entriesOf(function))
    if (entry.rule == rule) found.push_back(entry.parameter);
  return found;
}

bool isProfilePart(const Decl *decl) {
  if (const auto *generic = dyn_cast<FunctionTemplateDecl>(decl)) decl = generic->getTemplatedDecl();
  if (isa<CXXMethodDecl>(decl)) decl = cast<CXXMethodDecl>(decl)->getParent();
  return decl->hasAttrs() && hasMark(decl, "arc.profile");
}

std::string nameInProfile(const NamedDecl *decl) {
  const auto *owner = dyn_cast<CXXRecordDecl>(decl->getDeclContext());
  std::string name = withoutSpaces(isa<CXXConstructorDecl>(decl) ? owner->getNameAsString() : decl->getNameAsString());
  for (const DeclContext *context = decl->getDeclContext(); context; context = context->getParent())
    if (const auto *outer = dyn_cast<NamedDecl>(context);
        outer && outer->getIdentifier() && !context->isInlineNamespace())
      name.insert(0, outer->getName().str() + "::");
  return name;
}

} // namespace arc::rewriter
