// The declarations and simple statements of the output.
#pragma once

#include "spelling/expressions.h"

namespace arc::rewriter::spell {

/// `name<arguments>`
Text instance(Shim name, const Text &arguments);
std::string instanceName(Shim name, const std::string &arguments);
/// Only the overloads that have this bit get the template around the type.
Text optionalInstance(unsigned bit, Shim name, const Text &type);
Text withoutReference(const Text &type);
Text withoutConst(const Text &type);
Text weakCopyOf(const std::string &variable);

Text statement(const Text &expression);
Text terminator();
Text variable(const Text &type, const std::string &name);
Text namedValue(const std::string &name, const Text &value, const std::string &type = "auto");
Text writeBackHolder(CallName holder, const std::string &type, const std::string &name);
Text poolToken(const std::string &name, CallName push);
Text weakLocal(const std::string &name, const std::string &parameter);
Text hold(CallName name, const std::string &holder, const std::string &parameter, bool isPack);
/// The parameter as an argument, or all of a pack.
Text expanded(const std::string &parameter, bool isPack);
/// Keeps a compiler from warning of a variable whose only uses `-O` dropped.
Text unused(const std::string &variable, bool isPack = false);
/// A word of the dialect, kept for the reader.
Text remark(std::string_view word);
Text inlineKeyword();
Text constKeyword();

/// What follows a declarator.
Text nullInitializer();
Text emptyInitializer();
/// In place of an initialiser: the declaration ends, and this follows it.
Text thenRun(Break line, const Text &expression);
Text assignment(const Text &target, const Text &value);
/// Braces would refuse a narrowing conversion.
Text directInitializer(const Text &value, bool converts);
/// For a `__block` variable whose class may not be movable.
Text builtInPlace(const std::string &type, const Text &value);
std::string typeOfShared(const std::string &variable);

Text declareManaged(const std::string &name);
Text mayLiveByValue(const std::string &name);
/// With `isConsumed`, the constructor that it stands for takes +1.
Text slotConstructor(const std::string &name, const Text &pointer, bool isConsumed);
Text deductionGuide(const std::string &name, const std::vector<std::string> &templateParameters,
                    const std::vector<std::string> &parameters, const std::vector<std::string> &arguments);
/// The lines at the top of a rewritten file.
std::string preface(bool isSjlj, bool includesShim, const std::string &lineEnding);

struct MemberPlace {
  std::string type; ///< As `typeid` names the class.
  std::int64_t offset, size;
  std::string name;
};

/// Whole lines, or nothing if there are no members.
std::string memberNames(const std::vector<MemberPlace> &members);

/// A variable of one of the runtime's classes, whose destructor does the work.
Text scoped(Shim type, const std::string &name, const std::string &subject = "");

} // namespace arc::rewriter::spell
