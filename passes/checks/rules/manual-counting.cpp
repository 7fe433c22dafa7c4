// arc-manual-call, for the functions and macros by which a library's objects are counted by hand.
#include "checks/fixes.h"
#include "semantics/library-conventions.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

/// A call as it is written, which may be the use of a macro.
struct WrittenCall {
  Range whole;
  std::vector<StringRef> arguments;
  bool isStatement = false;
  bool isBody = false; ///< The whole of a branch or a loop's body, with no braces.
  StringRef name() const {
    return text.take_until([](char each) { return each == '('; }).trim();
  }
  StringRef text;
};

class ManualCountingChecker {
public:
  explicit ManualCountingChecker(const Program &program)
      : program(program), index(program.index), types(program.types), tokens(program.sources.tokens) {}

  void checkUse(const Expr *name, Position position) {
    const ValueDecl *function = namedBy(name);
    if (!isa<FunctionDecl>(function) || !hasRule(Rule::ByHand, function, types) ||
        hasRule(Rule::ByHand, index[position].body->outermost().decl, types))
      return;
    auto [call, site] = invocationThrough(index, position);
    if (!call) return checkAddress(function, position);
    // What the library handed over as `void *` is the user's to count.
    if (!call.object && !call.arguments.empty() && !subjectOf(call) && !countedAddressIn(call.arguments.front(), types))
      return;
    std::optional<WrittenCall> written = writtenCallAt(site);
    Diagnostic &diagnostic = program.report(
        Problem::ManualCall, position,
        "cannot use " + (written && !call.object ? "'" + written->name().str() + "'" : quoted(function)) +
            " where references are counted automatically" +
            (cameUntyped(subjectOf(call))
                 ? "; to take over the reference that came with the 'void *', cast that with __bridge_transfer, and "
                   "pass it with __bridge_retained"
                 : ""));
    if (written && !program.isInstantiated(site)) offerFix(call, site, *written, diagnostic);
  }

  void checkCleanup(const VarDecl *variable) const {
    const auto *cleanup = variable->getAttr<CleanupAttr>();
    if (!cleanup || !types.isCounted(variable->getType()) || !hasRule(Rule::ByHand, cleanup->getFunctionDecl(), types))
      return;
    Diagnostic &diagnostic = program.report(
        Problem::ManualCall, variable,
        quoted(variable) + " is released automatically, and its cleanup function would release it again");
    const Expansion *macro = expansionAt(cleanup->getLocation());
    if (!macro || macro->arguments.size() != 1 || macro == expansionAt(variable->getLocation()) ||
        !isDeclaredAlone(program, variable))
      return;
    Range type{macro->range.file, macro->range.begin, program.sources.rangeOf(variable->getLocation()).begin};
    diagnostic.fixes.push_back(
        {"use a plain pointer", {{type, std::string(program.sources.textOf(macro->arguments.front())) + " *"}}});
  }

private:
  const Expr *subjectOf(const Invocation &call) const {
    return call.object ? call.object : call.arguments.empty() ? nullptr : countedValueIn(call.arguments.front(), types);
  }

  const Expansion *expansionAt(SourceLocation location) const {
    std::optional<TokenIndex> token = program.sources.tokenAt(location);
    return token && tokens[*token].expansion != noExpansion ? &tokens.expansions[tokens[*token].expansion] : nullptr;
  }

