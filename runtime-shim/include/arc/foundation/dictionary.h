#pragma once

#include <arc/foundation/items.h>

namespace arc {

/// A hash table that copies its keys, by copyForCollection(), and retains its values. It has no lock.
class ARC_EXPORT Dictionary : public Object {
public:
  Dictionary();
  Dictionary(const Dictionary &other);
  Dictionary &operator=(const Dictionary &) = delete;
  ~Dictionary() override;

  /// A value, its key, the next value and so on, up to a null value. A block passed as a value stays on the stack.
#ifdef ARC_SOURCE_VIEW
  static Dictionary *withObjectsAndKeys(id first, ...);
#else
  // A pack for the same reason as in Array::withObjects.
  template <class... V> static Dictionary *withObjectsAndKeys(id first, const V &...rest) {
    const id items[] = {first, detail::asVariadicItem(rest)..., nullptr};
    return withList(items);
  }
#endif

  /// A null value removes the key. A null key throws std::invalid_argument.
  template <class K, class V> void set(K &&key, V &&value ARC_SITE) {
    ARC_AT_SITE;
    setOwned(detail::asItem(key), detail::ownedItem(value));
  }

  /// Null if the key is absent.
  template <class K> id at(K &&key) const { return find(detail::asItem(key)); }

  template <class K> void remove(K &&key ARC_SITE) {
    ARC_AT_SITE;
    erase(detail::asItem(key));
  }

  std::size_t size() const noexcept;

private:
  struct Table;

  static Dictionary *withList(const id *items);
  void setOwned(id key, id value);
  id find(id key) const;
  void erase(id key);

  Table *table_;
  ARC_MAY_LIVE_BY_VALUE(Dictionary);
};

} // namespace arc
