// RUN: %behaves -- -Wno-unused
// Ownership is the same however a type is spelled.
#include "probe.h"

#include <new>
#include <vector>

// A qualifier in a `using` alias means what it does in a typedef.
namespace autoreleasingUsingAlias {
using Pooled = id __autoreleasing;
void run() {
  __autoreleasepool {
    { Pooled object = make("a"); }
    say("scope over");
  }
}
}

// A const reference to __autoreleasing is bound to a call's result, which the pool should then hold.
namespace constAutoreleasingReference {
void run() {
  __autoreleasepool {
    const __autoreleasing id &item = vend("item");
    show("using", item);
  }
}
}

// A block declares a local with the decltype of a captured weak variable.
namespace typeofWeakPlain {
void run() {
  id object = make("a");
  __weak id weakObject = object;
  void (^action)(void) = ^{
    decltype(weakObject) again = weakObject;
    show("seen", again);
  };
  action();
}
}

// An observer list whose element type is spelled with an alias template for a weak pointer.
namespace weakAliasTemplateInContainer {
template <class T> using Watched = __weak T;
void run() {
  id subject = make("subject");
  std::vector<Watched<id>> observers;
  observers.push_back(subject);
  subject = nullptr;
  show("observer", observers[0]);
}
}

// An observer list whose element type is a `using` alias for a weak pointer.
namespace weakUsingAliasInContainer {
using WeakProbe = Probe *__weak;
void run() {
  Probe *subject = new Probe("subject");
  std::vector<WeakProbe> observers;
  observers.push_back(subject);
  if (Probe *observer = observers[0]) show("observer", observer);
  subject = nullptr;
  say("end");
}
}

// A hand-made container ends a strong slot with an explicit destructor call.
namespace pseudoDestructorOfSlot {
void run() {
  alignas(id) char storage[sizeof(id)];
  __strong id *slot = new (storage) __strong id(make("a"));
  slot->~id();
  say("end");
}
}

// A qualifier on a type parameter reaches template arguments, aliases and members.
namespace dependentWeak {
template <class T> struct Observers {
  using Entry = __weak T;
  std::vector<__weak T> direct;
  std::vector<Entry> named;
  __weak T single;
  void add(T item) { direct.push_back(item), named.push_back(item), single = item; }
  void list() { show("direct", direct[0]), show("named", named[0]), show("single", single); }
};
template <class T> void watch(T &owner) {
  __weak auto watcher = owner;
  show("watcher", watcher);
  owner = nullptr;
  show("watcher", watcher);
}
void run() {
  Observers<id> observers;
  id subject = make("a");
  observers.add(subject);
  observers.list();
  watch(subject);
  observers.list();
}
}

// A trait makes a weak pointer const.
namespace constByTrait {
void run() {
  id owner = make("a");
  std::add_const_t<__weak id> watcher = owner;
  owner = nullptr;
  show("watcher", watcher);
}
}

int main() {
  say("-- autoreleasingUsingAlias");
  autoreleasingUsingAlias::run();
  say("-- constAutoreleasingReference");
  constAutoreleasingReference::run();
  say("-- typeofWeakPlain");
  typeofWeakPlain::run();
  say("-- weakAliasTemplateInContainer");
  weakAliasTemplateInContainer::run();
  say("-- weakUsingAliasInContainer");
  weakUsingAliasInContainer::run();
  say("-- pseudoDestructorOfSlot");
  pseudoDestructorOfSlot::run();
  say("-- dependentWeak");
  dependentWeak::run();
  say("-- constByTrait");
  constByTrait::run();
}
