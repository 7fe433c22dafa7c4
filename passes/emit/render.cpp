#include "emit/render.h"

#include "emit/printer.h"
#include "spelling/declarations.h"

#include <llvm/ADT/STLExtras.h>

namespace arc::rewriter {
namespace {

std::vector<const Edit *> outermostFirst(const Draft &draft) {
  std::vector<const Edit *> edits;
  for (const Edit &edit : draft.edits)
    if (!edit.changesNothing()) edits.push_back(&edit);
  llvm::sort(edits, [](const Edit *left, const Edit *right) {
    return std::tuple(left->span.begin, right->span.end, right) < std::tuple(right->span.begin, left->span.end, left);
  });
  return edits;
}

/// An edit that lies partly inside another, or in two files, would be dropped.
const Edit *findMisfit(const std::vector<const Edit *> &edits, const TokenStream &tokens) {
  std::vector<TokenIndex> ends;
  for (const Edit *edit : edits) {
    while (!ends.empty() && ends.back() <= edit->span.begin) ends.pop_back();
    if (!ends.empty() && edit->span.end > ends.back()) return edit;
    if (tokens[edit->span.begin].range.file != tokens[edit->span.last()].range.file) return edit;
    ends.push_back(edit->span.end);
  }
  return nullptr;
}

void writePreface(const SourceFile &file, const Options &options, Writer &writer) {
  std::string text =
      spell::preface(options.exceptions == ExceptionModel::Sjlj, file.includesShim, std::string(file.lineEnding()));
  if (options.definesBlocks) (text += "#define __BLOCKS__ 1") += file.lineEnding();
  writer.copyGap(0, file.contentStart());
  writer.generate(text, 0);
  writer.restartLineNumbers();
}

/// A header that has nothing to do with objects needs no preface either: the file that includes it has one.
bool isLeftAlone(const std::vector<SourceFile> &files, FileIndex index, const Draft &draft) {
  Span all = draft.tokens.files[index];
  auto includesIt = [&](const SourceFile &file) {
    return std::ranges::find(file.includes, files[index].path, &Include::path) != file.includes.end();
  };
  auto namesRuntime = [](const Token &token) { return token.text == "arc"; };
  return index != mainFile && llvm::any_of(files, includesIt) &&
         llvm::none_of(draft.edits,
                       [&](const Edit &edit) { return all.contains(edit.span) && !edit.changesNothing(); }) &&
         llvm::none_of(llvm::ArrayRef(draft.tokens.tokens).slice(all.begin, all.end - all.begin), namesRuntime);
}

/// An argument that its macro uses twice is planned twice and printed once. What `-O` dropped is never printed, so
/// there the twins are found by what they were written as.
void dropUnprinted(std::vector<Operation> &operations, const TokenStream &tokens) {
  std::set<Range> macroUses;
  for (const Expansion &expansion : tokens.expansions) macroUses.insert(expansion.range);
  auto writtenAs = [&](const Operation &operation) {
    TokenIndex owner = operation.duty ? operation.duty->owner : 0;
    bool isOwnersMacro = operation.duty && macroUses.contains(tokens[owner].range);
    return std::tuple(operation.source, operation.site, operation.call, operation.subject, operation.reason,
                      operation.isGuard, operation.duty ? tokens[owner].range : Range(), isOwnersMacro ? owner : 0);
  };
  std::map<decltype(writtenAs(Operation())), OperationIndex> firstTwins;
  std::vector<std::optional<OperationIndex>> renumbered;
  std::vector<Operation> kept;
  for (Operation &operation : operations) {
    std::optional<OperationIndex> index = kept.size();
    if (operation.dropped.empty() && !operation.rewritten.isValid()) index.reset();
    // All that comes from a macro's body has the one place of its use.
    if (!operation.dropped.empty() && !macroUses.contains(operation.source))
      index = firstTwins.try_emplace(writtenAs(operation), *index).first->second;
    renumbered.push_back(index);
    if (index == kept.size()) kept.push_back(std::move(operation));
  }
  for (Operation &operation : kept)
    if (operation.partner) operation.partner = renumbered[*operation.partner];
  operations = std::move(kept);
}

} // namespace

std::vector<Output> render(const std::vector<SourceFile> &files, Draft &draft, const Options &options,
                           std::vector<Diagnostic> &diagnostics) {
  std::vector<const Edit *> edits = outermostFirst(draft);
  if (const Edit *misfit = findMisfit(edits, draft.tokens)) {
    diagnostics.push_back({Problem::Unsupported,
                           Severity::Error,
                           draft.tokens[misfit->span.begin].range,
                           "the edits that this code needs overlap; write it as simpler statements",
                           {},
                           {}});
    return {};
  }
  Printer printer(files, draft, std::move(edits));
  std::vector<Output> outputs;
  for (FileIndex index = 0; index < files.size(); ++index) {
    if (files[index].isRewritten() && isForeignBlockHeader(files[index].name, files[index].text)) {
      outputs.push_back({files[index].text.substr(0, files[index].contentStart()) += blockHeaderText, {{0, 0, false}}});
      continue;
    }
    if (!files[index].isRewritten() || isLeftAlone(files, index, draft)) {
      outputs.push_back({files[index].text, {{0, 0, true}}});
      continue;
    }
    Writer writer(files[index], options.lineDirectives);
    writePreface(files[index], options, writer);
    printer.printFile(index, writer);
    std::vector<Range *> calls;
    for (Operation &operation : draft.plan.operations)
      if (operation.rewritten.file == index) calls.push_back(&operation.rewritten);
    outputs.push_back(writer.finish(calls));
  }
  dropUnprinted(draft.plan.operations, draft.tokens);
  return outputs;
}

} // namespace arc::rewriter
