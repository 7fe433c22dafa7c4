// The arguments of a call to g++ or clang++, understood as far as the rewriter needs.
#pragma once

#include "model/options.h"

#include <optional>

namespace arc::rewriter {

/// The standard that both sides get when the command names none: the default of GCC 11 and Clang 16.
inline constexpr const char *defaultStandard = "-std=gnu++17";

/// Whether the program is one like `g++`, which takes a `.c` file for C++, and not one like `gcc`.
bool namesCxxDriver(std::string_view program);

/// How many words of a command such as `nice -n 5 ccache g++ -DX` come before the compiler's flags.
size_t countProgramWords(const std::vector<std::string> &command);

/// What one of arc-c++'s words says to the rewriter: `--NAME` for `--arc-NAME`, and `-Wno-arc-NAME` as it is.
std::optional<std::string> rewriterOptionIn(std::string_view word);

struct CompilerCommand {
  enum class Stage { ListDependencies, Preprocess, Compile, Link };

  /// A file's name, which is all or the end of one word.
  struct FileName {
    std::string value;
    size_t word = 0;
  };

  /// `arguments` has neither the compiler nor response files.
  explicit CompilerCommand(std::vector<std::string> arguments, bool isCxxDriver = false);

  /// What bears on parsing, without the flags and values that Clang would refuse.
  std::vector<std::string> parserFlags() const;
  /// Those flags and values, for which the compiler itself may define macros.
  std::vector<std::string> flagsLeftOutOf(const std::vector<std::string> &parserFlags) const;

  /// The path as debug information should have it, by the command's `-ffile-prefix-map` and `-fdebug-prefix-map`.
  std::string mappedPath(const std::string &path) const;

  /// What to add to a command that writes dependencies, so that they go to `file` instead.
  std::vector<std::string> flagsForDependencyFile(const std::string &file) const;

  std::vector<std::string> words;
  Stage stage = Stage::Link;
  std::vector<FileName> sources; ///< The inputs that are C++ and not yet preprocessed.
  std::vector<FileName> forcedIncludes;
  std::vector<std::string> searchPath{"."};     ///< Where a forced include is looked for, without the system's folders.
  std::optional<std::string> precompiledHeader; ///< From `-include-pch`.
  std::optional<std::string> output;
  std::optional<std::string> dependencyFile; ///< Empty if the compiler chooses the name.
  std::optional<bool> color;
  bool lacksAValue = false; ///< Its last option would take the next word.
  bool hasInputs = false;
  bool preprocesses = false; ///< Some input is source text.
  bool precompiles = false;
  bool makesObjects = false;
  bool hasStandard = false;
  bool optimizes = false;
  bool namesRuleTarget = false;
  bool hasPhonyTargets = false;
  bool linksStatically = false;
  bool silencesWarnings = false;
  bool warnsOfUnusedMacros = false;

private:
  std::string forwardedDependencyFlag;
  std::vector<std::string> prefixMaps;
  std::vector<std::string> preprocessorFlags;
  std::vector<std::vector<std::string>> languageFlags, unknownFlags;
};

} // namespace arc::rewriter
