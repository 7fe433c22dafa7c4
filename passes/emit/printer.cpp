#include "emit/printer.h"

#include "spelling/names.h"

#include "emit/gaps.h"
#include "emit/pragmas.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace arc::rewriter {
namespace {

bool isWordCharacter(char c) { return llvm::isAlnum(c) || c == '_' || c == '$' || !llvm::isASCII(c); }

/// Whether two tokens that a macro put side by side would be read as one.
bool wouldJoin(char left, char right) {
  constexpr llvm::StringLiteral operators = "+-*/%&|^<>=!:.#";
  if (isWordCharacter(left)) return isWordCharacter(right) || right == '"' || right == '\'';
  return (left == '"' && isWordCharacter(right)) || (operators.contains(left) && operators.contains(right));
}

/// The commas that would separate a macro's arguments.
size_t countBareCommas(std::string_view text) {
  int depth = 0;
  return llvm::count_if(text, [&](char c) { return depth += (c == '(') - (c == ')'), c == ',' && depth == 0; });
}

/// Adds to `open` the parentheses that `text` opens from `start` on, in a use of one of the runtime's macros.
unsigned openInRuntimeMacro(llvm::StringRef text, size_t start, unsigned open) {
  for (size_t at = start; at < text.size(); ++at) {
    if (text[at] == ')' && open) --open;
    if (text[at] != '(') continue;
    size_t word = at;
    while (word > 0 && isWordCharacter(text[word - 1])) --word;
    if (open || text.substr(word).starts_with("ARC_")) ++open;
  }
  return open;
}

llvm::StringRef textOf(const std::vector<SourceFile> &files, Range range) {
  return range.isValid() ? llvm::StringRef(files[range.file].text).slice(range.begin, range.end) : "";
}

/// A statement that ends its line in an argument still does when the next one comes out of a macro's body.
Range lineBreakAfter(const std::vector<SourceFile> &files, const Token &token) {
  if (!token.isWritten || token.text != ";") return {};
  llvm::StringRef blank =
      llvm::StringRef(files[token.range.file].text).substr(token.range.end).take_while(llvm::isSpace);
  if (!blank.contains('\n')) return {};
  return {token.range.file, token.range.end, static_cast<unsigned>(token.range.end + blank.size())};
}

/// The files that use the word for anything but the runtime's namespace, and those that include one.
std::set<std::string> findOwnArc(const std::vector<SourceFile> &files, const TokenStream &tokens) {
  std::set<std::string> paths;
  for (TokenIndex at = 0; at < tokens.tokens.size(); ++at)
    if (tokens.is(at, "arc") && !tokens.is(at + 1, "::") && !(tokens.is(at + 1, ";") && tokens.is(at - 1, "namespace")))
      paths.insert(files[tokens[at].range.file].path);
  for (size_t known = 0; known != paths.size();) {
    known = paths.size();
    for (const SourceFile &file : files)
      if (llvm::any_of(file.includes, [&](const Include &include) { return paths.contains(include.path); }))
        paths.insert(file.path);
  }
  return paths;
}

bool isClosingBrace(llvm::ArrayRef<Piece> pieces) {
  const auto *text = pieces.size() == 1 ? std::get_if<std::string>(pieces.data()) : nullptr;
  return text && *text == "}";
}

/// Where the variable or pool begins that an operation ends.
Range beginningOf(const Operation &ending, const Plan &plan) {
  Range found = ending.partner ? plan.operations[*ending.partner].source : Range();
  for (const FunctionTable &function : plan.functions)
    for (const Slot &slot : function.slots)
      if (slot.name == ending.subject && slot.live.file == ending.source.file && slot.live.end == ending.source.end)
        found = slot.live;
  return found;
}

} // namespace

Printer::Printer(const std::vector<SourceFile> &files, Draft &draft, std::vector<const Edit *> edits)
    : files(files), draft(draft), tokens(draft.tokens), edits(std::move(edits)),
      cutMacros(findCutMacros(files, tokens, this->edits)), newLines(unfold(draft.folds, this->edits)),
      filesWithOwnArc(findOwnArc(files, tokens)) {
  separate(draft.crowded, this->edits, newLines);
  for (auto &[index, cut] : cutMacros)
    if (!argumentsAgree(tokens.expansions[index], cut)) cut.arguments.clear();
  for (auto &[index, cut] : cutMacros)
    if (isExpanded(index)) addMacroLines(tokens, tokens.expansions[index].tokens, newLines);
}

