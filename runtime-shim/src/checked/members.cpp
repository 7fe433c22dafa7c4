#include "checked/members.h"
#include "internal.h"
#include <map>
#include <mutex>

namespace arc::checked {
namespace {

struct NamedRange {
  std::size_t size;
  std::string name;
};

/// By class and offset. The texts are copies, since a plugin may be unloaded.
struct MemberNames {
  std::mutex lock;
  std::map<std::pair<std::string, std::size_t>, NamedRange> ranges;
};

/// Never destroyed, since the report comes after the static destructors.
MemberNames &memberNames() {
  static auto *const names = new MemberNames;
  return *names;
}

} // namespace

bool nameMembers(const Member *members, std::size_t count) noexcept {
  MemberNames &names = memberNames();
  const std::lock_guard guard(names.lock);
  for (const Member *member = members; member != members + count; ++member) {
    auto [known, isNew] =
        names.ranges.try_emplace({member->type, member->offset}, NamedRange{member->size, member->name});
    // Private classes of two files may share a name.
    if (!isNew && known->second.name != member->name) known->second.size = 0;
  }
  return true;
}

std::string describeMember(const Object *holder, std::size_t offset) {
  MemberNames &names = memberNames();
  const std::lock_guard guard(names.lock);
  const std::type_info *type = detail::dynamicType(holder);
  auto after = type ? names.ranges.upper_bound({type->name(), offset}) : names.ranges.begin();
  if (after != names.ranges.begin()) {
    const auto &[start, range] = *--after;
    if (start.first == type->name() && offset < start.second + range.size) return "the member '" + range.name + "'";
  }
  return "the member at offset " + std::to_string(offset);
}

} // namespace arc::checked
