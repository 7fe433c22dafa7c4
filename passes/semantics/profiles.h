// What the profiles that a unit includes say of libraries that count their own objects. See <arc/profile.h>.
#pragma once

#include "frontend/clang-ast.h"

#include <llvm/Support/GlobPattern.h>

#include <deque>

namespace arc::rewriter {

/// How the objects of one root class are counted.
struct Profile {
  const clang::CXXRecordDecl *root = nullptr;
  std::string retain, release; ///< The library's own names.
  std::string sink, take;      ///< Empty unless references may float.
  bool usesMethods = false, acceptsNull = false, startsAtZero = false;
  bool canSpare = false; ///< It can lower a count without deleting.
  bool autoreleases = false, hasWeak = false;
};

/// What a profile says of a function by its name.
enum class Rule {
  // Of its result.
  Owned,
  Borrowed,
  Floating, ///< +0, unless it floats.
  OwnedOrFloating,
  Address,  ///< Nothing holds it until it is stored.
  Argument, ///< It is the first argument.
  // Of a parameter.
  Consumed,
  OutOwned,
  OutBorrowed,
  Object, ///< It is an object, though its type is `void *`.
  // Of the whole.
  ByHand,
  FreesElements,
  StoresUntyped,
};

/// Stands for each argument that matches `...`.
inline constexpr unsigned variadicParameter = ~0U;

class Profiles {
public:
  explicit Profiles(clang::ASTContext &ast);

  bool empty() const { return all.empty(); }
  /// The profile that names this very class. Else null.
  const Profile *naming(const clang::CXXRecordDecl *record) const {
    return named.lookup(record->getCanonicalDecl()).first;
  }
  clang::SourceLocation whereNamed(const clang::CXXRecordDecl *record) const {
    return named.lookup(record->getCanonicalDecl()).second;
  }

  /// The longest pattern decides.
  std::optional<Rule> resultOf(const clang::NamedDecl *function) const;
  /// Counted from 0.
  llvm::SmallVector<unsigned, 2> parametersOf(const clang::NamedDecl *function, Rule rule) const;
  bool says(const clang::NamedDecl *function, Rule rule) const { return !parametersOf(function, rule).empty(); }
  /// For the name of a macro.
  bool saysByHand(llvm::StringRef name) const {
    return llvm::any_of(exact.lookup(name), [](const Entry &entry) { return entry.rule == Rule::ByHand; });
  }

  std::deque<Profile> all;

private:
  struct Entry {
    Rule rule;
    unsigned parameter = 0;
    size_t precision = 0;
  };

  void addType(const clang::FunctionDecl *marker, llvm::StringRef kind, llvm::StringRef names);
  void addNames(Rule rule, llvm::StringRef names);
  llvm::ArrayRef<Entry> entriesOf(const clang::NamedDecl *function) const;

  llvm::DenseMap<const clang::Decl *, std::pair<Profile *, clang::SourceLocation>> named;
  llvm::StringMap<llvm::SmallVector<Entry, 1>> exact;
  std::vector<std::pair<llvm::GlobPattern, Entry>> patterns;
  std::deque<std::string> patternTexts; ///< A pattern refers to its text.
  mutable std::map<const clang::Decl *, std::vector<Entry>> matched;
};

/// True for what the macros of a profile declare, which is none of the user's code.
bool isProfilePart(const clang::Decl *decl);

/// As a profile writes it: qualified, and without template arguments.
std::string nameInProfile(const clang::NamedDecl *decl);

} // namespace arc::rewriter
