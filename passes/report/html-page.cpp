#include "report/html-page.h"

#include "report/alignment.h"
#include "report/hints.h"
#include "report/html-pane.h"
#include "report/page-assets.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Base64.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/SHA256.h>

#include <set>

namespace arc::rewriter {
namespace {

using llvm::formatv;

/// The browser lays out only the chunks that are in view.
constexpr size_t rowsPerChunk = 100;

std::string counted(size_t count, std::string_view noun) {
  return formatv("{0} {1}{2}", count, noun, count == 1 ? "" : "s");
}

std::string diagnosticHtml(const Result &result, const Diagnostic &diagnostic) {
  auto place = [&](Range range) -> std::string {
    if (!range.isValid()) return "";
    const SourceFile &file = result.files[range.file];
    LineColumn at = file.locate(range.begin);
    return formatv("{0}:{1}:{2}: ", escapeHtml(file.name), at.line, at.column);
  };
  std::string_view name = describe(diagnostic.problem).name;
  std::string html = formatv(R"(<div class="diagnostic {0}" role="note" tabindex="-1"><p>{1}<b>{0}:</b> {2})",
                             diagnostic.severity == Severity::Error ? "error" : "warning", place(diagnostic.range),
                             escapeHtml(diagnostic.message));
  if (!name.empty()) html += formatv(" <small>[{0}]</small>", name);
  for (const Note &note : diagnostic.notes)
    html += formatv(R"(<p class="note">{0}note: {1})", place(note.range), escapeHtml(note.message));
  for (const Fix &fix : diagnostic.fixes) html += formatv(R"(<p class="note">fix: {0})", escapeHtml(fix.title));
  return html + "</div>\n";
}

class Section {
public:
  Section(const ReportedFile &file, size_t number)
      : file(file), number(number), original(file.source()), rewritten(file.rewritten), offsets(file) {
    for (const Stretch &stretch : stretchesOf(file))
      if (!stretch.isCopied) markInserted(stretch);
    if (file.hasOutput())
      for (OperationIndex index : file.operations) addOperation(index);
    for (const Closure *closure : file.select(file.result->plan.closures, &Closure::source)) addClosure(*closure);
    for (const Diagnostic *diagnostic : file.select(file.result->diagnostics, &Diagnostic::range))
      addDiagnostic(*diagnostic);
  }

  std::string html() const {
    std::string html = formatv(R"(<section id="file{0}"><h2>{1} <small>{2}</small></h2>)", number,
                               escapeHtml(file.source().name), summary());
    html += R"(<div class="row sides"><span></span><b>Original</b><span></span><b>Rewritten</b></div>)";
    std::vector<Row> rows = alignLines(file);
    for (size_t first = 0; first < rows.size(); first += rowsPerChunk) {
      html += R"(<div class="chunk">)";
      for (Row row : llvm::ArrayRef(rows).drop_front(first).take_front(rowsPerChunk)) html += rowHtml(row);
      html += "</div>";
    }
    return html + "</section>\n";
  }

private:
  void markInserted(const Stretch &stretch) {
    // Indentation stays unmarked.
    for (unsigned at = stretch.output; at < stretch.outputEnd;) {
      llvm::StringRef line = llvm::StringRef(file.rewritten.text).slice(at, stretch.outputEnd).split('\n').first;
      rewritten.mark(at + line.size() - line.ltrim().size(), at + line.rtrim().size(), Pane::Inserted);
      at += line.size() + 1;
    }
  }

  std::string explained(Range source, std::string_view title, std::string_view reason) const {
    return formatv(R"(tabindex="0" data-source="{0} {1}" data-title="{2}" data-reason="{3}")",
                   original.placeOf(source.begin), original.placeOf(source.end), escapeHtml(title), escapeHtml(reason));
  }

  void addOperation(OperationIndex index) {
    const Operation &operation = file.operation(index);
    std::string attributes =
        formatv(R"(id="op{0}-{1}" class="op {2}" {3})", number, index, nameOf(groupOf(operation.call)),
                explained(operation.source, callWithSubject(operation) + (operation.isGuard ? ", in a guard" : ""),
                          operation.reason));
    if (operation.partner) attributes += formatv(R"( data-partner="op{0}-{1}")", number, *operation.partner);
    if (!operation.dropped.empty()) {
      unsigned at = offsets.toRewritten(operation.site);
      if (at > 0 && file.rewritten.text[at - 1] == '\r') --at;
      attributes += formatv(R"( data-dropped="{0}" data-label="{1}")", escapeHtml(operation.dropped),
                            escapeHtml(labelOf(operation, file.source())));
      rewritten.enclose(at, at, "<del " + attributes + ">", "</del>");
      ++dropped;
    } else if (operation.rewritten.isValid()) {
      rewritten.enclose(operation.rewritten.begin, operation.rewritten.end, "<ins " + attributes + ">", "</ins>");
      ++calls;
    }
  }

