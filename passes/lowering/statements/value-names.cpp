#include "lowering/statements/value-names.h"

using namespace clang;

namespace arc::rewriter {
namespace {

bool isKeyword(const std::string &word) {
  static const llvm::StringSet<> keywords{
#define KEYWORD(NAME, FLAGS) #NAME,
#define ALIAS(NAME, TOKEN, FLAGS) NAME,
#define CXX_KEYWORD_OPERATOR(NAME, TOKEN) #NAME,
#include <clang/Basic/TokenKinds.def>
  };
  return keywords.contains(word);
}

/// `URLRequest` gives `urlRequest`.
std::string asVariableName(StringRef type) {
  size_t capitals = type.take_while(llvm::isUpper).size();
  if (capitals > 1 && capitals < type.size() && llvm::isLower(type[capitals])) --capitals;
  return type.take_front(capitals).lower() + type.substr(capitals).str();
}

StringRef variableIn(const Expr *place) {
  const auto *member = dyn_cast<MemberExpr>(place);
  const auto *name = dyn_cast<DeclRefExpr>(place);
  const ValueDecl *variable = member ? member->getMemberDecl() : name ? name->getDecl() : nullptr;
  return variable && variable->getIdentifier() ? variable->getName().trim('_') : "";
}

} // namespace

std::string nameFor(const Context &cx, const Nameable &nameable) {
  const Expr *value = nameable.value;
  QualType type = value->getType();
  if (!cx.types.isManaged(type)) return type->isBooleanType() ? "succeeded" : "outcome";
  if (StringRef weak = variableIn(value); !weak.empty()) {
    if (weak.size() > 4 && llvm::isUpper(weak[4])) weak.consume_front("weak");
    if (weak != "weak") return "strong" + weak.take_front().upper() + weak.drop_front().str();
  }
  if (isa<BlockExpr>(value->IgnoreParenCasts())) return "heapBlock";
  if (type->isBlockPointerType()) return "block";
  const CXXRecordDecl *record = type->getPointeeCXXRecordDecl();
  std::string name = record && record->getIdentifier() ? asVariableName(record->getName()) : "";
  return name.empty() || isKeyword(name) || name == "arc" || name == record->getName() ? "object" : name;
}

} // namespace arc::rewriter
