// What every check is given, and the list of checks.
#pragma once

#include "checks/analysis/drops.h"
#include "checks/analysis/transfers.h"
#include "model/result.h"

namespace arc::rewriter::checks {

struct Program {
  explicit Program(const Unit &unit)
      : unit(unit), types(unit.types), sources(unit.sources), index(unit), order(index), places(index),
        drops(index, order, places) {}

  /// Reports at a statement or declaration. In an instantiation, a note says what asked for it.
  Diagnostic &report(Problem problem, Position position, std::string message) const;
  Diagnostic &report(Problem problem, const clang::Decl *decl, std::string message) const;
  Note note(clang::SourceRange where, std::string message) const {
    return {sources.rangeOf(where), std::move(message)};
  }
  Note note(Position position, std::string message) const;

  /// In quotes, for a message.
  std::string quoted(clang::QualType type) const;
  std::string quoted(const clang::Expr *expr) const;

  /// Dialect code whose types are known: not the text of a template.
  bool isDialect(Position position) const;
  bool isInstantiated(Position position) const;
  /// True for an expression that is a whole statement in braces, so that its value is not used.
  bool isStatement(Position position) const;
  /// Calls `visit(statement, position)` for each `T` in such code.
  template <class T, class Visit> void forEach(Visit visit) const {
    for (Position position = 0; position < index.size(); ++position)
      if (const T *statement = index.get<T>(position); statement && isDialect(position)) visit(statement, position);
  }
  /// Calls `visit(decl)` for each `T` in a dialect file.
  template <class T, class Visit> void forEachDeclared(Visit visit) const {
    for (const clang::Decl *decl : index.declarations)
      if (const T *wanted = llvm::dyn_cast<T>(decl); wanted && types.isDialect(decl)) visit(wanted);
  }

  /// The ownership of the slot that a value goes to.
  Ownership ownershipOf(const Transfer &transfer) const;
  /// False if another unit may call it without seeing its body.
  bool isSeenByEveryCaller(const clang::FunctionDecl *function) const;
  /// True if this very declaration of a class says `ARC_OBJECT`.
  bool hasObjectMark(const clang::TagDecl *declaration) const;

  const Unit &unit;
  const Types &types;
  Sources &sources;
  Index index;
  Order order;
  Places places;
  Drops drops;
};

std::string quoted(const clang::NamedDecl *decl);

/// "this block" or "this lambda".
std::string kindOfClosure(const clang::Expr *closure);

/// True for an instantiation of a template, and for what is declared in one.
bool isInstantiated(const clang::Decl *decl);

/// `__strong` and so on.
std::string qualifierOf(Ownership ownership);

/// The type of a variable or member, the result of a function, or what a typedef names. Else null.
clang::QualType declaredTypeOf(const clang::Decl *decl);

std::vector<ClassSighting> sightClasses(const Program &program);

void checkManualCall(const Program &program);
void checkStackObject(const Program &program);
void checkUnionMember(const Program &program);
void checkConventionMismatch(const Program &program);
void checkOwnershipMismatch(const Program &program);
void checkUnsupportedTypes(const Program &program);
void checkUnsupportedClasses(const Program &program);
void checkUnsupportedElements(const Program &program);
void checkUnsupportedDeleters(const Program &program);
void checkUnknownConvention(const Program &program);
void checkManualCounting(const Program &program);
void checkUnsupportedCounted(const Program &program);
void checkUnsupportedUnowned(const Program &program);
void checkUndestroyedMember(const Program &program);
void checkProfileAgreement(const Program &program);
void checkUnsupportedFiles(const Program &program);

void checkStackBlock(const Program &program);
void checkStackCapture(const Program &program);
void checkOutlivedArgument(const Program &program);
void checkOutlivedThis(const Program &program);
void checkDyingThis(const Program &program);
void checkReleasedClosure(const Program &program);
void checkFreedInUse(const Program &program);
void checkUnheldReceiver(const Program &program);
void checkDanglingContext(const Program &program);
void checkNoescape(const Program &program);
void checkRetainCycle(const Program &program);
void checkUnownedObject(const Program &program);
void checkUnmarkedDeclaration(const Program &program);
void checkDangling(const Program &program);
void checkOutlivedValue(const Program &program);
void checkPoolEscape(const Program &program);
void checkRawMemory(const Program &program);

struct WeakRead;
void checkRepeatedWeak(const Program &program, llvm::ArrayRef<WeakRead> reads);
void checkNullWeak(const Program &program, llvm::ArrayRef<WeakRead> reads);

} // namespace arc::rewriter::checks
