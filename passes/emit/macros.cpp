#include "emit/macros.h"

#include <algorithm>
#include <set>

namespace arc::rewriter {
namespace {

bool isInside(const Range &inner, const Range &outer) { return outer.begin <= inner.begin && inner.end <= outer.end; }

/// Both come out of one use of a macro inside an argument.
bool shareMacro(const Token &left, const Token &right) { return !left.isWritten && left.range == right.range; }

std::vector<Span> spansOf(const Edit &edit) {
  std::vector<Span> spans{edit.span};
  for (const Piece &piece : edit.text.pieces)
    if (const auto *span = std::get_if<Span>(&piece); span && !span->empty()) spans.push_back(*span);
  return spans;
}

/// Empty unless every use is the argument's tokens, whole and in order.
std::vector<Span> usesOf(const Range &argument, const Expansion &expansion, const TokenStream &tokens,
                         std::string_view text) {
  std::vector<Span> uses;
  for (TokenIndex at = expansion.tokens.begin; at < expansion.tokens.end; ++at) {
    const Range &range = tokens[at].range;
    if (!isInside(range, argument)) continue;
    bool isAdjacent = !uses.empty() && uses.back().end == at;
    if (isAdjacent && shareMacro(tokens[at - 1], tokens[at])) {
      ++uses.back().end;
    } else if (unsigned previous = isAdjacent ? tokens[at - 1].range.end : ~0U; previous <= range.begin) {
      if (text.substr(previous, range.begin - previous).find('(') != std::string_view::npos) return {};
      ++uses.back().end;
    } else {
      uses.push_back(only(at));
    }
  }
  bool areWhole = std::ranges::all_of(uses, [&](Span use) {
    return tokens[use.begin].range.begin == argument.begin && tokens[use.last()].range.end == argument.end;
  });
  return areWhole ? uses : std::vector<Span>();
}

CutMacro editArguments(const Expansion &expansion, const std::set<const Edit *> &edits, const TokenStream &tokens,
                       std::string_view text) {
  if (expansion.quotesArguments) return {};
  std::map<Range, std::vector<Span>> edited;
  for (const Edit *edit : edits) {
    // An edit of all that the use expands to is printed around the use, from where it cannot reach inside.
    if (edit->span == expansion.tokens) return {};
    auto argument = std::ranges::find_if(expansion.arguments, [&](const Range &range) {
      return expansion.tokens.contains(edit->span) && isInside(tokens[edit->span.begin].range, range);
    });
    if (argument == expansion.arguments.end()) return {};
    auto [uses, isNew] = edited.try_emplace(*argument);
    if (isNew) uses->second = usesOf(*argument, expansion, tokens, text);
    auto use = std::ranges::find_if(uses->second, [&](Span each) { return each.contains(edit->span); });
    if (use == uses->second.end()) return {};
    for (Span span : spansOf(*edit)) {
      if (!use->contains(span)) return {};
      for (TokenIndex cut : {span.begin, span.end})
        if (cut > use->begin && cut < use->end && shareMacro(tokens[cut - 1], tokens[cut])) return {};
    }
  }
  CutMacro macro;
  for (auto &[range, uses] : edited) macro.arguments.push_back({range, std::move(uses)});
  return macro;
}

} // namespace

std::map<unsigned, CutMacro> findCutMacros(const std::vector<SourceFile> &files, const TokenStream &tokens,
                                           const std::vector<const Edit *> &edits) {
  std::map<unsigned, std::set<const Edit *>> cutters;
  for (const Edit *edit : edits)
    for (Span span : spansOf(*edit))
      for (TokenIndex cut : {span.begin, span.end})
        if (cut > 0 && cut < tokens.tokens.size() && tokens[cut].expansion != noExpansion &&
            tokens[cut].expansion == tokens[cut - 1].expansion)
          cutters[tokens[cut].expansion].insert(edit);

  std::map<unsigned, CutMacro> macros;
  for (const auto &[index, cutting] : cutters) {
    const Expansion &expansion = tokens.expansions[index];
    macros[index] = editArguments(expansion, cutting, tokens, files[expansion.range.file].text);
  }
  return macros;
}

} // namespace arc::rewriter
