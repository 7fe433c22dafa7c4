#include "lowering/exceptions/tries.h"

#include "lowering/statements/variables.h"
#include "lowering/templates/evidence.h"
#include "lowering/types/printed-types.h"

using namespace clang;

namespace arc::rewriter {
namespace {

std::vector<const CXXCatchStmt *> handlersOf(const CXXTryStmt *attempt) {
  std::vector<const CXXCatchStmt *> handlers;
  for (unsigned index = 0; index < attempt->getNumHandlers(); ++index)
    if (!isFinally(attempt->getHandler(index))) handlers.push_back(attempt->getHandler(index));
  return handlers;
}

/// While it lives, exceptions are caught in this function, so they unwind even if it is noexcept.
class Catching {
public:
  Catching(Context &cx, bool hasHandlers)
      : limit(cx.frame->unwindLimit), inside(cx.frame->isInTry, true), variables(cx.frame->variablesOutsideTry) {
    Frame &frame = *cx.frame;
    if (!frame.unwindLimit && (cx.unit.hasExceptions || cx.isSjlj())) frame.unwindLimit = frame.exits.cleanups.top();
    if (hasHandlers) frame.variablesOutsideTry = frame.live.size();
  }

private:
  llvm::SaveAndRestore<std::optional<CleanupIndex>> limit;
  llvm::SaveAndRestore<bool> inside;
  llvm::SaveAndRestore<size_t> variables;
};

class TryLowering {
public:
  TryLowering(Context &cx, const CXXTryStmt *attempt, Break line)
      : cx(cx), frame(*cx.frame), attempt(attempt), handlers(handlersOf(attempt)), whole(cx.spanOf(attempt)),
        body(cx.spanOf(attempt->getTryBlock())),
        caught{whole.begin, handlers.empty() ? body.end : cx.spanOf(handlers.back()->getHandlerBlock()).end},
        line(line) {}

  void run(Prologue prologue) {
    if (!handlers.empty() && !cx.unit.hasExceptions && !cx.isSjlj())
      return cx.refuse(only(whole.begin),
                       "cannot use 'catch' with exceptions disabled; objects can be caught with --exceptions=sjlj");
    if (handlers.size() == attempt->getNumHandlers()) return lowerCatching(prologue);
    const CXXCatchStmt *finally = attempt->getHandler(attempt->getNumHandlers() - 1);
    if (!isFinally(finally) || handlers.size() + 1 != attempt->getNumHandlers())
      return cx.refuse(only(whole.begin), "a try can have one finally body, after all its handlers");
    lowerFinally(finally);
  }

private:
  /// Exits from here on stop at the end of the try. Returns the barrier's number.
  size_t openBarrier(const std::string &base, bool hasLabel) {
    Barrier &barrier = frame.exits.barriers.emplace_back();
    barrier.state = frame.names.fresh(base);
    barrier.ways = {frame.names.fresh("Leaving"), frame.names.fresh("leaving")};
    barrier.result = frame.names.fresh("pending");
    if (hasLabel) barrier.label = frame.names.fresh("runFinally");
    barrier.line = line;
    barrier.completes = canCompleteGuarded(cx, attempt);
    barrier.outside = frame.exits.cleanups.top();
    Cleanup cleanup;
    cleanup.kind = Cleanup::Kind::Barrier;
    cleanup.other = frame.exits.barriers.size() - 1;
    frame.exits.cleanups.push(cleanup);
    return cleanup.other;
  }

  /// Replaces a span with braces that hold the barrier's state, the text, and the exits' second steps.
  void enclose(Span span, size_t index, Shim stateType, Text beforeLanding, Text afterLanding) {
    frame.afterExits.emplace_back([&cx = cx, &frame = frame, edit = cx.draft.reserve(span), index, stateType,
                                   beforeLanding = std::move(beforeLanding), afterLanding = std::move(afterLanding)] {
      const Barrier &barrier = frame.exits.barriers[index];
      cx.draft.edits[edit].text = spell::indentedScope(
          barrier.line, {spell::variable(spellingOf(stateType), barrier.state), barrier.line, barrier.declaration,
                         beforeLanding, barrier.landing, afterLanding, barrier.dispatch});
    });
  }

  void addRow(Span covered, const CXXCatchStmt *handler, const std::string &type, const std::string &action) {
    frame.table.rows.push_back({cx.tokens.rangeOf(covered), cx.tokens.rangeOf(cx.spanOf(handler)), type, action});
  }

  /// `take` is what gives the variable its value in the sjlj model.
  void lowerHandler(const CXXCatchStmt *handler, const Text &take) {
    const VarDecl *variable = catchesAll(handler) ? nullptr : handler->getExceptionDecl();
    QualType type = variable ? variable->getType() : QualType();
    addRow(body, handler, variable ? type.getAsString(cx.ast.getPrintingPolicy()) : "...", "catch");
    if (variable) {
      if (type->isReferenceType() && cx.types.isManaged(type.getNonReferenceType()))
        return cx.refuse(variable->getSourceRange(), "catch a managed pointer by value");
      lowerDeclarator(cx, {variable->getTypeSourceInfo()->getTypeLoc(),
                           type->isReferenceType() ? Role::Unmanaged : Role::Value, variable});
    }
    Scope scope = frame.openScope();
    frame.pushDestructor();
    lowerCompound(cx, cast<CompoundStmt>(handler->getHandlerBlock()), [&](EditIndex edit, Break inner) {
      if (!variable) return;
      frame.declare(cx, variable, SlotRole::Handler);
      if (!variable->getIdentifier()) return;
      if (!take.empty())
        cx.draft.edits[edit].text += {inner, spell::handlerVariable(declarationOf(handler), take, cx.isManual)};
      if (cx.types.isManaged(type) && !cx.isManual)
        holdVariable(cx, variable, variable->getNameAsString(), Call::Retain, edit, inner);
    });
    frame.closeScope(cx, scope, cx.tokenAt(handler->getEndLoc()));
  }

