#include "migration/survey.h"

namespace arc::rewriter::migration {

void Survey::add(const Place &place, const std::string &kind, Site site) {
  auto [known, isNew] = sites.try_emplace({place, kind}, site);
  if (isNew) return;
  Site &kept = known->second;
  if (kept.edits.empty() || (site.rank > kept.rank && !site.edits.empty())) std::swap(kept, site);
  kept.classes.merge(site.classes);
}

void Survey::merge(Survey other) {
  for (auto &[key, facts] : other.classes) {
    ClassFacts &kept = classes[key];
    if (kept.name.empty() || (facts.isDefined && !kept.isDefined)) std::swap(kept, facts);
    kept.isManaged |= facts.isManaged;
    kept.bases.merge(facts.bases);
    kept.ownedAs.merge(facts.ownedAs);
    kept.asRoot.merge(facts.asRoot);
    kept.asHeir.merge(facts.asHeir);
    kept.obstacles.merge(facts.obstacles);
    kept.obstaclesAsRoot.merge(facts.obstaclesAsRoot);
  }
  for (auto &[where, site] : other.sites) add(where.first, where.second, std::move(site));
  for (auto &[path, keys] : other.mentions) mentions[path].merge(keys);
  texts.merge(other.texts);
}

} // namespace arc::rewriter::migration
