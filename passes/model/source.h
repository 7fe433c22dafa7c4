// Source files and places in them. Offsets count bytes of the file as it was saved.
#pragma once

#include <compare>
#include <string>
#include <string_view>
#include <vector>

namespace arc::rewriter {

using FileIndex = unsigned;
inline constexpr FileIndex noFile = ~0U;
inline constexpr FileIndex mainFile = 0;

struct Range {
  FileIndex file = noFile;
  unsigned begin = 0, end = 0;

  bool isValid() const { return file != noFile; }
  auto operator<=>(const Range &) const = default;
};

/// Both start at 1. The column counts bytes.
struct LineColumn {
  unsigned line = 1, column = 1;
};

enum class FileKind {
  Dialect, ///< Rewritten with ARC.
  Manual,  ///< Has `ARC_MANUAL_FILE`: syntax is lowered, nothing is retained.
  Plain,   ///< A user file that has nothing to do with ARC.
  System,
};

struct Include {
  Range directive; ///< From the `#` to the end of the file name.
  std::string spelling;
  std::string path;           ///< The real path of the file that it names.
  FileIndex entered = noFile; ///< `noFile` for a system header, or one that its guard skipped.
  bool isBesideIncluder = false;
  bool isConditional = false; ///< Known only in rewritten files. An include guard does not count.
};

/// One inclusion of a file: a header without a guard can occur several times.
struct SourceFile {
  std::string name; ///< As the compiler spells it in diagnostics.
  std::string path; ///< The real path.
  std::string text;
  FileKind kind = FileKind::Plain;
  std::vector<Include> includes;
  bool includesShim = false;  ///< `<arc/arc.h>`, itself or through its includes.
  bool isInstalled = false;   ///< Reached as a system header, but read as the user's own.
  std::vector<Range> skipped; ///< By conditionals, in order.
  Range pragmaOnce;
  std::vector<unsigned> lineStarts;

  void setText(std::string contents);
  bool isRewritten() const { return kind == FileKind::Dialect || kind == FileKind::Manual; }
  LineColumn locate(unsigned offset) const;
  /// Without its line ending.
  std::string_view line(unsigned number) const;
  std::string_view lineEnding() const;
  /// The length of the byte order mark, if there is one.
  unsigned contentStart() const;
};

/// The `Block.h` of another blocks runtime, whose macros cannot take our blocks. The shim's stands in for it.
bool isForeignBlockHeader(std::string_view name, std::string_view text);
inline constexpr std::string_view blockHeaderText =
    "#include <arc/runtime.h> // in place of another runtime's Block.h\n";

} // namespace arc::rewriter
