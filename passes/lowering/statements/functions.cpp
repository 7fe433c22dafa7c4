#include "lowering/statements/functions.h"

#include "lowering/exceptions/tries.h"
#include "lowering/libraries/prologue.h"
#include "lowering/partners.h"
#include "lowering/shortcuts.h"
#include "lowering/statements/constructors.h"
#include "lowering/statements/jumps.h"
#include "lowering/statements/variables.h"
#include "lowering/templates/evidence.h"
#include "lowering/templates/signatures.h"
#include "lowering/types/printed-types.h"

using namespace clang;

namespace arc::rewriter {
namespace {

std::string reasonToHold(const std::string &name) {
  return "if `" + name + "` is an object, it is held to the end of the function";
}

class BodyLowering {
public:
  BodyLowering(Context &cx, const Body &body, Names &names)
      : cx(cx), body(body), frame(names), declaration(dyn_cast<FunctionDecl>(body.declaration)),
        convention(cx.isManual ? Convention() : conventionOf(declaration, cx.types)) {}

  void run() {
    frame.table = {signature(), cx.tokens.rangeOf(body.whole), {}, 0, {}};
    Site site;
    llvm::SaveAndRestore here(cx.site, &site);
    llvm::SaveAndRestore inside(cx.frame, &frame);
    llvm::SaveAndRestore evaluated(cx.isUnevaluated, false);
    frame.declaration = body.declaration;
    frame.body = body.statement;
    frame.resultType = body.resultType;
    if (canUnwind()) frame.unwindLimit = noCleanups;
    cx.optimizer.study(cast<Decl>(body.declaration));
    describeResult();

    Scope scope = frame.openScope();
    declareParameters();
    if (const auto *constructor = dyn_cast_or_null<CXXConstructorDecl>(declaration))
      areParametersOffered = lowerMemberInitializers(cx, constructor);
    lowerStatements();
    frame.closeScope(cx, scope, body.whole.last());
    finish();
  }

private:
  std::string signature() const {
    auto types = llvm::map_range(
        body.parameters, [&](const ParmVarDecl *parameter) { return cx.types.describe(parameter->getType(), cx.ast); });
    return body.name + "(" + llvm::join(types, ", ") + ")" + (cx.frame ? " in " + cx.frame->table.name : "");
  }

  /// An exception that leaves `main` or a noexcept function ends the program without unwinding.
  bool canUnwind() const {
    if (!cx.unit.hasExceptions && !cx.isSjlj()) return false;
    const auto *prototype = declaration ? declaration->getType()->getAs<FunctionProtoType>() : nullptr;
    if (!prototype) return true;
    if (isUnresolvedExceptionSpec(prototype->getExceptionSpecType())) return !isa<CXXDestructorDecl>(declaration);
    return !declaration->isMain() && !prototype->isNothrow();
  }

  void describeResult() {
    FunctionResult &result = frame.exits.result;
    std::optional<Span> written = body.writtenResult ? spanOfType(cx, body.writtenResult) : std::nullopt;
    if (written)
      result.type = *written;
    else if (std::string printed = printType(cx, body.resultType); !printed.empty())
      result.type = printed;
    result.isObject = !cx.isManual && cx.types.isManaged(body.resultType);
    result.isRetained =
        convention.returnsRetained || cx.optimizer.handoverOf(declaration).form == Handover::Form::Retained;
    result.name = frame.names.fresh("result");
    result.holder = frame.names.fresh("handOff");
    const AutoType *deduced = body.resultType->getContainedAutoType();
    Text argument = result.isObject             ? Text()
                    : !deduced                  ? result.type
                    : deduced->isDecltypeAuto() ? Text{spellingOf(Shim::Deduced)}
                                                : Text();
    result.holderType = spell::instance(result.isRetained ? Shim::RetainedResult : Shim::Result, argument);
    result.allowsHolder = !declaration || !declaration->isConstexprSpecified() || cx.ast.getLangOpts().CPlusPlus20;
  }

