// RUN: %diagnoses
#include "Inputs/node.h"
#include <arc/foundation.h>
#include <functional>
#include <string>
#include <string_view>

using Task = std::function<void()>;
static Task global;
void print(std::string_view text);

void postsBlock(const std::string &url) {
  arc::RunLoop::current()->post(^{ print(url); }); // expect: arc-stack-capture {refers to the argument of 'url'}
} // note: {the caller need not keep it}

void postsLambda(int &total) { arc::RunLoop::current()->post([&] { ++total; }); } // expect: arc-stack-capture
void stores(const std::string &name) { global = [&name] { print(name); }; }       // expect: arc-stack-capture

void writesLate(Node **result) {
  arc::RunLoop::current()->post(^{ *result = new Node; }); // expect: arc-stack-capture {out-parameter 'result'}
}

void copies(const std::string &url) { arc::RunLoop::current()->post([url] { print(url); }); }
void takesCopy(std::string url) { arc::RunLoop::current()->post(^{ print(url); }); }
void waits(int &total) {
  arc::RunLoop::current()->post([&] { ++total; });
  arc::RunLoop::current()->runUntilIdle();
}
void binds(int &setting) { global = [&setting] { ++setting; }; }

// The callers decide.
Task greeter(const std::string &name) { return [&] { print(name); }; } // expect: arc-stack-capture
Task counter(int &count) { return [&] { ++count; }; }
void postsView(std::string_view text) { arc::RunLoop::current()->post([text] { print(text); }); } // expect: arc-stack-capture
void postsPointer(int *count) { arc::RunLoop::current()->post(^{ ++*count; }); } // expect: arc-stack-capture
void postsKept(const std::string &url) { arc::RunLoop::current()->post(^{ print(url); }); }
void passesOn(int *count) { postsPointer(count); }

void callers() {
  Task greet = greeter("temporary"); // note: {the temporary dies here}
  greet();
  int count = 0;
  Task next = counter(count);
  next();
  postsView(std::string("temporary"));
  passesOn(&count);
} // note: {'count' dies here}

void patientCaller() {
  std::string url = "kept";
  postsKept(url);
  arc::RunLoop::current()->runUntilIdle();
}

struct Store {
  Task done;
};
void save(Store *store, int *status) { store->done = [status] { *status = 1; }; } // expect: arc-stack-capture
void autosave(Store *store) {
  int status = 0;
  save(store, &status);
}
