#include "emit/assemble.h"

#include "emit/line-directive.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

#include <array>
#include <map>

namespace arc::rewriter {
namespace {

/// A directive of the source, found again in the output. Without `include` it is replaced by `text`.
struct Directive {
  Range source;
  const Include *include = nullptr;
  std::string text = {};
};

/// The names in `__has_include("name")` that are found beside the file, and so only from there.
std::vector<Include> neighboursTestedBy(const SourceFile &source, FileIndex file) {
  static const llvm::Regex test(R"-(^__has_include[[:blank:]]*\([[:blank:]]*"([^"]+)")-");
  std::vector<Include> neighbours;
  for (size_t at = source.text.find("__has_include"); at != std::string::npos;
       at = source.text.find("__has_include", at + 1)) {
    llvm::SmallVector<llvm::StringRef> groups;
    if (!test.match(llvm::StringRef(source.text).substr(at).split('\n').first, &groups)) continue;
    llvm::SmallString<256> path;
    if (llvm::sys::fs::real_path(llvm::sys::path::parent_path(source.path) + "/" + groups[1], path)) continue;
    auto begin = static_cast<unsigned>(groups[1].begin() - source.text.data());
    Range name{file, begin, begin + static_cast<unsigned>(groups[1].size())};
    neighbours.push_back({name, groups[1].str(), path.str().str(), noFile, /*isBesideIncluder=*/true});
  }
  return neighbours;
}

/// The directives by their offset in the output.
std::map<size_t, Directive> locate(const std::map<unsigned, Directive> &bySource, const Output &output) {
  std::map<size_t, Directive> byOutput;
  for (auto [index, segment] : llvm::enumerate(output.segments)) {
    if (!segment.isCopied) continue;
    size_t end = index + 1 < output.segments.size() ? output.segments[index + 1].output : output.text.size();
    auto inside = llvm::make_range(bySource.lower_bound(segment.source),
                                   bySource.lower_bound(segment.source + (end - segment.output)));
    for (const auto &[offset, directive] : inside)
      byOutput.emplace(segment.output + offset - segment.source, directive);
  }
  return byOutput;
}

std::string comment(std::string_view words, llvm::StringRef name) {
  return "/* " + std::string(words) + llvm::join(llvm::split(name, "*/"), "* /") + " */";
}

/// Clang reports unused constants and `static inline` functions only in the main file, which a header now is part of.
constexpr std::array beforeHeader{"#ifdef __clang__", "#pragma clang diagnostic push",
                                  "#pragma clang diagnostic ignored \"-Wunused-function\"",
                                  "#pragma clang diagnostic ignored \"-Wunused-const-variable\"", "#endif"};
constexpr std::array afterHeader{"#ifdef __clang__", "#pragma clang diagnostic pop", "#endif"};

} // namespace

std::string includeDirective(std::string_view name) {
  // A header's name has no escapes, but there are two kinds of brackets.
  bool hasQuote = name.find('"') != std::string_view::npos;
  return (hasQuote ? "#include <" : "#include \"") + std::string(name) + (hasQuote ? ">" : "\"");
}

Assembler::Assembler(const Result &result, bool lineDirectives, Respell respell)
    : result(result), lineDirectives(lineDirectives), respell(std::move(respell)) {
  std::multimap<std::string_view, FileIndex> includers;
  std::vector<FileIndex> pending;
  for (auto [index, file] : llvm::enumerate(result.files)) {
    if (result.isChanged(index)) pending.push_back(index);
    for (const Include &include : file.includes) includers.emplace(include.path, index);
  }
  while (!pending.empty()) {
    const std::string &path = result.files[pending.back()].path;
    pending.pop_back();
    if (!inlinedPaths.insert(path).second) continue;
    for (auto [included, includer] : llvm::make_range(includers.equal_range(path))) pending.push_back(includer);
  }
}

std::vector<FileIndex> Assembler::forcedIncludes() const {
  std::set<FileIndex> entered;
  for (const SourceFile &file : result.files)
    for (const Include &include : file.includes) entered.insert(include.entered);
  std::vector<FileIndex> forced;
  for (FileIndex file = mainFile + 1; file < result.files.size(); ++file)
    if (!entered.contains(file) && result.files[file].kind != FileKind::System && isInlined(file))
      forced.push_back(file);
  return forced;
}

std::string Assembler::assemble(FileIndex file) {
  const SourceFile &source = result.files[file];
  std::string text = source.text.substr(0, source.contentStart());
  append(file, text);
  return text;
}

std::string Assembler::assembleUnit() {
  const SourceFile &main = result.files[mainFile];
  std::vector<FileIndex> forced = forcedIncludes();
  if (forced.empty() && !isInlined(mainFile)) return main.text;
  std::string text = main.text.substr(0, main.contentStart());
  for (FileIndex header : forced) {
    const std::string &name = result.files[header].name;
    text += comment("begin ", name);
    appendHeader(header, main.lineEnding(), text);
    (text += comment("end ", name)) += main.lineEnding();
  }
  append(mainFile, text);
  return text;
}

void Assembler::append(FileIndex file, std::string &text) {
  const SourceFile &source = result.files[file];
  Output unchanged;
  if (!result.isChanged(file)) unchanged = {source.text, {{0, 0, true}}};
  const Output &output = result.isChanged(file) ? result.outputs[file] : unchanged;
  // The renderer has numbered a dialect file's lines already.
  if (lineDirectives && source.kind != FileKind::Dialect)
    (text += lineDirective(1, source.name)) += source.lineEnding();

  std::map<unsigned, Directive> directives;
  for (const Include &include : source.includes) directives[include.directive.begin] = {include.directive, &include};
  if (file != mainFile && source.pragmaOnce.isValid()) directives[source.pragmaOnce.begin] = {source.pragmaOnce};
  for (const Include &tested : neighboursTestedBy(source, file))
    if (std::optional<std::string> name = respell(file, tested))
      directives[tested.directive.begin] = {tested.directive, nullptr, *name};

  size_t done = source.contentStart();
  for (const auto &[offset, directive] : locate(directives, output)) {
    text.append(output.text, done, offset - done);
    done = offset + directive.source.end - directive.source.begin;
    if (directive.include) appendInclude(file, *directive.include, text);
    text += directive.text;
    directives.erase(directive.source.begin);
  }
  text.append(output.text, done);

  for (const auto &[offset, lost] : directives)
    if (lost.include && inlinedPaths.contains(lost.include->path))
      errors.push_back({Problem::Unsupported,
                        Severity::Error,
                        lost.source,
                        "this #include stands inside code that is replaced; move it out",
                        {},
                        {}});
}

void Assembler::appendInclude(FileIndex includer, const Include &include, std::string &text) {
  const SourceFile &source = result.files[includer];
  std::string_view lineEnding = source.lineEnding();
  auto written = llvm::StringRef(source.text).slice(include.directive.begin, include.directive.end);
  bool spansLines = written.contains('\n');
  if (!inlinedPaths.contains(include.path)) {
    std::optional<std::string> name = respell(includer, include);
    // `#include_next` counts from the folder of its header, which the output is not in.
    if (includer != mainFile && written.contains("include_next ")) name = include.path;
    if (name && spansLines) (text += '\\') += lineEnding;
    text += name ? includeDirective(*name) : written.str();
    return;
  }
  bool isEntered = include.entered != noFile;
  if (isEntered) {
    text += comment("begin ", include.spelling);
    appendHeader(include.entered, lineEnding, text);
  }
  if (lineDirectives && (isEntered || spansLines))
    (text += lineDirective(source.locate(include.directive.end).line, source.name)) += lineEnding;
  text += comment(isEntered ? "end " : "included above: ", include.spelling);
}

void Assembler::appendHeader(FileIndex header, std::string_view lineEnding, std::string &text) {
  text += lineEnding;
  bool isOutermost = !std::exchange(isInHeader, true);
  if (isOutermost) (text += llvm::join(beforeHeader, lineEnding)) += lineEnding;
  append(header, text);
  if (!text.ends_with('\n')) text += lineEnding;
  if (text.ends_with("\\\n") || text.ends_with("\\\r\n")) text += lineEnding;
  if (isOutermost) (text += llvm::join(afterHeader, lineEnding)) += lineEnding;
  isInHeader = !isOutermost;
}

} // namespace arc::rewriter
