#include "spelling/closures.h"

namespace arc::rewriter::spell {

Text capture(const std::string &variable, bool byReference, bool isPack) {
  return (byReference ? "&" : "") + variable + (isPack ? "..." : "");
}

Text initCapture(const std::string &name, const Text &value, bool isPack) {
  return {(isPack ? "..." : "") + name + " = ", value};
}

Text sharedCapture(const std::string &variable, bool isOnHeap) {
  return initCapture(variable, variable + (isOnHeap ? ".shareOnHeap()" : ".share()"));
}

Text furtherCapture(const Text &capture) { return {", ", capture}; }

Text signatureWithResult(const Text &parameters, const Text &result) {
  return {parameters.empty() ? Text{"()"} : parameters, " -> ", result};
}

Text lambda(const Text &captures, const Text &signature, const Text &body) {
  return {"[", captures, "]", signature, " ", body};
}

Text blockFrame(const std::string &name) { return variable(spellingOf(Shim::BlockFrame), name); }

Text blockInFrame(const std::string &frame, const Text &lambda, bool isInPlace) {
  return {frame + ".hold(", isInPlace ? Text{"new (" + frame + ") auto(", lambda, ")"} : lambda, ")"};
}

Text stackBlock(const std::string &name, const Text &lambda) {
  return {spellingOf(Shim::StackBlock) + " " + name + "{", lambda, "};"};
}

Text temporaryBlock(Shim holder, const Text &lambda) { return {spellingOf(holder) + "{", lambda, "}.block()"}; }

Text destroyFrame(const std::string &frame) { return frame + ".destroy()"; }

Text destroyFramesBefore(const std::vector<std::string> &frames, const Text &test) {
  Text text;
  for (const std::string &frame : frames) text = list(text, destroyFrame(frame));
  return list(text, test.empty() ? Text{"true"} : test);
}

} // namespace arc::rewriter::spell
