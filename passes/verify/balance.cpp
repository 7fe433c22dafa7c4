#include "verify/balance.h"

namespace arc::rewriter {
namespace {

class Verifier {
public:
  Verifier(const Ledger &ledger, const std::vector<Operation> &operations, bool isOptimized)
      : ledger(ledger), accounts(ledger.accounts), operations(operations), isOptimized(isOptimized),
        depths(accounts.size()), unguarded(accounts.size(), noCleanups) {}

  std::optional<Imbalance> run() {
    for (CleanupIndex index = 1; index < accounts.size(); ++index) {
      const Ledger::Account &account = accounts[index];
      bool isExposed = owns(account) && !isGuarded(account);
      depths[index] = depths[account.outer] + 1;
      unguarded[index] = isExposed ? index : unguarded[account.outer];
      if (isExposed && account.mayUnwind) return fault(account.declaration, account, "would leak in an exception");
      if (!owns(account) && isGuarded(account))
        return fault(account.declaration, account, "would be released by its guard, though it owns nothing");
    }
    for (const Ledger::Path &path : ledger.paths)
      if (std::optional<Imbalance> found = check(path)) return found;
    return std::nullopt;
  }

private:
  bool runs(OperationIndex operation) const { return !isOptimized || operations[operation].dropped.empty(); }
  bool owns(const Ledger::Account &account) const {
    return account.owes && (!account.opening || runs(*account.opening));
  }
  bool isGuarded(const Ledger::Account &account) const {
    return isOptimized ? account.hasGuard : account.wouldHaveGuard;
  }

  Imbalance fault(Span where, const Ledger::Account &account, const std::string &what) const {
    return {where, "internal error: '" + account.name + "' " + what + (isOptimized ? "" : ", even without -O") +
                       "; no output is written, since it would be wrong"};
  }

  /// Only the written calls are walked. Whatever lies between or beyond them must have a guard.
  std::optional<Imbalance> check(const Ledger::Path &path) const {
    CleanupIndex at = path.from;
    for (const Ledger::Entry &entry : path.entries) {
      const Ledger::Account &account = accounts[entry.account];
      if (depths[unguarded[at]] > depths[entry.account]) break;
      while (depths[at] > depths[entry.account]) at = accounts[at].outer;
      if (at != entry.account || depths[at] <= depths[path.to])
        return fault(path.statement, account, "would be released here twice, out of order or before its scope ends");
      bool isGuardArmed = isOptimized && account.hasGuard && !entry.dismissesGuard;
      int given = int(runs(entry.closing)) + int(isOptimized && entry.isMoved) + int(isGuardArmed);
      if (given != int(owns(account)))
        return fault(path.statement, account, given ? "would be released once too often here" : "would leak here");
      at = account.outer;
    }
    if (depths[unguarded[at]] <= depths[path.to]) return std::nullopt;
    return fault(path.statement, accounts[unguarded[at]], "would leak here");
  }

  const Ledger &ledger;
  const std::vector<Ledger::Account> &accounts;
  const std::vector<Operation> &operations;
  bool isOptimized;
  std::vector<unsigned> depths;
  std::vector<CleanupIndex> unguarded; ///< The nearest account, from here outwards, that only a written call settles.
};

} // namespace

std::optional<Imbalance> findImbalance(const Ledger &ledger, const std::vector<Operation> &operations) {
  std::optional<Imbalance> before = Verifier(ledger, operations, false).run();
  return before ? before : Verifier(ledger, operations, true).run();
}

} // namespace arc::rewriter
