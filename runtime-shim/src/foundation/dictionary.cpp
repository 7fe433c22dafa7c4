#include "internal.h"
#include <arc/foundation/dictionary.h>
#include <list>
#include <stdexcept>
#include <unordered_map>
#include <utility>

namespace arc {

struct Dictionary::Table {
  struct Entry {
    id key, value;
  };
  struct Hash {
    std::size_t operator()(id key) const { return key->hashAsKey(); }
  };
  struct Equal {
    bool operator()(id a, id b) const { return a == b || a->equalsAsKey(b); }
  };

  std::list<Entry> entries; ///< Oldest first, so that the order of release does not depend on addresses.
  std::unordered_map<id, std::list<Entry>::iterator, Hash, Equal> places;
};

Dictionary::Dictionary() : table_(new Table) {}

Dictionary::Dictionary(const Dictionary &other) : Dictionary() {
  for (const Table::Entry &entry : other.table_->entries) setOwned(entry.key, detail::retainToStore(entry.value));
}

Dictionary::~Dictionary() {
  // Emptied first, because a value's destructor may look into the dictionary.
  std::list<Table::Entry> entries;
  entries.swap(table_->entries);
  table_->places.clear();
  for (const Table::Entry &entry : entries) {
    detail::releaseVisibly(entry.key);
    detail::releaseVisibly(entry.value);
  }
  delete table_;
}

Dictionary *Dictionary::withList(const id *items) {
  Dictionary *result = detail::autoreleased(new Dictionary);
  for (; items[0]; items += 2) result->setOwned(items[1], detail::retainToStore(items[0]));
  return result;
}

void Dictionary::setOwned(id key, id value) {
  detail::Owner valueOwner(value);
  if (!key) throw std::invalid_argument("arc::Dictionary: the key is null");
  if (!value) return erase(key);

  if (const auto found = table_->places.find(key); found != table_->places.end()) {
    valueOwner.dismiss();
    return detail::releaseVisibly(std::exchange(found->second->value, value));
  }
  const id copy = key->copyForCollection();
  detail::Owner keyOwner(copy);
  std::list<Table::Entry> added{{copy, value}};
  table_->places.emplace(copy, added.begin());
  table_->entries.splice(table_->entries.end(), added);
  keyOwner.dismiss();
  valueOwner.dismiss();
}

id Dictionary::find(id key) const {
  const auto found = key ? table_->places.find(key) : table_->places.end();
  return found == table_->places.end() ? nullptr : found->second->value;
}

void Dictionary::erase(id key) {
  const auto found = key ? table_->places.find(key) : table_->places.end();
  if (found == table_->places.end()) return;
  const Table::Entry entry = *found->second;
  table_->entries.erase(found->second);
  table_->places.erase(found);
  detail::releaseVisibly(entry.key);
  detail::releaseVisibly(entry.value);
}

std::size_t Dictionary::size() const noexcept { return table_->entries.size(); }

} // namespace arc
