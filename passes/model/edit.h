// Edits as a tree: each replaces a span of tokens with text and with spans that keep their own, earlier edits.
#pragma once

#include "model/plan.h"
#include "model/tokens.h"

#include <variant>

namespace arc::rewriter {

using EditIndex = unsigned;

/// The name of an operation's call. The renderer records where it lands.
struct CallName {
  OperationIndex operation;
};

/// A new line, indented like that of `anchor`. Just a space if `anchor` does not start its line.
struct Break {
  TokenIndex anchor;
  int levels = 0;
};

/// Takes back the white space before it, so that a brace joins the line above.
struct Glue {};

/// Shifts every following line, the source's own too.
struct Indent {
  int levels;
};

/// Selects which `Optional` texts are printed from here on. A span that is printed twice can thus come out two ways.
struct Variant {
  unsigned mask;
};

/// Printed only while the variant has this bit.
struct Optional {
  unsigned bit;
  std::string text;
};

/// What an edit replaces, with the edits inside it, printed somewhere else. That edit must be `isMoved`.
struct Moved {
  EditIndex edit;
};

using Piece = std::variant<std::string, Span, Moved, CallName, Break, Glue, Indent, Variant, Optional>;

class Text {
public:
  Text() = default;
  template <class... Parts>
    requires(sizeof...(Parts) > 0 && ((std::is_constructible_v<Piece, Parts> || std::is_same_v<Parts, Text>) && ...))
  Text(Parts... parts) { // NOLINT(google-explicit-constructor): text is written as a list of its parts
    (append(std::move(parts)), ...);
  }

  Text &operator+=(const Text &more) {
    append(more);
    return *this;
  }
  bool empty() const { return pieces.empty(); }

  std::vector<Piece> pieces;

private:
  void append(Piece piece) { pieces.push_back(std::move(piece)); }
  template <std::same_as<Text> Other> void append(const Other &more) {
    pieces.insert(pieces.end(), more.pieces.begin(), more.pieces.end());
  }
};

struct Edit {
  Span span;
  Text text;
  bool isMoved = false; ///< The comments in its span have gone with a `Moved`.

  bool changesNothing() const {
    const auto *kept = text.pieces.size() == 1 ? std::get_if<Span>(text.pieces.data()) : nullptr;
    return span.empty() || (kept && *kept == span);
  }
};

/// A compound statement that is written on one line.
struct Fold {
  Span braces;
  std::vector<TokenIndex> statements; ///< The first token of each.
};

/// A statement that shares its line with another, or with a label.
struct Crowded {
  Span statement;
  std::optional<TokenIndex> next; ///< The first token of the next statement, if that is on the same line.
  bool startsLine = false;
  int levels = 0; ///< How much deeper than that line the statements belong.
};

/// The plan while it is being made, with the edits that carry it out.
class Draft {
public:
  explicit Draft(const TokenStream &tokens) : tokens(tokens) {}

  /// Of two edits with the same span, the later one is outside.
  EditIndex replace(Span span, Text text) {
    edits.push_back({span, std::move(text)});
    return edits.size() - 1;
  }
  void wrap(const Text &before, Span span, const Text &after) { replace(span, {before, span, after}); }
  /// Deletes tokens with the space on one side.
  void remove(Span span) { replace(span, {}); }
  /// Holds an edit's place in the nesting order. It changes nothing until its text is set.
  EditIndex reserve(Span span) { return replace(span, {span}); }

  /// Records an operation that runs at the start of `source`.
  CallName operation(Call call, Span source, std::string subject, std::string reason) {
    Operation &added = plan.operations.emplace_back();
    added.call = call;
    added.subject = std::move(subject);
    added.reason = std::move(reason);
    added.source = tokens.rangeOf(source);
    added.site = added.source.begin;
    return {static_cast<OperationIndex>(plan.operations.size() - 1)};
  }
  Operation &operator[](CallName name) { return plan.operations[name.operation]; }

  const TokenStream &tokens;
  std::vector<Edit> edits;
  std::vector<Fold> folds;
  std::vector<Crowded> crowded;
  Plan plan;
};

} // namespace arc::rewriter
