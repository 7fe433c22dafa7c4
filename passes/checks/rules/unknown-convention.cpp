// arc-unknown-convention: an object crosses to or from a counting library, and no profile says who owns it.
#include "checks/analysis/owners.h"
#include "checks/fixes.h"
#include "semantics/library-conventions.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

class UnknownConventionChecker {
public:
  explicit UnknownConventionChecker(const Program &program)
      : program(program), index(program.index), types(program.types), owners(program) {}

  void checkCall(const CallExpr *call, Position position) {
    const Decl *callee = calleeOf(call);
    if (hasRule(Rule::ByHand, callee, types)) return;
    if (const NamedDecl *silent = silentAuthorityOf(callee);
        silent && call->isPRValue() && types.isCounted(call->getType()))
      report(position, silent, "who owns the result of " + quoted(silent) + adviceOnResult(silent));
    if (call->getType()->isVoidPointerType() && resultRuleOf(callee, types).value_or(Rule::Borrowed) != Rule::Borrowed)
      untypedResults.push_back(position);
    checkOutArguments(invocationOf(call), callee, position);
    if (hasRule(Rule::StoresUntyped, callee, types)) checkStored(call, position);
  }

  void checkCast(const Expr *cast, Position position) {
    const CallExpr *source = untypedCallIn(cast, types);
    if (!source) return;
    castResults.insert(source);
    const NamedDecl *silent = silentAuthorityOf(calleeOf(source));
    if (silent && program.unit.bridgeOf(cast) == Keyword::None && !hasRule(Rule::ByHand, calleeOf(source), types))
      report(position, silent,
             "who owns the object that " + quoted(silent) + " returns as 'void *'" + adviceOnResult(silent) +
                 ", or cast it with __bridge_transfer or __bridge");
  }

  /// Once all casts have been seen.
  void checkUntypedResults() const {
    for (Position position : untypedResults) {
      const auto *call = index.get<CallExpr>(position);
      if (!castResults.contains(call) && resultRuleOf(calleeOf(call), types) != Rule::Argument)
        program.report(Problem::UnknownConvention, position,
                       "this gives an object at +1 as 'void *', which nothing would release; cast it to its class at "
                       "once, and name a class of your own in ARC_COUNTED_LIKE");
    }
  }

  /// For one that a library calls.
  void checkDefinition(const Body &body) {
    const auto *function = dyn_cast<FunctionDecl>(body.decl);
    llvm::SmallVector<const NamedDecl *, 2> authorities = authoritiesOf(function, types);
    if (authorities.empty() || hasRule(Rule::ByHand, function, types)) return;
    if (const NamedDecl *silent = silentAuthorityOf(function); silent && types.isCounted(function->getReturnType()))
      report(function, silent,
             "who owns the result that " + quoted(function) + " gives the library" + adviceOnResult(silent) +
                 ", or mark the function ARC_RETURNS_RETAINED or ARC_RETURNS_NOT_RETAINED");
    for (auto [position, parameter] : llvm::enumerate(function->parameters()))
      if (types.ownershipOf(parameter) == Ownership::Autoreleasing &&
          types.isCounted(parameter->getType()->getPointeeType()) && !isKnownOut(function, position))
        report(parameter, authorities.back(),
               "who owns what " + quoted(parameter) + " gives the library" +
                   adviceOnOut(authorities.back(), std::to_string(position + 1)));
    if (lendsResultToLibrary(function, types)) checkLentResults(body, *types.profileOf(function->getReturnType()));
  }

  /// Another file would call it by the dialect's convention.
  void checkCallback(const FunctionDecl *function) const {
    const NamedDecl *role = types.callbacks.lookup(function->getLocation());
    if (!role || !function->isExternallyVisible()) return;
    Convention wanted = conventionOf(function, types);
    bool isSaid =
        wanted.returnsRetained == hasMark(function, "arc.retained") && wanted.ownedOutParameters.empty() &&
        llvm::all_of(wanted.consumedParameters, [&](unsigned position) {
          return position >= function->getNumParams() || hasMark(function->getParamDecl(position), "arc.consumed");
        });
    if (isSaid) return;
    Diagnostic &diagnostic = program.report(Problem::ConventionMismatch, function,
                                            quoted(function) + " must keep the convention of " + quoted(role) +
                                                ", which other files cannot know; make it "
                                                "static, or mark it with ARC_RETURNS_RETAINED and ARC_CONSUMED");
    if (wanted.consumedParameters.empty() && wanted.ownedOutParameters.empty())
      FixBuilder(program, "mark it as returning +1")
          .insertBefore(function->getInnerLocStart(), "ARC_RETURNS_RETAINED ")
          .addTo(diagnostic);
  }

private:
  /// The library's declaration that would have to be named, if nothing says how the callee returns an object.
  const NamedDecl *silentAuthorityOf(const Decl *callee) const {
    llvm::SmallVector<const NamedDecl *, 2> authorities = authoritiesOf(callee, types);
    auto isMarked = [&](const Decl *decl) {
      return hasMark(decl, "arc.retained") || hasMark(decl, "arc.not-retained") ||
             (!types.isDialect(decl) && program.sources.kindOf(decl->getLocation()) == FileKind::Manual);
    };
    bool isKnown =
        authorities.empty() || resultRuleOf(callee, types) || isMarked(callee) || llvm::any_of(authorities, isMarked);
    return isKnown ? nullptr : authorities.back();
  }

