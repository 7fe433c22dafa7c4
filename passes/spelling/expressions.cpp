#include "spelling/expressions.h"

namespace arc::rewriter::spell {

Text call(CallName name, const Text &arguments) { return {name, "(", arguments, ")"}; }

Text call(Shim name, const Text &arguments) { return {spellingOf(name) + "(", arguments, ")"}; }

Text list(const Text &first, const Text &second) { return first.empty() ? second : Text{first, ", ", second}; }

Text parenthesized(const Text &expression) { return {"(", expression, ")"}; }

Text addressOf(const Text &operand) { return {"&", operand}; }

Text pointee(const Text &operand) { return {"*", operand}; }

Text null() { return "nullptr"; }

Text staticCast(const Text &type, const Text &operand) { return {"static_cast<", type, ">(", operand, ")"}; }

Text staticCastKeyword() { return "static_cast"; }

Text toVoidPointer(const Text &operand) { return staticCast("void *", operand); }

Text toAnyPointer(const Text &block) { return {"(void *)(", block, ")"}; }

Text toObject(const Text &operand) { return staticCast("const " + spellingOf(Shim::Object) + " *", operand); }

Text expiring(const Text &variable) { return staticCast({"decltype(", variable, ") &&"}, variable); }

Text arrowCall(const Text &object) { return {object, ".operator->()"}; }

Text thrownArm(const Text &call) { return {"throw (", call, ", 0)"}; }

Text inOwnScope(const Text &value) { return {"[&] { return ", value, "; }()"}; }

Text bareValue(const Text &expression) { return {spellingOf(Shim::GenericBare) + "<decltype((", expression, "))>()"}; }

Text elementOf(const Text &expansion, size_t position, size_t size) {
  std::string which = "<" + std::to_string(position) + ", " + std::to_string(size) + ">";
  return {spellingOf(Shim::GenericElement) + which + "(", expansion, ")"};
}

Text pointerIn(const Text &slot) { return {slot, ".get()"}; }

Text slotIn(const Text &temporary) { return {temporary, ".slot()"}; }

Text objectOf(const Text &block) { return {block, ".object()"}; }

Text store(CallName name, const Text &address, const Text &value) { return call(name, list(address, value)); }

Text orderedStore(CallName name, const Text &address, const Text &value) { return {call(name, address), " = ", value}; }

Text onRetainedThis(CallName retain, const Text &member) { return {retain, "(this)->", member}; }

Text retainedObject(CallName retain, const Text &object) {
  return parenthesized(pointee(call(retain, addressOf(object))));
}

Text lend(const Text &holder, const Text &address) { return {holder, ".lend(", address, ")"}; }

Text lendOwned(const Text &holder, const Text &address, bool isAutoreleasing) {
  return {holder, isAutoreleasing ? ".lendOwnedToPool(" : ".lendOwned(", address, ")"};
}

Text lendWeak(const Text &holder, const Text &address, std::optional<CallName> hold) {
  return {holder, ".lendWeak(", hold ? list(address, call(*hold, call(Shim::LoadLent, address))) : address, ")"};
}

Text temporaryHolder(CallName holder, const std::string &type) { return {holder, "<" + type + ">()"}; }

Text storeBackAfterVoid(const std::string &holder, const Text &call) { return {call, ", " + holder + ".storeBack()"}; }

Text storeBackAfterValue(const std::string &holder, const Text &call) { return {holder + ".after(", call, ")"}; }

Text storeBackAfterAny(const std::string &holder, const Text &call) {
  return {"(", call, ", " + holder + ".next()).result()"};
}

} // namespace arc::rewriter::spell