  void declareParameters() {
    const auto *method = dyn_cast_or_null<CXXMethodDecl>(declaration);
    if (method && method->isImplicitObjectMemberFunction() && !method->getParent()->isLambda()) {
      Ownership ownership = convention.consumesThis                        ? Ownership::Strong
                            : cx.types.isManagedClass(method->getParent()) ? Ownership::Unretained
                                                                           : Ownership::None;
      frame.addSlot(
          {0, SlotRole::This, "this", cx.types.describe(method->getThisType(), cx.ast), ownership, frame.table.source});
    }
    for (const ParmVarDecl *parameter : body.parameters) frame.declare(cx, parameter, SlotRole::Parameter);
    // The caller destroys a class that is passed by value.
    if (!frame.live.empty()) frame.live.back().destructible.reset();
  }

  std::string nameOf(const ParmVarDecl *parameter) {
    if (parameter->getIdentifier()) return parameter->getNameAsString();
    if (!cx.optimizer.whyBorrowed(parameter).empty()) return "(unnamed)";
    std::string name = frame.givenNames[parameter] = frame.names.fresh("unnamed");
    TokenIndex end = endOfDeclarator(cx, parameter);
    cx.draft.wrap({}, {cx.tokenAt(parameter->getBeginLoc()), end}, (cx.tokens.is(end - 1, "*") ? "" : " ") + name);
    return name;
  }

  /// The parameter gets another name, and gives its own to a weak slot.
  void watchGeneric(const ParmVarDecl *parameter, EditIndex edit, Break line) {
    if (!parameter->getIdentifier()) return;
    if (parameter->isParameterPack() || isa_and_nonnull<CXXConstructorDecl>(declaration))
      return cx.refuse(parameter->getLocation(), "a weak parameter of a constructor, or a pack of them, must have a "
                                                 "type that is not dependent; make it strong");
    std::string name = parameter->getNameAsString(), given = frame.names.fresh(name + "Given");
    cx.draft.replace(only(cx.tokenAt(parameter->getLocation())), given);
    cx.draft.edits[edit].text += {line, spell::weakLocal(name, given)};
    cx.slotVariables.insert(parameter);
    pushCleanup(cx, Cleanup::Kind::Destructor, name, only(cx.tokenAt(parameter->getLocation())), after(edit), line,
                std::nullopt);
  }

  void holdGeneric(const ParmVarDecl *parameter, bool isConsumed, EditIndex edit, Break line) {
    Ownership written = cx.types.writtenOwnership(parameter);
    if (written == Ownership::Weak) return watchGeneric(parameter, edit, line);
    if (declaration && !factsOf(cx, declaration).has(Fact::Defined)) return;
    if (written != Ownership::None && written != Ownership::Strong) return;
    std::string name = nameOf(parameter);
    if (Excuse why = cx.optimizer.whyBorrowed(parameter); !why.empty()) {
      drop(cx, Call::GenericHold, only(cx.tokenAt(parameter->getLocation())), reasonToHold(name), why);
      if (parameter->getIdentifier() && cx.optimizer.isUnread(parameter))
        cx.draft.edits[edit].text += {line, spell::unused(name, parameter->isParameterPack())};
      return;
    }
    Call retaining =
        areParametersOffered && needsEarlyHold(cx, parameter) ? Call::GenericHoldOffered : Call::GenericHold;
    CallName hold = cx.draft.operation(isConsumed ? Call::GenericHoldConsumed : retaining,
                                       only(cx.tokenAt(parameter->getLocation())), name, reasonToHold(name));
    if (isConsumed) cx.draft[hold].origin = Provenance{OriginKind::Consumed, cx.draft[hold].source, name};
    cx.draft[hold].site = cx.tokens.rangeOf(cx.draft.edits[edit].span).end;
    cx.draft.edits[edit].text +=
        {line, spell::hold(hold, frame.names.fresh(name + "Held"), name, parameter->isParameterPack())};
    frame.pushDestructor();
  }

