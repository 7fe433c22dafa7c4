// RUN: %diagnoses
#include "Inputs/node.h"
#include <functional>
#include <map>

struct Timer {
  Action action;
} timer;

void clears(Node *job) {
  timer.action = ^{         // note: {stored in 'timer.action'}
    timer.action = nullptr; // expect: arc-released-closure {which 'timer.action' holds}
    job->touch();           // note: {is used here}
  };
}

void clearsLast(Node *job) {
  timer.action = ^{ job->touch(); timer.action = nullptr; };
}

void holdsItself(Node *job) {
  timer.action = ^{
    Action running = timer.action;
    timer.action = nullptr;
    job->touch();
  };
}

struct Machine : Node {
  std::function<void()> state;
  std::map<int, std::function<void()>> handlers;
  void set(std::function<void()> next) { state = next; }
  void stop() { state = nullptr; }
  void step() {
    state();
    for (auto &entry : handlers) entry.second();
  }

  void replaces(int code) {
    state = [this, code] { state = [] {}; use(code); }; // expect: arc-released-closure
  }
  void throughCallees(int code) {
    set([this, code] { stop(); use(code); }); // expect: arc-released-closure
  }
  void erases(int key) {
    handlers[key] = [this, key] { handlers.erase(key); touch(); }; // expect: arc-released-closure
  }
  void stopsOther(Machine *other) {
    state = [this, other] { other->stop(); touch(); };
  }
  void leavesAtOnce(int code) {
    state = [this, code] {
      if (code) return stop();
      touch();
    };
  }
};

struct Considerate : Node {
  std::function<void()> state;
  void step() {
    auto running = state;
    running();
  }
  void start() { state = [this] { state = nullptr; touch(); }; }
};

struct Replies {
  std::map<int, std::function<void()>> waiting;
  void expect(int key) { waiting[key] = [this, key] { waiting.erase(key); use(key); }; } // expect: arc-released-closure
  void deliver(int key) {
    auto found = waiting.find(key);
    if (found != waiting.end()) found->second();
  }
};
