// What every part of the lowering shares: where the walk stands, and the way from Clang's nodes to edits.
#pragma once

#include "model/edit.h"
#include "optimize/optimizer.h"
#include "semantics/instantiations.h"
#include "semantics/throwing.h"
#include "semantics/unit.h"

#include <llvm/Support/SaveAndRestore.h>

namespace arc::rewriter {

struct Frame;

/// The name of a `__block` variable, which becomes `*name`.
bool isBlockVariable(const clang::Expr *expr);

/// The statement that an expression belongs to.
struct Site {
  Break line{0};
  bool canHoist = false; ///< False for member initialisers, default arguments and the like.
  Text hoisted;          ///< Declarations that must stand before it.
  bool hasTemporaries = false;
  const clang::Expr *destructibleTemporary = nullptr; ///< One whose destructor a `longjmp` would skip.
  const clang::Expr *copiedLiteral = nullptr;         ///< What is about to be copied to the heap, if it is a block.
};

/// The templates that enclose the walk.
struct TemplateScope {
  bool isPruned = false;       ///< The main file's own: it serves only the instantiations that are in sight.
  bool mayBeManaged = false;   ///< Some dependent type may turn out to be managed.
  bool mayTakeManaged = false; ///< So may a type parameter itself.
  bool isDeducing = false;     ///< In a signature or pattern, where a wrapped type could not be deduced.
  const clang::ParmVarDecl *parameter = nullptr;            ///< Whose type is being deduced.
  std::map<unsigned, const clang::TemplateDecl *> deducers; ///< Function and alias templates, by depth.
};

class Context {
public:
  Context(Unit &unit, Draft &draft)
      : unit(unit), ast(unit.ast), types(unit.types), draft(draft), tokens(draft.tokens), instantiations(unit),
        throwing(unit.sources), optimizer(unit) {}

  TokenIndex tokenAt(clang::SourceLocation location) const;
  Span spanOf(clang::SourceRange range) const { return {tokenAt(range.getBegin()), tokenAt(range.getEnd()) + 1}; }
  Span spanOf(const clang::Stmt *node) const { return spanOf(node->getSourceRange()); }
  /// With parentheses, unless a postfix operator binds to all of it.
  Text operandOf(const clang::Expr *expr) const;
  Text addressOf(const clang::Expr *expr) const;
  std::string quote(Span span) const { return "`" + tokens.spell(span) + "`"; }

  /// Puts `call(...)` around a span.
  CallName wrapInCall(Call call, Span span, std::string reason);
  /// Puts a function or macro that is no ARC operation around a span.
  void wrapIn(const std::string &name, Span span) { draft.wrap(name + "(", span, ")"); }

  void refuse(clang::SourceRange where, std::string message, Problem problem = Problem::Unsupported) const {
    unit.report(problem, where, std::move(message));
  }
  void refuse(Span where, std::string message, Problem problem = Problem::Unsupported) const;

  /// Whether the code here gets retains and releases.
  bool counts() const { return !isManual && !isUnevaluated; }
  bool isSjlj() const { return unit.options.exceptions == ExceptionModel::Sjlj; }

  Unit &unit;
  clang::ASTContext &ast;
  const Types &types;
  Draft &draft;
  const TokenStream &tokens;
  Instantiations instantiations;
  Throwing throwing;
  Optimizer optimizer;

  const clang::CXXRecordDecl *record = nullptr; ///< The class whose members are being lowered.
  Frame *frame = nullptr;
  Site *site = nullptr;
  TemplateScope templates;
  bool isManual = false, isUnevaluated = false;
  /// The constructor whose member initialisers are being lowered: they run before it holds its parameters.
  const clang::FunctionDecl *initializing = nullptr;

  /// Local variables that are slot classes here, by their own declaration or as a closure's copy.
  llvm::DenseSet<const clang::ValueDecl *> slotVariables;
  /// References in the source that are plain variables in the output.
  llvm::DenseSet<const clang::ValueDecl *> plainVariables;
  /// Qualifiers and carets that some type has accounted for.
  llvm::DenseSet<TokenIndex> claimedTokens;
  /// Declarators share their specifier, which is lowered once.
  llvm::DenseSet<TokenIndex> loweredSpecifiers;
};

} // namespace arc::rewriter
