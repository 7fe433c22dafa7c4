// RUN: %diagnoses
#include "Inputs/node.h"
#include <arc/foundation.h>
#include <functional>
#include <map>
#include <memory>
#include <thread>
#include <vector>

using Task = std::function<void()>;
static Task global;
void unknown(Task task);
void later(ARC_ESCAPING Task task);
ARC_WAITS void settle();

struct Button : Node {
  Task onTap;
};

struct Bus {
  std::map<int, Task> handlers;
  int subscribe(Task task) { return handlers[int(handlers.size())] = task, int(handlers.size()) - 1; }
  void unsubscribe(int key) { handlers.erase(key); }
};

struct Careless : Node {
  Button *given;
  Button *__weak watched;
  explicit Careless(Button *button) : given(button) {}

  void posts() {
    auto task = [this] { touch(); }; // expect: arc-outlived-this {may outlive the object} // note: {captured as a plain pointer}
    arc::RunLoop::current()->post(task); // note: {posted here}
  } // note: {may die with its last owner}
  void copiesAll() { arc::RunLoop::current()->post([=] { use(value); }); }  // expect: arc-outlived-this
  void refersToAll() { arc::RunLoop::current()->post([&] { ++value; }); }   // expect: arc-outlived-this
  void refersToMember() { global = [&count = value] { ++count; }; }         // expect: arc-outlived-this
  void detaches() { std::thread([this] { touch(); }).detach(); }            // expect: arc-outlived-this
  void annotated() { later([this] { touch(); }); }                          // expect: arc-outlived-this
  Task returns() { return [this] { touch(); }; }                            // expect: arc-outlived-this
  void stores(Button *button) { button->onTap = [this] { touch(); }; }      // expect: arc-outlived-this
  void storesInShared() { given->onTap = [this] { touch(); }; }             // expect: arc-outlived-this
  void subscribes(Bus &bus) { bus.subscribe([this] { touch(); }); }         // expect: arc-outlived-this
  void wrapsInBlock() {
    auto task = [this] { touch(); }; // expect: arc-outlived-this
    arc::RunLoop::current()->post(^{ task(); });
  }
};

struct Careful : Node {
  Task own;
  Button *made = new Button;
  std::vector<Button *> children;
  std::shared_ptr<bool> isAlive;

  void owns() { arc::RunLoop::current()->post([self = this] { self->touch(); }); }
  void ownsToo() { arc::RunLoop::current()->post([this, self = this] { touch(); }); }
  void block() { arc::RunLoop::current()->post(^{ touch(); }); }
  void watches() {
    __weak auto weakThis = this;
    global = [this, weakThis] { if (Careful *held = weakThis) touch(); };
  }
  void hasToken() { global = [this, alive = std::weak_ptr<bool>(isAlive)] { if (alive.lock()) touch(); }; }
  void usesNoMember(int number) { global = [=] { use(number); }; }
  void keepsIt() { own = [this] { touch(); }; made->onTap = [this] { touch(); }; }
  void adopts(Button *button) { button->onTap = [this] { touch(); }; children.push_back(button); }
  void makesChild() {
    Button *child = new Button;
    child->onTap = [this] { touch(); };
    children.push_back(child);
  }
  void joins() { std::thread([this] { touch(); }).join(); }
  void runsLoop() { arc::RunLoop::current()->post([this] { touch(); }); arc::RunLoop::current()->runUntilIdle(); }
  void settles() { later([this] { touch(); }); settle(); }
  void passes() { unknown([this] { touch(); }); }
  void registers(std::vector<Careful *> &owners) { owners.push_back(this); global = [this] { touch(); }; }
};

struct Subscriber : Node {
  Bus &bus;
  int key;
  explicit Subscriber(Bus &bus) : bus(bus), key(bus.subscribe([this] { touch(); })) {}
  ~Subscriber() override { bus.unsubscribe(key); }
};

// Where every caller is in sight, they decide.
struct Stream : Node {
  void flushSoon() { arc::RunLoop::current()->post([this] { touch(); }); }
  void flushLate() { arc::RunLoop::current()->post([this] { touch(); }); } // expect: arc-outlived-this
  Task counter() { return [this] { touch(); }; }
};

void callers() {
  Stream *held = new Stream, *dropped = new Stream;
  held->flushSoon();
  held->counter()();
  dropped->flushLate(); // note: {comes from this call}
  dropped = nullptr;    // note: {'dropped' lets go of the object here}
  arc::RunLoop::current()->runUntilIdle();
}

struct Plain {
  int count = 0;
  void forever() { global = [this] { ++count; }; }
  void briefly() { arc::RunLoop::current()->post(^{ ++count; }); } // expect: arc-outlived-this {this block}
};

void plainCallers() {
  static Plain lasting;
  lasting.forever();
  Plain local;
  local.briefly();
} // note: {'local' dies here}
