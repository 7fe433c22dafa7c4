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
            " where references are counted automatically; a reference that goes with a 'void *' needs "
            "__bridge_retained "
            "or __bridge_transfer");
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

  std::optional<WrittenCall> writtenCallAt(Position site) const {
    Sources &sources = program.sources;
    Invocation call = invocationOf(index[site].stmt);
    std::optional<TokenIndex> first = sources.tokenAt(call.expr->getBeginLoc()),
                              last = sources.tokenAt(call.expr->getEndLoc());
    if (!first || !last) return std::nullopt;
    WrittenCall written;
    if (tokens[*first].isWritten && tokens[*last].isWritten) {
      written.whole = sources.writtenRangeOf(call.expr->getSourceRange());
      for (const Expr *argument : call.object ? ArrayRef(call.object) : call.arguments)
        written.arguments.emplace_back(sources.textOf(sources.writtenRangeOf(argument->getSourceRange())));
    } else if (const Expansion *macro = expansionAt(call.expr->getEndLoc());
               macro && !call.object &&
               program.types.profiles(program.unit.ast)
                   .saysByHand(StringRef(sources.textOf(macro->range)).split('(').first.trim())) {
      written.whole = macro->range;
      for (Range argument : macro->arguments) written.arguments.emplace_back(sources.textOf(argument));
      first = macro->tokens.begin;
      last = macro->tokens.last();
    }
    if (!written.whole.isValid() || written.arguments.empty()) return std::nullopt;
    written.text = sources.textOf(written.whole);
    written.isStatement = tokens.is(*last + 1, ";") && llvm::is_contained({";", "{", "}"}, tokens[*first - 1].text);
    return written;
  }

  /// A local that was given a `void *` may be meant to take over a reference with it.
  bool cameUntyped(const Expr *subject) const {
    const Expr *first = subject ? program.places.onlyValueOf(namedBy(bare(subject))) : nullptr;
    return first && bare(first)->getType()->isVoidPointerType() && !isa<CallExpr>(bare(first));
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
      return;
    }
    const Expr *subject = subjectOf(call);
    if (!subject || first.empty() || cameUntyped(subject) || (call.object && isa<CXXThisExpr>(bare(subject)))) return;
    Position value = outermostValue(index, site);
    while (index.parentAs<ExplicitCastExpr>(value) && !written.isStatement)
      value = outermostValue(index, index[value].parent);
    std::optional<Transfer> next = written.isStatement ? std::nullopt : transferOf(index, value);
    if (next && !next->type.isNull() && next->type->isVoidPointerType())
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
