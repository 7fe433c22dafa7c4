// The end of an object that C++ destroys: one that lives by value, or whose constructor has thrown.
#include "internal.h"
#include "pending-releases.h"
#include <arc/detail/by-value.h>
#include <chrono>
#include <string_view>
#ifdef ARC_CHECKED
#include "checked/registry.h"
#include "checked/report.h"
#endif

namespace arc::detail {
namespace {

/// The objects between their two calls, which nest as their members do. Deeper ones go unnamed.
struct EndingObject {
  const Object *object;
  const char *signature;
};
constexpr unsigned maxEndingObjects = 16;
__thread EndingObject endingObjects[maxEndingObjects];
__thread unsigned endingCount;

const char *takeSignature(const Object *object) noexcept {
  // A longjmp out of a destructor may have left newer ones behind.
  for (unsigned index = endingCount; index-- > 0;)
    if (endingObjects[index].object == object) return endingObjects[endingCount = index].signature;
  return nullptr;
}

std::string classIn(std::string_view signature) {
  constexpr std::string_view before = "Class = ";
  const std::size_t start = signature.rfind(before);
  if (start == signature.npos) return std::string(signature);
  return std::string(signature.substr(start + before.size(), signature.size() - start - before.size() - 1));
}

/// After this, no weak read retains the object, and a weak store of it gives null.
void markDying(const Object *object) noexcept {
  if (__atomic_fetch_or(&Access::word(object), dyingBit, __ATOMIC_ACQ_REL) & weakMask) clearWeakReferences(object);
}

/// The references beside that of its storage.
std::size_t otherReferences(const Object *object) noexcept {
  const Word count = __atomic_load_n(&Access::word(object), __ATOMIC_ACQUIRE) >> countShift;
  return count ? count - 1 : 0;
}

/// Returns how many references are left.
template <class Cancel> std::size_t cancelWith(Cancel cancel, const Object *object) noexcept {
  if (const std::size_t limit = otherReferences(object))
    __atomic_fetch_sub(&Access::word(object), cancel(object, limit) * countOne, __ATOMIC_RELAXED);
  return otherReferences(object);
}

/// Another thread may have taken an entry from its pool, and not yet released it.
bool otherThreadsLetGo(const Object *object) noexcept {
  if (singleThreaded()) return false;
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  for (unsigned attempt = 0; cancelWith(cancelOtherThreadsReleases, object); backOff(attempt++))
    if (std::chrono::steady_clock::now() > deadline) return false;
  return true;
}

[[noreturn]] void stopForOwners(const Object *object, const char *signature) noexcept {
  const std::size_t owners = otherReferences(object);
  std::string message =
      "an object of " + (signature ? "class '" + classIn(signature) + "'" : "a managed class") +
      " is destroyed while " +
      (owners == 1 ? "a strong pointer still owns" : std::to_string(owners) + " strong pointers still own") + " it";
#ifdef ARC_CHECKED
  message += checked::mention("\n  it was last retained at", checked::historyOf(object).last);
#endif
  message += "\n  it lives by value, or its constructor has thrown: clear its owners first, or make them __weak";
  fatal(message.c_str());
}

} // namespace

void beginEndByValue(const Object *object, const char *signature) noexcept {
  if (loadWord(object) & dyingBit) return; // A derived class has been here.
  markDying(object);
  if (endingCount < maxEndingObjects) endingObjects[endingCount++] = {object, signature};
}

void endByValue(const Object *object) noexcept {
  if (loadWord(object) & stackBlockKind) return clearWeakReferences(object); // Or a global block.
  const char *signature = takeSignature(object);
  markDying(object);
  if (isSaturated(loadWord(object))) return;
  if (cancelWith(cancelOwnReleases, object) && (singleThreaded() || cancelWith(cancelOtherThreadsReleases, object))) {
    if (diesWithStatics(object)) return pinCount(object);
    if (!otherThreadsLetGo(object)) stopForOwners(object, signature);
  }
  announceAcquire(&Access::word(object));
}

} // namespace arc::detail
