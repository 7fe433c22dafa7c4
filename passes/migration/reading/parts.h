// What the walk calls for each kind of node. Each part files sites and obstacles.
#pragma once

#include "migration/reading/change.h"
#include "migration/reading/consumers.h"

namespace arc::rewriter::migration {

// types.cpp
void readType(Reader &reader, clang::TypeLoc type);
/// Writes the star of a pointer in place of `bytes`, spaced as the file does it.
void writeStar(Change &change, Bytes bytes, const std::string &qualifiers);

// declarations.cpp
void readFunction(Reader &reader, const clang::FunctionDecl *function);
void readVariable(Reader &reader, const clang::DeclaratorDecl *variable);

// classes.cpp
void readClass(Reader &reader, const clang::CXXRecordDecl *record);

// members.cpp
void readMemberCall(Reader &reader, const clang::CallExpr *call);

// calls.cpp
void readCall(Reader &reader, const clang::CallExpr *call);

// constructions.cpp
void readConstruction(Reader &reader, const clang::CXXConstructExpr *construction);
/// `std::shared_ptr<T>(...)`, written out.
void readTemporary(Reader &reader, const clang::Expr *temporary, clang::TypeLoc type, clang::SourceRange brackets,
                   llvm::ArrayRef<const clang::Expr *> arguments);
/// What a smart pointer is made from, assigned or reset to. Its class is converted with that one's.
void readSource(Reader &reader, Pointer target, const clang::Expr *source);

// captures.cpp
void readCaptures(Reader &reader, const clang::LambdaExpr *lambda);

// hazards.cpp
/// Uses of a class that would mean something else once it is managed.
void readHazards(Reader &reader, const clang::Expr *expr);

} // namespace arc::rewriter::migration
