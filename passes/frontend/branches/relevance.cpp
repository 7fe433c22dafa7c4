#include "frontend/branches/relevance.h"

#include "frontend/prelude.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Regex.h>

namespace arc::rewriter {
namespace {

/// Portable code spells these in each compiler's way, and they hold nothing to count.
bool isDecoration(llvm::ArrayRef<llvm::StringRef> body) {
  return body.empty() || llvm::is_contained({"__attribute__", "__declspec", "_Pragma", "__pragma"}, body.front()) ||
         (body.size() > 1 && body[0] == "[" && body[1] == "[");
}

bool isDialectWord(llvm::StringRef word) {
  return word == "arc" || word == Outline::blockWord ||
         std::ranges::find(dialectMacros(), std::string_view(word), &DialectMacro::name) != dialectMacros().end();
}

llvm::StringRef codeOf(const OutlinedFile &file, const Content &content) {
  return content.kind == Content::Kind::Code
             ? llvm::StringRef(file.source.text).slice(content.offset, content.stretch.end)
             : "";
}

} // namespace

Relevance::Relevance(const Result &result) : result(result) {
  for (auto [index, file] : llvm::enumerate(result.files)) {
    if (file.kind == FileKind::System) continue;
    if (!files.contains(file.path)) files.emplace(file.path, OutlinedFile{file, {}, Outline(file.text)});
    files.at(file.path).inclusions.push_back(index);
  }
  findFilesThatSeeObjects();
  findUsedWords();
}

void Relevance::findFilesThatSeeObjects() {
  for (auto &[path, file] : files) {
    auto hasEdits = [&](FileIndex index) {
      return index == mainFile || (!result.outputs.empty() && result.isChanged(index));
    };
    file.seesObjects = file.source.isRewritten() && (llvm::any_of(file.inclusions, hasEdits) ||
                                                     llvm::any_of(file.outline.words.keys(), isDialectWord));
  }
  auto leadsToObjects = [&](const Include &include) {
    auto included = files.find(include.path);
    return included != files.end() && included->second.seesObjects;
  };
  for (bool grew = true; std::exchange(grew, false);)
    for (auto &[path, file] : files)
      if (!file.seesObjects && file.source.isRewritten() && llvm::any_of(file.source.includes, leadsToObjects))
        grew = file.seesObjects = true;
}

void Relevance::findUsedWords() {
  std::multimap<llvm::StringRef, const Content *> definitions;
  std::vector<llvm::StringRef> pending;
  for (const auto &[path, file] : files) {
    if (file.seesObjects) llvm::append_range(pending, file.outline.words.keys());
    for (const Content &content : file.outline.contents)
      if (content.kind == Content::Kind::Definition) definitions.emplace(content.macro, &content);
  }
  while (!pending.empty()) {
    llvm::StringRef word = pending.back();
    pending.pop_back();
    if (!usedWords.insert(word).second) continue;
    for (auto [name, definition] : llvm::make_range(definitions.equal_range(word)))
      llvm::append_range(pending, definition->body);
  }
}

bool Relevance::definesUsedMacro(const Content &content) const {
  return content.kind == Content::Kind::Definition && usedWords.contains(content.macro) && !isDecoration(content.body);
}

bool Relevance::definesUsedType(const OutlinedFile &file, const Content &content) const {
  const llvm::Regex alias(R"(using +([A-Za-z0-9_]+) *=|typedef [^;]*[ *&]([A-Za-z0-9_]+) *;)");
  llvm::SmallVector<llvm::StringRef, 3> groups;
  for (llvm::StringRef rest = codeOf(file, content); alias.match(rest, &groups);
       rest = rest.substr(groups[0].end() - rest.begin()))
    if (usedWords.contains(groups[1].empty() ? groups[2] : groups[1])) return true;
  return false;
}

Range Relevance::findVersionInCode() const {
  // In a constant or a type, or as the argument of a macro, which may paste it.
  const llvm::Regex use(
      R"((constexpr|using|typedef|enum|template|[^A-Za-z0-9_][A-Z][A-Z0-9_]*\()[^;{}#"]*(__GNU[CG]_[A-Z_]*))");
  llvm::SmallVector<llvm::StringRef, 3> groups;
  for (const auto &[path, file] : files) {
    auto isVersion = [](llvm::StringRef word) { return word.starts_with("__GNUC_") || word == "__GNUG__"; };
    if (!file.seesObjects || llvm::none_of(file.outline.words.keys(), isVersion)) continue;
    for (const Content &content : file.outline.contents) {
      if (!use.match(codeOf(file, content), &groups)) continue;
      auto begin = static_cast<unsigned>(groups[2].begin() - file.source.text.data());
      return {file.inclusions.front(), begin, begin + static_cast<unsigned>(groups[2].size())};
    }
  }
  return {};
}

bool Relevance::matters(const OutlinedFile &file, const Content &content, Breadth breadth) const {
  if (!content.isConditional) return false;
  if (breadth == Breadth::Everything) return true;
  if (breadth == Breadth::Includes && content.kind != Content::Kind::Include) return false;
  if (file.seesObjects) return content.kind != Content::Kind::Definition || definesUsedMacro(content);
  if (breadth == Breadth::RewrittenFiles) return false;
  if (content.kind != Content::Kind::Include) return definesUsedMacro(content) || definesUsedType(file, content);
  // As when each compiler has a header of its own.
  return llvm::any_of(file.source.includes, [&](const Include &include) {
    auto included = include.directive.begin == content.offset ? files.find(include.path) : files.end();
    return included != files.end() &&
           llvm::any_of(included->second.outline.contents, [&](const Content &own) { return definesUsedMacro(own); });
  });
}

bool Relevance::mayMeetObjects() const {
  return !result.plan.operations.empty() || llvm::any_of(result.classes, std::mem_fn(&ClassSighting::isManaged)) ||
         llvm::any_of(usedWords.keys(), isDialectWord);
}

} // namespace arc::rewriter
