#include "compiler/compilation.h"

#include "driver/fixing.h"
#include "driver/header-names.h"
#include "driver/input.h"
#include "pipeline/rewrite.h"
#include "support/files.h"
#include "support/installation.h"
#include "support/precompiled-headers.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Signals.h>

#include <future>

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace arc::rewriter {
namespace {

using Stage = CompilerCommand::Stage;

/// Errors in ordinary C++ are for the real compiler to judge: it may know extensions that Clang does not.
bool isOrdinaryCxx(const Result &result) {
  return !result.files.empty() && llvm::none_of(result.files, std::mem_fn(&SourceFile::isRewritten)) &&
         llvm::all_of(result.diagnostics, [](const Diagnostic &found) { return found.problem == Problem::Compiler; });
}

/// With its final slash, or empty.
std::string folderPrefixOf(llvm::StringRef file) { return file.drop_back(path::filename(file).size()).str(); }

/// The compiler looks beside the staged file first, so a name must not climb out of that folder.
Assembler::Respell stagedNames(const Job &job, const Result &result, bool canBeRelative) {
  return [canBeRelative, relative = namesFrom(mainFolderOf(job), result)](
             FileIndex includer, const Include &include) -> std::optional<std::string> {
    std::optional<std::string> name = relative(includer, include);
    bool climbs = llvm::StringRef(name.value_or(include.spelling)).contains("../");
    if (climbs || (!canBeRelative && (name || include.isBesideIncluder))) return include.path;
    return name;
  };
}

/// The inclusion that `-include name` stands for or, if its guard skipped it, an earlier one of the same file.
std::optional<FileIndex> forcedFile(const std::string &name, const Result &result) {
  bool isHere = fs::exists(name);
  std::string real = realPath(name);
  for (FileIndex file = mainFile + 1; file < result.files.size(); ++file)
    if (isHere ? result.files[file].path == real : result.files[file].name.ends_with("/" + name)) return file;
  return std::nullopt;
}

} // namespace

Compilation::Compilation(Session &session, const Invocation &invocation, const CompilerCommand &command)
    : session(session), invocation(invocation), command(command), staging(command), classes(session),
      dependencies(command), words(command.words) {}

void Compilation::prepare() {
  if (command.lacksAValue) return;
  // The compiler would refuse this too, but it sees only the staged copy.
  for (const auto &inputs : {command.sources, command.forcedIncludes})
    for (const CompilerCommand::FileName &input : inputs)
      if (command.output && fs::is_regular_file(input.value) && fs::equivalent(input.value, *command.output))
        return session.refuseToOverwrite(*command.output);
  if (command.stage == Stage::ListDependencies) {
    // The originals include the same files, and the preprocessor does not mind the dialect.
    words.emplace_back("-DARC_REWRITTEN");
  } else {
    for (const CompilerCommand::FileName &source : command.sources)
      if (std::optional<Unit> unit = rewriteSource(source)) units.push_back(std::move(*unit));
  }
  classes.check();
  // What the compiler writes elsewhere could not be taken back.
  if (session.settings.check || !soleProduct()) verifyUnits();
  if (hasErrors(session.log.diagnostics) || session.settings.check) return;
  bool searchesSourceFolders = canSearchSourceFolders();
  for (const Unit &unit : units) stage(unit, searchesSourceFolders);
  if (!units.empty() && !command.hasStandard) words.emplace_back(defaultStandard);
  // Headers and prefaces are now part of the main file, whose macros alone this warning is about.
  if (!staged.empty() && command.warnsOfUnusedMacros) words.emplace_back("-Wno-unused-macros");
  nameDependencyFile();
  addShim();
}

std::optional<Compilation::Unit> Compilation::rewriteSource(const CompilerCommand::FileName &source) {
  if (source.value != "-" && !fs::is_regular_file(source.value)) return std::nullopt;
  Unit unit{source, {}, {}};
  Task &job = unit.job;
  job.file = source.value;
  job.compilerFlags = parserFlagsWithHeaders(command);
  job.compiler = invocation.compiler;
  job.flagsUnknownToClang = command.flagsLeftOutOf(job.compilerFlags);
  if (!command.hasStandard) job.compilerFlags.emplace_back(defaultStandard);
  if (invocation.isChecked) job.compilerFlags.emplace_back("-DARC_CHECKED");
  job.shimIncludeDirectory = shimIncludeDirectory();

  llvm::Expected<SourceFile> input = loadInput(job);
  if (!session.succeeds(input.takeError())) return std::nullopt;
  if (source.value == "-") standardInput = input->text;
  if (findRewrittenMark(input->text)) return std::nullopt;

  if (session.settings.fix && source.value != "-") applyFixIts(session, {job});
  unit.result = session.analyseUnverified(job);
  classes.add(unit.result);
  if (isOrdinaryCxx(unit.result) && !session.settings.check) return std::nullopt;
  session.publish(job, unit.result);
  if (unit.result.outputs.empty()) return std::nullopt;
  return unit;
}

/// `-iquote` lets a staged file find what lay beside its original, but every other header then looks there too.
bool Compilation::canSearchSourceFolders() const {
  std::set<std::string> folders;
  for (const Unit &unit : units) folders.insert(mainFolderOf(unit.job));
  for (const Unit &unit : units)
    for (const SourceFile &file : unit.result.files)
      for (const Include &include : file.includes)
        for (const std::string &folder : folders)
          if ((!include.isBesideIncluder || folders.size() > 1) && isShadowedIn(folder, file, include)) return false;
  return true;
}

void Compilation::stage(const Unit &unit, bool searchesSourceFolders) {
  const Result &result = unit.result;
  bool canBeRelative = searchesSourceFolders && units.size() == 1;
  Assembler assembler(result, /*lineDirectives=*/true, stagedNames(unit.job, result, canBeRelative));
  std::string text = assembler.assemble(mainFile);
  if (std::optional<unsigned> mark = findRewrittenMark(text); mark && result.mayRecycle)
    text.insert(*mark, "#define ARC_RECYCLES\n");
  if (&unit == &units.front()) stageForcedIncludes(result, assembler);
  for (const Diagnostic &error : assembler.errors) session.report(error, result.files);
  if (unit.source.value == "-") {
    standardInput = std::move(text);
    return;
  }
  llvm::Expected<std::string> copy = staging.add(unit.source.value, text);
  if (!session.succeeds(copy.takeError())) return;

  words[unit.source.word] = *copy;
  staged.push_back({*copy, {}});
  for (auto [index, file] : llvm::enumerate(result.files))
    if (index == mainFile || assembler.isInlined(index)) staged.back().originals.push_back(file.name);
  std::string folder = folderPrefixOf(unit.source.value);
  if (searchesSourceFolders) firstWords.insert(firstWords.end(), {"-iquote", folder.empty() ? "." : folder});
  if (std::string shown = command.mappedPath(folder); shown.find('=') == std::string::npos)
    words.push_back("-ffile-prefix-map=" + folderPrefixOf(*copy) + "=" + shown);
}

void Compilation::stageForcedIncludes(const Result &result, Assembler &assembler) {
  std::vector<FileIndex> pending = assembler.forcedIncludes();
  for (const auto &[name, word] : command.forcedIncludes) {
    std::optional<FileIndex> file = forcedFile(name, result);
    if (!file || !assembler.isInlined(*file)) continue;
    auto entered =
        llvm::find_if(pending, [&](FileIndex at) { return result.files[at].path == result.files[*file].path; });
    llvm::Expected<std::string> copy = staging.add(name, entered == pending.end() ? "" : assembler.assemble(*entered));
    if (entered != pending.end()) pending.erase(entered);
    if (!session.succeeds(copy.takeError())) return;
    words[word].replace(words[word].size() - name.size(), name.size(), *copy);
    staged.push_back({*copy, {result.files[*file].name}});
  }
  for (FileIndex file : pending)
    session.report(plainError("'" + result.files[file].name + "' needs rewriting; name it with a plain -include"));
}

/// distcc preprocesses without `-o`, so a rule that takes its names from that would be misplaced and misnamed.
void Compilation::nameDependencyFile() {
  if (!command.makesObjects || !command.output || command.dependencyFile != "") return;
  words.insert(words.end(), {"-MF", withExtension(*command.output, ".d")});
  if (!command.namesRuleTarget) words.insert(words.end(), {"-MQ", *command.output});
}

void Compilation::addShim() {
  if (!command.hasInputs) return;
  if (command.preprocesses) {
    if (std::string headers = shimIncludeDirectory(); !headers.empty())
      words.insert(words.end(), {"-isystem", headers});
    if (invocation.isChecked) words.emplace_back("-DARC_CHECKED");
    if (!units.empty()) llvm::append_range(words, flagsForForcedIncludes(units.front().job));
  }
  if (command.stage != Stage::Link) return;
  std::string folder = shimLibraryDirectory();
  std::string library = folder + (invocation.isChecked ? "/libarc-runtime-checked" : "/libarc-runtime");
  // Given to the linker directly, the library is safe from an earlier `-x c++`.
  if (command.linksStatically)
    words.insert(words.end(), {"-Xlinker", library + "-static.a"});
  else
    words.insert(words.end(), {"-Wl,--push-state,--as-needed", "-Xlinker", library + ".so", "-Wl,--pop-state",
                               "-Xlinker", "-rpath", "-Xlinker", folder});
}

bool Compilation::needsVerifying() const {
  return llvm::any_of(units, [](const Unit &unit) { return unit.result.summary != nullptr; });
}

bool Compilation::verifyUnits() {
  for (Unit &unit : units) {
    for (const Diagnostic &error : verify(unit.job, unit.result)) session.report(error, unit.result.files);
    unit.result.summary.reset();
  }
  return !hasErrors(session.log.diagnostics);
}

/// The object or program that the compiler makes, if it is one ordinary file.
std::optional<std::string> Compilation::soleProduct() const {
  std::optional<std::string> product = command.output;
  if (!command.makesObjects && command.stage != Stage::Link) return std::nullopt;
  if (!product && command.makesObjects && command.sources.size() == 1)
    product = path::stem(command.sources.front().value).str() + ".o";
  if (!product || product == "-" || fs::is_symlink_file(*product)) return std::nullopt;
  return !fs::exists(*product) || fs::is_regular_file(*product) ? product : std::nullopt;
}

/// The compiler's messages wait for the check, which says in the user's terms why rewritten code does not compile.
llvm::Expected<int> Compilation::runVerified(Process &process) {
  std::string product = *soleProduct();
  if (llvm::Error error = staging.add("messages", "").moveInto(process.errors)) return error;
  if (!command.color && llvm::errs().has_colors() && llvm::errs().colors_enabled())
    process.words.emplace_back("-fdiagnostics-color=always");
  llvm::sys::RemoveFileOnSignal(product);
  std::future<bool> isRight = std::async(std::launch::async, [&] { return verifyUnits(); });
  llvm::Expected<int> status = process.run(staging);
  if (!isRight.get())
    std::ignore = fs::remove(product);
  else if (llvm::Error error = readFile(*process.errors).moveInto(heldMessages))
    status = llvm::joinErrors(status.takeError(), std::move(error));
  llvm::sys::DontRemoveFileOnSignal(product);
  return status;
}

llvm::Expected<int> Compilation::run() {
  Process process;
  process.compilerWordCount = invocation.compiler.size() + invocation.leadingCount;
  process.isLaunched = invocation.isLaunched;
  for (const auto &part : {invocation.compiler, words}) llvm::append_range(process.words, part);
  process.words.insert(std::next(process.words.begin(), static_cast<ptrdiff_t>(process.compilerWordCount)),
                       firstWords.begin(), firstWords.end());
  if (!staged.empty())
    if (llvm::Error error = dependencies.intercept(process, staging)) return error;
  if (standardInput)
    if (llvm::Error error = staging.add("input", *standardInput).moveInto(process.input)) return error;
  bool restoresNames = command.stage == Stage::Preprocess && !staged.empty();
  std::string output = command.output.value_or("-");
  if (restoresNames && output == "-")
    if (llvm::Error error = staging.add("output", "").moveInto(process.output)) return error;

  llvm::Expected<int> status = needsVerifying() ? runVerified(process) : process.run(staging);
  if (!status) return status;
  // Also after a failure, or Make would ask for a staged file next time.
  if (llvm::Error error = restoreDependencyFiles()) return error;
  if (*status == 0)
    if (llvm::Error error = noteOriginOfPrecompiled(command)) return error;
  if (std::string written = process.output.value_or(output); restoresNames && fs::is_regular_file(written))
    if (llvm::Error error = restorePreprocessed(written, output)) return error;
  return status;
}

llvm::Error Compilation::restoreDependencyFiles() const {
  if (staged.empty()) return llvm::Error::success();
  std::map<std::string, std::string> namesByPath;
  for (const Unit &unit : units)
    for (const SourceFile &file : unit.result.files) namesByPath.emplace(file.path, file.name);
  auto originalsOf = [&](const std::string &name) -> std::vector<std::string> {
    for (const StagedFile &file : staged)
      if (path::filename(name) == path::filename(file.path) && fs::equivalent(name, file.path)) return file.originals;
    auto known = namesByPath.find(name);
    return {known == namesByPath.end() ? name : known->second};
  };
  std::vector<std::string> inlinedHeaders;
  for (const StagedFile &file : staged) llvm::append_range(inlinedHeaders, llvm::drop_begin(file.originals));
  return dependencies.restore(originalsOf, inlinedHeaders);
}

llvm::Error Compilation::restorePreprocessed(const std::string &from, const std::string &to) const {
  llvm::Expected<std::string> text = readFile(from);
  if (!text) return text.takeError();
  for (const StagedFile &file : staged) {
    // The compiler spells the file's own name in its way, but our temporary folders need no escapes.
    std::string original = "\"";
    llvm::raw_string_ostream(original).write_escaped(folderPrefixOf(file.originals.front()));
    std::string marker = "\"" + folderPrefixOf(file.path);
    *text = llvm::join(llvm::split(*text, marker), original);
  }
  return writeFile(to, *text);
}

} // namespace arc::rewriter
