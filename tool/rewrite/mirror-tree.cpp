#include "rewrite/mirror-tree.h"

#include "emit/assemble.h"
#include "emit/line-directive.h"
#include "emit/stamps.h"
#include "support/files.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Path.h>

using llvm::sys::path::parent_path;

namespace arc::rewriter {
namespace {

bool isInside(llvm::StringRef path, llvm::StringRef folder) {
  return path.starts_with((folder.rtrim('/') + "/").str());
}

std::string renameInLineDirectives(llvm::StringRef text, std::string_view from, std::string_view to) {
  auto quoted = [](std::string_view name) {
    std::string directive = lineDirective(1, name);
    return directive.substr(directive.find('"'));
  };
  std::string name = quoted(from), path = quoted(to), renamed;
  size_t done = 0;
  for (size_t at = text.find(name); at != llvm::StringRef::npos; at = text.find(name, at + 1)) {
    if (!text.take_front(at).rtrim("0123456789 ").ends_with("#line")) continue;
    (renamed += text.slice(done, at)) += path;
    done = at + name.size();
  }
  return renamed += text.substr(done);
}

bool changesFile(const Result &result, const std::string &path) {
  return llvm::any_of(llvm::enumerate(result.files),
                      [&](const auto &file) { return file.value().path == path && result.isChanged(file.index()); });
}

/// An absolute name, as in CMake's unity files, would lead from the tree back to the original, which counts nothing.
std::string withRelativeIncludes(std::string text, const SourceFile &source, const Result &result) {
  for (const Include &include : source.includes) {
    if (!llvm::sys::path::is_absolute(include.spelling) || !changesFile(result, include.path)) continue;
    llvm::StringRef written = llvm::StringRef(source.text).slice(include.directive.begin, include.directive.end);
    std::string relative = includeDirective(relativePath(include.path, parent_path(source.path).str()));
    text = llvm::join(llvm::split(text, written), relative);
  }
  return text;
}

/// True of a second inclusion that its guard left empty.
bool keepsAllText(const Output &output, const SourceFile &file) {
  return llvm::StringRef(output.text).ends_with(llvm::StringRef(file.text).substr(file.contentStart()));
}

/// The place in the source at which two outputs part.
unsigned firstDifference(const Output &output, const std::string &other) {
  size_t offset = std::ranges::mismatch(output.text, other).in1 - output.text.begin();
  auto after = std::ranges::upper_bound(output.segments, offset, {}, &Segment::output);
  if (after == output.segments.begin()) return 0;
  const Segment &segment = *std::prev(after);
  return segment.source + (segment.isCopied ? offset - segment.output : 0);
}

} // namespace

void MirrorTree::add(const Job &job, const Result &result) {
  std::set<std::string_view> seen;
  for (auto [index, file] : llvm::enumerate(result.files)) {
    inputs.insert(file.path);
    if (file.kind == FileKind::System || (session.settings.mainFileOnly && index != mainFile)) continue;
    if (result.outputs.empty()) {
      // The tree has the same shape whether or not a file has errors.
      entries.try_emplace(file.path);
      continue;
    }
    if (seen.insert(file.path).second || (result.isChanged(index) && !keepsAllText(result.outputs[index], file)))
      addFile(result, index);
    if (std::string named = absolutePath(file.name, job.directory); named != file.path) links[named] = file.path;
  }
}

void MirrorTree::addFile(const Result &result, FileIndex file) {
  const SourceFile &source = result.files[file];
  const std::string &unit = result.files[mainFile].name;
  bool isChanged = result.isChanged(file);
  // Each translation unit may reach a header by another name.
  std::string text = stampedOutput(result, file, session.settings.options.lineDirectives);
  if (isChanged) text = renameInLineDirectives(text, source.name, source.path);
  text = withRelativeIncludes(std::move(text), source, result);
  Entry &entry = entries[source.path];
  if (entry.unit.empty()) entry = {text, unit, isChanged};
  if (entry.text == text || entry.isDisputed) return;

  entry.isDisputed = true;
  Output unchanged{source.text, {{0, 0, true}}};
  std::string other = renameInLineDirectives(entry.text, source.path, source.name);
  unsigned place =
      std::min<size_t>(firstDifference(isChanged ? result.outputs[file] : unchanged, other), source.text.size());
  session.report({Problem::Unsupported,
                  Severity::Error,
                  {file, place, place},
                  "this file is rewritten in one way for '" + entry.unit + "' and in another for '" + unit +
                      "', so one copy cannot serve both; give both the same macros, or build with arc-c++",
                  {},
                  {}},
                 result.files);
}

std::string MirrorTree::root() const {
  if (!session.settings.root.empty()) return realPath(session.settings.root);
  auto holdsAll = [&](llvm::StringRef folder) {
    return llvm::all_of(entries, [&](const auto &entry) { return isInside(entry.first, folder); });
  };
  if (std::string current = realPath("."); holdsAll(current)) return current;
  llvm::StringRef folder = parent_path(entries.begin()->first);
  while (!holdsAll(folder)) folder = parent_path(folder);
  return folder.str();
}

void MirrorTree::write() {
  std::string from = root();
  std::map<std::string, llvm::StringRef> texts;
  for (const auto &[path, entry] : entries) {
    if (entry.unit.empty() || entry.isDisputed) continue;
    if (isInside(path, from))
      texts[path] = entry.text;
    else if (entry.isChanged)
      session.report(plainError(llvm::formatv("'{0}' needs rewriting, but is outside the root '{1}'", path, from)));
  }
  // A copy would defeat `#pragma once`, so a link becomes an #include.
  for (auto &[named, real] : links) {
    if (!isInside(named, from) || !texts.contains(real)) continue;
    real = includeDirective(relativePath(real, parent_path(named).str())) + "\n";
    texts.try_emplace(named, real);
  }

  auto targetOf = [&](const std::string &path) {
    return realPath(relativePath(path, from), session.settings.outputDirectory);
  };
  for (const auto &[path, text] : texts)
    if (inputs.contains(targetOf(path))) return session.refuseToOverwrite(targetOf(path));
  for (const auto &[path, text] : texts)
    if (!session.succeeds(updateFile(targetOf(path), text))) return;
}

} // namespace arc::rewriter
