// RUN: %behaves
// Library templates own what they hold, though their headers are never rewritten.
#include "probe.h"
#include <algorithm>
#include <cstring>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

int main() {
  {
    std::vector<id> list{make("c"), make("a")};
    list.push_back(make("b"));
    list.emplace_back(vend("d"));
    std::sort(list.begin(), list.end(), [](id x, id y) { return std::strcmp(nameOf(x), nameOf(y)) < 0; });
    for (id each : list) show("sorted", each);
    list.erase(list.begin());
    list[0] = make("e");
    auto front = list.front();
    for (auto &each : list) each = nullptr;
    say("only front is left");
  }
  {
    std::vector<id> list(1);
    auto grow = [&] { return list.resize(100), vend("stored after growing"); };
    list[0] = grow();
    show("value first", list[0]);
  }
  {
    id observer = make("observer");
    std::vector<id __weak> observers;
    for (int i = 0; i < 9; ++i) observers.push_back(observer);
    show("weak element", observers[0]);
    observer = nullptr;
    show("weak element", observers[8]);
  }
  {
    std::map<std::string, id> table;
    table["key"] = make("old");
    table["key"] = make("new");
    for (const auto &[key, value] : table) show(key.c_str(), value);
  }
  {
    id x = make("x"), y = make("y");
    std::swap(x, y);
    auto pair = std::make_pair(x, 1);
    auto tuple = std::make_tuple(vend("in tuple"), y);
    std::optional<id> maybe = make("optional");
    x = y = nullptr;
    std::tie(x, y) = tuple;
    maybe.reset();
    show("pair", pair.first);
    show("tied", x);
    id previous = std::exchange(x, nullptr);
    auto shared = std::make_shared<std::vector<id>>(2, make("shared"));
    say("end");
  }
}
