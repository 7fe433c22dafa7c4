#include "compiler/dependency-file.h"

#include <llvm/ADT/STLExtras.h>

#include <set>

namespace arc::rewriter {
namespace {

/// The names up to the end of the rule, without Make's escapes.
std::vector<std::string> namesIn(llvm::StringRef text) {
  std::vector<std::string> names(1);
  while (!text.empty() && text.front() != '\n') {
    if (text.consume_front("\\\n") || text.consume_front(" ")) {
      names.emplace_back();
      continue;
    }
    if (text.starts_with("\\ ") || text.starts_with("\\#") || text.starts_with("$$")) text = text.drop_front();
    names.back() += text.front();
    text = text.drop_front();
  }
  std::erase(names, "");
  return names;
}

std::string escaped(llvm::StringRef name) {
  name.consume_front("./");
  std::string text;
  for (char byte : name) {
    if (byte == ' ' || byte == '#') text += '\\';
    if (byte == '$') text += '$';
    text += byte;
  }
  return text;
}

} // namespace

std::string restoreDependencies(llvm::StringRef rule, bool hasPhonyTargets,
                                llvm::function_ref<std::vector<std::string>(const std::string &)> originalsOf) {
  auto [targets, prerequisites] = rule.split(": ");
  if (prerequisites.empty()) return rule.str();
  std::string text = targets.str() + ":", phonyTargets;
  std::set<std::string> listed;
  for (const std::string &name : namesIn(prerequisites)) {
    for (const std::string &original : originalsOf(name)) {
      std::string word = escaped(original);
      if (!listed.insert(word).second) continue;
      bool isSource = listed.size() == 1;
      text += (isSource ? " " : " \\\n ") + word;
      if (hasPhonyTargets && !isSource) phonyTargets += word + ":\n";
    }
  }
  return text + "\n" + phonyTargets;
}

} // namespace arc::rewriter