bool Printer::argumentsAgree(const Expansion &expansion, const CutMacro &cut) {
  llvm::SaveAndRestore inside(openMacro, tokens[expansion.tokens.begin].expansion);
  // Edits around the whole use are not part of an argument, even if the use expands to nothing else.
  llvm::SaveAndRestore open(openEdits, {});
  while (const Edit *edit = editAt(expansion.tokens.begin, expansion.tokens.end)) {
    if (edit->span != expansion.tokens) break;
    openEdits.insert(edit);
  }
  return llvm::all_of(cut.arguments, [&](const EditedArgument &argument) {
    std::string first = trial(argument.uses.front());
    return countBareCommas(first) == countBareCommas(textOf(files, argument.range)) &&
           llvm::all_of(llvm::drop_begin(argument.uses), [&](Span use) { return trial(use) == first; });
  });
}

std::string Printer::trial(Span span) {
  Writer scratch(files[tokens[span.begin].range.file], false);
  llvm::SaveAndRestore target(out, &scratch);
  llvm::SaveAndRestore trying(isTrial, true);
  printSpan(span);
  return std::move(scratch.output.text);
}

bool Printer::isExpanded(unsigned expansion) const {
  auto found = cutMacros.find(expansion);
  return found != cutMacros.end() && found->second.arguments.empty();
}

Range Printer::extentOf(TokenIndex token) const {
  unsigned expansion = tokens[token].expansion;
  return expansion == noExpansion || expansion == openMacro ? tokens[token].range : tokens.expansions[expansion].range;
}

Range Printer::gapBefore(TokenIndex token) const {
  const Token &left = tokens[token - 1], &right = tokens[token];
  if (left.expansion == noExpansion || left.expansion != right.expansion || left.expansion == openMacro)
    return {right.range.file, extentOf(token - 1).end, std::max(extentOf(token - 1).end, extentOf(token).begin)};
  // Inside an expansion, only neighbours in an argument have one.
  if (!left.isWritten || !right.isWritten || left.range.end > right.range.begin) return lineBreakAfter(files, left);
  Range gap{right.range.file, left.range.end, right.range.begin};
  llvm::StringRef text = textOf(files, gap).trim();
  bool isComment = text.starts_with("//") ? !text.contains('\n') : text.starts_with("/*") && text.ends_with("*/");
  return text.empty() || (isComment && text.count("/*") <= 1) ? gap : Range();
}

void Printer::printGapBefore(TokenIndex token) {
  const Token &next = tokens[token];
  if (Range gap = gapBefore(token); gap.isValid())
    copyGapBefore(token, gap);
  else if (next.hasSpaceBefore || wouldJoin(out->lastCharacter(), next.text.front()))
    out->space();
  if (newLines.contains(token)) printBreak({token});
  if (!isExpanded(next.expansion) || tokens.expansions[next.expansion].tokens.begin != token) return;
  Range use = tokens.expansions[next.expansion].range;
  out->generate("/* " + textOf(files, use).take_while(isWordCharacter).str() + " */ ", use.begin);
}

void Printer::copyGapBefore(TokenIndex token, Range gap) {
  const Edit *edit = isTrial ? nullptr : editAt(token, tokens.tokens.size());
  llvm::StringRef text = textOf(files, gap);
  StatementPragmas pragmas = edit ? pragmasAtEndOf(text, tokens[token].text) : StatementPragmas();
  if (pragmas.subject == StatementPragmas::Subject::Statement) governed.insert(token);
  if (pragmas.subject != StatementPragmas::Subject::Loop || !tokens[token].isWritten)
    return out->copyGap(gap.begin, gap.end);
  auto begin = static_cast<unsigned>(gap.begin + (pragmas.text.begin() - text.begin()));
  heldPragmas[token] = {gap.file, begin, gap.end};
  out->copyGap(gap.begin, begin);
  if (out->lastCharacter() == '\n') printBreak({token});
}

void Printer::printHeldPragmas(TokenIndex token) {
  auto held = heldPragmas.find(token);
  if (held != heldPragmas.end()) out->copyDirectives(held->second);
}

/// What runs at a closing brace belongs outside the conditionals that began after its variable did.
void Printer::leaveConditionals(const Edit &edit, llvm::ArrayRef<Piece> line) {
  TokenIndex brace = edit.span.end;
  if (isTrial || !tokens.is(brace, "}") || tokens[brace].expansion != noExpansion) return;
  const auto *name = line.empty() ? nullptr : std::get_if<CallName>(&line.front());
  const Operation *ending = name ? &draft[*name] : nullptr;
  if (!ending || ending->site != tokens[brace].range.begin) return;
  Range gap = gapBefore(brace);
  if (!textOf(files, gap).contains('#')) return;
  Range declared = beginningOf(*ending, draft.plan);
  if (declared.file != gap.file || declared.begin > gap.begin) return;
  llvm::StringRef since = textOf(files, {gap.file, declared.begin, gap.begin});
  if (size_t length = lengthToLeaveConditionals(since, textOf(files, gap)))
    out->pullDirectives({gap.file, gap.begin, static_cast<unsigned>(gap.begin + length)});
}

