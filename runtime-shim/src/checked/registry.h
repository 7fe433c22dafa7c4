// What the checked runtime remembers about objects and the variables that own them.
#pragma once

#include "checked/address-map.h"
#include <typeinfo>

namespace arc::checked {

struct History {
  Site first = {};                      ///< The first operation with a known line.
  Site last = {};                       ///< The latest retain, or for a dead object the last release.
  const std::type_info *type = nullptr; ///< Set at death, when the object can no longer tell.
  bool dead = false;
  bool stackBlock = false;
};

struct Ownership {
  const Object *object;
  Site stored;
};

/// By the object's address. A dead object's entry stays until another object takes its place.
extern AddressMap<History> histories;

/// By the address of a strong variable.
extern AddressMap<Ownership> owners;

extern QuietLock registryLock;

History historyOf(const Object *object);

void destroyLeavingZombie(const Object *object) noexcept;

} // namespace arc::checked
