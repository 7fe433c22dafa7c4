// One parsed translation unit: what every pass over Clang's AST is given.
#pragma once

#include "model/diagnostic.h"
#include "model/options.h"
#include "model/template-facts.h"
#include "semantics/conventions.h"

namespace arc::rewriter {

struct Unit {
  clang::ASTContext &ast;
  Sources &sources;
  const Types &types;
  const Options &options;
  bool hasExceptions = true; ///< False under `-fno-exceptions`.
  std::vector<Diagnostic> &diagnostics;
  const TemplateFacts *sharedFacts = nullptr; ///< Set if one text of each header serves several units.

  /// The declarations at file scope that are in the user's files, in order.
  std::vector<const clang::Decl *> userDeclarations() const;

  /// Those derived from `arc::Object` that are complete, instances and libraries' classes too.
  void forEachManagedClass(llvm::function_ref<void(const clang::CXXRecordDecl *)> visit) const;

  bool hasProfiles() const { return !types.profiles(ast).empty(); }
  /// Whether the main file is itself a header, which files out of sight will include.
  bool isHeader() const;
  /// False if the text that is written for a declaration also serves other units.
  bool seesEveryUseOf(const clang::Decl *decl) const;

  /// `Bridge`, `BridgeRetained`, `BridgeTransfer` or `None`.
  Keyword bridgeOf(const clang::Stmt *statement) const;

  /// The reference holds until the next report. Repeats, as from instantiations, are dropped later.
  Diagnostic &report(Problem problem, clang::SourceRange where, std::string message) const;
};

} // namespace arc::rewriter
