#include "frontend/prelude.h"

#include "frontend/raw-tokens.h"
#include "frontend/triviality.h"

#include <clang/Basic/DiagnosticSema.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

#include <array>

namespace arc::rewriter {
namespace {

// `objc_gc` gives two qualifiers that survive templates. The annotations serve declarations, where it is ignored
// on `auto` and on dependent types.
constexpr auto macros = std::to_array<DialectMacro>({
    {"__strong", R"(__attribute__((annotate("arc.strong"))))", Keyword::Strong, {}},
    {"__weak", R"(__attribute__((objc_gc(weak), annotate("arc.weak"))))", Keyword::Weak, {}},
    {"__autoreleasing", R"(__attribute__((annotate("arc.autoreleasing"))))", Keyword::Autoreleasing, {}},
    {"__unsafe_unretained", R"(__attribute__((objc_gc(strong), annotate("arc.unretained"))))", Keyword::Unretained, {}},
    {"__block", "__attribute__((__blocks__(byref)))", Keyword::Block, {}},
    {"__bridge", "__attribute__(())", Keyword::Bridge, {}},
    {"__bridge_retained", "__attribute__(())", Keyword::BridgeRetained, {}},
    {"__bridge_transfer", "__attribute__(())", Keyword::BridgeTransfer, {}},
    // A loop would catch `break`. This form leaves a following `else` to the statement that it belongs to.
    {"__autoreleasepool", "if (::__arc_pool); else", Keyword::Pool, {}},
    {"_Autoreleasepool", "if (::__arc_pool); else", Keyword::Pool, "@autoreleasepool"},
    {"__finally", "catch (::__arc_finally)", Keyword::Finally, {}},
    {"_Finally", "catch (::__arc_finally)", Keyword::Finally, "@finally"},
    {"_Try", "try", Keyword::Respelled, "try"},
    {"_Catch", "catch", Keyword::Respelled, "catch"},
    {"_Throw", "throw", Keyword::Respelled, "throw"},
    {"_Ay", "::__arc_any", Keyword::Respelled, "..."},
    {"ARC_OBJECT", R"(__attribute__((annotate("arc.object"))))", Keyword::Annotation, {}},
    {"ARC_CONSUMED", R"(__attribute__((annotate("arc.consumed"))))", Keyword::Annotation, {}},
    {"ARC_NOESCAPE", R"(__attribute__((annotate("arc.noescape"))))", Keyword::Annotation, {}},
    {"ARC_ESCAPING", R"(__attribute__((annotate("arc.escaping"))))", Keyword::Annotation, {}},
    {"ARC_WAITS", R"(__attribute__((annotate("arc.waits"))))", Keyword::Annotation, {}},
    {"ARC_RETURNS_RETAINED", R"(__attribute__((annotate("arc.retained"))))", Keyword::Annotation, {}},
    {"ARC_RETURNS_NOT_RETAINED", R"(__attribute__((annotate("arc.not-retained"))))", Keyword::Annotation, {}},
    {"ARC_RELEASED_AT_EXIT", R"(__attribute__((annotate("arc.released-at-exit"))))", Keyword::Annotation, {}},
    {"ARC_MANUAL_FILE", ";", Keyword::ManualFile, {}},
    // Clang's own spellings, with underscores for the parentheses. It ignores them outside Objective-C.
    {"__attribute____objc_ownership_strong___", "", Keyword::Strong, "__strong"},
    {"__attribute____objc_ownership_weak___", "", Keyword::Weak, "__weak"},
    {"__attribute____objc_ownership_autoreleasing___", "", Keyword::Autoreleasing, "__autoreleasing"},
    {"__attribute____objc_ownership_none___", "", Keyword::Unretained, "__unsafe_unretained"},
    {"__attribute____ns_returns_retained__", "", Keyword::Annotation, "ARC_RETURNS_RETAINED"},
    {"__attribute____ns_returns_not_retained__", "", Keyword::Annotation, "ARC_RETURNS_NOT_RETAINED"},
    {"__attribute____ns_consumed__", "", Keyword::Annotation, "ARC_CONSUMED"},
    // Every lifetime is precise.
    {"__attribute____objc_precise_lifetime__", "__attribute__(())", Keyword::Annotation, "__attribute__(())"},
});

constexpr std::array<llvm::StringRef, 5> atWords{"try", "catch", "throw", "finally", "autoreleasepool"};

/// Without a definition of its own, a macro has that of the one that it is another spelling of.
std::string_view definitionOf(const DialectMacro &macro) {
  return macro.definition.empty() ? std::ranges::find(macros, macro.spelling, &DialectMacro::name)->definition
                                  : macro.definition;
}

const DialectMacro *clangAttributeAt(llvm::StringRef text) {
  if (!text.starts_with("__attribute__((")) return nullptr;
  auto standsFor = [](char named, char written) {
    return named == written || (named == '_' && (written == '(' || written == ')'));
  };
  const auto *found = llvm::find_if(macros, [&](const DialectMacro &macro) {
    llvm::StringRef rest = text.substr(macro.name.size());
    return std::ranges::equal(macro.name, text.take_front(macro.name.size()), standsFor) &&
           (rest.empty() || !(llvm::isAlnum(rest.front()) || rest.front() == '_'));
  });
  return found == macros.end() ? nullptr : found;
}

/// Clang would make the pragma part of the loop's statement. Under another name it passes like any unknown one.
bool isLoopHint(llvm::StringRef beforePrevious, llvm::StringRef previous, llvm::StringRef word) {
  if (beforePrevious == "_Pragma" && word.starts_with("\""))
    return word.contains("unroll") || word.contains("clang loop");
  bool unrolls = word.starts_with("unroll") || word.starts_with("nounroll");
  return (unrolls && (previous == "GCC" || previous == "pragma")) || (previous == "clang" && word == "loop");
}

bool needsRespelling(llvm::StringRef text) {
  auto has = [&](llvm::StringRef part) { return text.contains(part); };
  return llvm::any_of(std::array{"__finally", "((objc_", "((ns_", "unroll", "clang loop"}, has) ||
         llvm::any_of(atWords, [&](auto word) { return has(("@" + word).str()); });
}

class RespelledFile : public llvm::vfs::File {
public:
  explicit RespelledFile(std::unique_ptr<File> original) : original(std::move(original)) {}

