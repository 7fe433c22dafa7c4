// What one run of the rewriter is asked to do.
#pragma once

#include "model/template-facts.h"

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace arc::rewriter {

enum class WeakLoad { Retain, Autorelease };
enum class ExceptionModel { ZeroCost, Sjlj };

struct Options {
  WeakLoad weakLoad = WeakLoad::Retain;
  ExceptionModel exceptions = ExceptionModel::ZeroCost;
  bool optimize = false;
  bool lineDirectives = false;
  bool definesBlocks = false;   ///< The output defines `__BLOCKS__`, as `-fblocks` did for the input.
  bool offersRecycling = false; ///< Find out whether the output compiles with `ARC_RECYCLES`.
  bool verify = false;          ///< Keep what is needed to check the output against the input.
};

struct HeaderCacheSettings {
  std::string directory; ///< Empty for no cache.
  bool isLogged = false;
};

struct Job {
  std::string file;
  std::string directory; ///< What relative paths start from. Empty for the current directory.
  std::vector<std::string> compilerFlags;
  /// The command of the compiler that will build the output. If empty, Clang's branches are taken for its own.
  std::vector<std::string> compiler;
  std::vector<std::string> flagsUnknownToClang; ///< That compiler may define macros for them.
  /// By real path: the text of a file with that compiler's answers in place of some conditions, at the same offsets.
  std::map<std::string, std::string> settledTexts;
  std::string shimIncludeDirectory;
  std::map<std::string, std::string> unsavedFiles; ///< Absolute path to contents.
  Options options;
  HeaderCacheSettings cache;
  /// Set if one text of each header is to serve several units: what the others make of its templates.
  std::shared_ptr<const TemplateFacts> sharedFacts;
};

} // namespace arc::rewriter
