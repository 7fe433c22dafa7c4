// How a closure's copies of variables come to own their objects.
#pragma once

#include "lowering/context.h"
#include "semantics/captures.h"

namespace arc::rewriter {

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
