// The forms that let one template body serve managed and unmanaged types.
#include "test-support.h"
#include <memory>

namespace arc::test {
namespace {

using GenericForms = RuntimeTest;

struct Immovable {
  explicit Immovable(int value) : value(value) {}
  Immovable(const Immovable &) = delete;
  int value;
};

template <class T> Plain<T> identity(T value) {
  Result<Plain<T>> result;
  ARC_HOLD(held, value);
  ARC_RETURN_LOCAL(result, value);
}

template <class F> auto forwardResult(F function) {
  Result<> result;
  return ARC_OFFER(result, ARC_CLAIM(function()));
}

template <class T> constexpr T twice(T value) {
  ARC_HOLD(held, value);
  return ARC_LOAD(ARC_OWN(value)) + ARC_CLAIM(T(value));
}
static_assert(twice(2) == 4);

TEST_F(GenericForms, LeaveOtherTypesAlone) {
  EXPECT_EQ(*identity(std::make_unique<int>(1)), 1);
  EXPECT_EQ(forwardResult([] { return Immovable(2); }).value, 2);
  forwardResult([] { record("void"); });
  EXPECT_EVENTS("void");
  int variable = 0;
  EXPECT_EQ(&ARC_LOAD(ARC_SLOT(variable)), &variable);
}

TEST_F(GenericForms, HandAResultOnWithoutThePool) {
  const auto object = probe("a");
  const auto result = ARC_CLAIM(forwardResult([&] { return identity(object.get()); }));
  EXPECT_EQ(result, object);
  EXPECT_EQ(retainCount(object), 2u);
}

TEST_F(GenericForms, HeldParametersAreReleasedLastFirstWithTheirLastValue) {
  const auto function = [](Probe *first, int number, Probe *second) {
    ARC_HOLD_CONSUMED(held, first, number, second);
    ARC_SLOT(first) = ARC_ADOPT(new Probe("c"));
  };
  function(new Probe("a"), 1, new Probe("b"));
  EXPECT_EVENTS("~a ~b ~c");
}

TEST_F(GenericForms, AWeakLoadLastsToTheEndOfTheExpression) {
  auto owner = probe("a");
  const Weak<Probe *> watcher = owner;
  const auto use = [&](Probe *object) { owner = nullptr, record(object->name); };
  use(ARC_LOAD(watcher));
  EXPECT_EVENTS("a ~a");
}

TEST_F(GenericForms, AnAutoreleasingValueWaitsInThePool) {
  {
    const Pool pool;
    EXPECT_STREQ(ARC_AUTORELEASING(probe("a"))->name, "a");
    EXPECT_EVENTS("");
  }
  EXPECT_EVENTS("~a");
}

} // namespace
} // namespace arc::test