  void holdParameters(EditIndex edit, Break line) {
    top = edit;
    topLine = line;
    if (cx.isManual) return;
    if (convention.consumesThis) {
      Span name = only(cx.tokenAt(declaration->getLocation()));
      pushCleanup(cx, Cleanup::Kind::Release, "this", name, after(edit), line, std::nullopt);
      noteFirstValue(cx, {OriginKind::Consumed, cx.tokens.rangeOf(name), "this"});
    }
    for (auto [index, parameter] : llvm::enumerate(body.parameters)) {
      bool isConsumed = declaration ? convention.consumes(index) : hasMark(parameter, "arc.consumed");
      Ownership ownership = cx.types.ownershipOf(parameter);
      // Guards are appended later, so each parameter needs an edit of its own to keep their order.
      if (cx.types.isManaged(parameter->getType()) &&
          (ownership == Ownership::Strong || ownership == Ownership::Weak || isConsumed))
        holdVariable(cx, parameter, nameOf(parameter),
                     isConsumed
                         ? std::nullopt
                         : std::optional(areParametersOffered && needsEarlyHold(cx, parameter) ? Call::ClaimInBody
                                                                                               : Call::Retain),
                     after(edit), line);
      else if (!cx.types.isManaged(parameter->getType()) && mayBeManaged(parameter->getType()) &&
               (factsOf(cx, parameter).has(Fact::Managed) || cx.types.writtenOwnership(parameter) == Ownership::Weak))
        holdGeneric(parameter, isConsumed, after(edit), line);
    }
  }

  EditIndex after(EditIndex edit) { return cx.draft.reserve(cx.draft.edits[edit].span); }

  void lowerStatements() {
    auto prologue = [&](EditIndex edit, Break line) { holdParameters(edit, line); };
    const auto *attempt = dyn_cast<CXXTryStmt>(body.statement);
    if (const auto *coroutine = dyn_cast<CoroutineBodyStmt>(body.statement)) {
      size_t operations = cx.draft.plan.operations.size();
      lowerBranch(cx, coroutine->getBody(), body.whole.begin, prologue);
      if (cx.draft.plan.operations.size() > operations || ownsSomething())
        cx.refuse(only(cx.tokenAt(declaration->getLocation())),
                  "a coroutine cannot hold managed pointers, blocks or pools; keep "
                  "them in a class, and use them from ordinary functions");
    } else if (attempt && isa<CXXConstructorDecl, CXXDestructorDecl>(declaration)) {
      lowerConstructorTry(cx, attempt, prologue);
    } else if (attempt) {
      // The parameters must outlive the handlers, so the try becomes a statement of an ordinary body.
      lowerBranch(cx, attempt, body.whole.begin, prologue);
    } else {
      lowerCompound(cx, cast<CompoundStmt>(body.statement), prologue);
    }
  }

  bool ownsSomething() const {
    for (CleanupIndex index = 1; index < frame.exits.cleanups.size(); ++index)
      if (frame.exits.cleanups[index].isCall()) return true;
    return false;
  }

  void finish() {
    resolveGotos(cx);
    WrittenExits written = writeExits(frame.exits, cx.draft, cx.unit.options.exceptions);
    bool counts = llvm::any_of(llvm::drop_begin(cx.draft.plan.operations, earlierOperations),
                               [](const Operation &each) { return each.dropped.empty(); });
    std::vector<Text> prologue = libraryPrologue(cx, declaration, body.parameters, counts);
    Text &first = cx.draft.edits[top].text;
    for (const Text &line : prologue) first += {topLine, line};
    if (!written.holderDeclaration.empty()) first += {topLine, written.holderDeclaration};
    for (const Text &loose : frame.looseDeclarations) first += {topLine, loose};
    for (const std::function<void()> &edit : frame.afterExits) edit();
    if (written.unnamedResult)
      cx.refuse(*written.unnamedResult,
                "this result must be kept while the try is left, so its type must be written out");

    std::vector<ExceptionRow> &rows = frame.table.rows;
    llvm::append_range(rows, written.rows);
    llvm::sort(rows, [](const ExceptionRow &left, const ExceptionRow &right) {
      return std::tuple(left.covered.end, right.covered.begin, left.handler) <
             std::tuple(right.covered.end, left.covered.begin, right.handler);
    });
    cx.draft.plan.functions.push_back(std::move(frame.table));
  }

