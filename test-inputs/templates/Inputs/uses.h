#include <memory>
#include <string>

struct Sheep : Probe {
  using Probe::Probe;
  Sheep *copy() const { return new Sheep("clone"); }
};

static void classes() {
  Stack<id> objects(make("first"));
  Stack<int> numbers(1);
  Stack<std::string> words;
  Stack<id __weak> watchers;
  Stack deduced(objects.top());
  objects.push(make("second"), 2);
  objects.emplace(make("third"));
  watchers.push(objects.top());
  words.emplace(2, 'w');
  objects.each([](id each) { show("each", each); });
  watchers.each([](id each) { show("watched", each); });
  objects.top() = make("replaced");
  watchers.each([](id each) { show("watched", each); });
  show("watcher", watchers.top());
  show("popped", objects.pop());
  std::printf("%d %s\n", numbers.pop(), words.pop().c_str());
  Stack<id>::spare = make("spare");
  Stack<id>::spare = nullptr;

  auto *list = new Link<id>("head", make("in head"), new Link<id>("tail", make("in tail"), nullptr));
  list = list->skip(5);
  Room<id> room;
  room.fill(make("in room"));
  say("filled");
  room.clear();
  say("cleared");
}

static void functions() {
  Probe *probe = create<Probe>("created");
  id other = make("other"), mine = probe;
  int number = 0;
  say(kindOf(number)), say(kindOf(other)), say(kindOf(probe));
  say(overload(number)), say(overload(&number)), say(overload(probe));
  show("chosen", choose(false, mine, make("unchosen")));
  exchange(mine, other);
  mine = nullptr;
  show("called", call(vend, "vended"));
  show("forwarded", forward([](id a, id) { return a; }, other, make("extra")));
  call(show, "void", other);
  std::printf("%d\n", *call([](int n) { return std::make_unique<int>(n); }, 4));
  auto kept = keep(make("kept"));
  show("kept", kept());
  show("cast", as<Probe>(other));
  static_assert(doubled(2) == 4);
  List<id> list{make("front"), make("back")};
  show("last", lastOf(list));
  show("first", firstOf(list));
  show("cloned", cloned(create<Sheep>("sheep")));
}

int main() {
  __autoreleasepool {
    classes();
    functions();
    say("the pool is empty");
  }
}
