// What the instantiations of the user's templates made of each dependent expression, type and declaration.
#pragma once

#include "model/template-facts.h"
#include "semantics/facts.h"
#include "semantics/passing.h"
#include "semantics/unit.h"

namespace arc::rewriter {

/// Whether one instance wants a slot where another deduces from a pointer.
bool mixesForms(SetOf<Passing> passings);

class Instantiations {
public:
  /// Walks every instance in the unit, and adds what other units know of the same headers.
  explicit Instantiations(const Unit &unit);

  Facts of(const clang::Expr *pattern) const;
  Facts of(clang::TypeLoc pattern) const { return at<Fact>(filingPlaceOf(pattern), Aspect::Type); }
  /// For a function, the facts that come from a type are those of its result.
  Facts of(const clang::Decl *pattern) const { return at<Fact>(pattern->getLocation(), Aspect::Declaration); }
  /// Empty if no instance passes it as an object or a callable of objects.
  SetOf<Passing> passingsOf(const clang::Expr *argument) const;
  /// The same for each element of an expansion of `pack`. Empty unless it has one size in all instances.
  std::vector<SetOf<Passing>> passingsOfElements(const clang::Expr *expansion, const clang::ParmVarDecl *pack) const;

  /// Whether some argument must be a slot for one callee, and so reaches another's deduced parameter as one too.
  bool passesSlotsToAll() const { return hasMixedPassing; }

  /// What one parameter of a template or partial specialisation is given, even where substitution then fails.
  Facts ofParameter(const clang::Decl *owner, unsigned index) const;
  /// Whether any of its arguments has to do with an object, in one of these ways.
  bool isInvolved(const clang::Decl *owner, Facts ways = {Fact::Mentions, Fact::ManagedClass}) const;
  /// Each member is a mask of the template's type parameters that one instance stores as slots.
  SetOf<unsigned> overloadsOf(const clang::FunctionDecl *pattern) const {
    return at<unsigned>(pattern->getLocation(), Aspect::Overloads);
  }

  template <class Member> void add(clang::SourceLocation anchor, Aspect aspect, SetOf<Member> members) {
    if (!members.empty() && anchor.isValid()) table[{anchor, static_cast<unsigned>(aspect)}] |= members.bits;
  }

  /// The functions and blocks of this unit that are made from the one that is written.
  llvm::ArrayRef<const clang::Decl *> instancesOf(const clang::Decl *code) const;
  void addInstance(const clang::Decl *code) { instances[code->getBody()->getBeginLoc()].push_back(code); }

  /// All that is known of headers.
  TemplateFacts share() const;

  /// The functions that are explicitly instantiated one by one, and not with their class.
  std::vector<const clang::FunctionDecl *> explicitInstances;

private:
  template <class Member> SetOf<Member> at(clang::SourceLocation anchor, Aspect aspect) const {
    return SetOf<Member>(table.lookup({anchor, static_cast<unsigned>(aspect)}));
  }
  std::optional<FactPlace> placeOf(clang::SourceLocation anchor) const;
  void learn(const TemplateFacts &others);

  const Unit &unit;
  bool hasMixedPassing = false;
  llvm::DenseMap<std::pair<clang::SourceLocation, unsigned>, std::uint64_t> table;
  llvm::DenseMap<clang::SourceLocation, llvm::SmallVector<const clang::Decl *, 2>> instances;
};

/// Masks of this many type parameters fit in a set.
inline constexpr unsigned mostOverloadedParameters = 6;
/// The size that stands for all larger ones in a set.
inline constexpr unsigned hugePackSize = 63;

} // namespace arc::rewriter