  Context &cx;
  const Body &body;
  Frame frame;
  const FunctionDecl *declaration; ///< Null for a block.
  Convention convention;
  size_t earlierOperations = cx.draft.plan.operations.size();
  bool areParametersOffered = false;
  EditIndex top = 0; ///< What the body starts with is appended to it.
  Break topLine{0};
};

/// Retains and releases cannot run at compile time.
void dropConstexpr(Context &cx, const FunctionDecl *function, Span whole) {
  for (TokenIndex at = whole.begin; at < cx.tokenAt(function->getLocation()); ++at)
    if (cx.tokens.is(at, "constexpr")) cx.draft.replace(only(at), spell::inlineKeyword());
  if (function->isConsteval() || function->getPreviousDecl())
    cx.refuse(function->getLocation(),
              "a function that holds objects cannot be evaluated at compile time; remove 'constexpr' or 'consteval'");
}

const TypeSourceInfo *convertedTypeOf(const FunctionDecl *function) {
  return isa<CXXConversionDecl>(function) ? function->getNameInfo().getNamedTypeInfo() : nullptr;
}

void lowerDefinition(Context &cx, const FunctionDecl *function) {
  if (!function->doesThisDeclarationHaveABody() || function->isDefaulted() || !function->getBody()) return;

  const TypeSourceInfo *converted = convertedTypeOf(function);
  Span whole = cx.spanOf(function->getSourceRange());
  auto signature = function->getTypeSourceInfo()->getTypeLoc().getAsAdjusted<FunctionTypeLoc>();
  TypeLoc result = converted                                                            ? converted->getTypeLoc()
                   : signature && !isa<CXXConstructorDecl, CXXDestructorDecl>(function) ? signature.getReturnLoc()
                                                                                        : TypeLoc();
  size_t operations = cx.draft.plan.operations.size();
  lowerBody(cx, {function, function->getQualifiedNameAsString(), whole, function->parameters(),
                 function->getReturnType(), result, function->getBody()});
  bool counts = llvm::any_of(llvm::drop_begin(cx.draft.plan.operations, operations),
                             [](const Operation &each) { return each.call < Call::GenericHold; });
  if (counts && function->isConstexpr()) dropConstexpr(cx, function, whole);
}

} // namespace

void lowerBody(Context &cx, const Body &body) {
  std::optional<Names> own;
  if (!cx.frame) own.emplace(cx, body.whole);
  BodyLowering(cx, body, own ? *own : cx.frame->names).run();
}

void lowerFunction(Context &cx, const FunctionDecl *function, const Declared &declared) {
  const TypeSourceInfo *type = function->getTypeSourceInfo();
  if (!type || cx.types.isFromLibraryMacro(function)) return;
  if (isa<CXXDeductionGuideDecl>(function)) {
    llvm::SaveAndRestore scope(cx.templates, withoutInstances(cx));
    cx.templates.isPattern = true;
    for (const ParmVarDecl *parameter : function->parameters()) lowerParameter(cx, parameter);
    return;
  }
  TemplateSignature signature{function->getDescribedFunctionTemplate()};
  {
    llvm::SaveAndRestore scope(cx.templates, signatureScopeOf(cx, function, signature));
    lowerType(cx, convertedTypeOf(function), signature.owner ? Role::Unmanaged : Role::Value);
    lowerDeclarator(cx, declared.declarator(function, type, Role::Value));
    lowerConstraint(cx, function->getTrailingRequiresClause());
  }
  lowerDefinition(cx, function);
  if (signature.owner) finishSignature(cx, signature);
  if (const auto *constructor = dyn_cast<CXXConstructorDecl>(function)) addSlotConstructor(cx, constructor);
}

} // namespace arc::rewriter
