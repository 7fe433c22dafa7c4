// One call of the real compiler, with rewritten files in place of the originals.
#pragma once

#include "compiler/dependency-output.h"
#include "compiler/invocation.h"
#include "compiler/process.h"
#include "compiler/staging.h"
#include "driver/class-agreement.h"
#include "emit/assemble.h"

namespace arc::rewriter {

class Compilation {
public:
  Compilation(Session &session, const Invocation &invocation, const CompilerCommand &command);

  /// Rewrites the sources. Errors go to the session.
  void prepare();
  /// Whether the output is still to be checked, beside the compiler.
  bool needsVerifying() const;
  /// Returns the compiler's exit status, which means nothing if the session now has errors.
  llvm::Expected<int> run();

  /// What the compiler said while the output was being checked. It is empty if the check failed.
  std::string heldMessages;

private:
  struct Unit {
    CompilerCommand::FileName source;
    Task job;
    Result result;
  };

  struct StagedFile {
    std::string path;
    std::vector<std::string> originals; ///< The file that it stands for, then the headers written into it.
  };

  std::optional<Unit> rewriteSource(const CompilerCommand::FileName &source);
  bool canSearchSourceFolders() const;
  void stage(const Unit &unit, bool searchesSourceFolders);
  void stageForcedIncludes(const Result &result, Assembler &assembler);
  void nameDependencyFile();
  void addShim();
  bool verifyUnits();
  std::optional<std::string> soleProduct() const;
  llvm::Expected<int> runVerified(Process &process);
  llvm::Error restoreDependencyFiles() const;
  llvm::Error restorePreprocessed(const std::string &from, const std::string &to) const;

  Session &session;
  const Invocation &invocation;
  const CompilerCommand &command;
  Staging staging;
  ClassAgreement classes;
  DependencyOutput dependencies;
  std::vector<std::string> words; ///< Those of `command` at the same indices, then ours.
  std::vector<std::string> firstWords;
  std::vector<Unit> units;
  std::vector<StagedFile> staged;
  std::optional<std::string> standardInput;
};

} // namespace arc::rewriter
