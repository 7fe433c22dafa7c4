// The state of one function, lambda or block while its body is lowered.
#pragma once

#include "exits/exits.h"
#include "lowering/context.h"
#include "semantics/effects.h"

namespace arc::rewriter {

/// Gives names that the code in a span does not use.
class Names {
public:
  Names(const Context &cx, Span span);
  std::string fresh(const std::string &base);
  bool hasGoto() const { return taken.contains("goto"); }
  bool hasLabels() const { return hasGoto() || taken.contains("switch"); }

private:
  const Unit &unit;
  llvm::StringSet<> taken;
  llvm::StringMap<unsigned> counts;
};

/// What is open when a scope begins.
struct Scope {
  CleanupIndex cleanups;
  size_t variables;
};

struct Frame {
  explicit Frame(Names &names) : names(names) {}

  Scope openScope() const { return {exits.cleanups.top(), live.size()}; }
  void closeScope(const Context &cx, Scope scope, TokenIndex end);
  /// What a parameter is called in the output. Empty if it has no name there.
  std::string nameOf(const clang::ParmVarDecl *parameter) const {
    return parameter->getIdentifier() ? parameter->getNameAsString() : givenNames.lookup(parameter);
  }
  llvm::DenseMap<const clang::ParmVarDecl *, std::string> givenNames;

  /// Enters a variable in the function's table. It may hide one that has a cleanup.
  void declare(const Context &cx, const clang::VarDecl *variable, SlotRole role);
  void addSlot(Slot slot);
  /// Notes that C++ destroys something here, which no later exit can write its calls ahead of.
  void pushDestructor() { exits.cleanups.push({}); }

  Names &names; ///< Shared with the closures inside it.
  const clang::DeclContext *declaration = nullptr;
  const clang::Stmt *body = nullptr;
  std::optional<VariableSet> exposed; ///< Found when it is first needed.
  clang::QualType resultType;
  FunctionExits exits;
  std::vector<Text> looseDeclarations; ///< Stand at the top, where no jump can pass them.

  /// How far an exception can unwind. Empty if it cannot, or would end the program.
  std::optional<CleanupIndex> unwindLimit;
  size_t variablesOutsideTry = 0;
  bool isInTry = false, isInStatementExpression = false;

  std::vector<CleanupIndex> breakTargets, continueTargets, switches;
  llvm::DenseMap<const clang::LabelDecl *, CleanupIndex> labels;
  std::vector<std::pair<size_t, const clang::GotoStmt *>> gotos; ///< With the index of its exit.
  const clang::Stmt *computedGoto = nullptr;

  std::vector<std::function<void()>> afterExits; ///< Edits that wait for what the exits need.

  FunctionTable table;
  struct Live {
    size_t slot = 0;
    /// The newest variables up to here that have a C++ destructor, and that no `longjmp` can destroy.
    std::optional<size_t> destructible, unlinked;
  };
  std::vector<Live> live;
};

/// Notes the steps of a node that are not in its written operands. What is live where one may throw needs a guard.
void noteStep(Context &cx, const clang::Stmt *node);
/// The same for a variable's whole life. Call it before the variable is declared.
void noteStep(Context &cx, const clang::VarDecl *variable);

/// Has a variable's cleanup function run before all that the variable and earlier ones release. Call it once the
/// variable is declared, with the token after which a statement can stand, if there is one.
void noteCleanupStep(Context &cx, const clang::VarDecl *variable, std::optional<TokenIndex> end, Break line);

/// Declares a helper variable that owns nothing, before the current statement or at the top of the function.
void hoistLoose(Context &cx, const Text &declaration);

} // namespace arc::rewriter
