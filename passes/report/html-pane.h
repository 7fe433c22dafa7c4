// One side of the page: a text with colours and marks, as lines of HTML.
#pragma once

#include "model/source.h"
#include "report/highlight.h"

#include <map>

namespace arc::rewriter {

/// Bytes that are not UTF-8 become U+FFFD.
std::string asUtf8(std::string_view text);
/// UTF-8 that is safe in an element and in a quoted attribute.
std::string escapeHtml(std::string_view text);

class Pane {
public:
  explicit Pane(const SourceFile &file);

  /// Adds a class to the bytes [begin, end). Marks may overlap.
  enum Mark : unsigned char { Inserted = 1, Warning = 2, Error = 4, Removed = 8 };
  void mark(unsigned begin, unsigned end, Mark mark);
  /// The same, but not for the white space at the ends of each line.
  void markLines(unsigned begin, unsigned end, Mark mark);
  /// Puts markup around bytes of one line. Such elements must not overlap, but may be empty.
  void enclose(unsigned begin, unsigned end, const std::string &opening, std::string_view closing);

  std::string line(unsigned number) const;
  /// A place as the page's script counts: the line, and UTF-16 units of that line as shown.
  std::string placeOf(unsigned offset) const;

private:
  std::string classesAt(unsigned offset) const;

  struct Markup {
    std::string closing, empty, opening;
  };

  const SourceFile &file;
  std::vector<Syntax> syntax;
  std::vector<unsigned char> marks;
  std::map<unsigned, Markup> markup;
};

} // namespace arc::rewriter
