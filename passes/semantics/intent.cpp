#include "semantics/intent.h"

#include "semantics/library.h"

#include <llvm/ADT/StringExtras.h>

using namespace clang;

namespace arc::rewriter {
namespace {

/// In lower case. There is always one, which may be empty.
std::vector<std::string> wordsOf(const FunctionDecl *function) {
  std::string name =
      function && function->getIdentifier() ? llvm::convertToSnakeFromCamelCase(function->getName()) : "";
  auto words = llvm::split(StringRef(name).trim('_'), '_');
  return {words.begin(), words.end()};
}

bool isAmong(StringRef word, StringRef list) { return llvm::is_contained(llvm::split(list, ' '), word); }

bool isText(QualType type) {
  type = type.getNonReferenceType();
  return isKnownAs(type, Known::String) || isKnownAs(type, Known::View) ||
         (type->isPointerType() && type->getPointeeType()->isAnyCharacterType()) ||
         (isKnownAs(type, Known::Container) && llvm::any_of(typeArguments(type), isText));
}

/// Strings, paths and chat rooms are joined too.
bool joinsThreads(const FunctionDecl *function, ArrayRef<std::string> words) {
  const auto *join = llvm::find(words, "join");
  if (join == words.end() || function->getReturnType()->isRecordType() || isText(function->getReturnType()) ||
      llvm::any_of(function->parameters(), [](const ParmVarDecl *each) { return isText(each->getType()); }))
    return false;
  return join + 1 == words.end() || isAmong(join[1], "all for thread threads worker workers task tasks jobs pool");
}

} // namespace

bool waitsForWork(const FunctionDecl *function) {
  if (!function) return false;
  if (isKnownAs(function, Known::WaitsForWork) || hasMark(function, "arc.waits")) return true;
  if (isKnownAs(function, Known::Runtime) || isKnownAs(function, Known::PostsTask) ||
      isKnownAs(function, Known::HasNoFamily))
    return false;
  std::vector<std::string> words = wordsOf(function);
  if (isAmong(words.front(), "get set is has can should will did on")) return false;
  return joinsThreads(function, words) || isAmong(words.back(), "wait await drain") ||
         (words.size() > 1 && isAmong(words.end()[-2], "wait await drain") &&
          !isAmong(words.back(), "time timeout count list rate")) ||
         (words.size() > 2 && isAmong(words.front(), "wait await drain"));
}

bool isNamedAsSetter(const FunctionDecl *function) {
  std::vector<std::string> words = wordsOf(function);
  // As in Clang: a queue lets go of an operation once it has run.
  return isAmong(words.front(), "set add") && (words.size() == 1 || !isAmong(words[1], "operation task job work"));
}

bool isNamedAsRemover(const FunctionDecl *function) {
  return isAmong(wordsOf(function).front(), "remove clear reset cancel unset invalidate");
}

bool mayRunOrEndCallbacks(const FunctionDecl *function) {
  return llvm::any_of(wordsOf(function), [](const std::string &word) {
    return isAmong(word,
                   "run loop main poll pump dispatch process perform parse exec step tick iterate iteration flush "
                   "unregister unsubscribe unset remove clear reset cancel stop close disconnect detach destroy "
                   "free cleanup shutdown finish");
  });
}

bool isNamedAsFactory(const FunctionDecl *function) {
  return llvm::any_of(wordsOf(function), [](const std::string &word) { return isAmong(word, "new create"); });
}

bool isNamedAsRegistration(const FunctionDecl *function) {
  return llvm::any_of(wordsOf(function), [](const std::string &word) {
    return isAmong(word, "register set add create new subscribe schedule async start watch connect listen install post "
                         "attach on");
  });
}

} // namespace arc::rewriter
