// Checks and traces each operation on an object.
#include "checked/registry.h"
#include "checked/heap.h"
#include "checked/pools.h"
#include "checked/report.h"
#include "internal.h"
#include <mutex>
#include <pthread.h>
#include <utility>

namespace arc::checked {

AddressMap<History> histories;
AddressMap<Ownership> owners;
QuietLock registryLock;

namespace {

const char *nameOf(Operation operation) {
  switch (operation) {
  case Operation::retain:
    return "retain";
  case Operation::release:
    return "release";
  case Operation::autorelease:
    return "autorelease";
  case Operation::offer:
    return "return";
  case Operation::claim:
    return "claim";
  case Operation::storeWeak:
    return "weak store";
  case Operation::loadWeak:
    return "weak load";
  case Operation::copyBlock:
    return "copy";
  case Operation::callBlock:
    return "call";
  }
  return "use";
}

/// The release that began the destruction now under way.
__thread Site causeOfDestruction;

/// A member is released by no line of its own, so it takes that of its owner's last release.
Site siteOf(Operation operation) {
  const Site site = userSite();
  return site.file || operation != Operation::release ? site : causeOfDestruction;
}

/// Applies `change` to the object's history and returns the result. Global blocks have none.
template <class Change> History updateHistory(const Object *object, Change change) {
  const std::lock_guard guard(registryLock);
  History *history = histories.find(addressOf(object));
  if (!history) return {};
  if (!history->dead) change(*history);
  return *history;
}

[[noreturn]] void reportDeadObject(Operation operation, const Object *object, const History &history) {
  const std::string what = history.stackBlock ? "a stack block whose scope has ended" : label(history.type, object);
  const std::string use =
      std::string("use after free: ") + nameOf(operation) + " of " + what + mention(" at", siteOf(operation));
  if (history.stackBlock) fault(use + mention("\n  it was made at", history.first));
  fault(use + quote(siteOf(operation)) + mention("\n  its last release was at", history.last) + quote(history.last) +
        mention("\n  it was first seen at", history.first));
}

void trace(Operation operation, const Object *object) {
  const std::size_t count = detail::countOf(object);
  std::string text = nameOf(operation) + (" " + label(object)) + ", count " + std::to_string(count);
  if (operation == Operation::retain) text += " -> " + std::to_string(count + 1);
  if (operation == Operation::release) text += " -> " + std::to_string(count - 1);
  report(text + mention(" at", siteOf(operation)));
}

[[gnu::constructor(detail::registryLockPriority)]] void guardRegistryAcrossFork() {
  const auto unlock = [] { registryLock.unlock(); };
  pthread_atfork([] { registryLock.lock(); }, unlock, unlock);
}

} // namespace

History historyOf(const Object *object) {
  return updateHistory(object, [](History &) {});
}

void constructed(const void *header) noexcept {
  const void *object = static_cast<const char *>(header) - sizeof(void *); // The header follows the vtable pointer.
  const Site site = userSite();
  if (tracing()) report("create " + label(nullptr, object) + ", count 1" + mention(" at", site));
  const std::lock_guard guard(registryLock);
  histories.set(addressOf(object), {site});
}

void seen(const Object *object) noexcept {
  updateHistory(object, [](History &live) {
    if (!live.first.file) live.first = userSite();
  });
}

void before(Operation operation, const Object *object) noexcept {
  const Site site = siteOf(operation);
  if (!object && operation == Operation::callBlock) fault("call of a null block");
  if (!object) return;

  const History history = updateHistory(object, [&](History &live) {
    if (!live.first.file) live.first = site;
    if (operation == Operation::retain && site.file) live.last = site;
  });
  if (history.dead) reportDeadObject(operation, object, history);
  if (operation == Operation::release && (detail::loadWord(object) & detail::dyingBit) && !detail::countOf(object))
    fault("use after free: release of " + label(history.type ? history.type : detail::dynamicType(object), object) +
          mention(" at", site) + ", which is already being destroyed");
  if (operation == Operation::autorelease) warnIfNoPool(object);
  if (tracing()) trace(operation, object);
}

void stored(const volatile void *slot, const Object *object) noexcept {
  const Site site = userSite();
  if (object) seen(object);
  const std::lock_guard guard(registryLock);
  if (!object) return owners.erase(addressOf(slot));
  owners.set(addressOf(slot), {object, site});
}

Site whereStored(const void *slot) noexcept {
  const std::lock_guard guard(registryLock);
  const Ownership *ownership = owners.find(addressOf(slot));
  return ownership ? ownership->stored : Site{};
}

void destroyLeavingZombie(const Object *object) noexcept {
  const Site site = siteOf(Operation::release);
  updateHistory(object, [&](History &live) {
    live.type = detail::dynamicType(object);
    live.last = site;
  });
  if (tracing()) report("destroy " + label(object) + mention(" at", site));

  const AtSite inDestructor({});
  const void *outer = std::exchange(zombieToBe, object);
  const Site outerCause = std::exchange(causeOfDestruction, site);
  delete object;
  causeOfDestruction = outerCause;
  zombieToBe = outer;
}

void destructed(const Object *object) noexcept {
  if (detail::isSaturated(detail::loadWord(object))) { // A static at exit, which its owners may still release.
    const std::lock_guard guard(registryLock);
    return histories.erase(addressOf(object));
  }
  const bool stackBlock = (detail::loadWord(object) & detail::kindMask) == detail::stackBlockKind;
  const History history = updateHistory(object, [&](History &live) {
    live.dead = true;
    live.stackBlock = stackBlock;
    if (!stackBlock && !(detail::loadWord(object) & detail::dyingBit)) live.last = {}; // Deleted, not released.
  });
  if (!stackBlock || detail::countOf(object) <= 1) return;
  fault("stack block: a block" + mention(" made at", history.first) +
        " leaves its scope while something still holds it" + mention("\n  it was last retained at", history.last) +
        "\n  copy it to the heap first: store it in a strong variable, or cast it to id");
}

} // namespace arc::checked
