// What a closure uses of the function around it.
#pragma once

#include "lowering/context.h"

#include <llvm/ADT/SetVector.h>

namespace arc::rewriter {

struct Captures {
  llvm::SmallSetVector<const clang::VarDecl *, 4> variables; ///< In order of first use.
  bool usesThis = false;
};

/// Clang lists captures only once a template is instantiated, so they are found from the text.
Captures capturesOf(const Context &cx, const clang::Stmt *body, Span closure);

bool refersTo(const clang::Stmt *node, const clang::VarDecl *variable);

/// Inside a closure, its copies of variables are slot classes.
class CopiedVariables {
public:
  explicit CopiedVariables(Context &cx) : cx(cx) {}
  CopiedVariables(const CopiedVariables &) = delete;
  CopiedVariables &operator=(const CopiedVariables &) = delete;
  ~CopiedVariables() {
    for (const clang::VarDecl *variable : added) cx.slotVariables.erase(variable);
  }
  void add(const clang::VarDecl *variable) {
    if (cx.slotVariables.insert(variable).second) added.push_back(variable);
  }

private:
  Context &cx;
  std::vector<const clang::VarDecl *> added;
};

/// The init-capture that makes a closure's copy own or watch its object. Empty if a plain capture is right.
Text owningCapture(Context &cx, const clang::VarDecl *variable, Span closure, bool isBlock, bool isOnHeap = false);

} // namespace arc::rewriter
