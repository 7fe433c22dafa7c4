// RUN: arc-c++ -std=c++20 -I%S/../include %s -lgmock -lgtest -o %t && %t | FileCheck %s
// CHECK: end
// A GoogleMock method with a managed parameter.
#include "probe.h"
#include <gmock/gmock.h>
struct Sink {
  virtual ~Sink() = default;
  virtual void take(Probe *) = 0;
};
struct MockSink : Sink {
  MOCK_METHOD(void, take, (Probe *), (override));
};
int main() {
  MockSink sink;
  EXPECT_CALL(sink, take(testing::_));
  sink.take(nullptr);
  say("end");
}
