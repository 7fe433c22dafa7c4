// RUN: %behaves
// RUN: arc-c++ --arc-checked -w -I%include %s -o %t.checked && %t.checked 2>&1 | diff - %root/expected/language/by-value.out
// RUN: arc-c++ --arc-exceptions=sjlj -w -I%include %s -o %t.sjlj && %t.sjlj 2>&1 | diff - %root/expected/language/by-value.out
// Objects that C++ destroys: locals, members, elements, and those in smart pointers.
#include "probe.h"
#include <array>
#include <deque>
#include <memory>
#include <optional>
#include <vector>

static Probe *__weak watcher;

struct Witness {
  ~Witness() { show("a member sees", watcher); }
};

struct Link : Probe {
  using Probe::Probe;
  std::unique_ptr<Link> next;
};

struct Watched : Probe {
  using Probe::Probe;
  Witness witness;
};

struct Mixin {
  virtual ~Mixin() = default;
  int tag = 0;
};
struct Shifted : Mixin, virtual arc::Object {};

static void pool(id object) { [[maybe_unused]] id __autoreleasing pending = object; }

static void locals() {
  __autoreleasepool {
    {
      Watched local("watched");
      watcher = &local;
      pool(&local);
      pool(&local);
      Shifted shifted;
      pool(&shifted);
    }
    std::printf("pending: %zu\n", arc::poolSize());
  }
  Probe original("original");
  watcher = &original;
  {
    Probe copy = original;
    copy = Probe("assigned");
  }
  show("after a copy", watcher);
}

template <class Range> static void showAll(Range &range) {
  for (auto &each : range) show("each", &each);
  show("second", &range[1]);
}

static void arrays() {
  Probe plain[2] = {Probe("a"), Probe("b")};
  std::array<Probe, 2> wrapped{Probe("c"), Probe("d")};
  for (Probe &each : plain) say(each.name);
  for (Probe &each : wrapped) say(each.name);
  showAll(plain);
  showAll(wrapped);
  std::deque<Probe> queue;
  queue.emplace_back("e");
  show("front", &queue.front());
}

template <class... Arguments> static std::unique_ptr<Probe> createLink(Arguments... arguments) {
  return std::unique_ptr<Probe>(new Link(arguments...));
}

template <class T, class... Arguments> static std::unique_ptr<T> create(Arguments &&...arguments) {
  return std::unique_ptr<T>(new T(std::forward<Arguments>(arguments)...));
}

template <class T> static void dependent() {
  say(std::unique_ptr<T>(new T("brief"))->name);
  std::unique_ptr<T> first(new T("first")), second;
  first->next.reset(new T("following"));
  second.reset(first.release());
  second = std::move(second->next);
  std::shared_ptr<T> shared{new T("shared")};
  show("got", shared.get());
}

static void smartPointers() {
  say(std::unique_ptr<Probe>(new Probe("brief"))->name);
  std::unique_ptr<Link> head(new Link("head"));
  head->next.reset(new Link("tail"));
  head = std::move(head->next);
  std::unique_ptr<Probe> base = std::move(head);
  Probe *counted = base.release();
  say("released");
  counted = nullptr;
  base = create<Link>("created");
  base.reset();

  std::shared_ptr<Probe> shared(new Link("shared"));
  watcher = shared.get();
  shared.reset(new Probe("replacement"));
  show("replaced", watcher);
  shared = std::make_shared<Link>("made");
  std::shared_ptr<void>(new Probe("erased")).reset();
  std::optional<Probe> maybe(std::in_place, "optional");
  maybe.emplace(maybe->name);
}

struct Pooled : Probe {
  Pooled() : Probe("pooled") {
    watcher = this;
    pool(this);
  }
};

// With sjlj, a throw that is in sight may not pass a destructor.
static void (*volatile fail)() = [] { throw make("thrown"); };

static void throwing() {
  __autoreleasepool {
    try {
      Pooled local;
      [[maybe_unused]] Probe *held = &local;
      fail();
    } catch (id) {
      show("caught", watcher);
    }
  }
}

int main() {
  locals();
  arrays();
  smartPointers();
  say("dependent");
  dependent<Link>();
  say(createLink("as its base")->name);
  throwing();
}
