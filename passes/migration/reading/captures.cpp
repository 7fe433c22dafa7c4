// An init-capture is always strong, so a weak or raw one needs a variable of its own before the statement.
#include "migration/reading/parts.h"

using namespace clang;

namespace arc::rewriter::migration {
namespace {

/// The text of a value that can be read earlier. Empty if it is not so simple.
std::string simpleTextOf(Change &change, const Expr *value) {
  value = value->IgnoreUnlessSpelledInSource()->IgnoreParens();
  if (isa<CXXThisExpr>(value)) return "this";
  if (const auto *cast = dyn_cast<CXXFunctionalCastExpr>(value)) return simpleTextOf(change, cast->getSubExpr());
  if (const auto *made = dyn_cast<CXXConstructExpr>(value); made && made->getNumArgs() == 1)
    return simpleTextOf(change, made->getArg(0));
  const auto *call = dyn_cast<CallExpr>(value);
  StringRef callee = standardNameOf(functionCalledBy(call));
  if (callee == "move") return simpleTextOf(change, call->getArg(0));
  if (const auto *member = dyn_cast_or_null<CXXMemberCallExpr>(call);
      member && (callee.ends_with("_from_this") || callee == "get")) {
    const Expr *object = member->getImplicitObjectArgument()->IgnoreImpCasts();
    bool isPointer = callee == "get" ? pointerIn(object->getType()).isSmart() : object->getType()->isPointerType();
    return isPointer ? simpleTextOf(change, object) : "";
  }
  if (const auto *arrow = dyn_cast<CXXOperatorCallExpr>(value); arrow && arrow->getOperator() == OO_Arrow)
    return pointerIn(arrow->getArg(0)->getType()).isSmart() ? simpleTextOf(change, arrow->getArg(0)) : "";
  const auto *address = dyn_cast<UnaryOperator>(value);
  const Expr *place = address && address->getOpcode() == UO_AddrOf ? address->getSubExpr() : value;
  return isa<DeclRefExpr, MemberExpr>(place) && !change.textOf(value->getSourceRange()).contains('(')
             ? change.textOf(value->getSourceRange()).str()
             : "";
}

size_t countWord(StringRef text, StringRef word) {
  size_t count = 0;
  auto isPart = [&](size_t at) { return at < text.size() && (llvm::isAlnum(text[at]) || text[at] == '_'); };
  for (size_t at = text.find(word); at != StringRef::npos; at = text.find(word, at + 1))
    count += !isPart(at - 1) && !isPart(at + word.size());
  return count;
}

struct Surroundings {
  const CompoundStmt *scope = nullptr;
  const Stmt *statement = nullptr;
};

/// Null unless the lambda is made whenever its statement runs.
Surroundings surroundingsOf(const Reader &reader) {
  const Stmt *statement = nullptr;
  for (Node node : llvm::reverse(reader.path)) {
    const auto *outer = dyn_cast<const Stmt *>(node);
    if (const auto *scope = dyn_cast_or_null<CompoundStmt>(outer)) return {scope, statement};
    if (outer && !isa<Expr, DeclStmt, ReturnStmt>(outer)) return {};
    if (outer) statement = outer;
  }
  return {};
}

bool declareBefore(Reader &reader, Change &change, const LambdaExpr *lambda, const VarDecl *capture,
                   const std::string &qualifier) {
  std::string value = simpleTextOf(change, capture->getInit()), name = capture->getNameAsString();
  Bytes written{change.bytesOf(capture->getLocation()).begin, change.bytesOf(capture->getInit()->getSourceRange()).end};
  change.replace(written, name);
  if (value == name &&
      pointerIn(capture->getInit()->IgnoreUnlessSpelledInSource()->getType()).kind ==
          pointerIn(capture->getType()).kind &&
      !change.text().slice(written.begin, written.end).contains('('))
    return true;
  auto [scope, statement] = surroundingsOf(reader);
  if (value.empty() || countWord(value, name) || !scope) return false;
  size_t inLambda = countWord(change.textOf(lambda->getSourceRange()), name);
  if (countWord(change.textOf(statement->getSourceRange()), name) != inLambda) return false;
  const Decl *function = capture->getDeclContext()->getNonClosureAncestor();
  bool clashes = !function || countWord(change.textOf(function->getSourceRange()), name) != inLambda;
  if (clashes && isa<DeclStmt>(statement)) return false;

  Bytes bytes = change.bytesOf(statement->getSourceRange());
  StringRef before = change.text().take_front(bytes.begin), line = before.substr(before.rfind('\n') + 1);
  std::string gap = line.trim().empty() && !clashes ? "\n" + line.str() : " ";
  change.wrap(statement->getSourceRange(),
              (clashes ? "{ " : "") + qualifier + " auto " + name + " = " + value + ";" + gap, "");
  auto end = static_cast<unsigned>(change.text().find(';', bytes.end) + 1);
  if (clashes) change.replace(Bytes{end, end}, " }");
  return true;
}

} // namespace

void readCaptures(Reader &reader, const LambdaExpr *lambda) {
  for (const LambdaCapture &capture : lambda->explicit_captures()) {
    const auto *variable = lambda->isInitCapture(&capture) ? cast<VarDecl>(capture.getCapturedVar()) : nullptr;
    Pointer pointer = variable && !variable->getType()->isReferenceType() ? pointerIn(variable->getType()) : Pointer();
    bool isWeak = pointer.kind == Pointer::Kind::Weak;
    ClassKey key = isWeak || pointer.kind == Pointer::Kind::Raw ? reader.ownKeyOf(pointer.pointee) : ClassKey();
    if (key.empty()) continue;
    Change change(reader, capture.getLocation(), "capture", Site::Need::Any, {key});
    if (!declareBefore(reader, change, lambda, variable, isWeak ? "__weak" : "__unsafe_unretained"))
      reader.object(key, capture.getLocation(),
                    "this capture would begin to own it; capture a variable that is declared before the lambda");
  }
}

} // namespace arc::rewriter::migration