  static std::string adviceOnResult(const NamedDecl *authority) {
    std::string name = nameInProfile(authority);
    return "; declare it with ARC_RESULT_OWNED(" + name + ") or ARC_RESULT_BORROWED(" + name + ")";
  }

  static std::string adviceOnOut(const NamedDecl *authority, const std::string &position) {
    std::string name = nameInProfile(authority) + "(" + position + ")";
    return "; declare it with ARC_PARAMETER_OUT_OWNED(" + name + ") or ARC_PARAMETER_OUT_BORROWED(" + name + ")";
  }

  template <class Subject> void report(Subject subject, const NamedDecl *authority, const std::string &question) const {
    program.report(Problem::UnknownConvention, subject, "no profile says " + question)
        .notes.push_back(program.note(authority->getLocation(), "the library declares it here"));
  }

  void checkStored(const CallExpr *call, Position site) const {
    for (const Expr *argument : call->arguments()) {
      const Expr *object = argument->getType()->isVoidPointerType() ? countedValueIn(argument, types) : nullptr;
      if (object && program.unit.bridgeOf(argument->IgnoreParenImpCasts()) == Keyword::None && !isNull(object))
        program.report(
            Problem::UnknownConvention, site,
            quoted(call->getDirectCallee()) + " keeps " + program.quoted(object) +
                " as a 'void *'; cast it to (__bridge_retained void *) if it is released from there, or else "
                "to (__bridge void *)");
    }
  }

  bool isKnownOut(const Decl *callee, unsigned position) const {
    return llvm::is_contained(parametersWith(Rule::OutOwned, callee, types), position) ||
           llvm::is_contained(parametersWith(Rule::OutBorrowed, callee, types), position);
  }

  void checkOutArguments(const Invocation &call, const Decl *callee, Position site) const {
    llvm::SmallVector<const NamedDecl *, 2> authorities = authoritiesOf(callee, types);
    if (authorities.empty() || onlyBorrows(call) || program.sources.kindOf(callee->getLocation()) == FileKind::Manual)
      return;
    for (auto [position, argument] : llvm::enumerate(call.arguments)) {
      const Expr *address = countedAddressIn(argument, types);
      if (!address || isNull(address) || types.ownershipOf(address) == Ownership::Unretained ||
          argument->getType()->getPointeeType().isConstQualified())
        continue;
      bool isVariadic = call.function && position >= call.function->getNumParams();
      bool isTyped = !isVariadic && types.isCounted(argument->getType()->getPointeeType());
      unsigned parameter = isVariadic ? variadicParameter : position;
      if (llvm::is_contained(parametersWith(Rule::Object, callee, types), parameter)) continue;
      if (!isKnownOut(callee, parameter))
        report(site, authorities.front(),
               "who owns what " + quoted(authorities.front()) + " writes to " + program.quoted(address) +
                   adviceOnOut(authorities.front(), isVariadic ? "..." : std::to_string(position + 1)));
      else if (!isTyped && !llvm::is_contained(parametersWith(Rule::OutOwned, callee, types), parameter))
        program.report(Problem::OwnershipMismatch, site,
                       "the library writes a +0 value to " + program.quoted(address) +
                           " as 'void *'; make that variable __unsafe_unretained");
    }
  }

  void checkLentResults(const Body &body, const Profile &profile) {
    if (profile.canSpare || profile.autoreleases) return;
    for (Position position = body.begin; position < body.end; ++position) {
      const auto *exit = index[position].body == &body ? index.get<ReturnStmt>(position) : nullptr;
      const Expr *value = exit ? bare(exit->getRetValue()) : nullptr;
      const ValueDecl *local = value ? namedBy(value) : nullptr;
      const Expr *first = program.places.onlyValueOf(local);
      if (value &&
          (first ? owners.isFresh(first) && index.get(owners.firstSharingUse(local)) == value : owners.isFresh(value)))
        program.report(Problem::ConventionMismatch, position,
                       "the library only borrows this result, and nothing else owns it; keep it in a member");
    }
  }

  const Program &program;
  const Index &index;
  const Types &types;
  Owners owners;
  std::vector<Position> untypedResults;
  llvm::DenseSet<const CallExpr *> castResults;
};

} // namespace

void checkUnknownConvention(const Program &program) {
  UnknownConventionChecker checker(program);
  program.forEach<Expr>([&](const Expr *expr, Position position) {
    if (const auto *call = dyn_cast<CallExpr>(expr)) checker.checkCall(call, position);
    checker.checkCast(expr, position);
  });
  checker.checkUntypedResults();
  for (const Body &body : program.index.bodies)
    if (body.kind == FileKind::Dialect && !body.isDependent) checker.checkDefinition(body);
  program.forEachDeclared<FunctionDecl>([&](const FunctionDecl *function) { checker.checkCallback(function); });
}

} // namespace arc::rewriter::checks
