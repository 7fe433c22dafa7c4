#include "diagnostics/structured.h"

#include "diagnostics/json.h"
#include "diagnostics/line-hashes.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

namespace arc::rewriter {
namespace {

using Json = OrderedJson;

const char *nameOf(Severity severity) { return severity == Severity::Error ? "error" : "warning"; }

Json rangeAsJson(Range range, std::span<const SourceFile> files) {
  if (!range.isValid()) return nullptr;
  const SourceFile &file = files[range.file];
  return {{"file", file.name}, {"begin", placeAsJson(file, range.begin)}, {"end", placeAsJson(file, range.end)}};
}

std::string percentEncoded(llvm::StringRef path) {
  std::string encoded;
  for (char byte : path)
    encoded += llvm::isAlnum(byte) || llvm::StringRef("/-._~").contains(byte)
                   ? std::string(1, byte)
                   : "%" + llvm::toHex(llvm::StringRef(&byte, 1));
  return encoded;
}

class Sarif {
public:
  Sarif(std::span<const SourceFile> files, llvm::StringRef baseDirectory)
      : files(files), base(baseDirectory.rtrim('/').str() + "/") {}

  Json run(std::span<const Diagnostic> diagnostics, std::span<const std::string> subjects,
           std::string_view toolVersion) {
    Json results = Json::array();
    for (auto [index, diagnostic] : llvm::enumerate(diagnostics))
      results.push_back(result(diagnostic, index < subjects.size() ? subjects[index] : base));
    Json driver{{"name", "arc-rewrite"}, {"version", toolVersion}, {"rules", arrayOf(allProblems(), rule)}};
    return {{"tool", {{"driver", driver}}},
            {"originalUriBaseIds", {{"SRCROOT", {{"uri", "file://" + percentEncoded(base)}}}}},
            {"columnKind", "unicodeCodePoints"},
            {"results", results}};
  }

private:
  static Json message(std::string_view text) { return {{"text", text}}; }
  static std::string_view idOf(const ProblemInfo &info) { return info.name.empty() ? "invalid-input" : info.name; }

  static std::string helpFor(const ProblemInfo &info) {
    if (info.name.empty())
      return "The file cannot be read, or Clang refuses it. Check its path and its compiler flags.";
    std::string name(info.name),
        help = "The section '" + name + "' of arc-rewrite's docs/diagnostics.md has an example.";
    if (info.severity == Severity::Error) return help;
    return help + " '// arc-ignore(" + name + ")' silences one line, and -Wno-" + name + " turns the warning off.";
  }

  static Json rule(const ProblemInfo &info) {
    const char *effect = info.severity == Severity::Error ? ". The file is not rewritten."
                                                          : ". The file is rewritten, but the program may be wrong.";
    return {{"id", idOf(info)},
            {"shortDescription", message(info.summary)},
            {"fullDescription", message(std::string(info.summary) + effect)},
            {"help", message(helpFor(info))},
            {"defaultConfiguration", {{"level", nameOf(info.severity)}}}};
  }

  Json artifact(llvm::StringRef path) const {
    if (path.consume_front(base)) return {{"uri", path.empty() ? "." : percentEncoded(path)}, {"uriBaseId", "SRCROOT"}};
    return {{"uri", "file://" + percentEncoded(path)}};
  }

  static LineColumn inCodePoints(const SourceFile &file, unsigned offset) {
    LineColumn place = file.locate(offset);
    std::string before(file.line(place.line).substr(0, place.column - 1));
    if (!llvm::json::isUTF8(before)) before = llvm::json::fixUTF8(before);
    place.column = 1 + llvm::count_if(before, [](unsigned char byte) { return (byte & 0xC0) != 0x80; });
    return place;
  }

  Json region(Range range) const {
    LineColumn begin = inCodePoints(files[range.file], range.begin), end = inCodePoints(files[range.file], range.end);
    return {{"startLine", begin.line}, {"startColumn", begin.column}, {"endLine", end.line}, {"endColumn", end.column}};
  }

  Json location(Range range) const {
    if (!range.isValid()) return Json::object();
    return {{"physicalLocation", {{"artifactLocation", artifact(files[range.file].path)}, {"region", region(range)}}}};
  }

