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

Text withDismissal(const Text &call, const std::string &guard) {
  return {call, (call.empty() ? "" : " ") + guard + ".dismiss();"};
}

std::string describeCleanup(Call call, const std::string &variable) {
  return std::string(spellingOf(call)) + (call == Call::DestroyWeak ? "(&" : "(") + variable + ")";
}

Text returning(const Text &value) { return value.empty() ? Text{"return;"} : Text{"return ", value, ";"}; }

Text namedResult(const std::string &name, const Text &value) { return {"auto " + name + " = ", value, ";"}; }

Text offerLater(const std::string &holder, const Text &value) { return {holder + ".offer(", value, ")"}; }

Text temporaryOf(const Text &type) { return parenthesized({type, "()"}); }

Text keepResult(const std::string &pending, const Text &type, const Text &value) {
  return {pending + ".set([&]() -> ", type, " { return ", value, "; });"};
}

Text takeResult(const std::string &pending, bool isObject) {
  return pending + (isObject ? ".take().detach()" : ".take()");
}

Text chooseWay(const std::string &state, unsigned way) { return state + ".exit = " + std::to_string(way) + ";"; }

Text leaveTry(const std::string &label) { return label.empty() ? returning({}) : Text{"goto " + label + ";"}; }

Text label(const std::string &name) { return name + ":"; }

Text ifWay(const std::string &state, unsigned way, Break line, const std::vector<Text> &statements) {
  Text body = lines(statements, {line.anchor, line.levels + 1});
  return {"if (" + state + ".exit == " + std::to_string(way) + ") ", statements.size() == 1 ? body : scope(line, body)};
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
