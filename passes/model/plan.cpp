#include "model/plan.h"

#include <algorithm>
#include <array>

namespace arc::rewriter {
namespace {

struct CallInfo {
  Call call;
  std::string_view spelling;
  CallGroup group;
};

constexpr auto calls = std::to_array<CallInfo>({
    {Call::Retain, "objc_retain", CallGroup::Retain},
    {Call::Release, "objc_release", CallGroup::Release},
    {Call::StoreStrong, "objc_storeStrong", CallGroup::Store},
    {Call::RetainBlock, "objc_retainBlock", CallGroup::Block},
    {Call::Autorelease, "objc_autorelease", CallGroup::Pool},
    {Call::RetainAutorelease, "objc_retainAutorelease", CallGroup::Pool},
    {Call::AutoreleaseReturnValue, "objc_autoreleaseReturnValue", CallGroup::Return},
    {Call::RetainAutoreleasedReturnValue, "objc_retainAutoreleasedReturnValue", CallGroup::Return},
    {Call::InitWeak, "objc_initWeak", CallGroup::Weak},
    {Call::CopyWeak, "objc_copyWeak", CallGroup::Weak},
    {Call::MoveWeak, "objc_moveWeak", CallGroup::Weak},
    {Call::StoreWeak, "objc_storeWeak", CallGroup::Weak},
    {Call::LoadWeakRetained, "objc_loadWeakRetained", CallGroup::Weak},
    {Call::DestroyWeak, "objc_destroyWeak", CallGroup::Weak},
    {Call::PoolPush, "objc_autoreleasePoolPush", CallGroup::Pool},
    {Call::PoolPop, "objc_autoreleasePoolPop", CallGroup::Pool},
    {Call::Temporary, "arc::temporary", CallGroup::Release},
    {Call::Take, "arc::take", CallGroup::Store},
    {Call::WriteBack, "arc::WriteBack", CallGroup::Store},
    {Call::WriteBackLater, "arc::WriteBackLater", CallGroup::Store},
    {Call::WeakCapture, "arc::asWeak", CallGroup::Weak},
    {Call::ClaimOffer, "arc::claimOffer", CallGroup::Return},
    {Call::Throw, "arc::throwObject", CallGroup::Return},
    {Call::Lend, "arc::lend", CallGroup::Return},
    {Call::Borrow, "ARC_BORROW", CallGroup::Return},
    {Call::MoveStrong, "arc::moveStrong", CallGroup::Store},
    {Call::HeapBlock, "arc::heapBlock", CallGroup::Block},
    {Call::GenericHold, "ARC_HOLD", CallGroup::Retain},
    {Call::GenericHoldConsumed, "ARC_HOLD_CONSUMED", CallGroup::Release},
    {Call::GenericClaim, "ARC_CLAIM", CallGroup::Return},
    {Call::GenericConvert, "ARC_CONVERTED", CallGroup::Return},
    {Call::GenericArrow, "ARC_ARROW", CallGroup::Return},
    {Call::GenericWriteBack, "arc::AnyWriteBack", CallGroup::Store},
    {Call::GenericElements, "ARC_OWNED_ELEMENTS", CallGroup::Retain},
    {Call::GenericAdopt, "ARC_ADOPT", CallGroup::Release},
    {Call::GenericOwn, "ARC_OWN", CallGroup::Retain},
    {Call::GenericCapture, "ARC_CAPTURE", CallGroup::Retain},
    {Call::GenericRetain, "ARC_RETAINED", CallGroup::Retain},
    {Call::GenericAutorelease, "ARC_AUTORELEASING", CallGroup::Pool},
    {Call::GenericOffer, "ARC_OFFER", CallGroup::Return},
    {Call::GenericReturnLocal, "ARC_RETURN_LOCAL", CallGroup::Return},
    {Call::GenericThrow, "ARC_THROWN", CallGroup::Return},
});

const CallInfo &infoOf(Call call) { return *std::ranges::find(calls, call, &CallInfo::call); }

} // namespace

std::string_view spellingOf(Call call) { return infoOf(call).spelling; }
CallGroup groupOf(Call call) { return infoOf(call).group; }

std::string_view nameOf(CallGroup group) {
  constexpr std::array names{"retain", "release", "store", "weak", "pool", "return", "block"};
  return names.at(static_cast<size_t>(group));
}

std::string_view nameOf(Ownership ownership) {
  constexpr std::array names{"none", "strong", "weak", "autoreleasing", "unretained"};
  return names.at(static_cast<size_t>(ownership));
}

} // namespace arc::rewriter
