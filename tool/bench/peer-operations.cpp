// The twins of operations.cpp, for each peer.
#include "bench.h"
#include "peers.h"

#include <functional>

namespace peer {

template <class S> struct Item : S::template Base<Item<S>> {
  long value = 1;
};

template <class S> struct Holder {
  POINTER(Item<S>) item() const { return S::share(held); }
  OWNER(Item<S>) held = S::template make<Item<S>>();
};

template <class S> struct Copy : Holder<S> {
  long run() {
    auto copy = S::share(this->held);
    use(&*copy);
    return 0;
  }
};
BENCH_PEERS("copy", Copy);

template <class S> struct Create {
  long run() {
    auto item = S::template make<Item<S>>();
    use(item.get());
    return 0;
  }
};
BENCH_PEERS("create", Create);

template <class S> struct Getter : Holder<S> {
  long run() {
    use(&*this->item());
    return 0;
  }
};
BENCH_PEERS("getter", Getter);

template <class S> struct WeakRead : Holder<S> {
  long run() {
    auto seen = S::lock(watcher);
    use(std::to_address(seen));
    return 0;
  }
  WEAK(Item<S>) watcher = S::share(this->held);
};
BENCH_WEAK_PEERS("weak-read", WeakRead);

template <class S> struct Closure : Holder<S> {
  long run() {
    std::function<long()> closure = [item = S::share(this->held)] { return item->value; };
    use(&closure);
    return 0;
  }
};
BENCH_PEERS("closure", Closure);

} // namespace peer
