#include "diagnostics/policy.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

namespace arc::rewriter {
namespace {

std::optional<Problem> warningNamed(llvm::StringRef name) {
  name.consume_front("arc-");
  for (const ProblemInfo &info : allProblems())
    if (info.severity == Severity::Warning && info.name == "arc-" + name.str()) return info.problem;
  return std::nullopt;
}

bool lineIgnores(std::string_view line, Problem problem) {
  static const llvm::Regex mark(R"((//|/\*)(.*[^[:alnum:]-])?arc-ignore( *\(([^)]*)\)|[^[:alnum:](-]|$))");
  llvm::SmallVector<llvm::StringRef> groups;
  if (!mark.match(line, &groups)) return false;
  if (!groups[3].ends_with(")")) return true;
  return llvm::any_of(llvm::split(groups[4], ','),
                      [&](llvm::StringRef name) { return warningNamed(name.trim()) == problem; });
}

} // namespace

bool WarningPolicy::add(std::string_view option) {
  llvm::StringRef name = option;
  if (name == "all" || name == "extra") return true;
  bool isOn = !name.consume_front("no-");
  if (name == "error") {
    allAreErrors = isOn;
    return true;
  }
  bool setsSeverity = name.consume_front("error=");
  std::optional<Problem> problem = warningNamed(name);
  if (!problem) return false;
  if (setsSeverity) severities[*problem] = isOn ? Severity::Error : Severity::Warning;
  if (isOn)
    disabled.erase(*problem);
  else if (!setsSeverity)
    disabled.insert(*problem);
  return true;
}

void dropIgnoredWarnings(Result &result) {
  std::erase_if(result.diagnostics, [&](const Diagnostic &diagnostic) {
    if (diagnostic.severity != Severity::Warning || !diagnostic.range.isValid()) return false;
    const SourceFile &file = result.files[diagnostic.range.file];
    return lineIgnores(file.line(file.locate(diagnostic.range.begin).line), diagnostic.problem);
  });
}

void applyPolicy(const WarningPolicy &policy, Result &result) {
  dropIgnoredWarnings(result);
  std::erase_if(result.diagnostics, [&](const Diagnostic &diagnostic) {
    return diagnostic.severity == Severity::Warning &&
           (policy.silencesAll || policy.disabled.contains(diagnostic.problem));
  });
  for (Diagnostic &diagnostic : result.diagnostics) {
    if (diagnostic.severity != Severity::Warning) continue;
    if (auto chosen = policy.severities.find(diagnostic.problem); chosen != policy.severities.end())
      diagnostic.severity = chosen->second;
    else if (policy.allAreErrors)
      diagnostic.severity = Severity::Error;
  }
  if (hasErrors(result.diagnostics)) result.outputs.clear();
}

} // namespace arc::rewriter
