// The registry of diagnostics, and one reported diagnostic as plain data.
#pragma once

#include "model/source.h"

#include <span>

namespace arc::rewriter {

enum class Severity { Warning, Error };

enum class Problem {
  StackBlock,
  StackCapture,
  OutlivedThis,
  DyingThis,
  ReleasedClosure,
  FreedInUse,
  UnheldReceiver,
  Noescape,
  RetainCycle,
  RepeatedWeak,
  NullWeak,
  UnownedObject,
  UnmarkedDeclaration,
  Dangling,
  OutlivedValue,
  PoolEscape,
  RawMemory,
  BadQualifier,
  OwnershipMismatch,
  ManualCall,
  StackObject,
  UnionMember,
  JumpIntoScope,
  ConventionMismatch,
  UnknownConvention,
  Unsupported,
  InvalidOutput,
  ChangedMeaning,
  LostOwnership,
  Compiler, ///< An error from Clang, or about the file as a whole. It has no name.
};

struct ProblemInfo {
  Problem problem;
  std::string_view name;
  Severity severity;
  std::string_view summary;
};

std::span<const ProblemInfo> allProblems();
const ProblemInfo &describe(Problem problem);

struct Note {
  Range range;
  std::string message;
};

struct Replacement {
  Range range;
  std::string text;
};

/// Its replacements are applied together or not at all.
struct Fix {
  std::string title;
  std::vector<Replacement> replacements;
};

struct Diagnostic {
  Problem problem = Problem::Compiler;
  Severity severity = Severity::Error;
  Range range; ///< Invalid when it concerns no place in a file.
  std::string message;
  std::vector<Note> notes;
  std::vector<Fix> fixes;
};

bool hasErrors(std::span<const Diagnostic> diagnostics);

} // namespace arc::rewriter
