// The user's declarations and statements, walked once and laid out flat for the checks to query.
#pragma once

#include "semantics/captures.h"
#include "semantics/unit.h"

#include <deque>

namespace arc::rewriter::checks {

/// A statement's number in pre-order, so that those inside it follow it without a gap.
using Position = unsigned;
inline constexpr Position nowhere = ~0U;

/// The code of a function, lambda or block, or an initialiser that stands outside any.
struct Body {
  const clang::Decl *decl = nullptr;
  const Body *outer = nullptr; ///< What a closure is written in.
  Position closure = nowhere;  ///< The lambda or block expression.
  Position begin = 0, end = 0;
  FileKind kind = FileKind::Plain;
  bool isDependent = false; ///< A template's own text. Its instantiations have bodies of their own.
  bool hasLabels = false;

  bool contains(Position position) const { return begin <= position && position < end; }
  const Body &outermost() const { return outer ? outer->outermost() : *this; }
};

struct Node {
  const clang::Stmt *stmt = nullptr;
  const Body *body = nullptr;
  const clang::ValueDecl *initialises = nullptr; ///< Set on the whole initialiser of a variable or member.
  Position parent = nowhere, end = 0;
  unsigned ordinal = 0; ///< Among its parent's children.
};

struct Local {
  const Body *body = nullptr;
  Position declaration = nowhere; ///< `nowhere` for a parameter.
  Position init = nowhere;
};

class Index {
public:
  explicit Index(const Unit &unit);

  const Node &operator[](Position position) const { return nodes[position]; }
  Position size() const { return nodes.size(); }
  bool contains(Position outer, Position inner) const { return outer <= inner && inner < nodes[outer].end; }

  /// The statement at a position, if there is one and it is a `T`.
  template <class T = clang::Expr> const T *get(Position position) const {
    return position == nowhere ? nullptr : llvm::dyn_cast<T>(nodes[position].stmt);
  }
  template <class T> const T *parentAs(Position position) const { return get<T>(nodes[position].parent); }
  /// The outermost expression that is this one with parentheses and implicit conversions around it.
  Position withWrappers(Position position) const;

  /// In order. The uses of `this` are filed under their member function, by `thisUsesIn`.
  llvm::ArrayRef<Position> usesOf(const clang::Decl *decl) const;
  llvm::ArrayRef<Position> thisUsesIn(const Body &body) const;
  /// The declarations and temporaries whose end runs this destructor or cleanup function.
  llvm::ArrayRef<Position> endedBy(const clang::Decl *function) const;
  /// Adds the calls that lead to these positions, a few levels up, and sorts them all.
  void addCallers(std::vector<Position> &positions) const;
  /// Null for a function that the user's files do not define.
  const Body *bodyOf(const clang::Decl *decl) const;
  /// The code of a lambda or block.
  const Body *bodyOfClosure(const clang::Expr *closure) const;
  /// Worked out once for each closure.
  const Captures &capturesOf(const clang::Expr *closure) const;
  /// Null unless it is an automatic variable or a parameter of some body.
  const Local *localOf(const clang::Decl *decl) const;
  /// The statement with whose end a variable declared, or a block written, at this position dies.
  Position scopeAround(Position position) const;
  Position scopeOf(const Local &local) const;
  Position scopeOf(const Body &body) const { return scopeOf(Local{&body}); }

  /// The innermost `__autoreleasepool` around a position, in the same body. Else `nowhere`.
  Position poolAround(Position position) const;
  /// The end of the outermost loop that is around `inner` and not around `earlier`. Else `inner`.
  Position loopEndBetween(Position earlier, Position inner) const;

  std::deque<Body> bodies;
  /// Every declaration, instantiations included.
  std::vector<const clang::Decl *> declarations;
  /// Calls and constructions, outside the text of templates.
  std::vector<Position> calls;
  /// Lambdas and blocks, outside the text of templates.
  std::vector<Position> closures;

private:
  friend class Indexer;

  std::vector<Node> nodes;
  llvm::DenseMap<const clang::Decl *, llvm::SmallVector<Position, 2>> uses, endings;
  mutable std::map<const clang::Expr *, Captures> captures;
  llvm::DenseMap<const Body *, llvm::SmallVector<Position, 2>> thisUses;
  llvm::DenseMap<const clang::Decl *, const Body *> bodiesByDecl;
  llvm::DenseMap<const clang::Decl *, Local> locals;
};

/// The part of a sorted list that lies in [begin, end).
llvm::ArrayRef<Position> between(llvm::ArrayRef<Position> positions, Position begin, Position end);

/// The class whose member the code, or the code around a closure, is or initialises. Else null.
const clang::CXXRecordDecl *classOf(const Body &body);

bool isLoop(const clang::Stmt *statement);

/// True for parentheses and for what Clang adds around an expression unasked.
bool isWrapper(const clang::Stmt *statement);

/// Without the wrappers and casts around it.
const clang::Expr *bare(const clang::Expr *expr);

/// The variable, member or function that an expression names, if it is just a name.
const clang::ValueDecl *namedBy(const clang::Expr *expr);

bool isNull(const clang::Expr *expr);

} // namespace arc::rewriter::checks
