#include "report/tables.h"

#include "report/reported-file.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace arc::rewriter {
namespace {

using Cells = std::vector<std::string>;

/// Nothing for a table that has only its headings.
std::string layOut(std::string_view title, const std::vector<Cells> &rows) {
  if (rows.size() == 1) return "";
  std::vector<size_t> widths(rows.front().size());
  for (const Cells &row : rows)
    for (auto [width, cell] : llvm::zip_equal(widths, row)) width = std::max(width, cell.size());
  std::string text = "  " + std::string(title) + ":\n";
  for (const Cells &row : rows) {
    std::string line = "    ";
    for (auto [width, cell] : llvm::zip_equal(widths, row)) line += cell + std::string(width - cell.size() + 2, ' ');
    text += llvm::StringRef(line).rtrim().str() + "\n";
  }
  return text;
}

std::string dumpFunction(const Result &result, const FunctionTable &function) {
  auto place = [&](Range range, unsigned offset) -> std::string {
    if (!range.isValid()) return "-";
    LineColumn at = result.files[range.file].locate(offset);
    return llvm::formatv("{0}:{1}", at.line, at.column);
  };
  auto from = [&](Range range) { return place(range, range.begin); };
  auto to = [&](Range range) { return place(range, std::max(range.begin + 1, range.end) - 1); };

  std::vector<Cells> slots{{"slot", "name", "role", "ownership", "from", "to", "type"}};
  unsigned slotCount = 0;
  for (const Slot &slot : function.slots) {
    slots.push_back({std::to_string(slot.index), slot.name.empty() ? "-" : slot.name, std::string(nameOf(slot.role)),
                     std::string(nameOf(slot.ownership)), from(slot.live), to(slot.live), slot.type});
    slotCount = std::max(slotCount, slot.index + 1);
  }
  std::vector<Cells> rows{{"from", "to", "handler", "type", "action"}};
  for (const ExceptionRow &row : function.rows)
    rows.push_back({from(row.covered), to(row.covered), from(row.handler), row.type, row.action});

  return llvm::formatv("{0}\n  at {1}:{2}\n  slots={3}, most live={4}\n{5}{6}", function.name,
                       result.files[function.source.file].name, from(function.source), slotCount, function.mostLive,
                       layOut("Slots", slots), layOut("Exception table", rows));
}

} // namespace

std::string dumpTables(std::span<const Result> results) {
  std::string text;
  for (const ReportedFile &file : reportedFiles(results))
    for (const FunctionTable *function : file.select(file.result->plan.functions, &FunctionTable::source))
      text += (text.empty() ? "" : "\n") + dumpFunction(*file.result, *function);
  return text;
}

} // namespace arc::rewriter
