// RUN: %behaves
// Finally in every kind of function, with results of every kind, and with jumps that replace each other.
#include "probe.h"
#include <exception>
#include <memory>
#include <string>
#include <thread>

struct Failure : Probe {
  using Probe::Probe;
};

static std::unique_ptr<std::string> moveOnly() {
  auto text = std::make_unique<std::string>("moved");
  try {
    return text;
  } __finally {
    say(text ? "still here" : "already moved");
  }
}

static int &reference(int &value) try { return value; } __finally { ++value; }

template <class T> T generic(T value, bool replaces) {
  try {
    return value;
  } __finally {
    if (replaces) return T();
  }
}

static id nested(int how) {
  id outer = make("outer");
  while (true) {
    __autoreleasepool {
      try {
        try {
          if (how == 0) goto done;
          if (how == 1) return make("replaced");
          if (how == 2) throw new Failure("dropped");
          break;
        } __finally {
          static int runs;
          std::printf("inner %d\n", ++runs);
          if (how == 1) return make("replacement");
          if (how == 2) goto done;
        }
      } __finally {
        pooled("pooled");
        for (int round = 0; round < 2; ++round)
          if (round) break;
      }
    }
  }
  say("after the loop");
done:
  return outer;
}

static void acrossThreads() {
  std::exception_ptr kept, made = std::make_exception_ptr(new Failure("made"));
  std::thread([&] {
    try {
      throw new Failure("from a thread");
    } catch (...) {
      kept = std::current_exception();
    }
  }).join();
  for (std::exception_ptr *each : {&kept, &made}) {
    try {
      std::rethrow_exception(*each);
    } catch (Probe *failure) {
      show("caught", failure);
    }
    *each = nullptr;
  }
}

template <class T> T seenByFinally(T first) {
  T local = first;
  try { return local; } __finally { show("still there", local); }
}

int main() {
  seenByFinally(make("local"));
  say(moveOnly()->c_str());
  int value = 1;
  std::printf("%d\n", reference(value));
  show("generic", generic(make("kept"), false));
  show("generic", generic(make("lost"), true));
  say(generic<std::string>("text", false).c_str());
  for (int how = 0; how < 4; ++how) show("nested", nested(how));
  auto lambda = [](id object) {
    try { return object; } __finally { say("lambda"); }
  };
  show("block", ^{
    @try { return lambda(make("passed")); } @finally { say("block"); }
  }());
  acrossThreads();
  try {
    show("chosen", value ? throw new Failure("from ?:") : make("never"));
  } catch (id) {
    say("unnamed handler");
  }
}
