#include "model/plan.h"

#include <algorithm>
#include <array>

namespace arc::rewriter {
namespace {

struct CallInfo {
  Call call;
  CallGroup group;
};

constexpr auto calls = std::to_array<CallInfo>({
    {Call::Retain, CallGroup::Retain},
    {Call::Release, CallGroup::Release},
    {Call::StoreStrong, CallGroup::Store},
    {Call::RetainBlock, CallGroup::Block},
    {Call::Autorelease, CallGroup::Pool},
    {Call::RetainAutorelease, CallGroup::Pool},
    {Call::AutoreleaseReturnValue, CallGroup::Return},
    {Call::RetainAutoreleaseReturnValue, CallGroup::Return},
    {Call::RetainAutoreleasedReturnValue, CallGroup::Return},
    {Call::InitWeak, CallGroup::Weak},
    {Call::CopyWeak, CallGroup::Weak},
    {Call::MoveWeak, CallGroup::Weak},
    {Call::StoreWeak, CallGroup::Weak},
    {Call::LoadWeak, CallGroup::Weak},
    {Call::LoadWeakRetained, CallGroup::Weak},
    {Call::DestroyWeak, CallGroup::Weak},
    {Call::PoolPush, CallGroup::Pool},
    {Call::PoolPop, CallGroup::Pool},
    {Call::Temporary, CallGroup::Release},
    {Call::Take, CallGroup::Store},
    {Call::WriteBack, CallGroup::Store},
    {Call::WriteBackLater, CallGroup::Store},
    {Call::WeakCapture, CallGroup::Weak},
    {Call::OfferToBody, CallGroup::Retain},
    {Call::ClaimInPlace, CallGroup::Return},
    {Call::ClaimInBody, CallGroup::Retain},
    {Call::ClaimOffer, CallGroup::Return},
    {Call::Throw, CallGroup::Return},
    {Call::SinkFloating, CallGroup::Retain},
    {Call::TakeFloating, CallGroup::Retain},
    {Call::Lend, CallGroup::Return},
    {Call::Borrow, CallGroup::Return},
    {Call::MoveStrong, CallGroup::Store},
    {Call::HeapBlock, CallGroup::Block},
    {Call::GenericHold, CallGroup::Retain},
    {Call::GenericHoldConsumed, CallGroup::Release},
    {Call::GenericHoldOffered, CallGroup::Retain},
    {Call::GenericOfferToBody, CallGroup::Retain},
    {Call::GenericClaim, CallGroup::Return},
    {Call::GenericConvert, CallGroup::Return},
    {Call::GenericArrow, CallGroup::Return},
    {Call::GenericWriteBack, CallGroup::Store},
    {Call::GenericElements, CallGroup::Retain},
    {Call::GenericAdopt, CallGroup::Release},
    {Call::GenericOwn, CallGroup::Retain},
    {Call::GenericKeep, CallGroup::Retain},
    {Call::GenericCapture, CallGroup::Retain},
    {Call::GenericRetain, CallGroup::Retain},
    {Call::GenericAutorelease, CallGroup::Pool},
    {Call::GenericOffer, CallGroup::Return},
    {Call::GenericReturnLocal, CallGroup::Return},
    {Call::GenericReturnMoved, CallGroup::Return},
    {Call::GenericThrow, CallGroup::Return},
});

const CallInfo &infoOf(Call call) { return *std::ranges::find(calls, call, &CallInfo::call); }

} // namespace

CallGroup groupOf(Call call) { return infoOf(call).group; }

std::string_view nameOf(CallGroup group) {
  constexpr std::array names{"retain", "release", "store", "weak", "pool", "return", "block"};
  return names.at(static_cast<size_t>(group));
}

std::string_view nameOf(OriginKind kind) {
  constexpr std::array names{"new", "result", "consumed", "expression", "empty"};
  return names.at(static_cast<size_t>(kind));
}

std::string_view nameOf(Ownership ownership) {
  constexpr std::array names{"none", "strong", "weak", "autoreleasing", "unretained"};
  return names.at(static_cast<size_t>(ownership));
}

} // namespace arc::rewriter