  Span declarationOf(const CXXCatchStmt *handler) const {
    return {cx.tokenAt(handler->getCatchLoc()) + 2, cx.tokenAt(handler->getHandlerBlock()->getBeginLoc()) - 1};
  }

  std::string jumpTypeOf(const CXXCatchStmt *handler) const {
    if (catchesAll(handler)) return spellingOf(Shim::Any);
    QualType type = handler->getCaughtType();
    if (!cx.types.isManaged(type.getNonReferenceType()) && !mayBeManaged(type))
      cx.refuse(declarationOf(handler),
                "with --exceptions=sjlj only managed objects are thrown, so this handler can never run");
    return printType(cx, type.getUnqualifiedType());
  }

  void lowerCatching(Prologue prologue) {
    size_t barrier = cx.isSjlj() ? openBarrier("attempt", false) : 0;
    {
      Catching catching(cx, true);
      lowerCompound(cx, attempt->getTryBlock(), prologue);
    }
    if (!cx.isSjlj()) {
      for (const CXXCatchStmt *handler : handlers) lowerHandler(handler, {});
      return;
    }
    frame.exits.cleanups.popTo(frame.exits.barriers[barrier].outside, body.last());
    std::string state = frame.exits.barriers[barrier].state;
    std::vector<std::string> types;
    Text tests;
    for (auto [index, handler] : llvm::enumerate(handlers)) {
      types.push_back(jumpTypeOf(handler));
      lowerHandler(handler, spell::caughtObject(state, types.back()));
      tests += spell::jumpHandler(state, index, line, cx.spanOf(handler->getHandlerBlock()));
    }
    enclose(caught, barrier, Shim::Try, {spell::jumpTry(state, types, body), tests}, {});
  }

  void lowerFinally(const CXXCatchStmt *finally) {
    size_t barrier = openBarrier("finally", !cx.isSjlj());
    {
      Catching catching(cx, false);
      if (handlers.empty())
        lowerCompound(cx, attempt->getTryBlock());
      else
        lowerCatching({});
    }
    CleanupIndex outside = frame.exits.barriers[barrier].outside;
    frame.exits.cleanups.popTo(outside, caught.last());
    addRow({body.begin, caught.end}, finally, "any", "finally");
    // An exception or a result may be waiting meanwhile.
    frame.pushDestructor();
    const auto *statements = cast<CompoundStmt>(finally->getHandlerBlock());
    lowerCompound(cx, statements);
    frame.exits.cleanups.popTo(outside, whole.last());

    std::string state = frame.exits.barriers[barrier].state;
    bool resumes = frame.exits.barriers[barrier].resumes = canComplete(cx, statements);
    Text guarded = handlers.empty() ? Text{body} : spell::indentedScope(line, caught);
    if (cx.isSjlj())
      guarded = spell::jumpTry(state, {spellingOf(Shim::Any)}, handlers.empty() ? body : caught);
    else if (cx.unit.hasExceptions)
      guarded = spell::capturingTry(state, line, guarded);
    Text after{line, spell::finallyBody(cx.tokens[cx.tokenAt(finally->getCatchLoc())].text, cx.spanOf(statements))};
    if (resumes && (cx.unit.hasExceptions || cx.isSjlj())) after += {line, spell::rethrowKept(state)};
    enclose(whole, barrier, cx.isSjlj() ? Shim::Try : Shim::Finally, guarded, after);
  }

  Context &cx;
  Frame &frame;
  const CXXTryStmt *attempt;
  std::vector<const CXXCatchStmt *> handlers;
  Span whole, body;
  Span caught; ///< From `try` to the last handler.
  Break line;
};

} // namespace

bool canCompleteGuarded(const Context &cx, const CXXTryStmt *attempt) {
  return canComplete(cx, attempt->getTryBlock()) || llvm::any_of(handlersOf(attempt), [&](const CXXCatchStmt *handler) {
           return canComplete(cx, handler->getHandlerBlock());
         });
}

void lowerTry(Context &cx, const CXXTryStmt *attempt, Break line) { TryLowering(cx, attempt, line).run({}); }

void lowerConstructorTry(Context &cx, const CXXTryStmt *attempt, Prologue prologue) {
  if (cx.isSjlj() || handlersOf(attempt).size() != attempt->getNumHandlers())
    return cx.refuse(attempt->getTryLoc(),
                     "the function-try-block of a constructor or destructor cannot have a finally "
                     "body, or be used with --exceptions=sjlj; put a try inside the body");
  TryLowering(cx, attempt, {cx.tokenAt(attempt->getTryLoc())}).run(prologue);
}

} // namespace arc::rewriter
