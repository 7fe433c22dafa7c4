#include "test-support.h"
#include "watchers.h"
#include <algorithm>
#include <memory>
#include <random>
#include <sys/mman.h>
#include <vector>

namespace arc::test {
namespace {

using WeakVariables = RuntimeTest;

template <class P> P peek(P &variable) { return temporary(objc_loadWeakRetained(&variable)); }

TEST_F(WeakVariables, TurnNullAtTheLastRelease) {
  Probe *object = new Probe("a"), *watcher;
  EXPECT_EQ(objc_initWeak(&watcher, object), object);
  EXPECT_EQ(retainCount(object), 1u);
  EXPECT_EQ(peek(watcher), object);
  objc_release(object);
  EXPECT_EVENTS("~a");
  EXPECT_EQ(peek(watcher), nullptr);
  objc_destroyWeak(&watcher);
}

TEST_F(WeakVariables, AreNullInTheDestructorAndRefuseADyingObject) {
  Weak<id> before, during;
  id object = new LastWords([&](id self) {
    EXPECT_FALSE(before);
    EXPECT_EQ(objc_storeWeak(&during, self), nullptr);
    record("died");
  });
  before = object;
  objc_release(object);
  EXPECT_EVENTS("died");
  EXPECT_FALSE(during);
}

TEST_F(WeakVariables, AStoreForgetsTheOldObject) {
  auto first = probe("a"), second = probe("b");
  Weak<Probe *> watcher = first;
  objc_storeWeak(&watcher, second);
  objc_storeWeak(&watcher, watcher);
  first = nullptr;
  EXPECT_TRUE(watcher == second);
}

TEST_F(WeakVariables, CopiesAndMovesAreCleared) {
  Probe *object = new Probe, *original, *copy, *moved;
  objc_initWeak(&original, object);
  objc_copyWeak(&copy, &original);
  objc_moveWeak(&moved, &original);
  EXPECT_EQ(peek(original), nullptr);
  EXPECT_EQ(peek(copy), object);
  EXPECT_EQ(peek(moved), object);
  objc_release(object);
  EXPECT_EQ(copy, nullptr);
  EXPECT_EQ(moved, nullptr);
}

TEST_F(WeakVariables, ADestroyedVariableIsLeftAlone) {
  Probe *object = new Probe, *watcher;
  objc_initWeak(&watcher, object);
  objc_destroyWeak(&watcher);
  watcher = object;
  objc_release(object);
  EXPECT_NE(watcher, nullptr);
}

TEST_F(WeakVariables, KeepTheirOwnViewOfTheObject) {
  auto stream = adopt(new Stream);
  const Weak<Stream *> whole = stream;
  const Weak<Writer *> writer = whole;
  id base;
  objc_copyWeak(&base, &writer);
  EXPECT_EQ(writer->written, 2);
  EXPECT_EQ(peek(base), static_cast<id>(stream));
  stream = nullptr;
  EXPECT_FALSE(whole || writer || base);
}

TEST_F(WeakVariables, AnArrowKeepsTheObjectToTheEndOfTheExpression) {
  struct Dropping : Probe {
    void drop(Strong<Dropping *> &owner) { owner = nullptr, record("dropped"); }
  };
  auto owner = adopt(new Dropping);
  const Weak<Dropping *> watcher = owner;
  watcher->drop(owner);
  EXPECT_EVENTS("dropped ~probe");
}

TEST_F(WeakVariables, EachAutoreleasingReadAddsAnEntry) {
  const Pool pool;
  const auto object = probe("a");
  Weak<Probe *> watcher = object;
  for (int index = 0; index < 5; ++index) objc_loadWeak(&watcher);
  EXPECT_EQ(poolSize(), 5u);
}

TEST_F(WeakVariables, OneObjectMayHaveManyThatComeAndGo) {
  std::mt19937 random(1);
  for (const std::size_t count : {1, 2, 3, 4, 8, 9, 17, 20'000}) {
    auto object = adopt(new Counted);
    std::vector<std::unique_ptr<Weak<Counted *>>> watchers;
    for (int round = 0; round < 3; ++round) {
      while (watchers.size() < count) watchers.push_back(std::make_unique<Weak<Counted *>>(object));
      std::shuffle(watchers.begin(), watchers.end(), random);
      watchers.resize((count + 1) / 2);
    }
    object = nullptr;
    EXPECT_TRUE(std::none_of(watchers.begin(), watchers.end(), [](auto &each) { return detail::cellOf(each.get()); }));
  }
}

struct Neighbour : Counted {
  Weak<Neighbour *> first, second;
};

TEST_F(WeakVariables, AnOnlyOneNearItsObjectNeedsNoRecord) {
  Neighbour watcher;
  {
    Neighbour object;
    watcher.first = &object;
    watcher.first = nullptr;
    EXPECT_TRUE(detail::Watchers::of(&object).isEmpty());
    watcher.second = &object;
    const Weak<Neighbour *> &moved = *new (&object.first) Weak<Neighbour *>(std::move(watcher.second));
    EXPECT_EQ(detail::Watchers::of(&object).onlyCell(&object), detail::WeakCell::at(&moved));
    object.first = nullptr;
    watcher.first = &object;
  }
  EXPECT_FALSE(detail::cellOf(&watcher.first));
}

TEST_F(WeakVariables, ASecondOneJoinsTheFirstInARecord) {
  Neighbour watcher;
  {
    Neighbour object;
    watcher.first = &object;
    watcher.second = &object;
    EXPECT_TRUE(detail::Watchers::of(&object).hasRecord());
  }
  EXPECT_FALSE(detail::cellOf(&watcher.first) || detail::cellOf(&watcher.second));
}

TEST_F(WeakVariables, AreInReachOnlyIfAlignedAndWithin256Megabytes) {
  const Counted object;
  auto isInReach = [&](std::intptr_t distance) {
    const auto *cell = reinterpret_cast<detail::WeakCell *>(reinterpret_cast<std::intptr_t>(&object) + distance);
    return detail::Watchers::only(&object, cell).onlyCell(&object) == cell;
  };
  EXPECT_TRUE(isInReach(-(256 << 20)) && isInReach((256 << 20) - 8));
  EXPECT_FALSE(isInReach(-(256 << 20) - 8) || isInReach(256 << 20) || isInReach(4));
}

TEST_F(WeakVariables, RecordsGiveTheirPagesBackAndAreUsedAgain) {
  for (int round = 0; round < 2; ++round) {
    std::vector<std::uint32_t> indices(100'000);
    std::generate(indices.begin(), indices.end(), detail::allocateWeakRecord);
    std::sort(indices.begin(), indices.end());
    EXPECT_EQ(std::adjacent_find(indices.begin(), indices.end()), indices.end());
    EXPECT_LT(indices.back(), 110'000u);
    std::for_each(indices.begin(), indices.end(), detail::freeWeakRecord);
    unsigned char residency = 1;
    ASSERT_EQ(mincore(detail::recordChunks[80'000 / detail::recordsPerChunk], 1, &residency), 0);
    EXPECT_EQ(residency & 1, 0);
  }
}

TEST_F(WeakVariables, ManyObjectsMayEachHaveOne) {
  for (int round = 0; round < 2; ++round) {
    std::vector<Strong<Counted *>> owners(20'000);
    for (auto &owner : owners) owner = adopt(new Counted);
    const std::vector<Weak<Counted *>> watchers(owners.begin(), owners.end());
    for (std::size_t index = 0; index < owners.size(); index += 2) owners[index] = nullptr;
    EXPECT_TRUE(std::equal(owners.begin(), owners.end(), watchers.begin()));
  }
}

} // namespace
} // namespace arc::test
