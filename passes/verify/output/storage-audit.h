// Sees that what owns an object in the input does so in the output.
#pragma once

#include "verify/output/findings.h"
#include "verify/output/obligations.h"

namespace arc::rewriter {

class StorageAudit : public CodeObserver {
public:
  StorageAudit(Identities &identities, const Obligations &obligations, bool isOptimized, Findings &findings)
      : identities(identities), obligations(obligations), isOptimized(isOptimized), findings(findings),
        kept(identities) {}

  void see(const clang::Decl *decl, const CodeScope &scope) override;
  void see(const clang::Stmt *node, const CodeScope &scope) override;
  /// Reports what takes two places to go wrong.
  void finish();

private:
  struct Sighting {
    Key type;
    Origin place;
  };

  void checkSlot(clang::QualType type, Key storage, Origin place, const std::string &subject);
  void checkHolder(clang::QualType type, Origin place, const std::string &subject);
  void checkCaptures(const clang::LambdaExpr *lambda, const CodeScope &scope);
  void checkStore(const clang::BinaryOperator *store, const CodeScope &scope);
  void checkAccess(const clang::Expr *access, const CodeScope &scope);
  void noteLoans(const clang::CallExpr *call, const CodeScope &scope);
  void noteTypeQuery(const clang::Stmt *node, const CodeScope &scope);
  bool mustBeCounted(const clang::Expr *storage, const CodeScope &scope) const;

  Identities &identities;
  const Obligations &obligations;
  bool isOptimized;
  Findings &findings;
  KeptPointers kept;
  std::vector<Sighting> loans, plainTypeQueries;
  std::unordered_set<Key> assignedByLibraries, slotsKnownAtRunTime;
  bool asksLibraryForType = false;
};

} // namespace arc::rewriter
