// Scopes, guards, returns and tries.
#pragma once

#include "spelling/declarations.h"

namespace arc::rewriter::spell {

Text lines(const std::vector<Text> &statements, Break line);
/// Braces around statements that already stand at `line`, which move one level in.
Text indentedScope(Break line, const Text &statements);
/// Braces around statements that are written one level in.
Text scope(Break line, const Text &statements);
/// The same for the body of the `if` or loop that begins at `owner`.
Text bracedBody(TokenIndex owner, Break line, const Text &statements);
Text openingBrace();
Text closingBrace(TokenIndex owner);
/// What stays of the init-statement of a `for` once it has moved out.
Text emptyInitStatement();
/// For the rest of a `for` from its increment on: a loop of one round, inside the condition's scope, runs both.
Text incrementInBody(Break line, const std::string &flag, const Text &incrementAndBody);

/// `action` is a call, or for a pool or a destructor the variable.
Text guard(Shim kind, const std::string &name, const Text &action);
/// Declares a copy of a slot's pointer, at whose end `function` is called with its address.
Text copyWithCleanup(const std::string &name, const std::string &slot, const std::string &function);
/// Gives `guarded`, for which the guard then does nothing.
Text takenFrom(const std::string &guard, const Text &guarded);
/// For the exception table.
std::string describeCleanup(Call call, const std::string &variable);

Text returning(const Text &value);
Text offerLater(const std::string &holder, const Text &value);
Text temporaryOf(const Text &type);
/// A result that waits while a try is left.
Text keepResult(const std::string &pending, const Text &value, bool mayBeVoid);
Text takeResult(const std::string &pending, bool isObject);

/// The variable that says which jump a try was left by, and its type.
struct Ways {
  std::string type, variable;
};
/// `jump` is `return`, `break`, `continue`, or the label of a `goto`.
std::string wayNamed(std::string_view jump, bool isLabel);
Text declareWays(const Ways &ways, const std::vector<std::string> &names, Break line);
Text chooseWay(const Ways &ways, const std::string &name);
/// With no label, the body of the try is a lambda.
Text leaveTry(const std::string &label);
Text label(const std::string &name);
Text ifWay(const Ways &ways, const std::string &name, Break line, const std::vector<Text> &statements);
Text unreachable();
/// Keeps any exception of `body` while the finally body runs.
Text capturingTry(const std::string &state, Break line, const Text &body);
Text finallyBody(std::string_view word, const Text &body);
Text rethrowKept(const std::string &state);

/// A try in the sjlj model, which catches these types.
Text jumpTry(const std::string &state, const std::vector<std::string> &types, const Text &body);
Text jumpHandler(const std::string &state, size_t index, Break line, const Text &body);
Text caughtObject(const std::string &state, const std::string &type);
Text handlerVariable(const Text &declaration, const Text &value, bool mayBeUnused);

} // namespace arc::rewriter::spell