  /// A release function that is handed to the library would release what the dialect never retained for it.
  void checkAddress(const ValueDecl *function, Position position) const {
    Position value = outermostValue(index, position);
    while (index.parentAs<ExplicitCastExpr>(value) || index.parentAs<UnaryOperator>(value))
      value = outermostValue(index, index[value].parent);
    const auto *call = index.parentAs<CallExpr>(value);
    auto isHandedOver = [&](const Expr *argument) {
      return program.unit.bridgeOf(argument->IgnoreParenImpCasts()) == Keyword::BridgeRetained;
    };
    if (call && (hasRule(Rule::FreesElements, calleeOf(call), types) || llvm::any_of(call->arguments(), isHandedOver)))
      return;
    Diagnostic &diagnostic =
        program.report(Problem::ManualCall, position,
                       "cannot hand over " + quoted(function) +
                           " unless the same call passes its object as (__bridge_retained void *)");
    unsigned own = index[value].ordinal - 1;
    const Expr *object = call && own > 0 && own < call->getNumArgs() ? call->getArg(own - 1) : nullptr;
    if (object && object->getType()->isVoidPointerType() && types.isCounted(object->IgnoreParenImpCasts()->getType()) &&
        !isa<ExplicitCastExpr>(object->IgnoreParenImpCasts()))
      FixBuilder(program, "give the library a reference")
          .castTo(object, "(__bridge_retained void *)")
          .addTo(diagnostic);
  }

  /// Finds the counting macro that the program wrote, and which gave this token. Its arguments are read as one.
  void readMacroUse(SourceLocation location, WrittenCall &written) const {
    const SourceManager &manager = program.sources.manager;
    while (location.isMacroID()) {
      if (manager.isMacroArgExpansion(location)) {
        location = manager.getImmediateSpellingLoc(location);
        continue;
      }
      CharSourceRange use = manager.getImmediateExpansionRange(location);
      SourceLocation begin = manager.getSpellingLoc(use.getBegin()), end = manager.getSpellingLoc(use.getEnd());
      location = use.getBegin();
      if (manager.getFileLoc(location) != begin || !manager.isWrittenInSameFile(begin, end)) continue;
      Range whole = program.sources.rangeOf({begin, end});
      auto [name, rest] = StringRef(program.sources.textOf(whole)).split('(');
      if (!types.profiles(program.unit.ast).saysByHand(name.trim())) return;
      written.whole = whole;
      written.arguments = {rest.drop_back().trim()};
      return;
    }
  }

  std::optional<WrittenCall> writtenCallAt(Position site) const {
    Sources &sources = program.sources;
    Invocation call = invocationOf(index[site].stmt);
    std::optional<TokenIndex> first = sources.tokenAt(call.expr->getBeginLoc()),
                              last = sources.tokenAt(call.expr->getEndLoc());
    if (!first || !last) return std::nullopt;
    WrittenCall written;
    bool isInOtherMacro = false;
    if (tokens[*first].isWritten && tokens[*last].isWritten) {
      written.whole = sources.writtenRangeOf(call.expr->getSourceRange());
      for (const Expr *argument : call.object ? ArrayRef(call.object) : call.arguments)
        written.arguments.emplace_back(sources.textOf(sources.writtenRangeOf(argument->getSourceRange())));
    } else if (!call.object) {
      readMacroUse(call.expr->getEndLoc(), written);
      const Expansion *outermost = expansionAt(call.expr->getEndLoc());
      if (outermost && outermost->range.begin == written.whole.begin) {
        first = outermost->tokens.begin;
        last = outermost->tokens.last();
        if (!outermost->arguments.empty()) written.arguments.clear();
        for (Range argument : outermost->arguments) written.arguments.emplace_back(sources.textOf(argument));
      } else {
        isInOtherMacro = true;
      }
    }
    if (!written.whole.isValid() || written.arguments.empty()) return std::nullopt;
    written.text = sources.textOf(written.whole);
    bool endsStatement = !isInOtherMacro && tokens.is(*last + 1, ";");
    const Stmt *parent = index[index[index.withWrappers(site)].parent].stmt;
    written.isBody = endsStatement &&
                     (tokens.is(*first - 1, "else") || (tokens.is(*first - 1, ")") && !isa<CStyleCastExpr>(parent)));
    written.isStatement =
        written.isBody || (endsStatement && llvm::is_contained({";", "{", "}"}, tokens[*first - 1].text));
    return written;
  }

  /// A local that was given a `void *` may be meant to take over a reference with it.
  bool cameUntyped(const Expr *subject) const {
    const Expr *first = subject ? program.places.onlyValueOf(namedBy(bare(subject))) : nullptr;
    if (!first) first = subject;
    const Expr *source = first ? unconverted(first, types) : nullptr;
    return source && source->getType()->isVoidPointerType() && !isa<CallExpr>(source);
  }

