#include "lsp/features.h"

#include "lsp/positions.h"
#include "report/alignment.h"
#include "report/hints.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Path.h>

namespace arc::rewriter::lsp {
namespace {

enum ProtocolSeverity { ErrorSeverity = 1, WarningSeverity = 2, InformationSeverity = 3 };

/// Undoes the escapes, which stand only outside code. The backticks read well as they are.
std::string asPlainText(llvm::StringRef markdown) {
  std::string text;
  bool isCode = false;
  for (; !markdown.empty(); markdown = markdown.drop_front()) {
    if (markdown.front() == '`') isCode = !isCode;
    if (!isCode && markdown.size() > 1) markdown.consume_front("\\");
    text += markdown.front();
  }
  return text;
}

Json markup(const std::string &markdown, const Capabilities &client) {
  if (client.prefersMarkdown) return {{"kind", "markdown"}, {"value", markdown}};
  return {{"kind", "plaintext"}, {"value", asPlainText(markdown)}};
}

/// Places of the last plan, as they are in the document now.
class View {
public:
  explicit View(const Document &document)
      : document(document), snapshot(*document.planned), result(*snapshot.result), positions(document.text) {}

  /// A macro at the top of the document lies in the preamble, which Clang counts as another file.
  bool isHere(Range range) const { return range.isValid() && result.files[range.file].path == result.files[0].path; }

  std::optional<Json> locationOf(Range range) const {
    if (!range.isValid()) return std::nullopt;
    if (isHere(range)) {
      std::optional<Range> now = snapshot.follow(range);
      if (!now) return std::nullopt;
      return Json{{"uri", document.uri}, {"range", positions.rangeOf(now->begin, now->end)}};
    }
    // An editor does not show the byte order mark of a file that it loads.
    const SourceFile &file = result.files[range.file];
    unsigned start = std::min(file.contentStart(), range.begin);
    Positions other(std::string_view(file.text).substr(start));
    return Json{{"uri", uriOf(file.path)}, {"range", other.rangeOf(range.begin - start, range.end - start)}};
  }

