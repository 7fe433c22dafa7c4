#include "compiler/dependency-file.h"

#include <llvm/ADT/STLExtras.h>

#include <set>

namespace arc::rewriter {
namespace {

/// Takes the names up to the end of the rule, without Make's escapes.
std::vector<std::string> takeNames(llvm::StringRef &text) {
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

std::string ruleFor(llvm::StringRef targets, const std::vector<std::string> &prerequisites, bool hasPhonyTargets) {
  std::string text = targets.str() + ":", phonyTargets;
  std::set<std::string> listed;
  for (const std::string &name : prerequisites) {
    std::string word = escaped(name);
    if (!listed.insert(word).second) continue;
    bool isSource = listed.size() == 1;
    text += (isSource ? " " : " \\\n ") + word;
    if (hasPhonyTargets && !isSource) phonyTargets += word + ":\n";
  }
  return text + "\n" + phonyTargets;
}

} // namespace

std::string restoreDependencies(llvm::StringRef rules, bool hasPhonyTargets, OriginalsOf originalsOf,
                                llvm::ArrayRef<std::string> more) {
  std::string text;
  while (!rules.empty()) {
    auto [line, rest] = rules.split('\n');
    // Phony targets are made afresh.
    if (!line.contains(": ") && !line.ends_with("\\")) {
      if (!line.empty() && !(hasPhonyTargets && line.ends_with(":"))) text += line.str() + "\n";
      rules = rest;
      continue;
    }
    llvm::StringRef targets;
    std::tie(targets, rules) = rules.split(": ");
    std::vector<std::string> originals;
    for (const std::string &name : takeNames(rules)) llvm::append_range(originals, originalsOf(name));
    llvm::append_range(originals, more);
    text += ruleFor(targets, originals, hasPhonyTargets);
  }
  return text;
}

} // namespace arc::rewriter
