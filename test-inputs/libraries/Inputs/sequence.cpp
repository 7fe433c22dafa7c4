// Boost's small_vector, inside its own buffer and beyond it.
#include "census.h"

#include <algorithm>
#include <boost/container/small_vector.hpp>

using Owners = boost::container::small_vector<id, 4>;
using Watchers = boost::container::small_vector<id __weak, 4>;

static void owning(int count) {
  Owners owners;
  for (int index = 0; index < count; ++index) owners.push_back(counted());
  EXPECT(alive() == count)
  id __weak second = owners[1];
  owners.insert(owners.begin(), counted());
  EXPECT(alive() == count + 1 && owners[2] == second)
  {
    id wanted = second;
    EXPECT(std::find(owners.begin(), owners.end(), wanted) - owners.begin() == 2)
  }
  owners.erase(owners.begin() + 2);
  EXPECT(alive() == count && !second)
  owners[0] = counted();
  EXPECT(alive() == count)

  Owners copy = owners;
  owners.clear();
  EXPECT(alive() == count)
  Owners moved = std::move(copy);
  copy.clear();
  EXPECT(alive() == count)
  owners.emplace_back(counted());
  owners.swap(moved);
  moved = owners;
  EXPECT(alive() == count && moved == owners)
  moved.resize(1);
  owners.resize(2);
  owners.shrink_to_fit();
  EXPECT(alive() == 2)
  owners.resize(many);
  EXPECT(alive() == 2 && !owners.back())
}

static void watching(int count) {
  Owners owners;
  Watchers watchers;
  for (int index = 0; index < count; ++index) {
    owners.push_back(counted());
    STEP(watchers.push_back(owners.back()))
  }
  STEP(watchers.erase(watchers.begin()))
  STEP(watchers.insert(watchers.begin(), owners[0]))
  Watchers copy, moved;
  STEP(copy = watchers)
  STEP(Watchers passing = watchers; moved = std::move(passing))
  for (int index = 0; index < count; ++index) {
    id owner = owners[index];
    EXPECT(watchers[index] == owner && copy[index] == owner && moved[index] == owner)
  }

  owners[1] = nullptr;
  EXPECT(alive() == count - 1 && watchers[0] && !watchers[1] && !copy[1] && !moved[1])
  STEP(watchers.reserve(4 * many))
  owners.clear();
  EXPECT(alive() == 0)
  for (int index = 0; index < count; ++index) EXPECT(!watchers[index] && !copy[index] && !moved[index])
}

int main() {
  for (int count : {3, many}) {
    owning(count);
    EXPECT(alive() == 0)
    watching(count);
  }
  say("all died");
}
