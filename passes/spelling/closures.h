// Captures, and the lambdas that blocks become.
#pragma once

#include "spelling/declarations.h"

namespace arc::rewriter::spell {

Text capture(const std::string &variable, bool byReference, bool isPack);
Text initCapture(const std::string &name, const Text &value, bool isPack = false);
/// Of a `__block` variable.
Text sharedCapture(const std::string &variable, bool isOnHeap);
/// To follow those that are written.
Text furtherCapture(const Text &capture);

/// `parameters` have their parentheses, or are empty.
Text signatureWithResult(const Text &parameters, const Text &result);
Text lambda(const Text &captures, const Text &signature, const Text &body);
Text blockFrame(const std::string &name);
/// `isInPlace` spares the captures a move.
Text blockInFrame(const std::string &frame, const Text &lambda, bool isInPlace);
Text stackBlock(const std::string &name, const Text &lambda);
/// It ends with the full-expression.
Text temporaryBlock(Shim holder, const Text &lambda);
Text destroyFrame(const std::string &frame);
/// What a loop's next round begins with. `test` is empty if the loop has none.
Text destroyFramesBefore(const std::vector<std::string> &frames, const Text &test);

} // namespace arc::rewriter::spell
