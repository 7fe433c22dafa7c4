// What a program would need changed for each of its classes, and what stands in the way. Plain data, for many units.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

namespace arc::rewriter::migration {

/// The same in every unit. A class template has one for all its instances.
using ClassKey = std::string;
using ClassKeys = std::set<ClassKey>;
/// By real path.
using Texts = std::map<std::string, std::string>;

struct Place {
  std::string path;
  unsigned line = 0, column = 0;

  auto operator<=>(const Place &) const = default;
};

struct TextEdit {
  std::string path;
  unsigned begin = 0;
  /// Among edits at one offset: what closes an inner expression comes first, what opens an outer one next.
  enum class Order { Closes, Opens, Replaces } order = Order::Replaces;
  int nesting = 0;
  unsigned end = 0;
  std::string text;

  auto operator<=>(const TextEdit &) const = default;
};

/// The edits for one piece of code. In a template or a macro, it serves several classes.
struct Site {
  enum class Need {
    All, ///< It turns a smart pointer into a plain one, so its classes are converted together or not at all.
    Any, ///< It keeps the meaning of code that a conversion would change, and does no harm otherwise.
  };

  Need need = Need::All;
  ClassKeys classes;
  std::vector<TextEdit> edits;
  /// Which edits win if a site is seen again: an instance knows more than its pattern, and some unit may need more
  /// care.
  enum class Rank { Pattern, Usual, Careful } rank = Rank::Usual;
  bool needsUtility = false;
};

struct Obstacle {
  Place place;
  std::string reason;

  auto operator<=>(const Obstacle &) const = default;
};

/// Stands for `arc::Object`, or `virtual arc::Object`, in the edits that add the base.
inline constexpr char baseMark = '\1';

struct ClassFacts {
  std::string name;
  Place place;
  bool isOwn = false, isDefined = false;
  bool isManaged = false; ///< Already.
  ClassKeys bases;
  ClassKeys ownedAs; ///< The bases whose `unique_ptr` takes over its `new`. They must be managed if it is.
  std::set<TextEdit> asRoot, asHeir; ///< For its definitions: if it gets the base, and if it inherits that.
  std::set<Obstacle> obstacles, obstaclesAsRoot;
};

struct Survey {
  void add(const Place &place, const std::string &kind, Site site);
  void merge(Survey other);

  std::map<ClassKey, ClassFacts> classes;
  std::map<std::pair<Place, std::string>, Site> sites;
  std::map<std::string, ClassKeys> mentions; ///< By path.
  Texts texts;                               ///< Of the files that may be changed.
};

/// For one unit: the real paths that each file includes.
using Includes = std::map<std::string, std::set<std::string>>;

} // namespace arc::rewriter::migration
