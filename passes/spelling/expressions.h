// The expressions of the output.
#pragma once

#include "model/edit.h"
#include "spelling/names.h"

namespace arc::rewriter::spell {

/// `name(arguments)`
Text call(CallName name, const Text &arguments);
Text call(Shim name, const Text &arguments);
Text list(const Text &first, const Text &second);
Text parenthesized(const Text &expression);
Text addressOf(const Text &operand);
Text pointee(const Text &operand);
Text null();
Text staticCast(const Text &type, const Text &operand);
Text staticCastKeyword();
Text toVoidPointer(const Text &operand);
/// The step between a block and a pointer of some other type.
Text toAnyPointer(const Text &block);
/// For `...`, through which the runtime reads an `id`.
Text toObject(const Text &operand);
Text expiring(const Text &variable);
Text arrowCall(const Text &object);
/// An arm of `?:` that was a `throw` and became a call.
Text thrownArm(const Text &call);
/// Its temporaries end before its value is used.
Text inOwnScope(const Text &value);
/// For a requirement: the same type, with a slot class as its pointer.
Text bareValue(const Text &expression);
Text elementOf(const Text &expansion, size_t position, size_t size);

Text pointerIn(const Text &slot);
Text slotIn(const Text &temporary);
Text objectOf(const Text &block);
Text store(CallName name, const Text &address, const Text &value);
/// The value is computed before the address, as in an assignment.
Text orderedStore(CallName name, const Text &address, const Text &value);
Text onRetainedThis(CallName retain, const Text &member);
/// For an object that is no pointer.
Text retainedObject(CallName retain, const Text &object);

/// An argument for an out-parameter, by way of a write-back holder.
Text lend(const Text &holder, const Text &address);
/// With `hold`, the address is evaluated twice, and the variable's value is a temporary of its own.
Text lendOwned(const Text &holder, const Text &address, bool isAutoreleasing);
Text lendWeak(const Text &holder, const Text &address, std::optional<CallName> hold);
Text temporaryHolder(CallName holder, const std::string &type);
Text storeBackAfterVoid(const std::string &holder, const Text &call);
Text storeBackAfterValue(const std::string &holder, const Text &call);
Text storeBackAfterAny(const std::string &holder, const Text &call);

} // namespace arc::rewriter::spell
