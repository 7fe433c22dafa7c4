// RUN: %diagnoses
#include "Inputs/node.h"
#include <arc/foundation.h>
#include <functional>
#include <vector>

struct Timer : arc::Object {
  Action action;
  std::function<void()> callback;
  void setAction(Action next) { action = next; } // note: {'this->timer->action' holds a closure}
  void setCallback(std::function<void()> next) { callback = std::move(next); }
  void runNow(Action now) { now(); }
};

struct View;

struct Part : arc::Object {
  View *owner;
  explicit Part(View *owner) : owner(owner) {} // note: {constructor}
};

struct Watcher : arc::Object {
  View *__weak watched;
  explicit Watcher(View *watched) : watched(watched) {}
};

struct View : arc::Object {
  Action onTap;
  Action __unsafe_unretained unowned;
  std::function<void()> onDraw;
  std::vector<Action> actions;
  std::vector<View *> children;
  std::vector<View *__weak> observers;
  View *parent, *next, *previous;
  View *__weak delegate;
  struct Handler {
    Action action;
    int priority;
  } handler;
  Timer *timer;
  Part *part;
  Watcher *watcher;
  int size = 0;

  View() : onTap(^{ refresh(); }) {} // expect: arc-retain-cycle
  void refresh();
  void setParent(View *view) { parent = view; }
  void stop() { onTap = nullptr; }

  void story() {
    timer->setAction(^{ // expect: arc-retain-cycle {'this' will never be released}
      use(size);        // note: {captures 'this' strongly}
    });
  }
  void throughChild() { timer->action = ^{ refresh(); }; }                     // expect: arc-retain-cycle
  void throughSetter() { timer->setCallback([self = this] { self->stop(); }); } // expect: arc-retain-cycle
  void inContainer() { actions.push_back(^{ refresh(); }); }                   // expect: arc-retain-cycle
  void throughConstructor() { part = new Part(this); }                         // expect: arc-retain-cycle

  void throughLocals() {
    View *self = this;
    auto closure = [=] { self->refresh(); };
    onDraw = closure; // expect: arc-retain-cycle
  }
  void assignedLocal() {
    Action local;
    local = ^{ refresh(); };
    onTap = local; // expect: arc-retain-cycle
  }
  Action refresher() { return ^{ refresh(); }; }
  void throughResult() { onTap = refresher(); }                 // expect: arc-retain-cycle
  void bound() { onDraw = std::bind(&View::refresh, this); }    // expect: arc-retain-cycle
  void inAggregate() { handler = Handler{^{ refresh(); }, 0}; } // expect: arc-retain-cycle
  void ownedLater() {
    Timer *made = new Timer;
    made->action = ^{ refresh(); };
    timer = made; // expect: arc-retain-cycle
  }
  void add(View *child) {
    children.push_back(child);
    child->setParent(this); // expect: arc-retain-cycle {__weak}
  }
  void eachChild() {
    for (View *child : children) child->onTap = ^{ refresh(); }; // expect: arc-retain-cycle
  }
  void append(View *view) {
    view->previous = this;
    next = view; // expect: arc-retain-cycle
  }

  // What follows is correct.
  void weakPath() {
    if (View *target = delegate) target->onTap = ^{ refresh(); };
  }
  void weakEdges(View *view) {
    watcher = new Watcher(this);
    next = view;
    view->delegate = this;
    view->observers.push_back(this);
  }
  void otherObject(View *other) { other->onTap = ^{ refresh(); }; }
  void notKept() { timer->runNow(^{ refresh(); }); }
  void plainThis() { onDraw = [&] { refresh(); }; }
  void capturesChild() {
    Timer *child = timer;
    onTap = ^{ child->runNow(nullptr); };
  }
  void brokenAfterwards() {
    onTap = ^{ refresh(); };
    onTap();
    stop();
  }
  void breaksItself() {
    onTap = ^{ stop(); };
  }
  void eitherWay(View *view, bool which) {
    if (which) next = view;
    else view->next = this;
  }
};

void locals(View *first, View *second, View *third, arc::Array *array) {
  first->onTap = ^{ first->refresh(); }; // expect: arc-retain-cycle
  array->add(array);                     // expect: arc-retain-cycle
  first->next = second;
  second->parent = third;
  third->previous = first; // expect: arc-retain-cycle
}

void recursive() {
  __block Action again;
  again = ^{ again(); }; // expect: arc-retain-cycle
  __block Action broken;
  broken = ^{ broken(); };
  broken = nullptr;
}

struct Plain {
  Action action;
  int value;
  void notManaged() { action = ^{ use(value); }; }
};

void lists(View *&head, View *node) {
  node->next = head;
  head = node;
}

View *reverse(View *head) {
  View *previous = nullptr;
  while (head) {
    View *next = head->next;
    head->next = previous;
    previous = head;
    head = next;
  }
  return previous;
}

View *rotate(View *top) {
  View *pivot = top->next;
  top->next = pivot->previous;
  pivot->previous = top;
  return pivot;
}

View *rotateBySetters(View *top) {
  View *pivot = top->parent;
  top->setParent(pivot->parent);
  pivot->setParent(top);
  return pivot;
}

void chain(Action &action) {
  Action earlier = action;
  action = ^{ earlier(); };
}

void insertAfter(View *node, View *added) {
  added->next = node->next;
  node->next = added;
}

struct Declared : Node {
  void setHandler(Action handler);
  void add_listener(std::function<void()> listener);
  void setVisitor(ARC_NOESCAPE Action visitor);
  void settle(Action done);
  void removeAll();
};

void throughDeclaredSetters(Declared *first, Declared *second) {
  first->setHandler(^{ first->touch(); }); // expect: arc-retain-cycle // note: {going by the name of 'setHandler'}
  second->add_listener([second] { second->touch(); }); // expect: arc-retain-cycle
}

void besideDeclaredSetters(Declared *first, Declared *second, Declared *third, Node *other) {
  first->setHandler(^{ other->touch(); });
  first->setVisitor(^{ first->touch(); });
  first->settle(^{ first->touch(); });
  second->setHandler(^{ second->setHandler(nullptr); });
  third->setHandler(^{ third->touch(); });
  third->removeAll();
}
