// The walk that makes a timeline. Statements are in timeline.cpp, expressions in timeline-expressions.cpp.
#pragma once

#include "optimize/timeline.h"

#include <llvm/Support/SaveAndRestore.h>

namespace arc::rewriter {

class TimelineWalk {
public:
  TimelineWalk(const clang::Decl *code, const Unit &unit, Callees &callees)
      : code(code), unit(unit), types(unit.types), callees(callees), isDialect(types.isDialect(code)),
        isLowered(isDialect), claims(isDialect) {}

  Timeline run();

private:
  enum class Use { Read, Alias, Lend, Change };
  /// What ends with a scope: a local, a stack block, or else what the step ends.
  struct Ending {
    const clang::VarDecl *local = nullptr;
    std::optional<size_t> block;
    Steps step; ///< At most one. Clang 19 miscompiles the copy of an optional here.
  };

  void release() { timeline.releases.push_back(now++); }
  void runUnknownCode() {
    release();
    timeline.throws = true;
  }
  Local *localOf(const clang::ValueDecl *decl);
  /// Gives the definition that the step runs, if that is known.
  const clang::FunctionDecl *perform(const Step &step);

  void noteOtherHolder(const clang::VarDecl *decl);
  void parameters(llvm::ArrayRef<clang::ParmVarDecl *> all);
  void constructParts(const clang::CXXConstructorDecl *constructor);
  void destroyParts(const clang::CXXRecordDecl *record, bool isUnwinding);
  void inScope(llvm::function_ref<void()> walk);
  void statement(const clang::Stmt *node, bool isHeader = false);
  void branch(const clang::Stmt *node);
  void loop(std::initializer_list<const clang::Stmt *> parts);
  void rangeFor(const clang::CXXForRangeStmt *node);
  void variable(const clang::VarDecl *decl, const clang::DeclStmt *siblings);
  void returnStatement(const clang::ReturnStmt *node);
  void noteChoice(const clang::Expr *value, const clang::VarDecl *local);
  void noteCopy(Copy copy);
  void expressionStatement(const clang::Expr *expr);
  std::optional<Copy> copyIn(const clang::Expr *expr);
  void asFullExpression(llvm::function_ref<void()> walk);

  void expression(const clang::Expr *expr);
  void inspect(const clang::Expr *expr);
  void discard(const clang::Expr *expr);
  void operands(const clang::Expr *node);
  void place(const clang::Expr *expr, Use use);
  void read(const clang::Expr *expr);
  void store(const clang::BinaryOperator *assignment);
  void call(const clang::CallExpr *node);
  void create(const clang::Expr *object);
  void blockLiteral(const clang::BlockExpr *node);
  void lambda(const clang::LambdaExpr *node);
  void captured(const clang::Stmt *node, bool mayRefer);

  const clang::Decl *code;
  const Unit &unit;
  const Types &types;
  Callees &callees;
  const bool isDialect;
  bool isLowered; ///< The code here is rewritten in this very place, unlike a default argument.
  bool claims;    ///< A call here takes over its result, unlike one that C++ or a library makes.
  Timeline timeline;
  Moment now = 0, statementBegin = 0;
  std::vector<Ending> endings;
  unsigned loops = 0, tries = 0;
  bool isInStatementExpression = false;
  const clang::Expr *returned = nullptr, *built = nullptr, *inspected = nullptr;
};

} // namespace arc::rewriter
