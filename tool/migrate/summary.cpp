#include "migrate/summary.h"

#include "support/files.h"

#include <llvm/ADT/StringExtras.h>

namespace arc::rewriter {

using namespace migration;

namespace {

constexpr size_t mostLeftovers = 20, widestLine = 100;

std::string spelled(const Place &place) {
  std::string near = relativePath(place.path, realPath("."));
  return (near.starts_with("..") ? place.path : near) + ":" + std::to_string(place.line) +
         (place.column ? ":" + std::to_string(place.column) : "");
}

/// The roots come first.
std::string namesIn(const Group &group, const Survey &survey) {
  std::string text;
  for (bool isRoot : {true, false})
    for (const ClassKey &key : group.classes) {
      if (group.roots.contains(key) != isRoot) continue;
      const std::string &name = survey.classes.at(key).name;
      bool isFull = text.size() - (text.rfind('\n') + 1) + name.size() > widestLine;
      text += (text.empty() ? "" : isFull ? ",\n   " : ", ") + name;
    }
  return text;
}

std::string classes(size_t count) { return std::to_string(count) + (count == 1 ? " class" : " classes"); }

std::string foreignPointees(const Survey &survey) {
  std::map<std::string, Place> firstUses;
  for (const auto &[where, site] : survey.sites)
    for (const ClassKey &key : site.classes)
      if (where.second == "type" && !(survey.classes.at(key).isOwn && survey.classes.at(key).isDefined))
        firstUses.try_emplace(survey.classes.at(key).name, where.first);
  std::string text;
  for (const auto &[name, place] : firstUses)
    text += "  " + name + "\n    " + spelled(place) +
            ": it belongs to a library, or is no class that this program defines\n";
  return text;
}

std::string leftoversIn(const Migration &migration) {
  if (migration.leftovers.empty()) return "";
  std::string text = "\nThis build does not compile " + counted(migration.leftovers.size(), "use") +
                     " of these classes' smart pointers. Convert by hand:\n";
  for (const Place &place : llvm::ArrayRef(migration.leftovers).take_front(mostLeftovers))
    text += "  " + spelled(place) + "\n";
  return text + (migration.leftovers.size() > mostLeftovers ? "  ...\n" : "");
}

} // namespace

std::string summaryOf(const Migration &migration, bool isWritten) {
  std::string converted, kept;
  size_t convertedCount = 0, keptCount = 0;
  for (const Group &group : migration.groups) {
    (group.obstacle ? kept : converted) += "  " + namesIn(group, migration.survey) + "\n";
    (group.obstacle ? keptCount : convertedCount) += group.classes.size();
    if (!group.obstacle) continue;
    const auto &[key, obstacle] = *group.obstacle;
    kept += "    " + spelled(obstacle.place) + ": " +
            (group.classes.size() > 1 && !key.empty() ? migration.survey.classes.at(key).name + ": " : "") +
            obstacle.reason + "\n";
  }
  std::string text = convertedCount ? (isWritten ? "Converted " : "Would convert ") + classes(convertedCount) +
                                          ", in " + counted(migration.revision.texts.size(), "file") + ":\n" + converted
                                    : "Nothing to convert; no file was changed.\n";
  if (keptCount) text += "\nNot converted, " + classes(keptCount) + ":\n" + kept;
  if (std::string foreign = foreignPointees(migration.survey); !foreign.empty() && migration.takesAll)
    text += "\nOther types that keep 'shared_ptr':\n" + foreign;
  if (!convertedCount) return text;
  text += leftoversIn(migration) + "\nTo build it:\n"
                                   "  With CMake, add find_package(ArcRewrite REQUIRED), and arc_enable(TARGET) for "
                                   "each target that has these files.\n"
                                   "  With any build system, set CXX=arc-c++.\n";
  return text + (migration.needsNewerStandard ? "  Raise the standard to C++17.\n" : "");
}

} // namespace arc::rewriter
