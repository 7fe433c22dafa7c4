#include "verify/output/runtime-calls.h"

#include "verify/output/identities.h"

using namespace clang;

namespace arc::rewriter {

RuntimeCall describeRuntimeCall(const FunctionDecl *function) {
  using enum Expectation;
  static const llvm::StringMap<RuntimeCall> calls{
      {"objc_retain", {NotOwned, Count::Owned}},
      {"objc_retainBlock", {NotOwned, Count::Owned}},
      {"objc_release", {Owned, Count::Unknown, Ownership::None, true}},
      {"retainBy", {NotOwned, Count::Owned}},
      {"releaseBy", {Owned, Count::Unknown, Ownership::None, true}},
      {"ownBy", {Anything, Count::Owned}},
      {"sinkFloating", {Anything, Count::Owned}},
      {"takeFloating", {Anything, Count::Owned}},
      {"objc_autorelease", {Owned, Count::Borrowed}},
      {"objc_retainAutorelease", {NotOwned, Count::Borrowed}},
      {"objc_autoreleaseReturnValue", {Owned, Count::Offered}},
      {"objc_retainAutoreleaseReturnValue", {NotOwned, Count::Offered}},
      {"objc_storeStrong", {Borrowed, Count::Unknown, Ownership::Strong}},
      {"objc_initWeak", {Borrowed, Count::Unknown, Ownership::Weak}},
      {"objc_storeWeak", {Borrowed, Count::Unknown, Ownership::Weak}},
      {"objc_loadWeakRetained", {Anything, Count::Owned, Ownership::Weak}},
      {"objc_loadWeak", {Anything, Count::Borrowed, Ownership::Weak}},
      {"adopt", {Owned}},
      {"temporary", {Owned}},
      {"throwObject", {Owned}},
      {"take", {Anything, Count::Owned}},
      {"claimOffer", {NotOwned, Count::Owned}},
      {"claimInBody", {NotOwned, Count::Owned}},
      {"lend", {NotOwned, Count::Offered}},
      {"alloc", {Anything, Count::Owned}},
      {"allocInit", {Anything, Count::Owned}},
      {"heapBlock", {Anything, Count::Owned}},
      {"Guard::take", {Anything, Count::Owned}},
      {"OrderedStore::operator=", {Borrowed}},
      {"Claim::take", {NotOwned, Count::Owned}},
      {"Loan::take", {NotOwned, Count::Borrowed}},
      {"Result::offer", {Owned, Count::Offered}},
      {"RetainedResult::offer", {Owned, Count::Owned}},
      {"Strong::Strong", {Borrowed}},
      {"Strong::operator=", {Borrowed}},
      {"Strong::get", {Anything, Count::Borrowed}},
      {"Strong::detach", {Anything, Count::Owned}},
      {"Weak::Weak", {Borrowed}},
      {"Weak::operator=", {Borrowed}},
      {"Temporary::get", {Anything, Count::Borrowed}},
      {"PointerLike::operator", {Anything, Count::Borrowed}},
      {"Claim::operator,", {NotOwned}},
      {"Adopt::operator,", {Owned}},
      {"Own::operator,", {Borrowed}},
      {"Retain::operator,", {Borrowed, Count::Owned}},
      {"Offer::operator,", {Borrowed}},
  };
  // A constructor with a tag adopts.
  const auto *constructor = dyn_cast<CXXConstructorDecl>(function);
  if (constructor && constructor->getMinRequiredArguments() > 1) return {};
  const auto *method = dyn_cast<CXXMethodDecl>(function);
  return calls.lookup((method ? shortNameOf(method->getParent()) + "::" : "") + shortNameOf(function));
}

} // namespace arc::rewriter
