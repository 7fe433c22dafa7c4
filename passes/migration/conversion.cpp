#include "migration/conversion.h"

#include "migration/unseen.h"
#include "model/source.h"

#include <clang/Tooling/Inclusions/HeaderIncludes.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace arc::rewriter::migration {
namespace {

using Paths = std::set<std::string>;
using Names = std::set<std::string, std::less<>>;

std::string withLineEndingOf(llvm::StringRef file, llvm::StringRef text) {
  return file.split('\n').first.ends_with("\r") ? llvm::join(llvm::split(text, '\n'), "\r\n") : text.str();
}

/// An edit inside text that another replaces is dropped.
std::string edited(const std::string &text, const std::set<TextEdit> &edits) {
  std::string result;
  unsigned done = 0;
  const TextEdit *last = nullptr;
  for (const TextEdit &edit : edits) {
    bool closesSwallowed = last && edit.begin == done && edit.order == TextEdit::Order::Closes && edit.nesting > 0 &&
                           edit.begin - edit.nesting > last->begin;
    if (edit.begin < done || closesSwallowed) continue;
    result.append(text, done, edit.begin - done) += withLineEndingOf(text, edit.text);
    done = edit.end;
    if (edit.end > edit.begin) last = &edit;
  }
  return result.append(text, done);
}

void include(std::string &text, const std::string &path, llvm::StringRef header) {
  clang::tooling::IncludeStyle style{};
  style.IncludeCategories = {{"^<", 1, 0, false}, {".*", 2, 0, false}};
  SourceFile file;
  file.setText(text);
  // Clang takes a byte order mark for code.
  llvm::StringRef code = llvm::StringRef(text).substr(file.contentStart());
  auto added =
      clang::tooling::HeaderIncludes(path, code, style).insert(header, true, clang::tooling::IncludeDirective::Include);
  if (added) text.insert(file.contentStart() + added->getOffset(), withLineEndingOf(text, added->getReplacementText()));
}

Paths reachedFrom(const std::string &path, const Includes &unit) {
  Paths reached{path};
  for (std::vector<std::string> pending{path}; !pending.empty();) {
    auto found = unit.find(pending.back());
    pending.pop_back();
    if (found == unit.end()) continue;
    for (const std::string &included : found->second)
      if (reached.insert(included).second) pending.push_back(included);
  }
  return reached;
}

/// Of the files that must be dialect code, those that would not be through what they include in every unit.
Paths filesToInclude(const Paths &dialect, std::span<const Includes> units) {
  std::map<std::string, std::set<Paths>> reaches;
  for (const Includes &unit : units)
    for (const std::string &path : dialect)
      if (unit.contains(path)) reaches[path].insert(reachedFrom(path, unit));
  std::vector<std::string> inOrder(dialect.begin(), dialect.end());
  auto sizeOf = [&](const std::string &path) { return reaches[path].empty() ? 0 : reaches[path].begin()->size(); };
  std::ranges::sort(inOrder, {}, [&](const std::string &path) { return std::pair(sizeOf(path), path); });
  Paths chosen;
  auto hasRuntime = [&](const Paths &reached) {
    return llvm::any_of(reached,
                        [&](const std::string &path) { return chosen.contains(path) || path.ends_with("/arc/arc.h"); });
  };
  for (const std::string &path : inOrder)
    if (!llvm::all_of(reaches[path], hasRuntime)) chosen.insert(path);
  return chosen;
}

class Converter {
public:
  Converter(const Survey &survey, std::span<const Group *const> groups) : survey(survey) {
    for (const Group *group : groups)
      for (const ClassKey &key : group->classes) addClass(key, *group);
    for (const auto &[where, site] : survey.sites) {
      if (!isAboutThese(site.classes)) continue;
      for (const TextEdit &edit : site.edits) edits[edit.path].insert(edit);
      if (site.needsUtility) needUtility.insert(where.first.path);
    }
  }

  Conversion run(std::span<const Includes> units) {
    Conversion conversion;
    Paths dialect;
    for (const auto &[path, text] : survey.texts) {
      std::string converted = withInstantiations(edited(text, edits[path]));
      auto mentioned = survey.mentions.find(path);
      if (converted != text || (mentioned != survey.mentions.end() && isAboutThese(mentioned->second)))
        dialect.insert(path);
      conversion.texts[path] = std::move(converted);
    }
    for (const std::string &path : needUtility) include(conversion.texts[path], path, "utility");
    for (const std::string &path : filesToInclude(dialect, units)) include(conversion.texts[path], path, "arc/arc.h");
    for (const auto &[path, text] : conversion.texts) noteLeftovers(path, text, conversion.leftovers);
    std::erase_if(conversion.texts, [&](const auto &file) { return file.second == survey.texts.at(file.first); });
    return conversion;
  }

private:
  bool isAboutThese(const ClassKeys &keys) const {
    return llvm::any_of(keys, [&](const ClassKey &key) { return classes.contains(key); });
  }

  void addClass(const ClassKey &key, const Group &group) {
    const ClassFacts &facts = survey.classes.at(key);
    classes.insert(key);
    names.insert(facts.name.substr(facts.name.rfind(':') + 1));
    for (TextEdit edit : group.roots.contains(key) ? facts.asRoot : facts.asHeir) {
      edit.text =
          llvm::join(llvm::split(edit.text, baseMark), group.hasVirtualBase ? "virtual arc::Object" : "arc::Object");
      edits[edit.path].insert(edit);
    }
  }

  /// Clang keeps nothing of how a function's explicit instantiation is written.
  std::string withInstantiations(const std::string &text) const {
    std::set<TextEdit> found;
    for (UnseenPointer pointer : smartPointersIn(text, names)) {
      if (!pointer.isInExplicitInstantiation) continue;
      unsigned end = pointer.closing + 1;
      found.insert({"", pointer.begin, TextEdit::Order::Replaces, 0, pointer.pointee, ""});
      found.insert({"", pointer.closing, TextEdit::Order::Replaces, 0, end + (text[end] == ' '), " *"});
    }
    return edited(text, found);
  }

  void noteLeftovers(const std::string &path, const std::string &text, std::vector<Place> &leftovers) const {
    SourceFile file;
    for (UnseenPointer pointer : smartPointersIn(text, names)) {
      if (file.text.empty()) file.setText(text);
      leftovers.push_back({path, file.locate(pointer.begin).line, file.locate(pointer.begin).column});
    }
  }

  const Survey &survey;
  ClassKeys classes;
  Names names;
  std::map<std::string, std::set<TextEdit>> edits;
  Paths needUtility;
};

} // namespace

Conversion convert(const Survey &survey, std::span<const Includes> units, std::span<const Group *const> groups) {
  return Converter(survey, groups).run(units);
}

} // namespace arc::rewriter::migration
