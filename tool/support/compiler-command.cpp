#include "support/compiler-command.h"

#include <clang/Basic/Diagnostic.h>
#include <clang/Basic/LangStandard.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Driver/Options.h>
#include <clang/Driver/Types.h>
#include <clang/Frontend/CompilerInvocation.h>
#include <clang/Frontend/Utils.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Option/ArgList.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

using namespace clang::driver::options;
using llvm::opt::Arg;
namespace types = clang::driver::types;

namespace arc::rewriter {
namespace {

bool isOneOf(const Arg &argument, std::initializer_list<ID> options) {
  return llvm::any_of(options, [&](ID option) { return argument.getOption().matches(option); });
}

types::ID typeOf(llvm::StringRef file, llvm::StringRef language, bool isCxxDriver) {
  if (language != "none") return types::lookupTypeForTypeSpecifier(language.str().c_str());
  llvm::StringRef extension = llvm::sys::path::extension(file).substr(1);
  // Only GCC knows these.
  if (llvm::is_contained({"hp", "HPP", "h++", "tcc"}, extension)) return types::TY_CXXHeader;
  types::ID type = types::lookupTypeForExtension(extension);
  return isCxxDriver ? types::lookupCXXTypeForCType(type) : type;
}

/// With C++, g++ only warns of such a flag.
bool namesStandardOfC(const Arg &argument) {
  if (!isOneOf(argument, {OPT_std_EQ})) return false;
  const clang::LangStandard *standard = clang::LangStandard::getLangStandardForName(argument.getValue());
  return standard && standard->getLanguage() == clang::Language::C;
}

/// Mistakes in these are the user's to hear of.
bool isForPreprocessor(const Arg &argument) {
  if (isOneOf(argument, {OPT_M_Group, OPT_include_pch, OPT_H, OPT_P, OPT_C, OPT_CC, OPT_d_Group, OPT_I_})) return false;
  return isOneOf(argument, {OPT_Preprocessor_Group, OPT_std_EQ, OPT_ansi, OPT_stdlib_EQ, OPT__sysroot_EQ, OPT_target,
                            OPT_gcc_toolchain, OPT_gcc_install_dir_EQ, OPT_nostdinc, OPT_nostdincxx, OPT_nostdlibinc,
                            OPT_pthread, OPT_undef, OPT_trigraphs});
}

/// These may define macros or change the language. Those that load code, or read or write files, do neither.
bool mayChangeLanguage(const Arg &argument) {
  for (llvm::StringRef prefix : {"-fplugin", "-fpass-plugin", "-fprofile", "-fauto-profile", "-ftime-", "-fproc-stat",
                                 "-fdiagnostics", "-fmodule", "-fdump", "-fsave-", "-fpreprocessed", "-mllvm"})
    if (argument.getSpelling().starts_with(prefix)) return false;
  if (isOneOf(argument, {OPT_UNKNOWN}))
    return argument.getSpelling().starts_with("-f") || argument.getSpelling().starts_with("-m");
  return isOneOf(argument, {OPT_f_Group, OPT_f_clang_Group, OPT_m_Group, OPT_O_Group});
}

bool clangAccepts(const std::vector<std::string> &flags) {
  std::vector<const char *> arguments{ARC_CLANG_DRIVER, "-fsyntax-only", "-xc++", "-"};
  for (const std::string &flag : flags) arguments.push_back(flag.c_str());
  clang::CreateInvocationOptions options;
  options.Diags = new clang::DiagnosticsEngine(new clang::DiagnosticIDs, new clang::DiagnosticOptions,
                                               new clang::IgnoringDiagConsumer);
  std::unique_ptr<clang::CompilerInvocation> invocation = clang::createInvocation(arguments, options);
  if (!invocation) return false;
  llvm::IntrusiveRefCntPtr target(clang::TargetInfo::CreateTargetInfo(*options.Diags, invocation->TargetOpts));
  return target && !options.Diags->hasErrorOccurred();
}

llvm::opt::InputArgList parse(const std::vector<std::string> &words, unsigned &missingCount) {
  llvm::SmallVector<const char *> pointers;
  for (const std::string &word : words) pointers.push_back(word.c_str());
  unsigned missingIndex = 0;
  return clang::driver::getDriverOptTable().ParseArgs(pointers, missingIndex, missingCount,
                                                      llvm::opt::Visibility(ClangOption));
}

/// Its last word holds its value.
size_t lastWordOf(const Arg &argument, const std::vector<std::string> &words) {
  size_t index = argument.getIndex();
  bool isSeparate =
      argument.getNumValues() > 0 && index + 1 < words.size() && argument.getValue() == words[index + 1].c_str();
  return isSeparate ? index + argument.getNumValues() : index;
}

/// Clang's table takes the value of an option that only GCC has for an input.
bool isInput(const Arg &argument, const std::vector<std::string> &words) {
  size_t index = argument.getIndex();
  return isOneOf(argument, {OPT_INPUT}) &&
         (index == 0 || !llvm::is_contained({"-aux-info", "-dumpbase", "-dumpbase-ext", "-wrapper"}, words[index - 1]));
}

/// Each word after `--` is one.
std::vector<CompilerCommand::FileName> inputsIn(const Arg &argument, const std::vector<std::string> &words) {
  if (isInput(argument, words)) return {{argument.getValue(), argument.getIndex()}};
  std::vector<CompilerCommand::FileName> inputs;
  if (isOneOf(argument, {OPT__DASH_DASH}))
    for (size_t word = argument.getIndex() + 1; word < words.size(); ++word) inputs.push_back({words[word], word});
  return inputs;
}

} // namespace

bool namesCxxDriver(std::string_view program) {
  static const llvm::Regex name(R"(\+\+|cxx|CC$|^icp[cx]$)");
  return name.match(llvm::sys::path::filename(program));
}

size_t countProgramWords(const std::vector<std::string> &command) {
  auto isProgram = [](const CompilerCommand::FileName &input) {
    static const llvm::Regex forLinker(R"(^@|\.(o|a|so[.0-9]*)$)");
    return !forLinker.match(input.value);
  };
  for (size_t count = 1; count < command.size(); ++count) {
    std::vector<std::string> rest = llvm::ArrayRef(command).drop_front(count).vec();
    unsigned missingCount = 0;
    llvm::opt::InputArgList parsed = parse(rest, missingCount);
    if (llvm::none_of(parsed, [&](const Arg *argument) { return llvm::any_of(inputsIn(*argument, rest), isProgram); }))
      return count;
  }
  return command.size();
}

std::optional<std::string> rewriterOptionIn(std::string_view word) {
  llvm::StringRef rest = word;
  if (rest.consume_front("--arc-")) return "--" + rest.str();
  if (!rest.consume_front("-W")) return std::nullopt;
  rest.consume_front("no-");
  rest.consume_front("error=");
  // GCC has no `-Warc-`, and Clang's are for Objective-C.
  return rest.starts_with("arc-") || rest == "unheld-receiver" ? std::optional<std::string>(word) : std::nullopt;
}

CompilerCommand::CompilerCommand(std::vector<std::string> arguments, bool isCxxDriver) : words(std::move(arguments)) {
  unsigned missingCount = 0;
  llvm::opt::InputArgList parsed = parse(words, missingCount);
  lacksAValue = missingCount > 0;
  if (const Arg *mode = parsed.getLastArg(OPT_driver_mode)) isCxxDriver = mode->containsValue("g++");
  llvm::StringRef language = "none";
  std::vector<std::string> forwarded;
  bool hasOnlyHeaders = true;
  for (const Arg *argument : parsed) {
    size_t last = lastWordOf(*argument, words);
    std::vector<std::string> written(&words[argument->getIndex()], &words[last] + 1);
    if (namesStandardOfC(*argument)) continue;
    hasStandard |= isOneOf(*argument, {OPT_std_EQ, OPT_ansi});
    if (isOneOf(*argument, {OPT_x})) language = argument->getValue();
    for (const FileName &input : inputsIn(*argument, words)) {
      types::ID type = typeOf(input.value, language, isCxxDriver);
      if (llvm::is_contained({types::TY_CXX, types::TY_CXXHeader, types::TY_CXXModule}, type)) sources.push_back(input);
      hasOnlyHeaders &= type == types::TY_CXXHeader || type == types::TY_CHeader;
      preprocesses |= type != types::TY_INVALID && types::getPreprocessedType(type) != types::TY_INVALID;
    }
    if (isOneOf(*argument, {OPT_include})) forcedIncludes.push_back({argument->getValue(), last});
    if (isOneOf(*argument, {OPT_ffile_prefix_map_EQ, OPT_fdebug_prefix_map_EQ}))
      prefixMaps.emplace_back(argument->getValue());

    if (isOneOf(*argument, {OPT_Wp_COMMA, OPT_Xpreprocessor, OPT_Xclang}))
      forwarded.insert(forwarded.end(), argument->getValues().begin(), argument->getValues().end());
    else if (isForPreprocessor(*argument))
      llvm::append_range(preprocessorFlags, written);
    else if (mayChangeLanguage(*argument))
      (isOneOf(*argument, {OPT_UNKNOWN}) ? unknownFlags : languageFlags).push_back(std::move(written));
  }

  bool makesHeader = preprocesses && hasOnlyHeaders;
  stage = parsed.hasArg(OPT_M, OPT_MM)                                          ? Stage::ListDependencies
          : parsed.hasArg(OPT_E)                                                ? Stage::Preprocess
          : parsed.hasArg(OPT_c, OPT_S, OPT_fsyntax_only, OPT_r) || makesHeader ? Stage::Compile
                                                                                : Stage::Link;
  if (parsed.hasArg(OPT_o)) output = parsed.getLastArgValue(OPT_o);
  if (parsed.hasArg(OPT_MD, OPT_MMD)) dependencyFile = parsed.getLastArgValue(OPT_MF);
  if (const Arg *choice =
          parsed.getLastArg(OPT_fcolor_diagnostics, OPT_fno_color_diagnostics, OPT_fdiagnostics_color_EQ))
    if (!choice->containsValue("auto"))
      color = choice->containsValue("always") || choice->getOption().matches(OPT_fcolor_diagnostics);
  for (ID option : {OPT_iquote, OPT_I, OPT_isystem}) llvm::append_range(searchPath, parsed.getAllArgValues(option));
  if (parsed.hasArg(OPT_include_pch)) precompiledHeader = parsed.getLastArgValue(OPT_include_pch);
  precompiles = makesHeader && stage == Stage::Compile;
  makesObjects = stage == Stage::Compile && parsed.hasArg(OPT_c);
  hasInputs = parsed.hasArg(OPT_INPUT, OPT__DASH_DASH, OPT_l);
  const Arg *level = parsed.getLastArg(OPT_O_Group);
  optimizes = level && !level->getOption().matches(OPT_O0);
  namesRuleTarget = parsed.hasArg(OPT_MT, OPT_MQ);
  hasPhonyTargets = parsed.hasArg(OPT_MP);
  linksStatically = parsed.hasArg(OPT_static, OPT_static_pie);
  silencesWarnings = parsed.hasArg(OPT_w);
  warnsOfUnusedMacros =
      llvm::is_contained(words, "-Wunused-macros") || llvm::is_contained(words, "-Werror=unused-macros");

  if (forwarded.empty()) return;
  // Spoken to the preprocessor, -MD takes the file's name.
  for (auto [flag, name] : llvm::zip(forwarded, llvm::drop_begin(forwarded))) {
    if (flag == "-MD" || flag == "-MMD") forwardedDependencyFlag = flag;
    if (flag == "-MD" || flag == "-MMD" || (flag == "-MF" && dependencyFile)) dependencyFile = name;
  }
  CompilerCommand inner(std::move(forwarded));
  llvm::append_range(preprocessorFlags, inner.preprocessorFlags);
  hasPhonyTargets |= inner.hasPhonyTargets;
  if (inner.precompiledHeader) precompiledHeader = inner.precompiledHeader;
}

std::vector<std::string> CompilerCommand::flagsForDependencyFile(const std::string &file) const {
  if (forwardedDependencyFlag.empty()) return {"-MF", file};
  return {"-Wp," + forwardedDependencyFlag + "," + file};
}

std::string CompilerCommand::mappedPath(const std::string &path) const {
  for (llvm::StringRef map : llvm::reverse(prefixMaps))
    if (auto [from, to] = map.split('='); path.starts_with(from)) return to.str() + path.substr(from.size());
  return path;
}

std::vector<std::string> CompilerCommand::flagsLeftOutOf(const std::vector<std::string> &parserFlags) const {
  std::vector<std::string> flags;
  for (const auto &flag : llvm::concat<const std::vector<std::string>>(languageFlags, unknownFlags))
    if (!llvm::is_contained(parserFlags, flag.back())) llvm::append_range(flags, flag);
  return flags;
}

std::vector<std::string> CompilerCommand::parserFlags() const {
  std::vector<std::string> flags;
  for (const auto &flag : languageFlags) llvm::append_range(flags, flag);
  if (!flags.empty() && !clangAccepts(flags)) {
    flags.clear();
    for (const auto &flag : languageFlags) {
      llvm::append_range(flags, flag);
      if (!clangAccepts(flags)) flags.resize(flags.size() - flag.size());
    }
  }
  llvm::append_range(flags, preprocessorFlags);
  return flags;
}

} // namespace arc::rewriter
