#include "layout/layout.h"

#include "layout/breaks.h"

#include <llvm/ADT/STLExtras.h>

namespace arc::rewriter {
namespace {

/// A comment that leaves its code less than this moves to the line above.
constexpr unsigned leastRoomForCode = 40;

/// White space, or a comment, in place of `[begin, end)` of the output.
struct Patch {
  unsigned begin = 0, end = 0;
  std::string text;
};

/// A comment at the end of a changed line.
struct TrailingComment {
  size_t patch = 0; ///< Of the space before it.
  unsigned codeWidth = 0, width = 0;
  unsigned sourceLine = 0, sourceColumn = 0;
};

class Layout {
public:
  Layout(const Output &output, const LayoutInput &input)
      : output(output), text(output.text), input(input), levelWidth(widthOf(input.indentUnit)) {}

  std::vector<Patch> run() {
    for (const Line &line : changedLinesOf(output, input)) layOutLine(line);
    alignComments();
    return std::move(patches);
  }

private:
  std::string newLine(const Line &line, unsigned levels) const {
    std::string start(input.source.lineEnding());
    if (input.keepsLineNumbers) (start += "#line " + std::to_string(line.number)) += input.source.lineEnding();
    start += text.slice(line.begin, line.words.front().offset);
    while (levels--) start += input.indentUnit;
    return start;
  }

  void layOutLine(const Line &line) {
    const std::vector<Word> &words = line.words;
    unsigned indentation = widthOf(text.slice(line.begin, words.front().offset));
    unsigned trailing = line.comment ? line.comment->text.size() + 1 : 0;
    unsigned width = indentation + words.back().end() - words.front().offset;
    bool movesComment = trailing && width + trailing > widestLine && words.front().canStartLine &&
                        indentation + leastRoomForCode + trailing > widestLine;
    if (movesComment)
      patches.push_back({words.front().offset, words.front().offset, line.comment->text.str() + newLine(line, 0)});
    for (LineBreak each : breaksOf(line, indentation, levelWidth, movesComment ? 0 : trailing)) {
      patches.push_back({words[each.word - 1].end(), words[each.word].offset, newLine(line, each.levels)});
      width = indentation + each.levels * levelWidth + words.back().end() - words[each.word].offset;
    }
    if (movesComment)
      patches.push_back({words.back().end(), line.comment->end(), ""});
    else if (line.comment)
      noteComment(*line.comment, words.back().end(), width);
  }

  void noteComment(const Word &comment, unsigned codeEnd, unsigned codeWidth) {
    const Segment &segment = segmentAt(output, comment.offset);
    if (!segment.isCopied) return;
    LineColumn place = input.source.locate(segment.source + comment.offset - segment.output);
    comments.push_back({patches.size(), codeWidth, static_cast<unsigned>(comment.text.size()), place.line,
                        widthOf(input.source.line(place.line).substr(0, place.column - 1))});
    patches.push_back({codeEnd, comment.offset, text.slice(codeEnd, comment.offset).str()});
  }

  bool hasCommentAt(unsigned number, unsigned column) const {
    if (number == 0 || number > input.source.lineStarts.size()) return false;
    llvm::StringRef line = input.source.line(number);
    return llvm::any_of(std::array{line.find("//"), line.find("/*")}, [&](size_t at) {
      return at != llvm::StringRef::npos && !line.take_front(at).trim().empty() &&
             widthOf(line.take_front(at)) == column;
    });
  }

  /// The first line of the comments that stand in one column with this one.
  unsigned topOfColumn(const TrailingComment &comment, const TrailingComment *previous, unsigned previousTop) const {
    unsigned top = comment.sourceLine;
    for (; hasCommentAt(top - 1, comment.sourceColumn); --top)
      if (previous && previous->sourceLine == top - 1) return previousTop;
    return top;
  }

  void alignComments() {
    std::map<unsigned, std::vector<const TrailingComment *>> columns;
    unsigned top = 0;
    for (const TrailingComment &comment : comments)
      columns[top = topOfColumn(comment, &comment == comments.data() ? nullptr : &comment - 1, top)].push_back(
          &comment);
    for (const auto &[first, column] : columns) align(column, first);
  }

  /// Comments keep their column while their code leaves them room. Unchanged lines never move.
  void align(llvm::ArrayRef<const TrailingComment *> column, unsigned first) {
    unsigned original = column.front()->sourceColumn, wider = original, lines = 1;
    while (hasCommentAt(first + lines, original)) ++lines;
    for (const TrailingComment *comment : column) wider = std::max(wider, comment->codeWidth + 1);
    for (const TrailingComment *comment : column) {
      std::string &space = patches[comment->patch].text;
      unsigned wanted = lines > column.size() && comment->codeWidth < original ? original : wider;
      if (lines == 1) wanted = comment->codeWidth + widthOf(space);
      wanted = std::max(comment->codeWidth + 1, std::min(wanted, widestLine - std::min(comment->width, widestLine)));
      if (lines > 1 || wanted < comment->codeWidth + widthOf(space)) space.assign(wanted - comment->codeWidth, ' ');
    }
  }

  const Output &output;
  llvm::StringRef text;
  const LayoutInput &input;
  unsigned levelWidth;
  std::vector<Patch> patches; ///< In order.
  std::vector<TrailingComment> comments;
};

/// Adds a stretch of `from` to `to`, with its map.
void copyStretch(const Output &from, unsigned begin, unsigned end, Output &to) {
  if (begin == end) return;
  for (const Segment *segment = &segmentAt(from, begin);
       segment != from.segments.data() + from.segments.size() && segment->output < end; ++segment) {
    unsigned start = std::max(segment->output, begin);
    to.segments.push_back({static_cast<unsigned>(to.text.size() + start - begin),
                           segment->source + (segment->isCopied ? start - segment->output : 0), segment->isCopied});
  }
  to.text.append(from.text, begin, end - begin);
}

} // namespace

void layOut(Output &output, const LayoutInput &input, const std::vector<Range *> &places) {
  std::vector<Patch> patches = Layout(output, input).run();
  std::erase_if(patches, [&](const Patch &patch) {
    return output.text.compare(patch.begin, patch.end - patch.begin, patch.text) == 0;
  });
  if (patches.empty()) return;
  Output patched;
  std::map<unsigned, unsigned> resumptions{{0, 0}};
  unsigned done = 0;
  for (const Patch &patch : patches) {
    copyStretch(output, done, patch.begin, patched);
    const Segment &here = segmentAt(output, patch.begin);
    if (!patch.text.empty())
      patched.segments.push_back({static_cast<unsigned>(patched.text.size()),
                                  here.source + (here.isCopied ? patch.begin - here.output : 0), false});
    patched.text += patch.text;
    resumptions[done = patch.end] = patched.text.size();
  }
  copyStretch(output, done, output.text.size(), patched);
  for (Range *place : places) {
    auto [before, after] = *std::prev(resumptions.upper_bound(place->begin));
    *place = {place->file, place->begin - before + after, place->end - before + after};
  }
  output = std::move(patched);
}

} // namespace arc::rewriter