  /// For a call that empties a variable and gives its reference.
  void offerTaking(StringRef variable, Position site, const WrittenCall &written, Diagnostic &diagnostic) const {
    if (goesUntyped(site)) return;
    diagnostic.fixes.push_back(
        {"exchange it for null", {{written.whole, "std::exchange(" + variable.str() + ", nullptr)"}}});
  }

  /// A test that only guards the call goes with it.
  void offerToRemoveBody(Position site, const WrittenCall &written, Diagnostic &diagnostic) const {
    Position parent = index[index.withWrappers(site)].parent;
    const auto *test = index.get<IfStmt>(parent);
    Range begin = test ? program.sources.rangeOf(test->getIfLoc()) : Range();
    if (test && test->getIfLoc().isFileID() && !test->getElse() && !test->getInit() && !test->hasVarStorage() &&
        !test->getCond()->HasSideEffects(program.unit.ast) && index.parentAs<CompoundStmt>(parent))
      FixBuilder(program, "remove the call")
          .removeStatement(Range{begin.file, begin.begin, written.whole.end})
          .addTo(diagnostic);
  }

  bool goesUntyped(Position site) const {
    std::optional<Transfer> next = transferOf(index, outermostCast(program.unit, index, site).position);
    return next && !next->type.isNull() && next->type->isVoidPointerType();
  }

  void offerFix(const Invocation &call, Position site, const WrittenCall &written, Diagnostic &diagnostic) const {
    StringRef first = written.arguments.front();
    auto offer = [&](std::string title, Range range, std::string text) {
      diagnostic.fixes.push_back({std::move(title), {{range, std::move(text)}}});
    };
    if (first.consume_front("&")) {
      bool isSet = written.arguments.size() == 2 && call.arguments.size() == 2;
      if (written.isStatement)
        offer("assign to the variable", written.whole,
              first.str() + " = " + (isSet ? written.arguments[1].str() : "nullptr"));
      else if (written.arguments.size() == 1 && call.expr->getType()->isPointerType())
        offerTaking(first, site, written, diagnostic);
      return;
    }
    const Expr *subject = subjectOf(call);
    if (!subject || first.empty() || cameUntyped(subject) || (call.object && isa<CXXThisExpr>(bare(subject)))) return;
    if (!written.isStatement && goesUntyped(site))
      return offer("give a reference with the pointer", written.whole, "(__bridge_retained void *)" + first.str());
    if (!written.isStatement) {
      if (!call.expr->getType()->isPointerType()) return;
      return offer("remove the call", written.whole, first.str());
    }
    bool isNamed =
        isa<DeclRefExpr, MemberExpr>(subject->IgnoreParenImpCasts()) && subject->IgnoreParenImpCasts()->isLValue();
    const Profile *profile = types.profileOf(subject->getType());
    bool releases = profile && call.function->getIdentifier() && call.function->getName() == profile->release;
    // A member or a global would otherwise keep its object.
    if (releases && isNamed && !index.localOf(namedBy(subject)))
      return offer("let go of the object instead", written.whole, first.str() + " = nullptr");
    if (subject->HasSideEffects(program.unit.ast)) return offer("remove the call", written.whole, first.str());
    if (written.isBody) return offerToRemoveBody(site, written, diagnostic);
    FixBuilder(program, "remove the call").removeStatement(written.whole).addTo(diagnostic);
  }

  const Program &program;
  const Index &index;
  const Types &types;
  const TokenStream &tokens;
};

} // namespace

void checkManualCounting(const Program &program) {
  ManualCountingChecker checker(program);
  program.forEach<Expr>([&](const Expr *name, Position position) {
    if (isa<DeclRefExpr, MemberExpr>(name)) checker.checkUse(name, position);
  });
  program.forEachDeclared<VarDecl>([&](const VarDecl *variable) { checker.checkCleanup(variable); });
}

} // namespace arc::rewriter::checks
