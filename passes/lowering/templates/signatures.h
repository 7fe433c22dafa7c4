// The signatures of templates. They stay as written where they can: a function template's is part of its linker names,
// and arguments are deduced from it.
#pragma once

#include "lowering/context.h"

namespace arc::rewriter {

/// The scope for a function's result and parameters. `signature` is used only for a function template.
TemplateScope signatureScopeOf(const Context &cx, const clang::FunctionDecl *function, TemplateSignature &signature);

/// Lowers a requires-clause, or other such condition. Accepts null.
void lowerConstraint(Context &cx, const clang::Expr *condition);

/// Whether other files may know this function template, and must give its instances the same names.
bool hasSharedNames(const Context &cx, const clang::FunctionDecl *pattern);

/// Whether its result type can stay as written, although that may turn out to be `arc::Strong`.
bool mayReturnSlot(const Context &cx, const clang::FunctionDecl *pattern);

/// A mask for each form that the signature needs: which of its type parameters are stored as slots there.
std::vector<unsigned> overloadsOf(const Context &cx, const clang::FunctionDecl *pattern);

/// Repeats a function template for each of its overloads, and refuses a change that other files would not share.
void finishSignature(Context &cx, const TemplateSignature &signature);

/// Whether a declaration is a partial specialisation that is whole in one place, and so can be written twice.
bool canRepeat(const clang::Decl *partial);

/// Repeats it for each way in which these of its parameters may be stored as slots.
void repeatPattern(Context &cx, const clang::Decl *partial, unsigned overloaded);

/// Keeps the arguments of a class template deducible from constructors and members whose types were rewritten.
void addDeductionGuides(Context &cx, const clang::CXXRecordDecl *pattern);

/// Lets a library convert a slot class as it would have converted the pointer.
void addSlotConstructor(Context &cx, const clang::CXXConstructorDecl *constructor);

} // namespace arc::rewriter
