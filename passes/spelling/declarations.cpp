#include "spelling/declarations.h"

#include <llvm/ADT/StringExtras.h>

namespace arc::rewriter::spell {

Text instance(Shim name, const Text &arguments) { return {spellingOf(name) + "<", arguments, ">"}; }

std::string instanceName(Shim name, const std::string &arguments) { return spellingOf(name) + "<" + arguments + ">"; }

Text optionalInstance(unsigned bit, Shim name, const Text &type) {
  return {Optional{bit, spellingOf(name) + "<"}, type, Optional{bit, ">"}};
}

Text withoutReference(const Text &type) { return {"std::remove_reference_t<", type, ">"}; }

Text withoutConst(const Text &type) { return {"std::remove_const_t<", type, ">"}; }

Text weakCopyOf(const std::string &variable) {
  return {instance(Shim::WeakSlot, "decltype(" + variable + ")"), "(" + variable + ")"};
}

Text statement(const Text &expression) { return {expression, ";"}; }

Text terminator() { return ";"; }

Text variable(const Text &type, const std::string &name) { return {type, " " + name + ";"}; }

Text namedValue(const std::string &name, const Text &value, const std::string &type) {
  return {type + (type.ends_with('*') ? "" : " ") + name + " = ", value, ";"};
}

Text writeBackHolder(CallName holder, const std::string &type, const std::string &name) {
  return variable({holder, type.empty() ? "" : "<" + type + ">"}, name);
}

Text poolToken(const std::string &name, CallName push) { return {"void *" + name + " = ", push, "();"}; }

Text weakLocal(const std::string &name, const std::string &parameter) {
  return {instance(Shim::WeakSlot, "decltype(" + parameter + ")"), " " + name + " = " + parameter + ";"};
}

Text hold(CallName name, const std::string &holder, const std::string &parameter, bool isPack) {
  return statement(call(name, list(holder, expanded(parameter, isPack))));
}

Text expanded(const std::string &parameter, bool isPack) { return parameter + (isPack ? "..." : ""); }

Text unused(const std::string &variable, bool isPack) {
  return isPack ? "((void)" + variable + ", ...);" : "(void)" + variable + ";";
}

Text remark(std::string_view word) { return "/* " + std::string(word) + " */"; }

Text inlineKeyword() { return "inline"; }

Text constKeyword() { return "const"; }

Text nullInitializer() { return " = nullptr"; }

Text emptyInitializer() { return " = {}"; }

Text thenRun(Break line, const Text &expression) { return {";", line, expression}; }

Text assignment(const Text &target, const Text &value) { return {target, " = ", value}; }

Text directInitializer(const Text &value, bool converts) {
  return {converts ? "((" : "{", value, converts ? "))" : "}"};
}

Text builtInPlace(const std::string &type, const Text &value) {
  return {"{" + spellingOf(Shim::InPlace) + "{[&]() -> " + type + " { return ", value, "; }}}"};
}

std::string typeOfShared(const std::string &variable) { return "typename decltype(" + variable + ")::Type"; }

Text declareManaged(const std::string &name) { return {" ", statement(call(Shim::DeclareManaged, name))}; }

Text mayLiveByValue(const std::string &name) { return statement(call(Shim::MayLiveByValue, name)); }

Text slotConstructor(const std::string &name, const Text &pointer, bool isConsumed) {
  std::string passed = isConsumed ? std::string(spellingOf(Call::Retain)) + "(slot)" : "slot.get()";
  return {"template <class ArcSlot, ", instance(Shim::IfSlotOf, {"ArcSlot, ", pointer}),
          " = 0> " + name + "(const ArcSlot &slot) : " + name + "(" + passed + ") {}"};
}

Text deductionGuide(const std::string &name, const std::vector<std::string> &templateParameters,
                    const std::vector<std::string> &parameters, const std::vector<std::string> &arguments) {
  return "template <" + llvm::join(templateParameters, ", ") + "> " + name + "(" + llvm::join(parameters, ", ") +
         ") -> " + name + "<" + llvm::join(arguments, ", ") + ">;";
}

std::string preface(bool isSjlj, bool includesShim, const std::string &lineEnding) {
  std::string text = "#define " + spellingOf(Shim::RewrittenMark) + " // by arc-rewrite" + lineEnding;
  if (isSjlj) text += "#define " + spellingOf(Shim::SjljMark) + lineEnding;
  return includesShim ? text : text + "#include <arc/arc.h>" + lineEnding;
}

std::string memberNames(const std::vector<MemberPlace> &members) {
  std::string rows;
  for (const MemberPlace &member : members)
    rows += std::string(rows.empty() ? "" : ",") + "\n    {\"" + member.type + "\", " + std::to_string(member.offset) +
            ", " + std::to_string(member.size) + ", \"" + member.name + "\"}";
  return rows.empty() ? rows : "\n#ifdef ARC_NAME_MEMBERS\nARC_NAME_MEMBERS(" + rows + ");\n#endif\n";
}

Text scoped(Shim type, const std::string &name, const std::string &subject) {
  return spellingOf(type) + " " + name + (subject.empty() ? "" : "(" + subject + ")") + ";";
}

} // namespace arc::rewriter::spell
