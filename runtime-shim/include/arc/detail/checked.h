// What the inline fast paths tell the checked runtime. Part of config.h under ARC_CHECKED.
#pragma once

namespace arc::checked {

struct Site {
  const char *file;
  int line;

  static constexpr Site here(const char *file = __builtin_FILE(), int line = __builtin_LINE()) noexcept {
    return {file, line};
  }
};

extern ARC_EXPORT __thread Site currentSite ARC_TLS_MODEL;

class AtSite {
public:
  explicit AtSite(Site site) noexcept : outer_(currentSite) { currentSite = site; }
  AtSite(const AtSite &) = delete;
  ~AtSite() { currentSite = outer_; }

private:
  Site outer_;
};

enum class Operation { retain, release, autorelease, offer, claim, storeWeak, loadWeak, copyBlock, callBlock };

ARC_EXPORT void constructed(const void *header) noexcept;
ARC_EXPORT void destructed(const Object *object) noexcept;

/// Notes the current line, if none is known for the object yet.
ARC_EXPORT void seen(const Object *object) noexcept;

/// Called before each operation. Does not return if the object is dead.
ARC_EXPORT void before(Operation operation, const Object *object) noexcept;

/// The strong variable at `slot` now owns `object`, or nothing.
ARC_EXPORT void stored(const volatile void *slot, const Object *object) noexcept;
ARC_EXPORT Site whereStored(const void *slot) noexcept;

/// Where a class has a member that may hold objects.
struct Member {
  const char *type; ///< As `typeid` names the class.
  std::size_t offset, size;
  const char *name;
};

/// Lets the report of a cycle name these members.
ARC_EXPORT bool nameMembers(const Member *members, std::size_t count) noexcept;

ARC_EXPORT void *pushedPool(std::size_t index) noexcept;
ARC_EXPORT std::size_t poolIndex(void *token) noexcept;

} // namespace arc::checked

/// Ends a source that is rewritten with ARC_CHECKED defined.
#define ARC_NAME_MEMBERS(...)                                                                                          \
  [[maybe_unused]] static const bool arcMembersAreNamed = [] {                                                         \
    static constexpr ::arc::checked::Member members[]{__VA_ARGS__};                                                    \
    return ::arc::checked::nameMembers(members, sizeof members / sizeof *members);                                     \
  }()
