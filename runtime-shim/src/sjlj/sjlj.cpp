// Throwing by longjmp.
#include "internal.h"
#include <arc/sjlj.h>
#include <setjmp.h>

namespace arc::detail {
namespace {

/// The action of every try in the chain, by which a throw recognises one.
void leaveTry(Cleanup *cleanup) noexcept {
  auto &frame = *static_cast<TryFrame *>(cleanup);
  if (frame.chosen == TryFrame::none) return;
  frame.chosen = TryFrame::none;
  releaseVisibly(frame.exception.owned);
}

TryFrame *asTry(Cleanup *cleanup) noexcept {
  return cleanup->action == leaveTry ? static_cast<TryFrame *>(cleanup) : nullptr;
}

struct Match {
  TryFrame *frame;
  int handler;
  void *adjusted;
};

Match findHandler(const Thrown &thrown) {
  for (Cleanup *cleanup = thisThread.cleanups; cleanup; cleanup = cleanup->older) {
    TryFrame *frame = asTry(cleanup);
    if (!frame || frame->chosen != TryFrame::none) continue;
    for (int handler = 0; handler < frame->handlerCount; ++handler) {
      const std::type_info *type = frame->handlers[handler];
      void *adjusted = thrown.pointer;
      if (!type || type == thrown.type || type->__do_catch(thrown.type, &adjusted, 1))
        return {frame, handler, adjusted};
    }
  }
  fatal(("uncaught exception of type " + demangle(*thrown.type)).c_str());
}

/// Takes the frame out of the chain when the body ends normally, or by a C++ exception.
struct BodyScope {
  TryFrame &frame;
  ~BodyScope() {
    if (frame.chosen == TryFrame::none) unlinkCleanup(frame);
  }
};

} // namespace

void runTry(TryFrame &frame, void (*body)(void *), void *closure) {
  jmp_buf landing;
  frame.landing = opaque(&landing);
  frame.poolMark = thisThread.size;
  linkCleanup(frame, leaveTry);
  if (_setjmp(landing)) return;
  const BodyScope scope{frame};
  body(closure);
}

void endCatch(TryFrame &frame) noexcept {
  unlinkCleanup(frame);
  leaveTry(&frame);
}

void throwByJump(const Thrown &original) {
  const Thrown thrown = original; // The original may lie in a try that is about to be left.
  const Match match = findHandler(thrown);
  TryFrame &frame = *match.frame;
  while (thisThread.cleanups != &frame) {
    Cleanup *cleanup = thisThread.cleanups;
    const auto action = cleanup->action;
    unlinkCleanup(*cleanup);
    action(cleanup);
  }
  abandonPools(frame.poolMark);
  frame.exception = thrown;
  frame.chosen = match.handler;
  frame.adjusted = match.adjusted;
  _longjmp(*static_cast<jmp_buf *>(frame.landing), 1);
}

void rethrowByJump(const TryFrame *frame) {
  for (Cleanup *cleanup = thisThread.cleanups; !frame; cleanup = cleanup->older) {
    if (!cleanup) fatal("rethrow with no exception being handled");
    if (const TryFrame *candidate = asTry(cleanup); candidate && candidate->chosen != TryFrame::none) frame = candidate;
  }
  retain(frame->exception.owned);
  throwByJump(frame->exception);
}

} // namespace arc::detail
