// RUN: %diagnoses
#include "Inputs/node.h"
#include <algorithm>
#include <tuple>
#include <vector>

void fill(id *out); // note: {declared here}
void fillStrong(id __strong *out);
void fillWeak(id __weak *out);
void change(id &slot);
void read(const id &object);
void readAll(const id *objects);

id global;

struct Holder {
  id member;
  id __weak weak;
  void load() { fill(&member); } // expect: arc-ownership-mismatch {write-back}
};

void writeBack(bool wanted, id __strong *pointer, std::vector<id> &list) {
  id several[2];
  static id kept;
  id __unsafe_unretained raw;
  fill(several);                    // expect: arc-ownership-mismatch {points to __strong storage}
  fill(&several[1]);                // expect: arc-ownership-mismatch
  fill(&global);                    // expect: arc-ownership-mismatch
  fill(&kept);                      // expect: arc-ownership-mismatch
  fill(pointer);                    // expect: arc-ownership-mismatch
  fill(list.data());                // expect: arc-ownership-mismatch
  fill(&raw);                       // expect: arc-ownership-mismatch
  fill(wanted ? &global : nullptr); // expect: arc-ownership-mismatch
}

void pointers(id *out, Holder &holder, std::vector<id __weak> &watchers) {
  id strong;
  id __weak weak;
  id *alias = out;              // expect: arc-ownership-mismatch {__autoreleasing}
  alias = &weak;                // expect: arc-ownership-mismatch
  fillStrong(out);              // expect: arc-ownership-mismatch
  fillStrong(&holder.weak);     // expect: arc-ownership-mismatch
  fillWeak(&strong);            // expect: arc-ownership-mismatch
  change(weak);                 // expect: arc-ownership-mismatch {refers to __strong}
  id __weak &watcher = strong;  // expect: arc-ownership-mismatch
  for (id &each : watchers) {}  // expect: arc-ownership-mismatch
  id Holder::*member = &Holder::weak; // expect: arc-ownership-mismatch
}

id *returned(Holder &holder) {
  return &holder.weak; // expect: arc-ownership-mismatch {the result}
}

void fetch(Node **out), fetch(int **out);
template <class T> struct Cache {
  T *entry;
  void load() { fetch(&entry); } // expect: arc-ownership-mismatch
};
template struct Cache<Node>;
template struct Cache<int>;

struct Base {
  virtual void get(id *out);
};
struct Derived : Base {
  void get(id __strong *out) override; // expect: arc-ownership-mismatch {overridden}
};

template <class T> void clear(T &slot) { slot = nullptr; }
template <class T> void clearThrough(T *slot) { *slot = nullptr; }

void allowed(id *out, id parameter, bool wanted, Holder &holder, std::vector<id __weak> &watchers,
             void (^callback)(id *), void (*strongCallback)(id __strong *)) {
  id strong, several[2];
  id __weak weak;
  id __autoreleasing pooled;
  __block id shared;
  fill(&strong), fill(&weak), fill(&pooled), fill(&parameter), fill(&shared), fill(out), fill(nullptr);
  fill(wanted ? &strong : nullptr);
  fillStrong(several), fillStrong(&global), fillStrong(&holder.member), fillWeak(&holder.weak);
  change(strong), read(weak), read(pooled), readAll(several);
  callback(&strong), callback(out), strongCallback(several);
  clear(weak), clear(pooled), clearThrough(&weak), clearThrough(&global);
  auto *deduced = &weak;
  auto &same = weak;
  fillWeak(deduced);
  for (auto &each : watchers) fillWeak(&each);
  for (id __weak &each : watchers) std::swap(each, weak);
  watchers.push_back(strong);
  std::sort(several, several + 2);
  std::tie(strong, weak) = std::make_tuple(strong, strong);
}

void casts(id __weak *weak, id __strong *strong, id __unsafe_unretained *unretained, id *out, void *raw) {
  using Strong = id __strong *;
  (void)(id __strong *)weak;                          // expect: arc-ownership-mismatch {this cast treats it as __strong}
  (void)Strong(weak);                                 // expect: arc-ownership-mismatch
  (void)(id __weak *)strong;                          // expect: arc-ownership-mismatch
  (void)(id __unsafe_unretained *)strong;             // expect: arc-ownership-mismatch
  (void)(id __strong *)unretained;                    // expect: arc-ownership-mismatch
  (void)(id __strong *)out;                           // expect: arc-ownership-mismatch {points to __autoreleasing}
  (void)(id __autoreleasing *)strong;                 // expect: arc-ownership-mismatch
  (void)(id const __unsafe_unretained *)weak;         // expect: arc-ownership-mismatch
  (void)(id __strong **)&weak;                        // expect: arc-ownership-mismatch
  (void)static_cast<id __strong *>(weak);             // expect: arc-ownership-mismatch
  (void)static_cast<id __strong &>(*weak);            // expect: arc-ownership-mismatch {is __weak}
  (void)const_cast<id __strong *>(out);               // expect: arc-ownership-mismatch

  (void)(id const __unsafe_unretained *)strong;
  (void)(id const __weak *)weak;
  (void)(id __strong *)raw;
  (void)(id __strong *)(void *)weak;
  (void)reinterpret_cast<id __strong *>(weak);
  (void)static_cast<const id &>(*weak);
}