const Edit *Printer::editAt(TokenIndex token, TokenIndex limit) const {
  auto at = llvm::partition_point(edits, [&](const Edit *edit) {
    return edit->span.begin < token || (edit->span.begin == token && edit->span.end > limit);
  });
  for (; at != edits.end() && (*at)->span.begin == token; ++at)
    if (!openEdits.contains(*at)) return *at;
  return nullptr;
}

void Printer::printSpan(Span span) {
  for (TokenIndex at = span.begin; at < span.end;) {
    if (at != span.begin) printGapBefore(at);
    const Edit *edit = editAt(at, span.end);
    // An edit at the start of a macro's argument waits until the argument is printed.
    unsigned expansion = tokens[at].expansion;
    bool isInArgument = edit && expansion != noExpansion && expansion != openMacro && !isExpanded(expansion) &&
                        edit->span.end < tokens.expansions[expansion].tokens.end;
    if (!edit || isInArgument) {
      at = printToken(at, span.end);
    } else {
      bool needsBraces = governed.erase(at) && (tokens.is(edit->span.last(), ";") || tokens.is(edit->span.last(), "}"));
      if (needsBraces) out->generate("{ ", tokens[at].range.begin);
      printEdit(*edit);
      if (needsBraces) out->generate(" }", tokens[edit->span.last()].range.begin);
      at = edit->span.end;
    }
  }
}

TokenIndex Printer::printToken(TokenIndex token, TokenIndex limit) {
  const Token &first = tokens[token];
  TokenIndex next = token + 1;
  printHeldPragmas(token);
  if (first.expansion == noExpansion || first.expansion == openMacro) {
    out->copyToken(first.range);
    while (!first.isWritten && next < limit && tokens[next].range == first.range) ++next;
  } else if (!isExpanded(first.expansion)) {
    auto cut = cutMacros.find(first.expansion);
    printMacroUse(tokens.expansions[first.expansion], cut == cutMacros.end() ? nullptr : &cut->second);
    next = tokens.expansions[first.expansion].tokens.end;
  } else if (first.isWritten) {
    out->copyToken(first.range);
  } else {
    out->generate(first.text, first.range.begin);
  }
  return next;
}

void Printer::printMacroUse(const Expansion &expansion, const CutMacro *cut) {
  Range rest = expansion.range;
  llvm::SaveAndRestore inside(openMacro, tokens[expansion.tokens.begin].expansion);
  llvm::SaveAndRestore noDirectives(out->isInMacroArgument);
  unsigned begin = out->size();
  for (const EditedArgument &argument : cut ? llvm::ArrayRef(cut->arguments) : llvm::ArrayRef<EditedArgument>()) {
    out->copyToken({rest.file, rest.begin, argument.range.begin});
    out->isInMacroArgument = true;
    printSpan(argument.uses.front());
    rest.begin = argument.range.end;
  }
  out->copyToken(rest);
  out->macroUses.push_back({begin, out->size(), expansion.quotesArguments});
}

void Printer::printBreak(Break line) {
  const Token &anchor = tokens[line.anchor];
  bool startsUse = anchor.expansion != noExpansion && tokens.expansions[anchor.expansion].tokens.begin == line.anchor;
  unsigned offset = startsUse ? extentOf(line.anchor).begin : anchor.range.begin;
  if (auto unfolded = newLines.find(line.anchor); unfolded != newLines.end())
    out->breakLine(extentOf(line.anchor).begin, line.levels + unfolded->second);
  else if ((anchor.isWritten || startsUse) && out->startsLine(offset))
    out->breakLine(offset, line.levels);
  else
    out->space();
}

void Printer::printGenerated(std::string_view text, unsigned cause) {
  if (!namesGlobally) return out->generate(text, cause);
  std::string qualified = withGlobalNames(text);
  if (qualified.starts_with(':') && out->lastCharacter() == ':') out->space();
  out->generate(qualified, cause);
}

void Printer::printCall(CallName name) {
  Operation &operation = draft[name];
  std::string_view spelling = spellingOf(operation);
  printGenerated(spelling, operation.site);
  if (!isTrial && !operation.rewritten.isValid())
    operation.rewritten = {operation.source.file, static_cast<unsigned>(out->size() - spelling.size()), out->size()};
}

