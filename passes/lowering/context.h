// What every part of the lowering shares: where the walk stands, and the way from Clang's nodes to edits.
#pragma once

#include "lowering/libraries/own-calls.h"
#include "lowering/nameable.h"
#include "optimize/optimizer.h"
#include "semantics/by-value.h"
#include "semantics/early-drops.h"
#include "semantics/instantiations.h"
#include "semantics/slots.h"
#include "semantics/unit.h"
#include "semantics/visible-throws.h"
#include "semantics/walks.h"
#include "spelling/closures.h"
#include "spelling/control.h"

#include <llvm/Support/SaveAndRestore.h>

namespace arc::rewriter {

struct Frame;

/// The name of a `__block` variable, which becomes `*name`.
bool isBlockVariable(const clang::Expr *expr);

/// The statement that an expression belongs to.
struct Site {
  Break line{0};
  bool canHoist = false;              ///< False for member initialisers, default arguments and the like.
  Text hoisted;                       ///< Declarations that must stand before it.
  std::vector<Span> temporaries = {}; ///< What has one in the output.
  std::optional<std::vector<Nameable>> nameables = {}; ///< Set while `NamedValues` collects them.
  std::vector<Text> endings = {};                      ///< Statements that must follow it.
  bool isBeforeLabel = false;                          ///< A jump may pass what is declared before it.
  bool needsScope = false;                             ///< So what is hoisted needs braces.
  const clang::Expr *destructibleTemporary = nullptr;  ///< One whose destructor a `longjmp` would skip.
  const clang::Expr *copiedLiteral = nullptr;          ///< What is about to be copied to the heap, if it is a block.
};

/// A function template's signature while it is lowered. How that is written is part of its linker names.
struct TemplateSignature {
  const clang::FunctionTemplateDecl *owner;
  unsigned overloaded = 0;        ///< The type parameters that an overload stores as slots.
  clang::SourceRange change = {}; ///< A type that is rewritten only because of what this unit instantiates.
};

/// Where the walk stands among templates.
struct TemplateScope {
  /// How it can be known what a dependent type turns out to be.
  enum class Evidence {
    Position,  ///< Instances have the type, at this very token.
    Declared,  ///< In a signature, which may be written twice: `declared` is known of the whole parameter or result.
    Arguments, ///< Nothing is left of it, as in a concept: only the templates' arguments are known.
  };

  const clang::Decl *declaration = nullptr; ///< The innermost one.
  Evidence evidence = Evidence::Position;
  Facts declared = {};
  TemplateSignature *signature = nullptr;
  bool isPattern = false;               ///< In the arguments of a specialisation, from which it deduces.
  unsigned *patternOverloads = nullptr; ///< Collects the parameters that a second such pattern stores as slots.
  bool keepsExpressions = false;        ///< Dependent expressions stay as they are written.
};

class Context {
public:
  Context(Unit &unit, Draft &draft)
      : unit(unit), ast(unit.ast), types(unit.types), draft(draft), tokens(draft.tokens), instantiations(unit),
        visibleThrows(unit.sources), earlyDrops(unit), byValueClasses(unit), optimizer(unit, instantiations),
        ownCalls(unit) {}

  TokenIndex tokenAt(clang::SourceLocation location) const;
  Span spanOf(clang::SourceRange range) const { return {tokenAt(range.getBegin()), tokenAt(range.getEnd()) + 1}; }
  Span spanOf(const clang::Stmt *node) const { return spanOf(node->getSourceRange()); }
  /// With parentheses, unless a postfix operator binds to all of it.
  Text operandOf(const clang::Expr *expr) const;
  Text addressOf(const clang::Expr *expr) const;
  std::string quote(Span span) const { return "`" + tokens.spell(span) + "`"; }

  /// Lets an operation on this expression or variable be written by its library's name.
  void noteType(Span span, clang::QualType type) const {
    if (unit.hasProfiles() && types.isManaged(type)) ownCalls.noteType(tokens.rangeOf(span), type);
  }

  /// Puts `call(...)` around a span.
  CallName wrapInCall(Call call, Span span, std::string reason);
  /// Puts a function or macro that is no ARC operation around a span.
  void wrapIn(Shim name, Span span) { draft.replace(span, spell::call(name, span)); }
  /// Gives a span the form that a function of `spell` makes of it.
  void respell(Span span, llvm::function_ref<Text(const Text &)> form) { draft.replace(span, form(span)); }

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
  VisibleThrows visibleThrows;
  EarlyDrops earlyDrops;
  ByValueClasses byValueClasses;
  Optimizer optimizer;
  mutable OwnCalls ownCalls;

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
