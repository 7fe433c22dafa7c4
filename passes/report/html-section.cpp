#include "report/html-section.h"

#include "report/alignment.h"
#include "report/hints.h"
#include "report/html-diagnostic.h"
#include "report/html-pane.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

#include <set>

namespace arc::rewriter {
namespace {

using llvm::formatv;

/// The browser lays out only the chunks that are in view.
constexpr size_t rowsPerChunk = 100;

std::string counted(size_t count, std::string_view noun) {
  return formatv("{0} {1}{2}", count, noun, count == 1 ? "" : "s");
}

class Section {
public:
  Section(const PageFile &shown, const DiagnosticLog &log, const Addresses &addresses)
      : shown(shown), file(shown.file), addresses(addresses), original(file.source()), rewritten(file.rewritten),
        offsets(file) {
    for (const Stretch &stretch : stretchesOf(file))
      if (!stretch.isCopied) rewritten.markLines(stretch.output, stretch.outputEnd, Pane::Inserted);
    if (file.hasOutput())
      for (OperationIndex index : file.operations) addOperation(index);
    for (const Closure *closure : file.select(file.result->plan.closures, &Closure::source)) addClosure(*closure);
    for (const Diagnostic *diagnostic : shown.diagnostics) addDiagnostic(*diagnostic, log);
  }

  std::string html() const {
    std::string html = formatv(R"(<section data-address="{0}"><h2><span>{1}</span> <small>{2}</small></h2>)",
                               addresses.of(shown.section), escapeHtml(file.source().name), summary());
    html += R"(<div class="sides"><b>Original</b><b>Rewritten</b></div>)";
    std::vector<Row> rows = alignLines(file);
    for (size_t first = 0; first < rows.size(); first += rowsPerChunk) {
      html += R"(<div class="chunk">)";
      for (Row row : llvm::ArrayRef(rows).drop_front(first).take_front(rowsPerChunk)) html += rowHtml(row);
      html += "</div>";
    }
    return html + "</section>\n";
  }

private:
  /// The last part of an address, such as `14-call2`. It counts within the line, so other lines' calls do not shift it.
  std::string nextPlace(unsigned line, std::string_view kind) {
    std::string place = formatv("{0}-{1}", line, kind);
    return formatv(R"(data-place="{0}{1}")", place, ++placesTaken[place]);
  }

  std::string extentOf(Range range) const { return original.placeOf(range.begin) + " " + original.placeOf(range.end); }
  std::string idOf(OperationIndex index) const { return formatv("op{0}-{1}", shown.section, index); }

  std::string explained(Range source, std::string_view title, std::string_view reason) const {
    return formatv(R"(tabindex="0" data-source="{0}" data-title="{1}" data-reason="{2}")", extentOf(source),
                   escapeHtml(title), escapeHtml(reason));
  }

  std::string balanced(const Operation &operation) const {
    std::optional<Balance> balance = balanceOf(file, operation);
    if (!balance) return "";
    std::string attributes = formatv(R"( data-balances="{0}")", escapeHtml(balance->sentence));
    if (operation.partner)
      attributes += formatv(R"( data-partner="{0}")", idOf(*operation.partner));
    else
      attributes += formatv(R"( data-origin="{0}")", extentOf(balance->source));
    std::vector<std::string> stores;
    for (OperationIndex store : file.storesBalancedBy(operation)) stores.push_back(idOf(store));
    if (!stores.empty()) attributes += formatv(R"( data-stores="{0}")", llvm::join(stores, " "));
    return attributes;
  }

  void addOperation(OperationIndex index) {
    const Operation &operation = file.operation(index);
    std::string title = callWithSubject(operation) + (operation.isGuard ? ", in a guard" : "");
    std::string attributes = formatv(R"(id="{0}" class="op {1}" {2} {3}{4})", idOf(index),
                                     nameOf(groupOf(operation.call)), nextPlace(file.lineOf(operation), "call"),
                                     explained(operation.source, title, operation.reason), balanced(operation));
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
    if (file.source().text[at] != (closure.isBlock ? '^' : '[') || !closureStarts.insert(at).second) return;
    std::string_view kind = closure.isBlock ? "block" : "lambda";
    original.enclose(at, at + 1,
                     formatv(R"(<span class="closure block" {0} {1}>)", nextPlace(file.source().locate(at).line, kind),
                             explained(closure.source, kind, explain(closure))),
                     "</span>");
  }

  void addDiagnostic(const Diagnostic &diagnostic, const DiagnosticLog &log) {
    const SourceFile &source = file.source();
    unsigned line = source.locate(std::min<size_t>(diagnostic.range.begin, source.text.size() - 1)).line;
    unsigned lineEnd = line < source.lineStarts.size() ? source.lineStarts[line] : source.text.size();
    original.mark(diagnostic.range.begin, std::min(diagnostic.range.end, lineEnd),
                  diagnostic.severity == Severity::Error ? Pane::Error : Pane::Warning);
    diagnosticsByLine[line] +=
        diagnosticHtml(diagnostic, log.files, addresses, nextPlace(line, severityOf(diagnostic)));
  }

  std::string summary() const {
    std::string html = counted(calls, "call");
    if (!file.source().isRewritten()) html = "left as it is";
    if (!file.hasOutput()) html = "not rewritten, because of errors";
    if (dropped > 0) html += formatv(", {0} dropped", dropped);
    if (!shown.diagnostics.empty()) html += ", " + diagnosticCountsHtml(shown);
    return html;
  }

  std::string rowHtml(Row row) const {
    auto cell = [](const Pane &pane, std::string_view side, unsigned line) -> std::string {
      if (line == 0) return R"(<span class="gap"></span>)";
      return formatv(R"(<a data-number="{0}"></a><code class="{1}">{2}</code>)", line, side, pane.line(line));
    };
    bool isSame =
        row.original && row.rewritten && file.source().line(row.original) == file.rewritten.line(row.rewritten);
    std::string html = formatv(R"(<div class="row{0}">{1}{2}</div>)", isSame ? " same" : "",
                               cell(original, "original", row.original), cell(rewritten, "rewritten", row.rewritten));
    auto diagnostics = diagnosticsByLine.find(row.original);
    return html + "\n" + (diagnostics == diagnosticsByLine.end() ? "" : diagnostics->second);
  }

  const PageFile &shown;
  const ReportedFile &file;
  const Addresses &addresses;
  Pane original, rewritten;
  OffsetMap offsets;
  std::map<unsigned, std::string> diagnosticsByLine;
  std::map<std::string, unsigned> placesTaken;
  std::set<unsigned> closureStarts;
  unsigned calls = 0, dropped = 0;
};

} // namespace

std::string sectionHtml(const PageFile &shown, const DiagnosticLog &log, const Addresses &addresses) {
  return Section(shown, log, addresses).html();
}

std::string diagnosticCountsHtml(const PageFile &shown) {
  std::map<std::string_view, size_t> counts;
  for (const Diagnostic *diagnostic : shown.diagnostics) ++counts[severityOf(*diagnostic)];
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (auto [severity, count] : counts)
    parts.push_back(formatv(R"(<span class="count {0}">{1}</span>)", severity, counted(count, severity)));
  return llvm::join(parts, ", ");
}

} // namespace arc::rewriter
