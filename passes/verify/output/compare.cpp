#include "verify/output/compare.h"

#include <llvm/Support/FormatVariadic.h>

namespace arc::rewriter {
namespace {

using Choice = Answers::value_type;
using QuestionKind = Question::Kind;

constexpr llvm::StringLiteral meaningCause = "once managed pointers are in slot classes";

std::vector<const Choice *> choicesOnlyIn(const Answers &answers, const Meaning &other, const Question &question) {
  auto others = other.choices.find(question);
  std::vector<const Choice *> only;
  for (const Choice &choice : answers)
    if (others == other.choices.end() || !others->second.contains(choice.first)) only.push_back(&choice);
  return only;
}

/// A function that the rewriter added may stand for any of the user's.
bool isAdded(const Choice *choice) { return !choice->second.declaration.isCopied; }
bool isUsers(const Choice *choice) { return choice->second.declaration.isValid(); }

std::string quotedFunction(const Answer &answer) {
  return answer.subject == "operator" ? "a conversion" : "'" + answer.subject + "'";
}

/// The user's functions that each context calls. Context zero has those that libraries call.
struct CallIndex {
  explicit CallIndex(const Meaning &meaning) {
    for (const auto &[question, answers] : meaning.choices) {
      if (question.kind != QuestionKind::Call && question.kind != QuestionKind::Callback) continue;
      for (const Choice &choice : answers) {
        calls.insert({question.context, choice.first});
        called.insert(choice.first);
      }
    }
  }

  std::set<std::pair<Key, Key>> calls;
  std::unordered_set<Key> called;
};

class MeaningComparison {
public:
  MeaningComparison(const Meaning &input, const Meaning &output, Findings &findings)
      : input(input), output(output), before(input), after(output), findings(findings) {}

  void run() {
    compareStatics();
    for (const auto &[question, answers] : output.choices)
      for (const Choice *choice : choicesOnlyIn(answers, input, question))
        unmatched.insert({question.context, choice->first});
    for (const auto &[question, answers] : input.choices) compare(question, answers);
    for (const auto &[question, answers] : output.choices)
      for (const Choice *choice : choicesOnlyIn(answers, input, question)) checkNewCall(question, *choice);
  }

private:
  /// A template may be instantiated once for a pointer and once for its slot, or once for two ownerships.
  void compareStatics() {
    for (const auto &[key, variable] : input.statics)
      if (auto other = output.statics.find(key);
          other != output.statics.end() && other->second.copies != variable.copies)
        findings.add(Problem::ChangedMeaning, variable.place,
                     llvm::formatv("the instantiations for one pointer have {0} of '{1}' here, but {2} {3}; make the "
                                   "template's parameter the class, not a pointer to it",
                                   variable.copies, variable.name, other->second.copies, meaningCause));
  }

  void compare(const Question &question, const Answers &answers) {
    std::vector<const Choice *> lost = choicesOnlyIn(answers, output, question), gained;
    auto others = output.choices.find(question);
    if (others != output.choices.end()) gained = choicesOnlyIn(others->second, input, question);
    if (question.kind == QuestionKind::Call || question.kind == QuestionKind::Callback) {
      for (const Choice *choice : lost) checkLostCall(question, *choice, gained);
      return;
    }
    // Text of the rewriter's own may share the place of a macro's.
    if (others == output.choices.end() || (lost.empty() && (gained.empty() || !gained.front()->second.place.isCopied)))
      return;
    const Choice &was = lost.empty() ? *answers.begin() : *lost.front();
    const Choice &is = gained.empty() ? *others->second.begin() : *gained.front();
    if (question.kind == QuestionKind::Constant) return reportConstant(was, is);
    findings.add(Problem::ChangedMeaning, was.second.place,
                 llvm::formatv("another specialisation of '{0}' is chosen {1}; specialise on the class, not on a "
                               "pointer to it",
                               was.second.subject, meaningCause));
    noteBoth(was.second, is.second);
  }

  void reportConstant(const Choice &was, const Choice &is) {
    const Answer &answer = was.second;
    std::string message;
    if (answer.subject == "if constexpr")
      message = llvm::formatv("this takes the other branch {0}; test the class, not a pointer to it", meaningCause);
    else
      message =
          llvm::formatv("'{0}' is {1} here, but {2} {3}; ask about the class, not about a pointer to it",
                        answer.subject, static_cast<int64_t>(was.first), static_cast<int64_t>(is.first), meaningCause);
    findings.add(Problem::ChangedMeaning, answer.place, message);
  }

  void checkLostCall(const Question &question, const Choice &was, llvm::ArrayRef<const Choice *> gained) {
    const Answer &answer = was.second;
    bool isCallback = question.kind == QuestionKind::Callback;
    auto instead = llvm::find_if(gained, [&](const Choice *is) {
      return !isAdded(is) && (isUsers(&was) || isUsers(is) || is->second.overload != answer.overload);
    });
    if (instead != gained.end()) {
      reportCall(isCallback, answer, llvm::formatv("reaches another {0}", quotedFunction(answer)));
      explained.insert(*instead);
      return noteBoth(answer, (*instead)->second);
    }
    // The rewriter replaces some of the library's functions, such as std::move.
    if (!isUsers(&was) || output.forwarded.contains(was.first)) return;
    // How a library walks over its elements depends on whether they are trivial.
    bool isMade =
        isCallback ? !answer.involvesObjects || after.called.contains(was.first)
                   : unmatched.contains({question.context, was.first}) || !output.contexts.contains(question.context);
    if (isMade) return;
    reportCall(isCallback, answer, llvm::formatv("no longer reaches {0}", quotedFunction(answer)));
    findings.note(answer.declaration, "the source chooses this one");
  }

  void checkNewCall(const Question &question, const Choice &is) {
    const Answer &answer = is.second;
    bool isCallback = question.kind == QuestionKind::Callback;
    if ((!isCallback && question.kind != QuestionKind::Call) || !isUsers(&is) || isAdded(&is) ||
        explained.contains(&is))
      return;
    bool wasMade =
        isCallback ? !answer.involvesObjects || before.called.contains(is.first)
                   : before.calls.contains({question.context, is.first}) || !input.contexts.contains(question.context);
    if (wasMade) return;
    reportCall(isCallback, answer, llvm::formatv("starts to reach {0}", quotedFunction(answer)));
    findings.note(answer.declaration, "the rewritten code chooses this one");
  }

  void reportCall(bool isCallback, const Answer &answer, const std::string &change) {
    findings.add(Problem::ChangedMeaning, answer.place,
                 llvm::formatv("{0} {1} {2}; {3}", isCallback ? "the library code that this uses" : "this", change,
                               meaningCause,
                               isCallback ? "give the library a function whose parameters name their types"
                                          : "cast each argument to the type of the parameter that is meant"));
  }

  void noteBoth(const Answer &was, const Answer &is) {
    findings.note(was.declaration, "the source chooses this one");
    findings.note(is.declaration, "the rewritten code chooses this one");
  }

  const Meaning &input, &output;
  CallIndex before, after;
  Findings &findings;
  /// Calls that only the output has at their place. One of the input may have moved there.
  std::set<std::pair<Key, Key>> unmatched;
  std::set<const Choice *> explained;
};

} // namespace

void compareMeanings(const Meaning &input, const Meaning &output, Findings &findings) {
  MeaningComparison(input, output, findings).run();
}

} // namespace arc::rewriter