  const Document &document;
  const Snapshot &snapshot;
  const Result &result;
  Positions positions;
};

Json toProtocol(const Diagnostic &diagnostic, const Json &range) {
  Json json{{"range", range},
            {"severity", diagnostic.severity == Severity::Error ? ErrorSeverity : WarningSeverity},
            {"source", "arc"},
            {"message", diagnostic.message}};
  if (diagnostic.problem != Problem::Compiler) json["code"] = describe(diagnostic.problem).name;
  return json;
}

std::optional<Json> toProtocol(const View &view, const Diagnostic &diagnostic, const Capabilities &client) {
  std::optional<Json> location = view.isHere(diagnostic.range) ? view.locationOf(diagnostic.range) : std::nullopt;
  if (!location) return std::nullopt;
  Json json = toProtocol(diagnostic, location->at("range"));
  for (const Note &note : diagnostic.notes) {
    if (!client.showsRelatedInformation)
      json["message"].get_ref<std::string &>() += "\nnote: " + note.message;
    else if (std::optional<Json> noted = view.locationOf(note.range))
      json["relatedInformation"].push_back({{"location", *noted}, {"message", note.message}});
  }
  return json;
}

std::optional<Json> editOf(const View &view, const Fix &fix) {
  Json changes = Json::object();
  for (const Replacement &replacement : fix.replacements) {
    std::optional<Json> location = view.locationOf(replacement.range);
    if (!location) return std::nullopt;
    changes[location->at("uri").get<std::string>()].push_back(
        {{"range", location->at("range")}, {"newText", replacement.text}});
  }
  return Json{{"changes", changes}};
}

std::string firstError(const Result &result) {
  auto error = std::ranges::find(result.diagnostics, Severity::Error, &Diagnostic::severity);
  if (error == result.diagnostics.end()) return "the file could not be read";
  if (!error->range.isValid()) return error->message;
  const SourceFile &file = result.files[error->range.file];
  LineColumn at = file.locate(error->range.begin);
  return llvm::formatv("{0}:{1}:{2}: {3}", llvm::sys::path::filename(file.name), at.line, at.column, error->message);
}

/// For each line of the document, the rewritten line that stands beside it, or the nearest one before.
std::vector<unsigned> linesBeside(const Document &document, const ReportedFile &file, const Positions &output) {
  Positions positions(document.text);
  std::vector<unsigned> lines(positions.lineOf(document.text.size()) + 1);
  for (Row row : alignLines(file)) {
    if (row.original == 0 || row.rewritten == 0) continue;
    if (std::optional<unsigned> start = document.rewritten->follow(file.source().lineStarts[row.original - 1]))
      lines[positions.lineOf(*start)] = output.lineOf(file.rewritten.lineStarts[row.rewritten - 1]);
  }
  for (size_t line = 1; line < lines.size(); ++line) lines[line] = std::max(lines[line], lines[line - 1]);
  return lines;
}

} // namespace

Json inlayHints(const Document &document, const Json &parameters, const Capabilities &client) {
  const Json &range = parameters.at("range");
  Json hints = Json::array();
  if (!document.planned) return hints;
  View view(document);
  unsigned begin = view.positions.offsetOf(range.at("start")), end = view.positions.offsetOf(range.at("end"));
  for (const Hint &hint : hintsOf({view.result, mainFile})) {
    std::optional<unsigned> site = view.snapshot.follow(hint.site);
    if (!site || *site < begin || *site > end) continue;
    auto isSpace = [&](unsigned at) { return at >= document.text.size() || llvm::isSpace(document.text[at]); };
    hints.push_back({{"position", view.positions.positionOf(*site)},
                     {"label", hint.label},
                     {"tooltip", markup(hint.explanation, client)},
                     {"paddingLeft", !isSpace(*site - 1) && isSpace(*site)},
                     {"paddingRight", !isSpace(*site)}});
  }
  return hints;
}

Json hover(const Document &document, const Json &parameters, const Capabilities &client) {
  const Json &position = parameters.at("position");
  if (!document.planned) return nullptr;
  View view(document);
  ReportedFile file(view.result, mainFile);
  unsigned offset = view.positions.offsetOf(position);
  std::vector<Hint> hints = hintsOf(file);
  llvm::append_range(hints, remarksOf(file));

  // What runs at this very place, and else what the innermost code around it causes.
  std::map<std::pair<unsigned, Range>, std::vector<std::string>> found;
  for (const Hint &hint : hints) {
    std::optional<Range> source = view.snapshot.follow(hint.source);
    if (source && source->begin <= offset && offset < source->end)
      found[{source->end - source->begin, *source}].push_back(hint.explanation);
  }
  std::vector<std::string> explanations;
  Range range{mainFile, offset, offset + 1};
  for (const Hint &hint : hints)
    if (view.snapshot.follow(hint.site) == offset) explanations.push_back(hint.explanation);
  if (!found.empty()) {
    range = found.begin()->first.second;
    for (const std::string &explanation : found.begin()->second)
      if (!llvm::is_contained(explanations, explanation)) explanations.push_back(explanation);
  }
  if (explanations.empty()) return nullptr;
  return {{"contents", markup(llvm::join(explanations, "\n\n"), client)},
          {"range", view.positions.rangeOf(range.begin, range.end)}};
}

Json diagnostics(const Document &document, const Capabilities &client) {
  Json found = Json::array();
  Positions positions(document.text);
  if (document.planned) {
    View view(document);
    for (const Diagnostic &diagnostic : view.result.diagnostics)
      if (std::optional<Json> json = toProtocol(view, diagnostic, client)) found.push_back(*json);
  }
  if (document.latest->isPlanned) return found;

  for (const Diagnostic &diagnostic : document.latest->diagnostics) {
    if (diagnostic.problem == Problem::Compiler || diagnostic.range.file != mainFile) continue;
    Json range = positions.rangeOf(diagnostic.range.begin, diagnostic.range.end);
    if (llvm::none_of(found, [&](const Json &kept) { return kept.at("range") == range; }))
      found.push_back(toProtocol(diagnostic, range));
  }
  // A file that has never parsed probably lacks its flags, and silence would look like a broken server.
  if (!document.planned && found.empty())
    found.push_back({{"range", positions.rangeOf(0, 0)},
                     {"severity", InformationSeverity},
                     {"source", "arc"},
                     {"message", "no ARC hints until this is fixed: " + firstError(*document.latest)}});
  return found;
}

Json codeActions(const Document &document, const Json &parameters, const Capabilities &client) {
  const Json &range = parameters.at("range"), &kinds = memberOf(parameters, {"context", "only"});
  Json actions = Json::array();
  if (!client.takesActionLiterals && !client.appliesEdits) return actions;
  if (!kinds.empty() && llvm::none_of(kinds, [](const Json &kind) { return kind == "quickfix"; })) return actions;
  // A fix worked out for older text may no longer be right.
  if (!document.planned || !document.planned->isCurrent()) return actions;
  View view(document);
  auto lineOf = [&](const Json &position) { return view.positions.lineOf(view.positions.offsetOf(position)); };
  unsigned first = lineOf(range.at("start")), last = lineOf(range.at("end"));
  for (const Diagnostic &diagnostic : view.result.diagnostics) {
    std::optional<Json> json = toProtocol(view, diagnostic, client);
    if (!json || lineOf(json->at("range").at("end")) < first || lineOf(json->at("range").at("start")) > last) continue;
    for (const Fix &fix : diagnostic.fixes) {
      std::optional<Json> edit = editOf(view, fix);
      if (!edit) continue;
      Json action{{"title", fix.title}};
      if (client.takesActionLiterals) {
        action.update({{"kind", "quickfix"}, {"diagnostics", Json::array({*json})}, {"edit", *edit}});
        if (client.takesPreferredActions) action["isPreferred"] = &fix == &diagnostic.fixes.front();
      } else {
        Json argument{{"uri", document.uri}, {"version", document.version}, {"edit", *edit}};
        action.update({{"command", applyFixCommand}, {"arguments", Json::array({argument})}});
      }
      actions.push_back(std::move(action));
    }
  }
  return actions;
}

std::optional<Json> editOfCommand(const Document &document, const Json &argument) {
  if (!document.planned || !document.planned->isCurrent() || argument.at("version") != document.version)
    return std::nullopt;
  View view(document);
  for (const Diagnostic &diagnostic : view.result.diagnostics)
    for (const Fix &fix : diagnostic.fixes)
      if (std::optional<Json> edit = editOf(view, fix); edit && *edit == argument.at("edit")) return edit;
  return std::nullopt;
}

Json rewrittenSource(const Document &document) {
  Json answer{{"version", document.version}, {"text", ""}, {"lines", Json::array()}, {"segments", Json::array()}};
  answer["problem"] = document.latest->outputs.empty() ? Json(firstError(*document.latest)) : Json();
  if (!document.rewritten) return answer;

  ReportedFile file(*document.rewritten->result, mainFile);
  Positions positions(document.text), output(file.rewritten.text);
  answer["text"] = file.rewritten.text;
  answer["lines"] = linesBeside(document, file, output);
  for (const Stretch &stretch : stretchesOf(file)) {
    unsigned length = stretch.isCopied ? stretch.outputEnd - stretch.output : 0;
    if (auto source = document.rewritten->follow(Range{mainFile, stretch.source, stretch.source + length}))
      answer["segments"].push_back({{"original", positions.rangeOf(source->begin, source->end)},
                                    {"rewritten", output.rangeOf(stretch.output, stretch.outputEnd)},
                                    {"copied", stretch.isCopied}});
  }
  return answer;
}

} // namespace arc::rewriter::lsp
