// Checks the use of autorelease pools.
#include "checked/pools.h"
#include "checked/registry.h"
#include "checked/report.h"
#include "internal.h"
#include <mutex>

namespace arc::checked {
namespace {

using detail::thisThread;

// A token is the thread's number above the index of the pool's start.
constexpr int indexBits = 40;
constexpr std::size_t indexMask = (std::size_t(1) << indexBits) - 1;

__thread std::size_t outermostPool;

std::size_t threadTag() {
  static std::atomic<std::size_t> threads;
  static __thread std::size_t tag;
  while (!tag) tag = ++threads << indexBits;
  return tag;
}

bool poolStartsAt(std::size_t index) {
  return index < thisThread.size && detail::isPoolStart(thisThread.entries[index]);
}

bool isFirstWarning(const Object *object, Site site) {
  static AddressMap<bool> given;
  const Address key =
      (addressOf(site.file) + 31 * addressOf(detail::dynamicType(object)) + (Address(site.line) << 48)) | 1;
  const std::lock_guard guard(registryLock);
  if (given.find(key)) return false;
  given.set(key, true);
  return true;
}

} // namespace

void *pushedPool(std::size_t index) noexcept {
  if (outermostPool > index || !poolStartsAt(outermostPool)) outermostPool = index;
  if (tracing()) report("push pool" + mention(" at", userSite()));
  return reinterpret_cast<void *>(threadTag() | index);
}

std::size_t poolIndex(void *token) noexcept {
  const std::size_t index = addressOf(token) & indexMask;
  if (addressOf(token) - index != threadTag())
    fault("pool popped on the wrong thread" + mention(" at", userSite()) + ": another thread pushed it");
  if (!poolStartsAt(index))
    fault("pool popped twice" + mention(" at", userSite()) + ": it, or a pool around it, has already ended");
  if (tracing()) report("pop pool" + mention(" at", userSite()));
  return index;
}

void warnIfNoPool(const Object *object) {
  if (poolStartsAt(outermostPool) || !isFirstWarning(object, userSite())) return;
  report("warning: no pool: " + label(object) + " is autoreleased" + mention(" at", userSite()) +
         " outside any pool, and lives until its thread ends");
}

void warnOfUnclaimedResults() {
  for (std::size_t index = 0; index < thisThread.size && !poolStartsAt(index); ++index) {
    if (!(thisThread.entries[index] & detail::offerBit)) continue;
    const Object *object = detail::objectIn(thisThread.entries[index]);
    if (!object) continue;
    const History history = historyOf(object);
    if (history.dead || !isFirstWarning(object, history.first)) continue;
    report("warning: no pool: " + label(object) + mention(", first seen at", history.first) +
           ", was returned to manual code outside any pool, and lived until its thread ended");
  }
}

} // namespace arc::checked
