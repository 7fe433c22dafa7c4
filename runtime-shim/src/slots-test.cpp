// The slot classes, above all inside the standard library, which is never rewritten.
#include "test-support.h"
#include <algorithm>
#include <any>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <unordered_set>
#include <variant>
#include <vector>

namespace arc::test {
namespace {

using Slots = RuntimeTest;
using Owned = Strong<Probe *>;
using Watched = Weak<Probe *>;

static_assert(sizeof(Owned) == sizeof(void *) && sizeof(Watched) == sizeof(void *));
static_assert(sizeof(Strong<Block<void()>>) == sizeof(void *) && sizeof(Unretained<id>) == sizeof(void *));
static_assert(std::is_nothrow_move_constructible_v<Owned> && std::is_nothrow_move_constructible_v<Watched>);
static_assert(std::is_same_v<Slot<Probe *const (&)[2]>, const Owned (&)[2]>);
static_assert(std::is_same_v<Slot<Probe **>, Owned *> && std::is_same_v<Slot<int *>, int *>);
static_assert(std::is_same_v<Plain<Watched>, Probe *> && std::is_same_v<WeakSlot<Owned>, Watched>);
static_assert(std::is_convertible_v<Owned, Strong<id>> && !std::is_convertible_v<Strong<id>, Owned>);

TEST_F(Slots, CopiesRetainAndMovesDoNot) {
  Owned first = probe("a"), copy = first;
  EXPECT_EQ(retainCount(first), 2u);
  Strong<id> moved = std::move(first);
  EXPECT_EQ(first, nullptr); // NOLINT(bugprone-use-after-move)
  EXPECT_EQ(retainCount(moved), 2u);
  Owned &same = copy;
  copy = same;
  copy = std::move(same);
  EXPECT_EQ(retainCount(copy), 2u);
}

TEST_F(Slots, AVariableMayBeAssignedWhatItsOldValueOwns) {
  struct Node : Probe {
    using Probe::Probe;
    Strong<Node *> next;
  };
  auto head = adopt(new Node("a"));
  head->next = adopt(new Node("b"));
  head->next->next = adopt(new Node("c"));
  head = head->next;
  head = std::move(head->next);
  EXPECT_EVENTS("~a ~b");
  EXPECT_STREQ(head->name, "c");
}

TEST_F(Slots, CompareAsTheirPointersWithoutFillingThePool) {
  const auto stream = adopt(new Stream);
  const Strong<Writer *> writer = stream;
  const Weak<Writer *> watcher = stream, null;
  const Unretained<Stream *> unretained = stream;
  EXPECT_TRUE(stream == writer && writer == watcher && watcher == stream.get() && unretained == watcher);
  EXPECT_TRUE(watcher != nullptr && nullptr == null && null != watcher && !null && !(watcher < writer));
  EXPECT_EQ(std::hash<Weak<Writer *>>()(watcher), std::hash<Strong<Writer *>>()(writer));
  EXPECT_EQ(poolSize(), 0u);
  EXPECT_EQ(retainCount(stream), 2u);
}

TEST_F(Slots, SequencesOwnTheirElements) {
  std::vector<Owned> items;
  for (const char *name : {"c", "a", "d", "b"}) items.push_back(temporary(new Probe(name)));
  std::sort(items.begin(), items.end(), [](Probe *a, Probe *b) { return *a->name < *b->name; });
  std::reverse(items.begin(), items.end());
  EXPECT_EVENTS("");
  items.erase(std::find(items.begin(), items.end(), items[1].get()));
  EXPECT_EVENTS("~c");
  std::deque<Strong<id>> copies(items.begin(), items.begin() + 1);
  items.clear();
  EXPECT_EVENTS("~b ~a");
  copies.pop_front();
  EXPECT_EVENTS("~d");
}

TEST_F(Slots, AreKeysOfOrderedAndHashedContainers) {
  Probe *key = new Probe("key");
  std::set<Owned> ordered{key, key, nullptr};
  std::unordered_set<Owned> hashed{key, key};
  std::map<Owned, Owned, std::less<>> map;
  map[key] = probe("value");
  objc_release(key);
  EXPECT_EQ(ordered.size(), 2u);
  EXPECT_EQ(ordered.erase(key) + hashed.erase(key), 2u);
  EXPECT_EVENTS("");
  map.erase(map.find(key));
  EXPECT_EVENTS("~value ~key");
}

TEST_F(Slots, WeakElementsFollowTheirContainer) {
  auto kept = probe("kept"), dropped = probe("dropped");
  std::vector<Watched> watchers;
  for (int index = 0; index < 100; ++index) watchers.insert(watchers.begin(), index % 4 ? dropped : kept);
  std::rotate(watchers.begin(), watchers.begin() + 7, watchers.end());
  std::sort(watchers.begin(), watchers.end());
  dropped = nullptr;
  EXPECT_EVENTS("~dropped");
  watchers.erase(std::remove(watchers.begin(), watchers.end(), nullptr), watchers.end());
  EXPECT_EQ(std::count(watchers.begin(), watchers.end(), kept), 25);
  EXPECT_EQ(watchers.size(), 25u);
  EXPECT_EQ(poolSize(), 0u);
}

TEST_F(Slots, WrappersOwnAndCompareTheirValues) {
  Probe *object = new Probe("a");
  std::optional<Owned> optional = object;
  std::variant<int, Owned> variant = object;
  std::tuple<Owned, Watched, int> tuple{object, object, 1};
  std::any any = *optional;
  objc_release(object);
  EXPECT_EQ(retainCount(object), 4u);

  const auto later = std::make_tuple(Owned(object), Watched(object), 2);
  EXPECT_TRUE(optional == object && variant == decltype(variant)(object) && tuple < later && tuple != later);
  EXPECT_TRUE(std::vector<Owned>{object} < std::vector<Owned>(2, object));
  EXPECT_EQ(poolSize(), 0u);
  optional.reset();
  variant = 1;
  tuple = {};
  any.reset();
  EXPECT_EQ(retainCount(object), 1u);
}

TEST_F(Slots, SwapAndExchangeKeepTheCounts) {
  Owned first = probe("a"), second = probe("b");
  Watched watchesFirst = first, watchesSecond = second;
  std::swap(first, second);
  swap(watchesFirst, watchesSecond);
  std::exchange(second, nullptr);
  EXPECT_EVENTS("~a");
  EXPECT_TRUE(watchesFirst == first && !watchesSecond);
}

TEST_F(Slots, FunctionsOwnTheirCapturesAndTakeOverResults) {
  std::function<const char *()> named = [object = probe("a")] { return object->name; };
  EXPECT_STREQ(named(), "a");
  named = nullptr;
  EXPECT_EVENTS("~a");

  std::vector<Owned> made;
  std::generate_n(std::back_inserter(made), 1, owning([] { return objc_autoreleaseReturnValue(new Probe("b")); }));
  EXPECT_EQ(retainCount(made[0]), 1u);
  EXPECT_EQ(std::invoke(&Probe::name, made[0]), made[0]->name);
}

TEST_F(Slots, APlainVariableCanBeSeenAsASlot) {
  Probe *variables[2] = {new Probe("a"), nullptr};
  asStrong(variables)[1] = std::move(asStrong(variables[0]));
  EXPECT_EQ(variables[0], nullptr);
  objc_release(take(variables[1]));
  EXPECT_EQ(variables[1], nullptr);
  EXPECT_EVENTS("~a");
}

TEST_F(Slots, LinkedVariablesBehaveAsTheirSlots) {
  for (Linked<Owned> each = probe("a"); each; objc_storeStrong(&each, nullptr)) {
    if (const Linked<Watched> watcher = each) record(watcher->name);
    const auto copy = each;
    EXPECT_EQ(retainCount(copy), 2u);
  }
  EXPECT_EVENTS("a ~a");
}

void fill(Probe **out, const char *name) { *out = objc_autorelease(new Probe(name)); }

TEST_F(Slots, WriteBackStoresAfterTheCall) {
  Owned owner = probe("old");
  Watched watcher;
  {
    const Pool pool;
    WriteBack<Probe *> out;
    fill(out.lend(&owner), "new");
    EXPECT_STREQ(owner->name, "old");
    out.storeBack();
    fill(WriteBackLater<Probe *>().lendWeak(&watcher, nullptr), "watched");
    EXPECT_STREQ(watcher->name, "watched");
    EXPECT_EQ(out.lend(static_cast<Owned *>(nullptr)), nullptr);
  }
  EXPECT_EVENTS("~old ~watched");
  EXPECT_STREQ(owner->name, "new");
}

TEST_F(Slots, NothingIsWrittenBackWhenTheCallThrows) {
  const Pool pool;
  const auto failing = [](Probe **out) { fill(out, "new"), throw 1; };
  Owned owner;
  EXPECT_THROW(failing(WriteBackLater<Probe *>().lend(&owner)), int);
  EXPECT_EQ(owner, nullptr);
}

} // namespace
} // namespace arc::test
