#include "verify/balance.h"

#include <gtest/gtest.h>

namespace arc::rewriter {
namespace {

/// Two locals, `a` and then `b`, and one return that releases both.
class VerifierTest : public testing::Test {
protected:
  static constexpr CleanupIndex a = 1, b = 2;
  enum : OperationIndex { retainA, retainB, releaseB, releaseA };

  VerifierTest() {
    ledger.accounts = {{},
                       {noCleanups, true, false, {1, 2}, "a", retainA, false, false},
                       {a, true, false, {3, 4}, "b", retainB, false, false}};
    ledger.paths = {{b, noCleanups, {7, 9}, {{b, releaseB, false, false}, {a, releaseA, false, false}}}};
  }

  std::vector<Ledger::Entry> &entries() { return ledger.paths.front().entries; }
  void guard(CleanupIndex account) {
    ledger.accounts[account].hasGuard = ledger.accounts[account].wouldHaveGuard = true;
  }
  void drop(OperationIndex operation) { operations[operation].dropped = "a reason"; }

  /// The message without its opening and its advice.
  std::string fault() const {
    std::optional<Imbalance> found = findImbalance(ledger, operations);
    if (!found) return "none";
    size_t begin = found->message.find('\'');
    return found->message.substr(begin, found->message.find(';') - begin);
  }

  Ledger ledger;
  std::vector<Operation> operations{4};
};

TEST_F(VerifierTest, AcceptsABalancedFunction) { EXPECT_EQ(fault(), "none"); }

TEST_F(VerifierTest, FindsAMissingReleaseAtItsExit) {
  entries().pop_back();
  EXPECT_EQ(fault(), "'a' would leak here, even without -O");
  EXPECT_EQ(findImbalance(ledger, operations)->where, (Span{7, 9}));
}

TEST_F(VerifierTest, FindsAReleaseThatIsPassedOver) {
  entries().erase(entries().begin());
  EXPECT_EQ(fault(), "'b' would leak here, even without -O");
}

TEST_F(VerifierTest, LooksAtEveryPath) {
  ledger.paths.push_back({b, a, {5, 6}, {}});
  EXPECT_EQ(fault(), "'b' would leak here, even without -O");
}

TEST_F(VerifierTest, FindsASecondRelease) {
  entries().push_back({a, releaseA, false, false});
  EXPECT_EQ(fault(), "'a' would be released here twice, out of order or before its scope ends, even without -O");
}

TEST_F(VerifierTest, FindsAReleaseOfAVariableThatStaysInScope) {
  ledger.paths.front().to = a;
  EXPECT_EQ(fault(), "'a' would be released here twice, out of order or before its scope ends, even without -O");
}

TEST_F(VerifierTest, AcceptsAGuardInPlaceOfACall) {
  guard(a);
  entries().pop_back();
  EXPECT_EQ(fault(), "none");
}

TEST_F(VerifierTest, FindsAGuardThatIsNotDismissed) {
  guard(a);
  EXPECT_EQ(fault(), "'a' would be released once too often here");
  entries().back().dismissesGuard = true;
  EXPECT_EQ(fault(), "none");
}

TEST_F(VerifierTest, FindsAnExceptionThatPassesNoGuard) {
  ledger.accounts[b].mayUnwind = ledger.accounts[b].wouldHaveGuard = true;
  EXPECT_EQ(fault(), "'b' would leak in an exception");
  EXPECT_EQ(findImbalance(ledger, operations)->where, (Span{3, 4}));
}

TEST_F(VerifierTest, AcceptsOnlyAWholePairDropped) {
  drop(retainB);
  EXPECT_EQ(fault(), "'b' would be released once too often here");
  drop(releaseB);
  EXPECT_EQ(fault(), "none");
}

TEST_F(VerifierTest, FindsAGuardOnABorrowedVariable) {
  drop(retainB);
  drop(releaseB);
  guard(b);
  EXPECT_EQ(fault(), "'b' would be released by its guard, though it owns nothing");
}

TEST_F(VerifierTest, AcceptsADroppedReleaseOnlyForAMove) {
  drop(releaseA);
  EXPECT_EQ(fault(), "'a' would leak here");
  entries().back().isMoved = true;
  EXPECT_EQ(fault(), "none");
}

} // namespace
} // namespace arc::rewriter
