// What can be known of a template's expression, type or declaration from its instances, and where that is filed.
#pragma once

#include "semantics/types.h"

namespace arc::rewriter {

/// Each holds if it holds in some instance. None speaks of an unmanaged one, since every form serves those too.
enum class Fact {
  // Of anything that has a type.
  Managed,      ///< A managed pointer, or a reference to one.
  Reaches,      ///< The same, or a pointer to one, or an array of them.
  Mentions,     ///< The same, or a type that has one anywhere in it.
  ManagedClass, ///< What a managed pointer points to.
  StartsAtZero, ///< Such a class, or a pointer or reference to one, whose objects may have no owner.
  Reference,    ///< A reference to a managed pointer.
  Weak,
  Unretained,
  Autoreleasing,

  // Of an expression.
  Borrowed,        ///< A call that returns +0.
  Retained,        ///< A call that returns +1, or `new`.
  Unowned,         ///< Any other value, such as `this` or a cast.
  Floating,        ///< Besides `Retained`: once it has been sunk.
  OwnedOrFloating, ///< The same, once it has been taken.
  Anchored,        ///< Besides `Retained`: as it is.
  Lvalue,
  Xvalue,
  PlainPlace,   ///< A strong variable that may be no slot class: a static one, or a view that a call returns.
  ConsumesThis, ///< A call of an `init` function.
  KeepsThis,    ///< A call of any other member function of a managed class.
  Converted,    ///< A class whose conversion function is called, and returns an object.
  Arrow,        ///< A class whose `operator->` is called, and returns an object.
  Endangered,   ///< An argument whose last owner a constructor may drop before it holds it.

  // Of a declaration.
  Defined,        ///< A function whose body is instantiated.
  NamedManaged,   ///< A function with a managed instance whose exact type is spelled or needed somewhere.
  NamedUnmanaged, ///< A function with an unmanaged instance that files must know by one linker name.
  Destroyed,      ///< A variable that has a C++ destructor.
  OwnsElement,    ///< The variable of a range-for, whose element does not arrive as a strong slot.
  Guides,         ///< A constructor or aggregate from which arguments are deduced that cannot be written out.
  TakesSlots,     ///< A converting constructor that a library reaches implicitly.
  Rewritten,      ///< A template template parameter that is given one of the user's templates.
  Foreign,        ///< One that is given a library's, or a name that turns out to mean a library's template.
};

/// A set of an enumeration's values.
template <class Member> class SetOf {
public:
  SetOf() = default;
  explicit SetOf(std::uint64_t bits) : bits(bits) {}
  SetOf(std::initializer_list<Member> members) {
    for (Member member : members) add(member);
  }

  void add(Member member, bool holds = true) { bits |= std::uint64_t{holds} << static_cast<unsigned>(member); }
  void remove(Member member) { bits &= ~SetOf{member}.bits; }
  bool has(Member member) const { return bits >> static_cast<unsigned>(member) & 1; }
  bool hasAny(SetOf members) const { return bits & members.bits; }
  bool isWithin(SetOf members) const { return !(bits & ~members.bits); }
  bool empty() const { return !bits; }
  SetOf operator|(SetOf other) const { return SetOf(bits | other.bits); }

  std::uint64_t bits = 0;
};

using Facts = SetOf<Fact>;

/// One token can stand for several things, so facts are filed by token and aspect.
enum class Aspect : unsigned {
  Expression,
  Passing, ///< The ways in which an argument is passed.
  Type,
  Declaration,
  Parameter, ///< The arguments that a template parameter is given.
  Overloads, ///< For a function template: each set of its type parameters that is stored as slots.
  PackSizes, ///< For a function's parameter pack: each number of elements that it has.
  Elements,  ///< The ways in which the first element of an expanded pack is passed. The next values are for the others.
};

inline Aspect aspectOfElement(unsigned position) {
  return static_cast<Aspect>(static_cast<unsigned>(Aspect::Elements) + position);
}

/// The token that stands for a written expression. It is the same in a template and in its instances.
clang::SourceLocation filingPlaceOf(const clang::Expr *expr);
clang::SourceLocation filingPlaceOf(clang::TypeLoc type);

/// The expression as it is written: without parentheses and what C++ adds to it.
const clang::Expr *writtenPartOf(const clang::Expr *expr);

/// `ownership` is that of its managed level.
Facts factsOfType(clang::QualType type, Ownership ownership, const Types &types);

} // namespace arc::rewriter
