#include "report/hints.h"

#include "spelling/names.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace arc::rewriter {
namespace {

/// Backticks mark code in our own sentences. The user's text can hold them too, so their pairing proves nothing:
/// code is fenced afresh, and everything else that Markdown could read is escaped.
std::string asMarkdown(llvm::StringRef sentence) {
  std::string text;
  bool isCode = true;
  for (llvm::StringRef part : llvm::split(sentence, '`')) {
    isCode = !isCode;
    if (isCode && !part.trim().empty() && !part.contains('\n')) {
      text += (text.ends_with('`') ? " `" : "`") + part.str() + "`";
      continue;
    }
    for (char byte : part) {
      if (llvm::StringRef("\\*_[]<>&#~|").contains(byte)) text += '\\';
      text += byte;
    }
  }
  return text;
}

std::string sentenceFor(const Provenance &origin) {
  std::string code = "`" + origin.subject + "`";
  switch (origin.kind) {
  case OriginKind::New:
    return "Balances " + code;
  case OriginKind::Result:
    return "Balances the +1 result of " + code;
  case OriginKind::Consumed:
    return "Balances the reference that the caller hands over with " + code;
  case OriginKind::Expression:
    return "Balances the +1 value of " + code;
  case OriginKind::Empty:
    return code + " starts with no reference to balance";
  }
  return {};
}

std::string storesSentence(const ReportedFile &file, std::span<const OperationIndex> stores) {
  llvm::SetVector<unsigned> lines;
  for (OperationIndex store : stores) lines.insert(file.lineOf(file.operation(store)));
  return llvm::formatv("After a store, it balances that instead: line{0} {1:$[, ]}.", lines.size() == 1 ? "" : "s",
                       llvm::make_range(lines.begin(), lines.end()));
}

std::string explain(const ReportedFile &file, const Operation &operation) {
  std::string call = callWithSubject(operation);
  std::ranges::replace(call, '`', '\'');
  std::string text = asMarkdown("`" + call + "`" + (operation.isGuard ? ", in a guard: " : ": ") + operation.reason);
  if (std::optional<Balance> balance = balanceOf(file, operation))
    text += "\n\n" + asMarkdown(balance->sentence) + " on line " + std::to_string(balance->line) + ".";
  if (auto stores = file.storesBalancedBy(operation); !stores.empty()) text += " " + storesSentence(file, stores);
  if (!operation.dropped.empty()) text += "\n\nDropped by `-O`: " + asMarkdown(operation.dropped);
  return text;
}

} // namespace

std::string labelOf(const Operation &operation, const SourceFile &source) {
  // A call that wraps the code after it need not repeat that code.
  llvm::StringRef subject = operation.subject;
  subject.consume_back("...");
  bool wraps = operation.site == operation.source.begin && !operation.isGuard && !subject.empty() &&
               llvm::StringRef(source.text).substr(operation.site).starts_with(subject);
  std::string label = wraps ? std::string(spellingOf(operation)) : callWithSubject(operation);
  return operation.isGuard ? "guard " + label : label;
}

std::optional<Balance> balanceOf(const ReportedFile &file, const Operation &operation) {
  if (operation.partner) {
    const Operation &partner = file.operation(*operation.partner);
    if (partner.source.file != file.index) return std::nullopt;
    return Balance{"Balances `" + callWithSubject(partner) + "`", partner.source, file.lineOf(partner)};
  }
  if (!operation.origin || operation.origin->source.file != file.index) return std::nullopt;
  Range source = operation.origin->source;
  return Balance{sentenceFor(*operation.origin), source, file.source().locate(source.begin).line};
}

std::string explain(const Closure &closure) {
  std::string text = closure.isBlock ? "This block " : "This lambda lives where its value does";
  if (closure.isBlock && closure.home == ClosureHome::Global) text += "is global";
  if (closure.isBlock && closure.home == ClosureHome::Stack) text += "starts on the stack";
  if (closure.isBlock && closure.home == ClosureHome::Heap) text += "is copied to the heap";
  std::vector<std::string> captures;
  for (const Capture &capture : closure.captures) {
    std::string how = capture.byReference ? "by reference" : "by copy";
    if (capture.ownership != Ownership::None) how.insert(0, std::string(nameOf(capture.ownership)) + ", ");
    captures.push_back("`" + capture.name + "` (" + how + ")");
  }
  return text + ". It captures " + (captures.empty() ? "nothing" : llvm::join(captures, ", ")) + ".";
}

std::vector<Hint> hintsOf(const ReportedFile &file) {
  std::vector<Hint> hints;
  for (OperationIndex index : file.operations) {
    const Operation &operation = file.operation(index);
    // The protocol has no way to strike a label through.
    std::string label = (operation.dropped.empty() ? "" : "dropped ") + labelOf(operation, file.source());
    hints.push_back({operation.site, operation.source, label, explain(file, operation)});
  }
  return hints;
}

std::vector<Hint> remarksOf(const ReportedFile &file) {
  std::vector<Hint> remarks;
  for (const Closure *closure : file.select(file.result->plan.closures, &Closure::source)) {
    Range head{file.index, closure->source.begin, closure->source.begin + 1};
    remarks.push_back({head.begin, head, "", asMarkdown(explain(*closure))});
  }
  return remarks;
}

} // namespace arc::rewriter
