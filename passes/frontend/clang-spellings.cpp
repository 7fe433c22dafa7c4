#include "frontend/clang-spellings.h"

#include <llvm/ADT/StringSwitch.h>

namespace arc::rewriter {
namespace {

constexpr llvm::StringLiteral arcTestMessage = "the compiler would deny the feature 'objc_arc', although this file is "
                                               "counted automatically; remove the test, and keep the branch for ARC";

/// Empty for any other word.
llvm::StringRef adviceFor(llvm::StringRef attribute) {
  if (attribute.consume_front("__") && !attribute.consume_back("__")) return {};
  return llvm::StringSwitch<llvm::StringRef>(attribute)
      .Case("objc_ownership", "write __strong, __weak, __autoreleasing or __unsafe_unretained")
      .Case("objc_externally_retained", "write __unsafe_unretained")
      .Case("ns_returns_retained", "write ARC_RETURNS_RETAINED")
      .Cases("ns_returns_not_retained", "ns_returns_autoreleased", "write ARC_RETURNS_NOT_RETAINED")
      .Case("objc_method_family", "write ARC_RETURNS_RETAINED or ARC_RETURNS_NOT_RETAINED")
      .Case("ns_consumed", "write ARC_CONSUMED")
      .Case("ns_consumes_self", "give the function a name that begins with 'init'")
      .Case("objc_precise_lifetime", "remove it, since every lifetime is precise")
      .Default({});
}

} // namespace

bool testsForArc(const clang::Token &macro, const clang::SourceManager &manager) {
  llvm::StringRef name = macro.getIdentifierInfo()->getName();
  if (name != "__has_feature" && name != "__has_extension") return false;
  auto [file, offset] = manager.getDecomposedSpellingLoc(macro.getLocation());
  return manager.getBufferData(file).substr(offset + name.size()).ltrim(" \t(_").starts_with("objc_arc");
}

std::vector<Diagnostic> findIgnoredSpellings(const Sources &sources, llvm::ArrayRef<Range> arcTests) {
  std::vector<Diagnostic> errors;
  auto refuse = [&](Range range, const llvm::Twine &message) {
    errors.push_back({Problem::Unsupported, Severity::Error, range, message.str(), {}, {}});
  };
  for (const Token &token : sources.tokens.tokens)
    if (llvm::StringRef advice = adviceFor(token.text); !advice.empty())
      refuse(token.range, "'" + llvm::StringRef(token.text) + "' would be ignored in this form; " + advice);
  for (Range test : arcTests)
    if (test.isValid() && sources.files[test.file].kind == FileKind::Dialect) refuse(test, arcTestMessage);
  return errors;
}

bool isAboutArcTest(const Diagnostic &diagnostic) { return diagnostic.message == arcTestMessage; }

} // namespace arc::rewriter
