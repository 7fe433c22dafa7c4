#include "report/json-report.h"

#include "diagnostics/json.h"
#include "report/reported-file.h"
#include "spelling/names.h"

#include <array>

namespace arc::rewriter {
namespace {

using Json = OrderedJson;

/// Raised when a member changes its meaning or goes away, not when one is added.
constexpr int version = 1;

Json rangeIn(const SourceFile &file, Range range) {
  if (!range.isValid()) return nullptr;
  return {{"begin", placeAsJson(file, range.begin)}, {"end", placeAsJson(file, range.end)}};
}

Json originIn(const SourceFile &file, const Operation &operation) {
  if (!operation.origin || operation.origin->source.file != operation.source.file) return nullptr;
  const Provenance &origin = *operation.origin;
  return {{"kind", nameOf(origin.kind)}, {"subject", origin.subject}, {"original", rangeIn(file, origin.source)}};
}

Json operationsOf(const ReportedFile &file) {
  std::map<OperationIndex, size_t> ids;
  for (OperationIndex index : file.operations) ids.emplace(index, ids.size());
  return arrayOf(file.operations, [&](OperationIndex index) -> Json {
    const Operation &operation = file.operation(index);
    auto partner = operation.partner ? ids.find(*operation.partner) : ids.end();
    return {{"id", ids.at(index)},
            {"call", spellingOf(operation)},
            {"kind", nameOf(groupOf(operation.call))},
            {"subject", operation.subject},
            {"reason", operation.reason},
            {"original", rangeIn(file.source(), operation.source)},
            {"site", placeAsJson(file.source(), operation.site)},
            {"rewritten", file.hasOutput() ? rangeIn(file.rewritten, operation.rewritten) : Json()},
            {"guard", operation.isGuard},
            {"partner", partner == ids.end() ? Json() : Json(partner->second)},
            {"origin", originIn(file.source(), operation)},
            {"stores", arrayOf(file.storesBalancedBy(operation), [&](OperationIndex store) { return ids.at(store); })},
            {"dropped", operation.dropped.empty() ? Json() : Json(operation.dropped)}};
  });
}

Json closureIn(const SourceFile &file, const Closure &closure) {
  auto capture = [](const Capture &held) -> Json {
    return {{"name", held.name}, {"ownership", nameOf(held.ownership)}, {"byReference", held.byReference}};
  };
  return {{"kind", closure.isBlock ? "block" : "lambda"},
          {"original", rangeIn(file, closure.source)},
          {"lives", closure.isBlock ? nameOf(closure.home) : "value"},
          {"captures", arrayOf(closure.captures, capture)}};
}

Json functionIn(const SourceFile &file, const FunctionTable &function) {
  auto slot = [&](const Slot &held) -> Json {
    return {{"index", held.index}, {"role", nameOf(held.role)},           {"name", held.name},
            {"type", held.type},   {"ownership", nameOf(held.ownership)}, {"live", rangeIn(file, held.live)}};
  };
  auto row = [&](const ExceptionRow &entry) -> Json {
    return {{"covered", rangeIn(file, entry.covered)},
            {"handler", rangeIn(file, entry.handler)},
            {"type", entry.type},
            {"action", entry.action}};
  };
  return {{"name", function.name},
          {"original", rangeIn(file, function.source)},
          {"slots", arrayOf(function.slots, slot)},
          {"mostLive", function.mostLive},
          {"exceptionTable", arrayOf(function.rows, row)}};
}

Json fileAsJson(const ReportedFile &file) {
  constexpr std::array kinds{"dialect", "manual", "plain", "system"};
  const SourceFile &source = file.source();
  const Plan &plan = file.result->plan;
  return {{"name", source.name},
          {"path", source.path},
          {"kind", kinds.at(static_cast<size_t>(source.kind))},
          {"operations", operationsOf(file)},
          {"closures", arrayOf(file.select(plan.closures, &Closure::source),
                               [&](const Closure *closure) { return closureIn(source, *closure); })},
          {"functions", arrayOf(file.select(plan.functions, &FunctionTable::source),
                                [&](const FunctionTable *function) { return functionIn(source, *function); })},
          {"rewrittenText", file.hasOutput() ? Json(file.rewritten.text) : Json()}};
}

} // namespace

std::string jsonReport(std::span<const Result> results, const DiagnosticLog &log) {
  return textOf({{"version", version},
                 {"files", arrayOf(reportedFiles(results), fileAsJson)},
                 {"diagnostics", diagnosticArray(log.diagnostics, log.files)}});
}

} // namespace arc::rewriter
