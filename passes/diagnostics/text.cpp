#include "diagnostics/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/Unicode.h>

namespace arc::rewriter {
namespace {

using Color = llvm::raw_ostream::Colors;

constexpr size_t tabWidth = 8;
constexpr size_t gutterWidth = 5;
/// Of a longer line, only so many bytes on each side of the caret are shown.
constexpr size_t contextBytes = 160;

/// Text that is safe to show on a terminal, and the column at which each of the original bytes lands.
struct Shown {
  std::string text;
  std::vector<size_t> columns;
};

Shown show(llvm::StringRef bytes) {
  Shown shown;
  size_t column = 0;
  while (!bytes.empty()) {
    llvm::StringRef character = bytes.take_front(llvm::getNumBytesForUTF8(bytes.front()));
    int width = llvm::sys::unicode::columnWidthUTF8(character);
    if (width < 0 || character == "\t") character = bytes.take_front();
    std::string text = character == "\t" ? std::string(tabWidth - column % tabWidth, ' ')
                       : width < 0       ? "<" + llvm::toHex(character) + ">"
                                         : character.str();
    shown.text += text;
    shown.columns.insert(shown.columns.end(), character.size(), column);
    column += width < 0 || character == "\t" ? text.size() : width;
    bytes = bytes.drop_front(character.size());
  }
  shown.columns.push_back(column);
  return shown;
}

class Printer {
public:
  Printer(std::span<const SourceFile> files, std::string_view program, llvm::raw_ostream &stream)
      : files(files), program(program), stream(stream) {}

  void heading(Range range, std::string_view level, Color color, std::string_view message) {
    stream.changeColor(Color::SAVEDCOLOR, /*Bold=*/true);
    if (range.isValid()) {
      LineColumn place = files[range.file].locate(range.begin);
      stream << show(files[range.file].name).text << ':' << place.line << ':' << place.column << ": ";
    } else {
      stream << program << ": ";
    }
    stream.changeColor(color, /*Bold=*/true) << level << ": ";
    stream.resetColor() << show(message).text << '\n';
  }

  /// The first line of the range, underlined, and below it the text that should replace it.
  void snippet(Range range, llvm::StringRef replacement = {}) {
    if (!range.isValid()) return;
    const SourceFile &file = files[range.file];
    LineColumn place = file.locate(range.begin);
    llvm::StringRef line = file.line(place.line);
    size_t caret = std::min<size_t>(place.column - 1, line.size());
    size_t skipped = caret - std::min(caret, contextBytes);
    std::string prefix = skipped ? "..." : "";
    Shown shown = show(prefix + line.slice(skipped, caret + contextBytes).str());
    caret += prefix.size() - skipped;
    size_t from = shown.columns[caret];
    size_t to = shown.columns[std::min(caret + range.end - range.begin, shown.columns.size() - 1)];

    std::string number = std::to_string(place.line);
    size_t width = std::max(gutterWidth, number.size());
    stream << llvm::right_justify(number, width) << " | " << shown.text;
    stream << (place.column - 1 + contextBytes < line.size() ? "...\n" : "\n");
    marks(width, from, "^" + std::string(std::max(to, from + 1) - from - 1, '~'));
    for (llvm::StringRef part : llvm::split(replacement, '\n'))
      if (!part.trim().empty()) marks(width, from, show(part.trim()).text);
  }

private:
  void marks(size_t width, size_t column, std::string_view text) {
    (stream.indent(width) << " | ").indent(column).changeColor(Color::GREEN, /*Bold=*/true) << text;
    stream.resetColor() << '\n';
  }

  std::span<const SourceFile> files;
  std::string_view program;
  llvm::raw_ostream &stream;
};

} // namespace

void printDiagnostic(const Diagnostic &diagnostic, std::span<const SourceFile> files, std::string_view program,
                     llvm::raw_ostream &stream) {
  Printer printer(files, program, stream);
  bool isError = diagnostic.severity == Severity::Error;
  std::string name(describe(diagnostic.problem).name);
  printer.heading(diagnostic.range, isError ? "error" : "warning", isError ? Color::RED : Color::MAGENTA,
                  diagnostic.message + (name.empty() ? "" : " [" + name + "]"));
  printer.snippet(diagnostic.range);
  for (const Note &note : diagnostic.notes) {
    printer.heading(note.range, "note", Color::CYAN, note.message);
    printer.snippet(note.range);
  }
  for (const Fix &fix : diagnostic.fixes) {
    if (fix.replacements.empty()) continue;
    printer.heading(fix.replacements.front().range, "note", Color::CYAN, "fix: " + fix.title);
    for (const Replacement &replacement : fix.replacements) printer.snippet(replacement.range, replacement.text);
  }
}

} // namespace arc::rewriter
