#include "migration/groups.h"

#include <llvm/ADT/EquivalenceClasses.h>
#include <llvm/ADT/STLExtras.h>

namespace arc::rewriter::migration {
namespace {

class Grouping {
public:
  explicit Grouping(const Survey &survey) : survey(survey) {}

  std::vector<Group> run() {
    for (const auto &[where, site] : survey.sites)
      if (site.need == Site::Need::All) noteJoint(where.first, site);
    while (shareOwningBases()) roots.clear();
    for (const auto &[key, facts] : survey.classes)
      for (const ClassKey &root : rootsOf(key)) together.unionSets(root, key);
    std::vector<Group> groups;
    for (auto leader = together.begin(); leader != together.end(); ++leader)
      if (leader->isLeader()) groups.push_back(describe({together.member_begin(leader), together.member_end()}));
    std::erase_if(groups, [&](const Group &group) {
      return llvm::any_of(group.classes, [&](const ClassKey &key) { return survey.classes.at(key).isManaged; });
    });
    return groups;
  }

private:
  bool isOwn(const ClassKey &key) const { return survey.classes.at(key).isOwn && survey.classes.at(key).isDefined; }

  void noteJoint(const Place &place, const Site &site) {
    auto foreign = llvm::find_if(site.classes, [&](const ClassKey &key) { return !key.empty() && !isOwn(key); });
    const ClassKey *first = nullptr;
    for (const ClassKey &key : site.classes) {
      if (key.empty() || !isOwn(key)) continue;
      shared.insert(key);
      together.unionSets(*(first = first ? first : &key), key);
      if (foreign != site.classes.end())
        entangled.try_emplace(key, Obstacle{place, reasonFor(survey.classes.at(*foreign))});
    }
  }

  /// Returns whether that made more classes managed.
  bool shareOwningBases() {
    size_t known = shared.size();
    for (const auto &[key, facts] : survey.classes)
      if (!rootsOf(key).empty()) shared.insert(facts.ownedAs.begin(), facts.ownedAs.end());
    return shared.size() > known;
  }

  static std::string reasonFor(const ClassFacts &foreign) {
    if (foreign.name == "void") return "it is held in a 'shared_ptr<void>'";
    return "this code also serves '" + foreign.name + "', which " +
           (foreign.isOwn                ? "is never defined"
            : foreign.place.path.empty() ? "cannot be managed"
                                         : "belongs to a library");
  }

  /// The topmost classes, among this one and its bases, that a smart pointer points to.
  const ClassKeys &rootsOf(const ClassKey &key) {
    auto [known, isNew] = roots.try_emplace(key);
    if (!isNew) return known->second;
    ClassKeys found;
    for (const ClassKey &base : survey.classes.at(key).bases) found.insert(rootsOf(base).begin(), rootsOf(base).end());
    if (found.empty() && shared.contains(key)) found.insert(key);
    return known->second = found;
  }

  Group describe(ClassKeys classes) {
    Group group{std::move(classes), {}, false, {}};
    auto object = [&](const ClassKey &key, const Obstacle &obstacle) {
      if (!group.obstacle) group.obstacle = {key, obstacle};
    };
    for (const ClassKey &key : group.classes) {
      const ClassFacts &facts = survey.classes.at(key);
      if (rootsOf(key).contains(key)) group.roots.insert(key);
      group.hasVirtualBase |= rootsOf(key).size() > 1;
      if (!facts.obstacles.empty()) object(key, *facts.obstacles.begin());
      if (group.roots.contains(key) && !facts.obstaclesAsRoot.empty()) object(key, *facts.obstaclesAsRoot.begin());
    }
    for (const ClassKey &key : group.classes)
      if (auto found = entangled.find(key); found != entangled.end()) object(key, found->second);
    return group;
  }

  const Survey &survey;
  llvm::EquivalenceClasses<ClassKey> together;
  ClassKeys shared;
  std::map<ClassKey, ClassKeys> roots;
  std::map<ClassKey, Obstacle> entangled;
};

} // namespace

std::vector<Group> groupsOf(const Survey &survey) { return Grouping(survey).run(); }

} // namespace arc::rewriter::migration
