#include "spelling/control.h"

#include <llvm/ADT/StringExtras.h>

namespace arc::rewriter::spell {

Text lines(const std::vector<Text> &statements, Break line) {
  Text text;
  for (const Text &each : statements) text += text.empty() ? each : Text{line, each};
  return text;
}

Text indentedScope(Break line, const Text &statements) {
  return {"{", Indent{1}, line, statements, Indent{-1}, line, "}"};
}

Text scope(Break line, const Text &statements) {
  return {"{", Break{line.anchor, line.levels + 1}, statements, line, "}"};
}

Text bracedBody(TokenIndex owner, Break line, const Text &statements) {
  return {Glue{}, openingBrace(), line, statements, closingBrace(owner)};
}

Text openingBrace() { return " {"; }

Text closingBrace(TokenIndex owner) { return {Break{owner}, "}"}; }

Text emptyInitStatement() { return "; "; }

Text incrementInBody(Break line, const std::string &flag, const Text &incrementAndBody) {
  Text round{"bool " + flag + " = false;", line, "for (; !" + flag + "; " + flag + " = true, ", incrementAndBody, line,
             "if (!" + flag + ") break;"};
  return {Glue{}, ") ", indentedScope(line, round)};
}

Text guard(Shim kind, const std::string &name, const Text &action) { return statement(call(kind, list(name, action))); }

Text copyWithCleanup(const std::string &name, const std::string &slot, const std::string &function) {
  return {"[[gnu::cleanup(" + function + ")]] decltype(", pointerIn(slot), ") " + name + " = ", pointerIn(slot)};
}

Text takenFrom(const std::string &guard, const Text &guarded) { return {guard + ".take(", guarded, ")"}; }

std::string describeCleanup(Call call, const std::string &variable) {
  return std::string(spellingOf(call)) + (call == Call::DestroyWeak ? "(&" : "(") + variable + ")";
}

Text returning(const Text &value) { return value.empty() ? Text{"return;"} : Text{"return ", value, ";"}; }

Text offerLater(const std::string &holder, const Text &value) { return {holder + ".offer(", value, ")"}; }

Text temporaryOf(const Text &type) { return parenthesized({type, "()"}); }

Text keepResult(const std::string &pending, const Text &value, bool mayBeVoid) {
  return statement(mayBeVoid ? call(Shim::KeepResult, list(pending, value)) : Text{pending + ".keep(", value, ")"});
}

Text takeResult(const std::string &pending, bool isObject) {
  return pending + (isObject ? ".take().detach()" : ".take()");
}

std::string wayNamed(std::string_view jump, bool isLabel) {
  return (isLabel ? "to" : "by") + std::string(1, llvm::toUpper(jump.front())) + std::string(jump.substr(1));
}

Text declareWays(const Ways &ways, const std::vector<std::string> &names, Break line) {
  return {"enum class " + ways.type + " { normally, " + llvm::join(names, ", ") + " };", line,
          namedValue(ways.variable, ways.type + "::normally")};
}

Text chooseWay(const Ways &ways, const std::string &name) {
  return ways.variable + " = " + ways.type + "::" + name + ";";
}

Text leaveTry(const std::string &label) { return label.empty() ? returning({}) : Text{"goto " + label + ";"}; }

Text label(const std::string &name) { return name + ":"; }

Text ifWay(const Ways &ways, const std::string &name, Break line, const std::vector<Text> &statements) {
  Text body = lines(statements, {line.anchor, line.levels + 1});
  return {"if (" + ways.variable + " == " + ways.type + "::" + name + ") ",
          statements.size() == 1 ? body : scope(line, body)};
}

Text unreachable() { return "__builtin_unreachable();"; }

Text capturingTry(const std::string &state, Break line, const Text &body) {
  return {"try ", body, " catch (...) ", scope(line, state + ".capture();")};
}

Text finallyBody(std::string_view word, const Text &body) { return {remark(word), " ", body}; }

Text rethrowKept(const std::string &state) { return state + ".rethrow();"; }

Text jumpTry(const std::string &state, const std::vector<std::string> &types, const Text &body) {
  return {state + ".run<" + llvm::join(types, ", ") + ">([&] ", body, ");"};
}

Text jumpHandler(const std::string &state, size_t index, Break line, const Text &body) {
  return {index ? Text{" else "} : Text{line}, "if (" + state + ".caught(" + std::to_string(index) + ")) ", body};
}

Text caughtObject(const std::string &state, const std::string &type) { return state + ".object<" + type + ">()"; }

Text handlerVariable(const Text &declaration, const Text &value, bool mayBeUnused) {
  return {mayBeUnused ? "[[maybe_unused]] " : "", declaration, " = ", value, ";"};
}

} // namespace arc::rewriter::spell
