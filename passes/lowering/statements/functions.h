// Functions, and the bodies of lambdas and blocks.
#pragma once

#include "lowering/statements/declarations.h"

namespace arc::rewriter {

struct Body {
  const clang::DeclContext *declaration;
  std::string name;
  Span whole;
  llvm::ArrayRef<clang::ParmVarDecl *> parameters;
  clang::QualType resultType;
  clang::TypeLoc writtenResult; ///< Null if there is none.
  const clang::Stmt *statement;
};

void lowerFunction(Context &cx, const clang::FunctionDecl *function, const Declared &declared);
void lowerBody(Context &cx, const Body &body);

} // namespace arc::rewriter