/// Copies the comments and directives among the tokens that an edit replaces, from `upTo` to `limit`.
void Printer::keepComments(const Edit &edit, TokenIndex &upTo, TokenIndex limit, bool keepsLineBreak) {
  for (; upTo < limit; ++upTo) {
    auto covering = llvm::find_if(edit.text.pieces, [&](const Piece &piece) {
      const auto *span = std::get_if<Span>(&piece);
      return span && span->begin < upTo && upTo < span->end;
    });
    if (covering != edit.text.pieces.end()) {
      upTo = std::get<Span>(*covering).last();
      continue;
    }
    Range gap = gapBefore(upTo);
    llvm::StringRef text = textOf(files, gap);
    if (text.trim().empty() && !(keepsLineBreak && upTo + 1 == limit && text.contains('\n'))) continue;
    if (llvm::isSpace(text.front())) out->trimSpaces();
    out->copyGap(gap.begin, gap.end);
  }
}

/// What declares a moved value belongs to that value's line.
std::optional<unsigned> Printer::causeOfMoved(llvm::ArrayRef<Piece> rest) const {
  rest = rest.drop_while([](const Piece &piece) { return std::holds_alternative<Indent>(piece); });
  const auto *moved = rest.empty() ? nullptr : std::get_if<Moved>(&rest.front());
  return moved ? std::optional(tokens[draft.edits[moved->edit].span.begin].range.begin) : std::nullopt;
}

void Printer::printMoved(const Edit &left) {
  llvm::SaveAndRestore open(openEdits, {});
  for (const Edit *outer = nullptr; outer != &left;) openEdits.insert(outer = editAt(left.span.begin, left.span.end));
  printSpan(left.span);
}

void Printer::printEdit(const Edit &edit) {
  if (edit.text.empty())
    return out->closeUp(edit.span.end < tokens.tokens.size() ? tokens[edit.span.end].text : std::string_view());
  openEdits.insert(&edit);
  unsigned cause = tokens[edit.span.begin].range.begin;
  TokenIndex commentsUpTo = edit.span.begin + 1;
  bool followsBreak = false;
  bool isInOuterMacro = out->isInMacroArgument;
  unsigned openParentheses = 0;
  for (auto [index, piece] : llvm::enumerate(edit.text.pieces)) {
    llvm::ArrayRef<Piece> rest = llvm::ArrayRef(edit.text.pieces).drop_front(index + 1);
    if (const auto *text = std::get_if<std::string>(&piece)) {
      unsigned start = out->size();
      printGenerated(*text, causeOfMoved(rest).value_or(cause));
      openParentheses = openInRuntimeMacro(out->output.text, start, openParentheses);
      out->isInMacroArgument = isInOuterMacro || openParentheses > 0;
    } else if (const auto *name = std::get_if<CallName>(&piece)) {
      printCall(*name);
    } else if (const auto *line = std::get_if<Break>(&piece)) {
      leaveConditionals(edit, rest);
      // A comment after a statement stays inside the braces that the statement gains.
      if (const Token &last = tokens[edit.span.last()];
          isClosingBrace(rest) && last.text == ";" && last.expansion == noExpansion)
        out->skipTo(last.range.end);
      printBreak(*line);
    } else if (const auto *span = std::get_if<Span>(&piece); span && !span->empty()) {
      bool isOwn = edit.span.contains(*span);
      if (isOwn) keepComments(edit, commentsUpTo, span->begin + 1, !followsBreak);
      printSpan(*span);
      if (isOwn) cause = tokens[span->last()].range.end - 1;
    } else if (const auto *moved = std::get_if<Moved>(&piece)) {
      printMoved(draft.edits[moved->edit]);
    } else if (const auto *indent = std::get_if<Indent>(&piece)) {
      out->extraLevels += indent->levels;
    } else if (const auto *chosen = std::get_if<Variant>(&piece)) {
      variant = chosen->mask;
    } else if (const auto *optional = std::get_if<Optional>(&piece)) {
      if (variant >> optional->bit & 1) printGenerated(optional->text, cause);
    } else if (!span) {
      out->trimToLastToken();
    }
    followsBreak = std::holds_alternative<Break>(piece);
  }
  out->isInMacroArgument = isInOuterMacro;
  if (!edit.isMoved) keepComments(edit, commentsUpTo, edit.span.end, false);
  openEdits.erase(&edit);
}

void Printer::printFile(FileIndex index, Writer &writer) {
  out = &writer;
  namesGlobally = filesWithOwnArc.contains(files[index].path);
  Span all = tokens.files[index];
  unsigned size = files[index].text.size();
  writer.copyGap(files[index].contentStart(), all.empty() ? size : extentOf(all.begin).begin);
  if (all.empty()) return;
  printSpan(all);
  writer.copyGap(extentOf(all.last()).end, size);
}

} // namespace arc::rewriter
