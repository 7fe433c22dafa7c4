#pragma once

#include <arc/detail/weak.h>
#include <atomic>
#include <sys/mman.h>

namespace arc::checked {

using Address = std::uintptr_t;

inline Address addressOf(const volatile void *pointer) noexcept { return reinterpret_cast<Address>(pointer); }

/// Hidden from ThreadSanitizer, for which it would order all threads and so mask the program's races.
class QuietLock {
public:
  void lock() noexcept {
    if (detail::singleThreaded()) return;
    for (unsigned attempt = 0; locked_.exchange(true, std::memory_order_acquire);) detail::backOff(attempt++);
  }
  void unlock() noexcept { locked_.store(false, std::memory_order_release); }

private:
  std::atomic<bool> locked_{false};
};

/// A hash table in mapped memory: malloc can use it, the search for leaks does not see it, and it needs neither a
/// constructor nor a destructor to run.
template <class Value> class AddressMap {
public:
  Value *find(Address key) noexcept {
    if (!capacity_) return nullptr;
    Entry &entry = entries_[placeOf(key)];
    return entry.key ? &entry.value : nullptr;
  }

  void set(Address key, const Value &value) noexcept {
    if (4 * size_ >= 3 * capacity_) grow();
    Entry &entry = entries_[placeOf(key)];
    size_ += !entry.key;
    entry.key = key;
    entry.value = value;
  }

  /// Closes the gap by moving back the entries that probed past it.
  void erase(Address key) noexcept {
    if (!capacity_) return;
    std::size_t gap = placeOf(key);
    if (!entries_[gap].key) return;
    for (std::size_t place = wrap(gap + 1); entries_[place].key; place = wrap(place + 1)) {
      if (wrap(place - home(entries_[place].key)) < wrap(place - gap)) continue;
      entries_[gap] = entries_[place];
      gap = place;
    }
    entries_[gap].key = 0;
    --size_;
  }

  template <class Visit> void forEach(Visit visit) const {
    for (std::size_t place = 0; place < capacity_; ++place)
      if (entries_[place].key) visit(entries_[place].key, entries_[place].value);
  }

private:
  struct Entry {
    Address key;
    Value value;
  };

  std::size_t wrap(std::size_t place) const noexcept { return place & (capacity_ - 1); }
  std::size_t home(Address key) const noexcept { return wrap(key * 0x9e3779b97f4a7c15ull >> 30); }

  std::size_t placeOf(Address key) const noexcept {
    std::size_t place = home(key);
    while (entries_[place].key && entries_[place].key != key) place = wrap(place + 1);
    return place;
  }

  void grow() noexcept {
    const AddressMap old = *this;
    capacity_ = capacity_ ? 2 * capacity_ : 1024;
    void *memory = mmap(nullptr, capacity_ * sizeof(Entry), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) detail::fatal("out of memory for the checked runtime's tables");
    entries_ = static_cast<Entry *>(memory);
    old.forEach([this](Address key, const Value &value) { entries_[placeOf(key)] = {key, value}; });
    if (old.entries_) munmap(old.entries_, old.capacity_ * sizeof(Entry));
  }

  Entry *entries_ = nullptr;
  std::size_t size_ = 0, capacity_ = 0;
};

} // namespace arc::checked
