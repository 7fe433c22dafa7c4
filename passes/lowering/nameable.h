// A part of an expression that could stand in a statement of its own, before the one that it is written in.
#pragma once

#include "model/edit.h"

namespace clang {
class Expr;
} // namespace clang

namespace arc::rewriter {

/// A variable that is lent to an out-parameter.
struct Lent {
  EditIndex argument;
  CallName holder;
  std::string variable, type, copy;
  bool isOwned = false; ///< The callee writes a +1 value, and reads none.
};

struct Nameable {
  enum class Kind {
    Temporary, ///< +1, and released once the statement is over.
    Discarded, ///< +1, and released by the statement itself.
    Adopted,   ///< +1, and taken over in the statement.
    Borrowed,  ///< The value of a store, which comes before its variable is found.
    Literal,   ///< A stack block.
    WriteBack, ///< A call with out-parameters.
  };

  Kind kind;
  const clang::Expr *value;
  EditIndex edit;                             ///< Around the value. Its text becomes the name.
  std::optional<OperationIndex> partner = {}; ///< What made it +1,
  std::optional<Provenance> origin = {};      ///< or if that is no operation, this.
  CallName release = {};                      ///< Of a temporary.
  std::string name = {};                      ///< Of a literal, whose cleanup needs it early.
  std::vector<Lent> lent = {};
  /// What must be declared before the statement if the value stays in it. `isLoose` if that owns nothing.
  std::vector<Text> declarations = {};
  bool isLoose = false;
  /// The simpler text of a store, once the value has left it.
  std::optional<std::pair<EditIndex, Text>> unordered = {};
};

} // namespace arc::rewriter