  llvm::ErrorOr<llvm::vfs::Status> status() override { return original->status(); }
  llvm::ErrorOr<std::string> getName() override { return original->getName(); }
  std::error_code close() override { return original->close(); }

  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const llvm::Twine &name, int64_t size, bool terminated,
                                                               bool isVolatile) override {
    auto buffer = original->getBuffer(name, size, terminated, isVolatile);
    if (buffer && isForeignBlockHeader(name.str(), (*buffer)->getBuffer())) {
      std::string text(blockHeaderText);
      text.resize((*buffer)->getBufferSize(), ' ');
      return llvm::MemoryBuffer::getMemBufferCopy(text, name);
    }
    if (!buffer || !needsRespelling((*buffer)->getBuffer())) return buffer;
    return llvm::MemoryBuffer::getMemBufferCopy(respell((*buffer)->getBuffer().str()), name);
  }

private:
  std::unique_ptr<File> original;
};

class RespellingFileSystem : public llvm::vfs::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine &path) override {
    auto file = ProxyFileSystem::openFileForRead(path);
    // The standard library says `@throw` in many comments, and is not worth lexing twice.
    if (!file || llvm::StringRef(path.str()).contains("/include/c++/")) return file;
    return std::make_unique<RespelledFile>(std::move(*file));
  }
};

} // namespace

std::span<const DialectMacro> dialectMacros() { return macros; }

std::string withPrelude(std::string predefines) {
  std::string text = "#define ARC_PARSING 1\nstruct __arc_finally {};\nstruct __arc_any {};\nenum { __arc_pool };\n";
  text += trivialityPrelude();
  for (const DialectMacro &macro : macros)
    text += llvm::formatv("#undef {0}\n#define {0} {1}\n", macro.name, definitionOf(macro));
  return predefines.insert(predefines.find("# 1 \"<command line>\""), text);
}

std::string withDialectQualifiers(llvm::StringRef printed) {
  return llvm::join(llvm::split(printed, "__strong"), "__unsafe_unretained");
}

void allowDialect(clang::DiagnosticsEngine &engine) {
  namespace diag = clang::diag;
  for (unsigned id : {diag::err_ret_local_block, diag::err_attribute_multiple_objc_gc, diag::err_exceptions_disabled})
    engine.setSeverity(id, diag::Severity::Ignored, {});
}

std::string respell(std::string text) {
  if (!needsRespelling(text)) return text;
  std::vector<size_t> catchAlls;
  bool hasFinally = false;
  llvm::StringRef previous, beforePrevious;
  const std::string written = text;
  forEachRawToken(written, [&](llvm::StringRef word, bool) {
    size_t offset = word.begin() - written.data();
    bool followsAt = previous == "@" && previous.end() == word.begin();
    hasFinally |= word == "__finally" || (followsAt && word == "finally");
    if (word == "..." && previous == "(" && beforePrevious == "catch") catchAlls.push_back(offset);
    if (followsAt && llvm::is_contained(atWords, word)) {
      text[offset - 1] = '_';
      text[offset] = llvm::toUpper(text[offset]);
    }
    if (const DialectMacro *macro = clangAttributeAt(llvm::StringRef(written).substr(offset)))
      text.replace(offset, macro->name.size(), macro->name);
    if (isLoopHint(beforePrevious, previous, word)) text[offset + word.starts_with("\"")] = '_';
    beforePrevious = std::exchange(previous, word);
  });
  if (hasFinally)
    for (size_t offset : catchAlls) text.replace(offset, 3, "_Ay");
  return text;
}

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> respelling(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files) {
  return llvm::makeIntrusiveRefCnt<RespellingFileSystem>(std::move(files));
}

} // namespace arc::rewriter
