#include "spelling/names.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>

namespace arc::rewriter {
namespace {

template <class Key> struct Spelling {
  Key key;
  std::string_view text;
};

constexpr auto callSpellings = std::to_array<Spelling<Call>>({
    {Call::Retain, "objc_retain"},
    {Call::Release, "objc_release"},
    {Call::StoreStrong, "objc_storeStrong"},
    {Call::RetainBlock, "objc_retainBlock"},
    {Call::Autorelease, "objc_autorelease"},
    {Call::RetainAutorelease, "objc_retainAutorelease"},
    {Call::AutoreleaseReturnValue, "objc_autoreleaseReturnValue"},
    {Call::RetainAutoreleaseReturnValue, "objc_retainAutoreleaseReturnValue"},
    {Call::RetainAutoreleasedReturnValue, "objc_retainAutoreleasedReturnValue"},
    {Call::InitWeak, "objc_initWeak"},
    {Call::CopyWeak, "objc_copyWeak"},
    {Call::MoveWeak, "objc_moveWeak"},
    {Call::StoreWeak, "objc_storeWeak"},
    {Call::LoadWeak, "objc_loadWeak"},
    {Call::LoadWeakRetained, "objc_loadWeakRetained"},
    {Call::DestroyWeak, "objc_destroyWeak"},
    {Call::PoolPush, "objc_autoreleasePoolPush"},
    {Call::PoolPop, "objc_autoreleasePoolPop"},
    {Call::Temporary, "arc::temporary"},
    {Call::Take, "arc::take"},
    {Call::WriteBack, "arc::WriteBack"},
    {Call::WriteBackLater, "arc::WriteBackLater"},
    {Call::WeakCapture, "arc::asWeak"},
    {Call::OfferToBody, "arc::offerToBody"},
    {Call::ClaimInPlace, "arc::claimInPlace"},
    {Call::ClaimInBody, "arc::claimInBody"},
    {Call::ClaimOffer, "arc::claimOffer"},
    {Call::Throw, "arc::throwObject"},
    {Call::SinkFloating, "arc::sinkFloating"},
    {Call::TakeFloating, "arc::takeFloating"},
    {Call::Lend, "arc::lend"},
    {Call::Borrow, "ARC_BORROW"},
    {Call::MoveStrong, "arc::moveStrong"},
    {Call::HeapBlock, "arc::heapBlock"},
    {Call::GenericHold, "ARC_HOLD"},
    {Call::GenericHoldConsumed, "ARC_HOLD_CONSUMED"},
    {Call::GenericHoldOffered, "ARC_HOLD_OFFERED"},
    {Call::GenericOfferToBody, "arc::offerAnyToBody"},
    {Call::GenericClaim, "ARC_CLAIM"},
    {Call::GenericConvert, "ARC_CONVERTED"},
    {Call::GenericArrow, "ARC_ARROW"},
    {Call::GenericWriteBack, "arc::AnyWriteBack"},
    {Call::GenericElements, "ARC_OWNED_ELEMENTS"},
    {Call::GenericAdopt, "ARC_ADOPT"},
    {Call::GenericOwn, "ARC_OWN"},
    {Call::GenericKeep, "ARC_KEEP"},
    {Call::GenericCapture, "ARC_CAPTURE"},
    {Call::GenericRetain, "ARC_RETAINED"},
    {Call::GenericAutorelease, "ARC_AUTORELEASING"},
    {Call::GenericOffer, "ARC_OFFER"},
    {Call::GenericReturnLocal, "ARC_RETURN_LOCAL"},
    {Call::GenericReturnMoved, "ARC_RETURN_MOVED"},
    {Call::GenericThrow, "ARC_THROWN"},
});

constexpr auto shimSpellings = std::to_array<Spelling<Shim>>({
    {Shim::Object, "arc::Object"},
    {Shim::Strong, "arc::Strong"},
    {Shim::Weak, "arc::Weak"},
    {Shim::Unretained, "arc::Unretained"},
    {Shim::Linked, "arc::Linked"},
    {Shim::Block, "arc::Block"},
    {Shim::ByRef, "arc::ByRef"},
    {Shim::Slot, "arc::Slot"},
    {Shim::Stored, "arc::Stored"},
    {Shim::WeakSlot, "arc::WeakSlot"},
    {Shim::LinkedSlot, "arc::LinkedSlot"},
    {Shim::Plain, "arc::Plain"},
    {Shim::Bare, "arc::Bare"},
    {Shim::Unqualified, "arc::Unqualified"},
    {Shim::IfSlotOf, "arc::IfSlotOf"},
    {Shim::Adopt, "arc::adopt"},
    {Shim::Load, "arc::load"},
    {Shim::LoadLent, "arc::loadLent"},
    {Shim::Destroy, "arc::destroy"},
    {Shim::Link, "arc::linked"},
    {Shim::Evaluated, "arc::evaluated"},
    {Shim::InPlace, "arc::InPlace"},
    {Shim::Unwrap, "arc::unwrap"},
    {Shim::AsStrong, "arc::asStrong"},
    {Shim::AsWeak, "arc::asWeak"},
    {Shim::AsUnretained, "arc::asUnretained"},
    {Shim::AsAutoreleasing, "arc::asAutoreleasing"},
    {Shim::AsPlain, "arc::asPlain"},
    {Shim::AsConst, "arc::asConst"},
    {Shim::ToConst, "arc::toConst"},
    {Shim::Pin, "arc::Pin"},
    {Shim::LentResult, "arc::LentResult"},
    {Shim::OwnedOut, "arc::OwnedOut"},
    {Shim::GenericSlot, "ARC_SLOT"},
    {Shim::GenericForwarded, "ARC_FORWARDED"},
    {Shim::GenericLoad, "ARC_LOAD"},
    {Shim::GenericUnwrap, "ARC_UNWRAP"},
    {Shim::GenericPass, "ARC_PASS"},
    {Shim::GenericWeak, "ARC_WEAK"},
    {Shim::GenericLink, "ARC_LINK"},
    {Shim::GenericBare, "arc::bare"},
    {Shim::GenericElement, "arc::element"},
    {Shim::Captured, "arc::captured"},
    {Shim::GlobalBlock, "arc::globalBlock"},
    {Shim::StackBlock, "arc::StackBlock"},
    {Shim::BlockFrame, "arc::BlockFrame"},
    {Shim::TemporaryBlock, "arc::TemporaryBlock"},
    {Shim::MemberBlock, "arc::MemberBlock"},
    {Shim::Adapted, "arc::adapted"},
    {Shim::AdaptedToWeak, "arc::adaptedToWeak"},
    {Shim::Owning, "arc::owning"},
    {Shim::Guard, "ARC_GUARD"},
    {Shim::AtExit, "ARC_AT_EXIT"},
    {Shim::PoolGuard, "ARC_POOL_GUARD"},
    {Shim::Unwind, "ARC_UNWIND"},
    {Shim::Result, "arc::Result"},
    {Shim::RetainedResult, "arc::RetainedResult"},
    {Shim::Deduced, "arc::Deduced"},
    {Shim::Pending, "arc::Pending"},
    {Shim::KeepResult, "ARC_KEEP_RESULT"},
    {Shim::Try, "arc::Try"},
    {Shim::Finally, "arc::Finally"},
    {Shim::Any, "arc::Any"},
    {Shim::Rethrow, "arc::rethrow"},
    {Shim::ThrowUnowned, "arc::throwUnowned"},
    {Shim::MakeExceptionPtr, "arc::makeExceptionPtr"},
    {Shim::RewrittenMark, "ARC_REWRITTEN"},
    {Shim::SjljMark, "ARC_SJLJ"},
    {Shim::DeclareManaged, "ARC_DECLARE_MANAGED"},
    {Shim::MayLiveByValue, "ARC_MAY_LIVE_BY_VALUE"},
});

} // namespace

std::string spellingOf(Shim name) {
  return std::string(std::ranges::find(shimSpellings, name, &Spelling<Shim>::key)->text);
}

std::string_view spellingOf(Call call) { return std::ranges::find(callSpellings, call, &Spelling<Call>::key)->text; }

std::string_view spellingOf(const Operation &operation) {
  return operation.libraryName.empty() ? spellingOf(operation.call) : operation.libraryName;
}

std::string spellingThrough(Call call, const std::string &function) {
  return (call == Call::Retain    ? "arc::retainBy<"
          : call == Call::Release ? "arc::releaseBy<"
                                  : "arc::ownBy<") +
         function + ">";
}

Shim slotClassOf(Ownership ownership) {
  return ownership == Ownership::Strong ? Shim::Strong : ownership == Ownership::Weak ? Shim::Weak : Shim::Unretained;
}

std::string withGlobalNames(std::string_view text) {
  std::string qualified;
  for (size_t at = 0; at < text.size(); ++at) {
    bool startsName = at == 0 || !(llvm::isAlnum(text[at - 1]) || text[at - 1] == '_' || text[at - 1] == ':');
    if (startsName && text.substr(at).starts_with("arc::")) qualified += "::";
    qualified += text[at];
  }
  return qualified;
}

} // namespace arc::rewriter
