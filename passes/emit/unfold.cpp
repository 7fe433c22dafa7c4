#include "emit/unfold.h"

#include <llvm/ADT/STLExtras.h>

#include <set>

namespace arc::rewriter {

NewLines unfold(const std::vector<Fold> &folds, const std::vector<const Edit *> &edits) {
  std::set<TokenIndex> anchors;
  for (const Edit *edit : edits)
    for (const Piece &piece : edit->text.pieces)
      if (const auto *line = std::get_if<Break>(&piece)) anchors.insert(line->anchor);

  std::map<TokenIndex, const Fold *> growing;
  for (const Fold &fold : folds)
    if (anchors.upper_bound(fold.braces.begin) != anchors.lower_bound(fold.braces.end))
      growing.emplace(fold.braces.begin, &fold);

  NewLines lines;
  std::vector<TokenIndex> openUntil;
  for (auto [begin, fold] : growing) {
    while (!openUntil.empty() && openUntil.back() <= begin) openUntil.pop_back();
    auto depth = static_cast<int>(openUntil.size());
    for (TokenIndex statement : fold->statements) lines[statement] = depth + 1;
    lines[fold->braces.last()] = depth;
    openUntil.push_back(fold->braces.end);
  }
  return lines;
}

void separate(const std::vector<Crowded> &crowded, const std::vector<const Edit *> &edits, NewLines &lines) {
  std::multimap<TokenIndex, Span> breaking;
  for (const Edit *edit : edits)
    for (const Piece &piece : edit->text.pieces)
      if (const auto *line = std::get_if<Break>(&piece)) breaking.emplace(line->anchor, edit->span);
  for (const Crowded &each : crowded) {
    auto isInside = [&](const auto &entry) { return each.statement.contains(entry.second); };
    if (llvm::none_of(llvm::make_range(breaking.equal_range(each.statement.begin)), isInside)) continue;
    if (!each.startsLine) lines.try_emplace(each.statement.begin, each.levels);
    if (each.next) lines.try_emplace(*each.next, each.levels);
  }
}

void addMacroLines(const TokenStream &tokens, Span expansion, NewLines &lines) {
  auto use = lines.find(expansion.begin);
  int depth = use == lines.end() ? 0 : use->second;
  for (TokenIndex at = expansion.begin; at < expansion.end; ++at) {
    depth -= tokens.is(at, "}");
    if (tokens[at].startsMacroLine) {
      bool startsStatement = tokens.is(at, "}") || tokens.is(at, "{") || tokens.is(at, "else") ||
                             llvm::is_contained({";", "{", "}"}, tokens[at - 1].text);
      lines[at] = std::max(depth, 0) + !startsStatement;
    }
    depth += tokens.is(at, "{");
  }
}

} // namespace arc::rewriter