  void addClosure(const Closure &closure) {
    unsigned at = closure.source.begin;
    // Closures out of one macro all start at its name.
    if (file.source().text[at] != (closure.isBlock ? '^' : '[')) return;
    std::string attributes = explained(closure.source, closure.isBlock ? "block" : "lambda", explain(closure));
    if (closureStarts.insert(at).second)
      original.enclose(at, at + 1, R"(<span class="closure block" )" + attributes + ">", "</span>");
  }

  void addDiagnostic(const Diagnostic &diagnostic) {
    bool isError = diagnostic.severity == Severity::Error;
    ++(isError ? errors : warnings);
    const SourceFile &source = file.source();
    unsigned line = source.locate(std::min<size_t>(diagnostic.range.begin, source.text.size() - 1)).line;
    unsigned lineEnd = line < source.lineStarts.size() ? source.lineStarts[line] : source.text.size();
    original.mark(diagnostic.range.begin, std::min(diagnostic.range.end, lineEnd),
                  isError ? Pane::Error : Pane::Warning);
    diagnosticsByLine[line] += diagnosticHtml(*file.result, diagnostic);
  }

  std::string summary() const {
    std::string text = counted(calls, "call");
    if (!file.source().isRewritten()) text = "left as it is";
    if (!file.hasOutput()) text = "not rewritten, because of errors";
    if (dropped > 0) text += formatv(", {0} dropped", dropped);
    if (warnings > 0) text += ", " + counted(warnings, "warning");
    if (errors > 0) text += ", " + counted(errors, "error");
    return text;
  }

  std::string rowHtml(Row row) const {
    auto cell = [](const Pane &pane, std::string_view side, unsigned line) -> std::string {
      if (line == 0) return R"(<i></i><span class="gap"></span>)";
      return formatv(R"(<i data-number="{0}"></i><code class="{1}">{2}</code>)", line, side, pane.line(line));
    };
    std::string html = R"(<div class="row">)" + cell(original, "original", row.original) +
                       cell(rewritten, "rewritten", row.rewritten) + "</div>\n";
    auto diagnostics = diagnosticsByLine.find(row.original);
    return diagnostics == diagnosticsByLine.end() ? html : html + diagnostics->second;
  }

  const ReportedFile &file;
  size_t number;
  Pane original, rewritten;
  OffsetMap offsets;
  std::map<unsigned, std::string> diagnosticsByLine;
  std::set<unsigned> closureStarts;
  unsigned calls = 0, dropped = 0, warnings = 0, errors = 0;
};

/// Diagnostics that have no line on the page.
std::string unplacedDiagnostics(std::span<const Result> results) {
  std::string html;
  for (const Result &result : results)
    for (const Diagnostic &diagnostic : result.diagnostics)
      if (!diagnostic.range.isValid() || result.files[diagnostic.range.file].kind == FileKind::System)
        html += diagnosticHtml(result, diagnostic);
  return html;
}

std::string header(const std::vector<ReportedFile> &files) {
  std::string html = R"(<header><h1>What ARC did</h1><ul aria-label="Kinds of call">)";
  using enum CallGroup;
  for (CallGroup group : {Retain, Release, Store, Weak, Pool, Return, Block})
    html += formatv(R"(<li class="{0}">{0}</li>)", nameOf(group));
  html += "</ul><p><kbd>j</kbd> <kbd>k</kbd> next and previous call, <kbd>p</kbd> its partner, <kbd>w</kbd> next "
          R"(warning</p><button id="theme" type="button">Light / dark</button></header>)";
  if (files.size() < 2) return html;
  html += R"(<nav aria-label="Files">)";
  for (auto [number, file] : llvm::enumerate(files))
    html += formatv(R"(<a href="#file{0}">{1}</a> )", number, escapeHtml(file.source().name));
  return html + "</nav>";
}

} // namespace

std::string htmlPage(std::span<const Result> results) {
  std::vector<ReportedFile> files = reportedFiles(results);
  std::string body = header(files) + "<main>" + unplacedDiagnostics(results);
  for (auto [number, file] : llvm::enumerate(files)) body += Section(file, number).html();
  return formatv(R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{0}'">
<title>{1}what ARC did</title>
<style>{2}</style>
<body>{3}</main>
<div id="reason" role="tooltip" hidden></div>
<script>{4}</script>
)",
                 llvm::encodeBase64(llvm::SHA256::hash(llvm::arrayRefFromStringRef(pageScript))),
                 files.empty() ? "" : escapeHtml(files.front().source().name) + ": ", pageStyle, body, pageScript);
}

} // namespace arc::rewriter
