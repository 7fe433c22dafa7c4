#include "report/html-diagnostic.h"

#include "report/fix-preview.h"
#include "report/html-pane.h"

#include <llvm/Support/FormatVariadic.h>

namespace arc::rewriter {
namespace {

std::string excerptHtml(const Excerpt &excerpt, Pane::Mark change) {
  SourceFile file;
  file.setText(excerpt.text);
  Pane pane(file);
  for (auto [begin, end] : excerpt.changes) pane.markLines(begin, end, change);
  std::string html;
  for (unsigned line = 1; line <= file.lineStarts.size(); ++line) html += (line > 1 ? "\n" : "") + pane.line(line);
  // A parser drops a line break straight after <pre>.
  return "<pre><code>" + html + "</code></pre>";
}

struct DiagnosticWriter {
  /// A link, if the page has that line.
  std::string place(Range range) const {
    const SourceFile &file = files[range.file];
    LineColumn at = file.locate(range.begin);
    std::optional<size_t> section = addresses.sectionOf(file);
    std::string text = llvm::formatv("{0}:{1}:{2}", escapeHtml(section ? addresses.shortName(*section) : file.name),
                                     at.line, at.column);
    return section ? llvm::formatv(R"(<a href="{0}">{1}</a>)", addresses.of(*section, at.line), text) : text;
  }

  /// A line that the page does not have is quoted.
  std::string statement(Range range, std::string_view label, const std::string &html) const {
    if (!range.isValid()) return llvm::formatv("<p>{0} {1}</p>", label, html);
    const SourceFile &file = files[range.file];
    std::string quote;
    if (!addresses.sectionOf(file))
      quote = excerptHtml({std::string(file.line(file.locate(range.begin).line)), {}}, Pane::Inserted);
    return llvm::formatv("<p>{0}: {1} {2}</p>{3}", place(range), label, html, quote);
  }

  std::string fix(const Fix &fix) const {
    std::string html = llvm::formatv(R"(<div class="fix"><p><b>fix:</b> {0}</p>)", escapeHtml(fix.title));
    for (const Hunk &hunk : previewOf(fix, files))
      html += llvm::formatv(R"(<div class="hunk"><div class="before"><small>Before, at {0}</small>{1}</div>)"
                            R"(<div class="after"><small>After</small>{2}</div></div>)",
                            place(hunk.firstChange), excerptHtml(hunk.before, Pane::Removed),
                            excerptHtml(hunk.after, Pane::Inserted));
    return html + "</div>";
  }

  std::span<const SourceFile> files;
  const Addresses &addresses;
};

} // namespace

std::string_view severityOf(const Diagnostic &diagnostic) {
  return diagnostic.severity == Severity::Error ? "error" : "warning";
}

std::string diagnosticHtml(const Diagnostic &diagnostic, std::span<const SourceFile> files, const Addresses &addresses,
                           std::string_view attributes) {
  DiagnosticWriter writer{files, addresses};
  std::string message = escapeHtml(diagnostic.message);
  if (std::string_view name = describe(diagnostic.problem).name; !name.empty())
    message += llvm::formatv(" <small>[{0}]</small>", name);
  std::string html = llvm::formatv(R"(<div class="diagnostic {0}" role="note" tabindex="-1" {1}>)",
                                   severityOf(diagnostic), attributes);
  html += writer.statement(diagnostic.range, llvm::formatv("<b>{0}:</b>", severityOf(diagnostic)).str(), message);
  for (const Note &note : diagnostic.notes)
    html += R"(<div class="note">)" + writer.statement(note.range, "note:", escapeHtml(note.message)) + "</div>";
  for (const Fix &fix : diagnostic.fixes) html += writer.fix(fix);
  return html + "</div>\n";
}

} // namespace arc::rewriter
