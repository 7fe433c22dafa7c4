#include "semantics/instantiations.h"

#include "semantics/dependent-types.h"
#include "semantics/instance-walk.h"

#include <llvm/ADT/Sequence.h>

using namespace clang;

namespace arc::rewriter {
namespace {

const TemplateDecl *primaryOf(const Decl *owner) {
  if (const auto *record = dyn_cast<ClassTemplatePartialSpecializationDecl>(owner))
    return record->getSpecializedTemplate();
  const auto *variable = dyn_cast<VarTemplatePartialSpecializationDecl>(owner);
  return variable ? variable->getSpecializedTemplate() : nullptr;
}

/// In no file: it bears on every header, wherever the argument stands.
const FactPlace mixedPassingPlace;

} // namespace

bool mixesForms(SetOf<Passing> passings) {
  return passings.hasAny({Passing::Reference, Passing::Modified, Passing::Slot}) &&
         passings.hasAny({Passing::Exact, Passing::View});
}

Instantiations::Instantiations(const Unit &unit) : unit(unit) {
  walkInstances(unit, *this);
  if (unit.sharedFacts && !unit.sharedFacts->empty()) learn(*unit.sharedFacts);
  hasMixedPassing = unit.sharedFacts && unit.sharedFacts->contains(mixedPassingPlace);
  hasMixedPassing |= llvm::any_of(table, [](const auto &entry) {
    return entry.first.second == static_cast<unsigned>(Aspect::Passing) && mixesForms(SetOf<Passing>(entry.second));
  });
}

Facts Instantiations::of(const Expr *pattern) const {
  if (table.empty()) return {};
  pattern = writtenPartOf(pattern);
  Facts facts = at<Fact>(filingPlaceOf(pattern), Aspect::Expression);
  const auto *fold = dyn_cast<CXXFoldExpr>(pattern);
  if (!fold) return facts;
  // A fold of one element is that element, which has been given its own form.
  for (const Expr *operand : {fold->getLHS(), fold->getRHS()})
    facts.add(Fact::Managed, operand && of(operand).has(Fact::Managed));
  return facts;
}

SetOf<Passing> Instantiations::passingsOf(const Expr *argument) const {
  return at<Passing>(filingPlaceOf(writtenPartOf(argument)), Aspect::Passing);
}

std::vector<SetOf<Passing>> Instantiations::passingsOfElements(const Expr *expansion, const ParmVarDecl *pack) const {
  SetOf<unsigned> sizes = at<unsigned>(pack->getLocation(), Aspect::PackSizes);
  std::vector<SetOf<Passing>> elements;
  if (!llvm::has_single_bit(sizes.bits) || sizes.has(hugePackSize)) return elements;
  for (unsigned position : llvm::seq<unsigned>(llvm::countr_zero(sizes.bits)))
    elements.push_back(at<Passing>(filingPlaceOf(writtenPartOf(expansion)), aspectOfElement(position)));
  return elements;
}

Facts Instantiations::ofParameter(const Decl *owner, unsigned index) const {
  Facts facts;
  for (const Decl *each : owner->redecls())
    if (const TemplateParameterList *parameters = parametersOfTemplate(each); parameters && index < parameters->size())
      facts = facts | at<Fact>(parameters->getParam(index)->getLocation(), Aspect::Parameter);
  return facts;
}

bool Instantiations::isInvolved(const Decl *owner, Facts ways) const {
  // A partial specialisation is tried for every instance of its template.
  if (const TemplateDecl *primary = primaryOf(owner); primary && isInvolved(primary, ways)) return true;
  if (isa<TypeAliasTemplateDecl>(owner) && of(owner).has(Fact::Mentions)) return true;
  return llvm::any_of(llvm::seq(parametersOfTemplate(owner)->size()),
                      [&](unsigned index) { return ofParameter(owner, index).hasAny(ways); });
}

llvm::ArrayRef<const Decl *> Instantiations::instancesOf(const Decl *code) const {
  auto found = instances.find(code->getBody()->getBeginLoc());
  return found == instances.end() ? llvm::ArrayRef<const Decl *>() : found->second;
}

std::optional<FactPlace> Instantiations::placeOf(SourceLocation anchor) const {
  const Sources &sources = unit.sources;
  std::optional<TokenIndex> index = sources.tokenAt(anchor);
  if (!index) return std::nullopt;
  const Token &token = sources.tokens[*index];
  if (token.expansion == noExpansion) return FactPlace{sources.files[token.range.file].path, token.range.begin};
  const Expansion &use = sources.tokens.expansions[token.expansion];
  return FactPlace{sources.files[use.range.file].path, use.range.begin, *index - use.tokens.begin};
}

TemplateFacts Instantiations::share() const {
  TemplateFacts shared;
  if (hasMixedPassing) shared[mixedPassingPlace] = 1;
  for (const auto &[key, bits] : table) {
    std::optional<FactPlace> place = unit.sources.isInMainFile(key.first) ? std::nullopt : placeOf(key.first);
    if (!place) continue;
    place->aspect = key.second;
    shared[*place] |= bits;
  }
  return shared;
}

void Instantiations::learn(const TemplateFacts &others) {
  auto learnAt = [&](SourceLocation anchor) {
    std::optional<FactPlace> place = placeOf(anchor);
    if (!place) return;
    for (auto at = others.lower_bound(*place); at != others.end(); ++at) {
      place->aspect = at->first.aspect;
      if (at->first != *place) break;
      table[{anchor, place->aspect}] |= at->second;
    }
  };
  for (const auto &[anchor, index] : unit.sources.tokenIndices) learnAt(anchor);
  // The parser gives the first half of a `>>` a location of its own.
  const SourceManager &manager = unit.sources.manager;
  for (unsigned index = 0; index < manager.local_sloc_entry_size(); ++index)
    if (const SrcMgr::SLocEntry &entry = manager.getLocalSLocEntry(index);
        entry.isExpansion() && !entry.getExpansion().isExpansionTokenRange())
      learnAt(SourceLocation::getFromRawEncoding(entry.getOffset() | 1U << 31));
}

} // namespace arc::rewriter
