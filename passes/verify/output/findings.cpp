#include "verify/output/findings.h"

namespace arc::rewriter {

Range Findings::wordAt(Origin place) const {
  llvm::StringRef text = files[place.file].text;
  auto begin = static_cast<unsigned>(std::min<size_t>(place.offset, text.size()));
  size_t length = text.substr(begin).take_while([](char c) { return llvm::isAlnum(c) || c == '_'; }).size();
  return {place.file, begin, static_cast<unsigned>(std::min(begin + std::max<size_t>(length, 1), text.size()))};
}

void Findings::add(Problem problem, Origin place, std::string message) {
  Range range = wordAt(place.isValid() ? place : Origin{mainFile, files[mainFile].contentStart()});
  found.push_back({problem, Severity::Error, range, std::move(message), {}, {}});
}

void Findings::note(Origin place, std::string message) {
  if (place.isValid()) found.back().notes.push_back({wordAt(place), std::move(message)});
}

std::vector<Diagnostic> Findings::take() {
  auto lineOf = [&](const Diagnostic &each) {
    return std::pair(each.range.file, files[each.range.file].locate(each.range.begin).line);
  };
  // Hashes decide in which order they were found, and the result must not depend on that.
  std::ranges::sort(found, {}, [&](const Diagnostic &each) {
    return std::tuple(lineOf(each), each.problem, each.range.begin, std::string_view(each.message));
  });
  found.erase(std::ranges::unique(found, {}, lineOf).begin(), found.end());
  return std::move(found);
}

} // namespace arc::rewriter
