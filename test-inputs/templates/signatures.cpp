// RUN: %behaves
// A header's function templates keep their signatures, whatever they deduce from.
#include "probe.h"
#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <vector>
#include <functional>
#include <optional>
#include <concepts>
#include "Inputs/signatures.h"

template void store<id>(std::vector<id> &, id);
template id firstOf(std::vector<id> &);
template class Stack<id>;
struct Less { template <class A, class B> bool operator()(const A &a, const B &b) const { return *a->name < *b->name; } };
int main() {
  __autoreleasepool {
    std::vector<id> v;
    store(v, make("a"));
    show("first", firstOf(v));
    say(contains(v, v[0]) ? "has" : "no");
    std::vector<int> n{1}; say(contains(n, 1) ? "has" : "no");
    id x = make("x"), y = make("y");
    swapped(x, y); show("x", x);
    pick(x, y, true) = nullptr; say("picked");
    const id &r = larger(y, y); show("r", r);
    __weak id w = y;
    assign(w, y); watch(y);
    auto t = pack(y, 1, make("t")); y = nullptr; say("packed");
    Stack<id> s; s.emplace(make("s")); s.push(std::get<0>(t)); show("top", s.top()); s.pop(); s.pop(); say("popped");
    Stack<__weak id> ws; { id k = make("k"); ws.push(k); show("wtop", ws.top()); } show("wtop", ws.top());
    std::set<Probe *, Less> set{new Probe("b"), new Probe("c")};
    show("conv", convert(Handle{make("h")}));
    say(kind(x)); say(kind(1)); say(kind(v));
    id out; if (fetch(&out) && out) show("out", out);
    viaOut<Probe>();
    say(Range<std::vector<id>> ? "range" : "not");
    each(v, [](auto &e) { e = nullptr; }); say("cleared");
    each(Gen{2}, [](id e) { show("gen", e); });
    show("call", call([](id p) { return p; }, make("q")));
    say("last");
  }
  say("end");
}
