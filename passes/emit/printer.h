// Prints spans of tokens with their edits applied.
#pragma once

#include "emit/macros.h"
#include "emit/unfold.h"
#include "emit/writer.h"

#include <llvm/ADT/ArrayRef.h>

#include <set>

namespace arc::rewriter {

class Printer {
public:
  /// `edits` are ordered by where they begin, outermost first.
  Printer(const std::vector<SourceFile> &files, Draft &draft, std::vector<const Edit *> edits);

  /// The whole file after its byte order mark.
  void printFile(FileIndex index, Writer &writer);

private:
  void printSpan(Span span);
  void printMoved(const Edit &left);
  void printEdit(const Edit &edit);
  /// Returns the token after what it printed.
  TokenIndex printToken(TokenIndex token, TokenIndex limit);
  void printMacroUse(const Expansion &expansion, const CutMacro *cut);
  void printGapBefore(TokenIndex token);
  void printGenerated(std::string_view text, unsigned cause);
  void copyGapBefore(TokenIndex token, Range gap);
  void printHeldPragmas(TokenIndex token);
  void leaveConditionals(const Edit &edit, llvm::ArrayRef<Piece> line);
  void printBreak(Break line);
  void printCall(CallName name);
  void keepComments(const Edit &edit, TokenIndex &upTo, TokenIndex limit, bool keepsLineBreak);

  std::optional<unsigned> causeOfMoved(llvm::ArrayRef<Piece> rest) const;
  const Edit *editAt(TokenIndex token, TokenIndex limit) const;
  bool argumentsAgree(const Expansion &expansion, const CutMacro &cut);
  std::string trial(Span span);
  bool isExpanded(unsigned expansion) const;
  /// The bytes that stand for the token at the level being printed.
  Range extentOf(TokenIndex token) const;
  Range gapBefore(TokenIndex token) const;

  const std::vector<SourceFile> &files;
  Draft &draft;
  const TokenStream &tokens;
  std::vector<const Edit *> edits;
  std::map<unsigned, CutMacro> cutMacros;
  NewLines newLines;
  std::set<std::string> filesWithOwnArc;
  std::set<const Edit *> openEdits;
  std::map<TokenIndex, Range> heldPragmas; ///< They wait for their loop, before which other text is written.
  std::set<TokenIndex> governed;           ///< Statements that a pragma needs to stay one statement.
  Writer *out = nullptr;
  unsigned openMacro = noExpansion; ///< The use whose argument is being printed.
  unsigned variant = 0;
  bool isTrial = false;
  bool namesGlobally = false; ///< In this file, `arc` may mean something of the user's.
};

} // namespace arc::rewriter
