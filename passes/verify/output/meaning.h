// What a program means, as plain data that outlives its AST, and is the same for the input and for its output.
#pragma once

#include "semantics/conventions.h"

#include <unordered_map>
#include <unordered_set>

namespace arc::rewriter {

/// A hash that names a type, a declaration or a site in both programs alike.
using Key = size_t;

/// A byte of the input. Of files that are included twice, the first inclusion stands for all.
struct Origin {
  FileIndex file = noFile;
  unsigned offset = 0;
  bool isCopied = true; ///< Otherwise the rewriter wrote the text, perhaps from a macro, and this is its cause.

  bool isValid() const { return file != noFile; }
  Key key() const { return llvm::hash_combine(file, offset); }
};

/// Something that the compiler decides at one site of one instantiation.
struct Question {
  enum class Kind { Call, Callback, Constant, Specialization };

  Kind kind;
  Key context; ///< The function or class. Zero for a callback, which is known by its name and argument types.
  Key site;

  auto operator<=>(const Question &) const = default;
};

struct Answer {
  Origin place;         ///< For a callback, the user's code that leads into the library.
  std::string subject;  ///< For messages.
  Origin declaration{}; ///< Invalid for a library's.
  Key overload = 0;     ///< Tells a library's declarations apart.
  bool involvesObjects = false;
};

/// Instantiations that differ only in ownership share their questions, so there may be several.
using Answers = std::map<Key, Answer>;

struct Meaning {
  std::map<Question, Answers> choices;
  /// The instantiations whose code was seen. One that only one program has is the result of another finding.
  std::unordered_set<Key> contexts;
  /// The user's functions that the runtime's helpers and generated functions call.
  std::unordered_set<Key> forwarded;

  struct StaticVariable {
    Origin place;
    std::string name;
    unsigned copies = 0; ///< One for each instantiation that has this key.
  };
  std::map<Key, StaticVariable> statics;
};

/// How the input owns what it names.
struct Obligations {
  struct Function {
    Convention convention;
    bool isDialect = false;
  };

  /// One bit for each `Ownership` that the storage has in some instantiation. Zero if it is unknown.
  unsigned ownershipsOf(Key storage) const { return ownerships.contains(storage) ? ownerships.at(storage) : 0; }

  std::unordered_map<Key, unsigned> ownerships;
  std::unordered_map<Key, Function> functions;
  /// For each call through a pointer or a block: whether it gives +1. Unset if calls at one place disagree.
  std::unordered_map<Key, std::optional<bool>> indirectCalls;
  std::unordered_set<Key> unretainedHolders;   ///< Types in which a library keeps a pointer that need not own.
  std::unordered_set<Key> returnedTemporaries; ///< Functions that return a reference to a temporary.
};

constexpr unsigned bitOf(Ownership ownership) { return 1U << static_cast<unsigned>(ownership); }

struct InputSummary {
  Meaning meaning;
  Obligations obligations;
};

} // namespace arc::rewriter
