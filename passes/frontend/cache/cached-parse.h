// One parse that takes the standard headers from the cache, and proves afterwards that this made no difference.
#pragma once

#include "frontend/cache/curtain.h"
#include "frontend/cache/store.h"
#include "frontend/precompiled-instances.h"

namespace arc::rewriter {

class CachedParse {
public:
  /// Null if the cache has nothing for this file. The cache may grow meanwhile.
  static std::unique_ptr<CachedParse> prepare(const Job &job, const clang::CompilerInvocation &invocation,
                                              Syntax syntax, FileSystemRef files);

  /// Runs an action that makes the four calls below, in their order. If `isFaithful` was not reached or said no, the
  /// caller must forget the errors and parse again without the cache.
  void run(clang::FrontendAction &action, clang::DiagnosticConsumer &errors);

  std::unique_ptr<clang::ASTConsumer> withListener(std::unique_ptr<clang::ASTConsumer> consumer);
  /// Call just before parsing.
  void begin(clang::CompilerInstance &compiler);
  /// For the preprocessor's token watcher.
  void see(const clang::Token &token);
  /// Whether the AST is free of errors, and the one that a parse without the cache would have given.
  bool isFaithful(clang::CompilerInstance &compiler);

  Survey survey;

  CachedParse(const Job &job, const clang::CompilerInvocation &invocation, FileSystemRef files, Survey survey,
              Library library, Store store);

private:
  std::string findDifference(clang::CompilerInstance &compiler);

  const Job &job;
  clang::CompilerInvocation invocation;
  FileSystemRef files;
  Library library;
  Store store;
  Schedule schedule{library, survey};
  Curtain curtain{schedule};
  PrecompiledInstances instances;
  PieceCutter cutter;
  std::vector<Schedule::Time> pieceTimes; ///< For each piece of the cutter.
  Schedule::Time now = 0;
  uint64_t attemptKey = 0;
  bool hasOtherTokens = false;
};

} // namespace arc::rewriter
