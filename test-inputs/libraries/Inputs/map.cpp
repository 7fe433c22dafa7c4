// A map with objects as values and as keys. HEADER and MAP say which.
#include "census.h"

#include HEADER
#include <utility>

static void owningValues() {
  MAP<int, id> map;
  // From the top down, so that a sorted map moves its elements.
  for (int key = many; key > 0; --key) map[key] = counted();
  EXPECT(alive() == many)
  id __weak seventh = map.at(7);
  EXPECT(map.find(7)->second == seventh && map.find(0) == map.end())
  map.erase(7);
  map.erase(map.find(8));
  EXPECT(alive() == many - 2 && !seventh)

  map.emplace(1, counted());
  map.insert(std::make_pair(2, counted()));
  map.try_emplace(3, counted());
  map.insert_or_assign(4, counted());
  map[5] = counted();
  EXPECT(alive() == many - 2)
  map.emplace(7, counted());
  map.insert(std::make_pair(8, counted()));
  EXPECT(alive() == many)

  auto copy = map;
  map.clear();
  EXPECT(alive() == many)
  auto moved = std::move(copy);
  copy.clear();
  moved.reserve(8 * many);
  int seen = 0;
  for (const auto &[key, object] : moved) seen += key > 0 && object;
  EXPECT(alive() == many && seen == many)
  map[1] = counted();
  moved = map;
  EXPECT(alive() == 1)
}

static void owningKeys() {
  MAP<id, int> map;
  const int first = born;
  for (int value = 0; value < many; ++value) map[counted()] = value;
  EXPECT(alive() == many)
  for (int value = 0; value < many; ++value) {
    id key = everyone[first + value];
    EXPECT(map.count(key) == 1 && map.at(key) == value && map.find(key)->first == key)
    if (value % 2) map.erase(key);
  }
  EXPECT(map.count(counted()) == 0)
  EXPECT(alive() == many / 2)

  auto copy = map;
  map.clear();
  auto moved = std::move(copy);
  copy.clear();
  moved.reserve(8 * many);
  id key = everyone[first + 2];
  EXPECT(alive() == many / 2 && moved.at(key) == 2)
}

static void watchingValues() {
  id owners[many];
  MAP<int, id __weak> map, copy, moved;
  for (int key = many - 1; key >= 0; --key) {
    owners[key] = counted();
    STEP(map[key] = owners[key])
  }
  STEP(map.erase(3))
  STEP(map.emplace(3, owners[3]))
  STEP(copy = map)
  STEP(auto passing = map; moved = std::move(passing))
  for (int key = 0; key < many; ++key)
    EXPECT(map.at(key) == owners[key] && copy.at(key) == owners[key] && moved.find(key)->second == owners[key])

  owners[1] = nullptr;
  EXPECT(alive() == many - 1 && map.at(0) && !map.at(1) && !copy.at(1) && !moved.at(1))
  STEP(map.reserve(8 * many))
  for (int key = 0; key < many; ++key) owners[key] = nullptr;
  EXPECT(alive() == 0)
  for (int key = 0; key < many; ++key) EXPECT(!map.at(key) && !copy.at(key) && !moved.at(key))
}

int main() {
  owningValues();
  EXPECT(alive() == 0)
  owningKeys();
  EXPECT(alive() == 0)
  watchingValues();
  say("all died");
}
