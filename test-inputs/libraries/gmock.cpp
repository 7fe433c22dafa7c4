// RUN: arc-c++ -std=c++20 -I%include %s -lgmock -lgtest -o %t && %t | FileCheck %s --match-full-lines
// GoogleMock's methods take and return managed pointers, by value and by reference.
#include "probe.h"

#include <gmock/gmock.h>

struct Store {
  virtual ~Store() = default;
  virtual id swap(id, int) = 0;
  virtual void see(const id &) = 0;
};

struct MockStore : Store {
  MOCK_METHOD(id, swap, (id, int), (override));
  MOCK_METHOD(void, see, (const id &), (override));
};

int main() {
  __autoreleasepool {
    id given = make("a");
    MockStore store;
    EXPECT_CALL(store, swap(testing::Eq(given), 1)).WillOnce([](id object, int) { return object; });
    EXPECT_CALL(store, see(testing::NotNull()));
    show("got", store.swap(given, 1));
    store.see(given);
  }
  say("end");
}

// CHECK: got: a
// CHECK-NEXT: dealloc a
// CHECK-NEXT: end