  Json fix(const Fix &fix) const {
    std::map<FileIndex, Json> replacements;
    for (const auto &[range, text] : fix.replacements)
      replacements[range.file].push_back({{"deletedRegion", region(range)}, {"insertedContent", message(text)}});
    auto change = [&](const auto &entry) -> Json {
      return {{"artifactLocation", artifact(files[entry.first].path)}, {"replacements", entry.second}};
    };
    return {{"description", message(fix.title)}, {"artifactChanges", arrayOf(replacements, change)}};
  }

  Json startOf(const std::string &path) const {
    Json start{{"startLine", 1}, {"startColumn", 1}, {"endLine", 1}, {"endColumn", 1}};
    return {{"physicalLocation", {{"artifactLocation", artifact(path)}, {"region", start}}}};
  }

  std::string fingerprint(const Diagnostic &diagnostic) {
    Range range = diagnostic.range;
    if (!range.isValid()) return lineHashes(diagnostic.message).front();
    auto [known, isNew] = hashesByFile.try_emplace(range.file);
    if (isNew) known->second = lineHashes(files[range.file].text);
    return known->second[std::min<size_t>(files[range.file].locate(range.begin).line, known->second.size()) - 1];
  }

  Json result(const Diagnostic &diagnostic, const std::string &subject) {
    Json result{{"ruleId", idOf(describe(diagnostic.problem))},
                {"level", nameOf(diagnostic.severity)},
                {"message", message(diagnostic.message)}};
    result["locations"].push_back(diagnostic.range.isValid() ? location(diagnostic.range) : startOf(subject));
    result["partialFingerprints"]["primaryLocationLineHash"] = fingerprint(diagnostic);
    for (auto [index, note] : llvm::enumerate(diagnostic.notes)) {
      Json related = location(note.range);
      related["id"] = index;
      related["message"] = message(note.message);
      result["relatedLocations"].push_back(related);
    }
    for (const Fix &offered : diagnostic.fixes) result["fixes"].push_back(fix(offered));
    return result;
  }

  std::span<const SourceFile> files;
  std::string base;
  std::map<FileIndex, std::vector<std::string>> hashesByFile;
};

} // namespace

Json placeAsJson(const SourceFile &file, unsigned offset) {
  LineColumn found = file.locate(offset);
  return {{"line", found.line}, {"column", found.column}, {"offset", offset}};
}

Json diagnosticArray(std::span<const Diagnostic> diagnostics, std::span<const SourceFile> files) {
  auto note = [&](const Note &note) -> Json {
    return {{"message", note.message}, {"range", rangeAsJson(note.range, files)}};
  };
  auto replacement = [&](const Replacement &replacement) -> Json {
    return {{"range", rangeAsJson(replacement.range, files)}, {"text", replacement.text}};
  };
  auto fix = [&](const Fix &fix) -> Json {
    return {{"title", fix.title}, {"replacements", arrayOf(fix.replacements, replacement)}};
  };
  auto entry = [&](const Diagnostic &diagnostic) -> Json {
    std::string_view name = describe(diagnostic.problem).name;
    return {{"name", name.empty() ? Json() : Json(name)},
            {"severity", nameOf(diagnostic.severity)},
            {"message", diagnostic.message},
            {"range", rangeAsJson(diagnostic.range, files)},
            {"notes", arrayOf(diagnostic.notes, note)},
            {"fixes", arrayOf(diagnostic.fixes, fix)}};
  };
  return arrayOf(diagnostics, entry);
}

std::string diagnosticsAsJson(std::span<const Diagnostic> diagnostics, std::span<const SourceFile> files) {
  return textOf({{"version", 1}, {"diagnostics", diagnosticArray(diagnostics, files)}});
}

std::string diagnosticsAsSarif(std::span<const Diagnostic> diagnostics, std::span<const SourceFile> files,
                               std::string_view toolVersion, std::string_view baseDirectory,
                               std::span<const std::string> subjects) {
  return textOf({{"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/os/schemas/sarif-schema-2.1.0.json"},
                 {"version", "2.1.0"},
                 {"runs", Json::array({Sarif(files, baseDirectory).run(diagnostics, subjects, toolVersion)})}});
}

} // namespace arc::rewriter
