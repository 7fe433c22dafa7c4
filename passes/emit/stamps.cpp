#include "emit/stamps.h"

#include "emit/line-directive.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

#include <set>

namespace arc::rewriter {
namespace {

bool isSource(const SourceFile &file) {
  std::string extension = llvm::sys::path::extension(file.path).lower();
  return file.name == "<stdin>" || llvm::is_contained({".cpp", ".cc", ".cxx", ".c++", ".cp", ".c"}, extension);
}

/// From the file's name alone, which is the same wherever the header is rewritten or installed.
std::string stampOf(const SourceFile &header) {
  std::string name = "ARC_REWRITTEN_";
  for (char byte : llvm::sys::path::filename(header.path)) name += llvm::isAlnum(byte) ? llvm::toUpper(byte) : '_';
  return name;
}

/// More than a preface.
bool hasEdits(const Result &result, FileIndex file) {
  const SourceFile &source = result.files[file];
  return result.isChanged(file) && !result.outputs[file].text.ends_with(source.text.substr(source.contentStart()));
}

using Stamps = std::set<std::string>;

/// Of all the headers that `includes` lead to.
Stamps expectedStamps(const Result &result, std::vector<Include> includes) {
  std::multimap<std::string_view, FileIndex> inclusions;
  for (auto [index, header] : llvm::enumerate(result.files))
    if (header.isRewritten()) inclusions.emplace(header.path, index);
  Stamps stamps;
  for (size_t next = 0; next < includes.size(); ++next)
    while (auto found = inclusions.extract(includes[next].path)) {
      const SourceFile &header = result.files[found.mapped()];
      if (!isSource(header) && hasEdits(result, found.mapped())) stamps.insert(stampOf(header));
      llvm::append_range(includes, header.includes);
    }
  return stamps;
}

std::string testFor(const Stamps &stamps, const std::string &ending) {
  return "#if !defined(" + llvm::join(stamps, ") || \\" + ending + "    !defined(") + ")" + ending +
         "#error \"An original header was included in place of the rewritten one; point -I at the rewritten ones.\"" +
         ending + "#endif";
}

/// Where the directive ends in the output, with its comment unless that may go on in the next line.
std::optional<size_t> endOf(const Include &include, const Output &output) {
  for (auto [index, segment] : llvm::enumerate(output.segments)) {
    size_t segmentEnd = index + 1 < output.segments.size() ? output.segments[index + 1].output : output.text.size();
    size_t end = segment.output + include.directive.end - segment.source;
    if (!segment.isCopied || include.directive.begin < segment.source || end > segmentEnd) continue;
    llvm::StringRef rest = llvm::StringRef(output.text).slice(end, output.text.find_first_of("\r\n", end));
    return rest.contains("/*") || rest.ends_with('\\') ? end : end + rest.size();
  }
  return std::nullopt;
}

std::string withLastLine(const std::string &text, const std::string &line, const std::string &ending) {
  return text + ending + (text.ends_with('\n') ? line + ending : ending + line);
}

} // namespace

std::string stampedOutput(const Result &result, FileIndex file, bool lineDirectives) {
  const SourceFile &source = result.files[file];
  if (!result.isChanged(file)) return source.text;
  std::string ending(source.lineEnding()), text = result.outputs[file].text;
  if (!isSource(source)) return withLastLine(text, "#define " + stampOf(source), ending);

  std::vector<Include> unconditional;
  for (const Include &include : llvm::reverse(source.includes)) {
    if (!include.isConditional) {
      unconditional.push_back(include);
      continue;
    }
    Stamps stamps = expectedStamps(result, {include});
    std::optional<size_t> end = stamps.empty() ? std::nullopt : endOf(include, result.outputs[file]);
    if (!end) continue;
    std::string test = ending + testFor(stamps, ending);
    if (lineDirectives) test += ending + lineDirective(source.locate(include.directive.end).line + 1, source.name);
    text.insert(*end, test);
  }
  Stamps stamps = expectedStamps(result, std::move(unconditional));
  return stamps.empty() ? text : withLastLine(text, testFor(stamps, ending), ending);
}

} // namespace arc::rewriter
