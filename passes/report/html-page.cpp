#include "report/html-page.h"

#include "report/html-diagnostic.h"
#include "report/html-pane.h"
#include "report/html-section.h"
#include "report/page-assets.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Base64.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/SHA256.h>

namespace arc::rewriter {
namespace {

std::string outlineEntry(const PageFile &shown, const Addresses &addresses) {
  const ReportedFile &file = shown.file;
  std::string html = llvm::formatv(R"(<li><a href="{0}" title="{1}"><b>{2}</b> <small>{3}</small></a><ul>)",
                                   addresses.of(shown.section), escapeHtml(file.source().name),
                                   escapeHtml(addresses.shortName(shown.section)), diagnosticCountsHtml(shown));
  Range outer;
  for (const FunctionTable *function : file.select(file.result->plan.functions, &FunctionTable::source)) {
    // Closures are found in their function. Functions out of one macro share its range.
    if (function->source.begin < outer.end && function->source != outer) continue;
    outer = function->source;
    html +=
        llvm::formatv(R"(<li><a href="{0}" title="{1}">{1}</a></li>)",
                      addresses.of(shown.section, file.source().locate(outer.begin).line), escapeHtml(function->name));
  }
  return html + "</ul></li>\n";
}

std::string legend() {
  std::string html;
  using enum CallGroup;
  for (CallGroup group : {Retain, Release, Store, Weak, Pool, Return, Block})
    html += llvm::formatv(R"(<li class="{0}">{0}</li>)", nameOf(group));
  return html;
}

std::string hashOf(std::string_view script) {
  return llvm::encodeBase64(llvm::SHA256::hash(llvm::arrayRefFromStringRef(script)));
}

} // namespace

std::string htmlPage(std::span<const Result> results, const DiagnosticLog &log) {
  std::vector<ReportedFile> files = reportedFiles(results);
  Addresses addresses(files);
  std::vector<PageFile> shown;
  shown.reserve(files.size());
  for (auto [section, file] : llvm::enumerate(files)) shown.push_back({file, section, {}});

  std::string outline, content;
  for (const Diagnostic &diagnostic : log.diagnostics) {
    auto section = diagnostic.range.isValid() ? addresses.sectionOf(log.files[diagnostic.range.file]) : std::nullopt;
    // One that has no line on the page stands at the top.
    if (section && !files[*section].source().text.empty())
      shown[*section].diagnostics.push_back(&diagnostic);
    else
      content += diagnosticHtml(diagnostic, log.files, addresses);
  }
  for (const PageFile &file : shown) {
    outline += outlineEntry(file, addresses);
    content += sectionHtml(file, log, addresses);
  }
  std::string title = files.empty() ? "" : escapeHtml(files.front().source().name) + ": ";
  return llvm::formatv(pageFrame, hashOf(themeScript), hashOf(pageScript), title, pageStyle, themeScript, outline,
                       legend(), content, pageScript);
}

} // namespace arc::rewriter
