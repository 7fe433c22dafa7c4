#include "frontend/recorder.h"

#include "frontend/branches/outline.h"
#include "frontend/clang-spellings.h"

#include <clang/Lex/MacroArgs.h>
#include <llvm/Support/Path.h>

using namespace clang;

namespace arc::rewriter {
namespace {

void markConditionalIncludes(SourceFile &file) {
  if (file.includes.empty()) return;
  for (const Content &content : Outline(file.text).contents)
    if (content.kind == Content::Kind::Include)
      for (Include &include : file.includes)
        if (include.directive.begin == content.offset) include.isConditional = content.isConditional;
}

/// Whether a token that a macro gives stands first on a continued line of a definition, or its parameter or macro does.
bool startsMacroLine(SourceLocation location, const SourceManager &manager) {
  for (SourceLocation outer; location.isMacroID(); location = outer) {
    auto [file, offset] = manager.getDecomposedSpellingLoc(location);
    StringRef text = manager.getBufferData(file), before = text.take_front(offset).rtrim(" \t");
    // The lexer takes a backslash just before a token for a part of it.
    if (before.ends_with("\\\n") || before.ends_with("\\\r\n") || text.substr(offset).starts_with('\\')) return true;
    if (!manager.isAtStartOfImmediateMacroExpansion(location, &outer)) break;
  }
  return false;
}

} // namespace

Recorder &Recorder::attach(Preprocessor &preprocessor, Sources &sources, const FileKinds &installed) {
  sources.kinds = installed;
  auto owned = std::make_unique<Recorder>(preprocessor, sources);
  Recorder &recorder = *owned;
  preprocessor.addPPCallbacks(std::move(owned));
  preprocessor.setTokenWatcher([&recorder](const clang::Token &token) { recorder.record(token); });
  return recorder;
}

Recorder::SeenFile *Recorder::userFileAt(SourceLocation location) {
  auto found = userFiles.find(sources.manager.getFileID(sources.manager.getExpansionLoc(location)));
  return found == userFiles.end() || found->second.isSystem ? nullptr : &found->second;
}

void Recorder::record(const clang::Token &token) {
  if (token.isAnnotation() || token.is(tok::eof)) return;
  if (SeenFile *file = isTooDeep ? nullptr : userFileAt(token.getLocation())) {
    file->tokens.push_back(
        {token.getLocation(), token.getLength(), token.getKind(), token.hasLeadingSpace() || token.isAtStartOfLine()});
    isTooDeep = !nesting.add(token.getKind());
    DiagnosticsEngine &engine = preprocessor.getDiagnostics();
    if (isTooDeep)
      engine.Report(token.getLocation(),
                    engine.getCustomDiagID(
                        DiagnosticsEngine::Fatal,
                        "this statement is nested too deeply: it has more than %0 operators and keywords; split it"))
          << Nesting::limit;
  }
  // The watcher sees the parser's own token, and an end of file is how Clang itself cuts parsing off.
  if (isTooDeep) const_cast<clang::Token &>(token).setKind(tok::eof);
}

void Recorder::FileChanged(SourceLocation location, FileChangeReason reason, SrcMgr::CharacteristicKind kind, FileID) {
  FileID id = sources.manager.getFileID(location);
  const FileEntry *entry = sources.manager.getFileEntryForID(id);
  bool isKnown = entry && sources.kinds.contains(entry->getUniqueID());
  if (SeenFile *file = reason == SystemHeaderPragma ? userFileAt(location) : nullptr) file->isSystem = !isKnown;
  if (reason != EnterFile || !entry || (SrcMgr::isSystem(kind) && !isKnown)) return;
  FileIndex index = sources.indexOf(id);
  sources.files[index].isInstalled = SrcMgr::isSystem(kind);
  if (!userFiles.try_emplace(id, SeenFile{entry->getUniqueID(), index, {}}).second) return;
  SourceLocation directive = sources.manager.getIncludeLoc(id);
  if (SeenFile *includer = directive.isValid() ? userFileAt(directive) : nullptr)
    if (auto &includes = sources.files[includer->index].includes; !includes.empty()) includes.back().entered = index;
}

void Recorder::InclusionDirective(SourceLocation hash, const clang::Token &, StringRef name, bool isAngled,
                                  CharSourceRange nameRange, OptionalFileEntryRef file, StringRef searchPath, StringRef,
                                  const Module *, bool, SrcMgr::CharacteristicKind) {
  if (!file) return;
  SourceManager &manager = sources.manager;
  OptionalFileEntryRef includer = manager.getFileEntryRefForID(manager.getFileID(hash));
  // What `-include` names stands before the main file's first line.
  graph.add(file->getUniqueID(), file->getName(), includer ? includer->getUniqueID() : mainKey());
  SeenFile *user = userFileAt(hash);
  if (!user || !includer) return;
  CharSourceRange written = Lexer::getAsCharRange(manager.getExpansionRange(nameRange), manager, sources.language);
  llvm::SmallString<256> path(manager.getFileManager().getCanonicalName(*file));
  manager.getFileManager().makeAbsolutePath(path);
  auto directory = manager.getFileManager().getOptionalDirectoryRef(searchPath);
  sources.files[user->index].includes.push_back(
      {{user->index, manager.getFileOffset(hash), manager.getFileOffset(written.getEnd())},
       name.str(),
       path.str().str(),
       noFile,
       !isAngled && directory && &directory->getDirEntry() == &includer->getDir().getDirEntry()});
}

void Recorder::PragmaDirective(SourceLocation location, PragmaIntroducerKind introducer) {
  SeenFile *file = introducer == PIK_HashPragma ? userFileAt(location) : nullptr;
  if (!file) return;
  auto next = [&](SourceLocation after) { return Lexer::findNextToken(after, sources.manager, sources.language); };
  std::optional<clang::Token> word = next(location);
  if (word) word = next(word->getLocation());
  if (word && word->is(tok::raw_identifier) && word->getRawIdentifier() == "once")
    sources.files[file->index].pragmaOnce = sources.rangeOf({location, word->getLocation()});
}

void Recorder::SourceRangeSkipped(SourceRange range, SourceLocation) {
  if (SeenFile *file = userFileAt(range.getBegin()))
    sources.files[file->index].skipped.push_back(
        {file->index, sources.manager.getFileOffset(range.getBegin()), sources.manager.getFileOffset(range.getEnd())});
}

void Recorder::MacroDefined(const clang::Token &name, const MacroDirective *directive) {
  if (!sources.manager.isWrittenInBuiltinFile(name.getLocation())) return;
  std::string_view spelling = name.getIdentifierInfo()->getName();
  auto macro = std::ranges::find(dialectMacros(), spelling, &DialectMacro::name);
  if (macro != dialectMacros().end()) learn(*macro, *directive->getMacroInfo());
}

void Recorder::learn(const DialectMacro &macro, const MacroInfo &definition) {
  for (auto [index, token] : llvm::enumerate(definition.tokens()))
    dialectTokens[token.getLocation()] = {&macro, index == 0};
}

void Recorder::MacroExpands(const clang::Token &name, const MacroDefinition &definition, SourceRange range,
                            const MacroArgs *arguments) {
  SeenFile *file = userFileAt(range.getBegin());
  if (!file) return;
  SourceManager &manager = sources.manager;
  if (definition.getMacroInfo()->isBuiltinMacro() && testsForArc(name, manager))
    arcFeatureTests.push_back(sources.rangeOf(range));
  bool isNested = range.getBegin().isMacroID() ||
                  (outermostUse.isValid() && manager.isWrittenInSameFile(outermostUse, range.getBegin()) &&
                   range.getBegin() < macroUses[outermostUse].end);
  if (!isNested) outermostUse = range.getBegin();
  MacroUse &use = macroUses[outermostUse];
  // A macro may expand to the name of another, whose arguments then follow it.
  use.end = std::max(use.end, manager.getExpansionRange(range.getEnd()).getEnd());
  use.quotesArguments |= llvm::any_of(definition.getMacroInfo()->tokens(), [](const clang::Token &token) {
    return token.isOneOf(tok::hash, tok::hashhash);
  });
  for (unsigned index = 0; !isNested && arguments && index < arguments->getNumMacroArguments(); ++index) {
    const clang::Token *first = arguments->getUnexpArgument(index);
    if (unsigned length = MacroArgs::getArgLength(first))
      use.arguments.push_back({file->index, manager.getFileOffset(first->getLocation()),
                               manager.getFileOffset(first[length - 1].getEndLoc())});
  }
}

const Recorder::DialectToken *Recorder::dialectTokenAt(SourceLocation location) const {
  if (location.isFileID()) return nullptr;
  auto found = dialectTokens.find(sources.manager.getSpellingLoc(location));
  return found == dialectTokens.end() ? nullptr : &found->second;
}

FileKind Recorder::kindByContents(const SeenFile &file) const {
  FileKind kind = FileKind::Plain;
  for (auto [index, token] : llvm::enumerate(file.tokens)) {
    if (const DialectToken *word = dialectTokenAt(token.location)) {
      if (word->macro->keyword == Keyword::ManualFile) return FileKind::Manual;
      if (word->macro->keyword != Keyword::Annotation) kind = FileKind::Dialect;
    }
    if (token.kind != tok::caret || index == 0 || index + 1 == file.tokens.size()) continue;
    // A caret with no operand before it is a block's.
    bool startsOperand = llvm::is_contained(
        {tok::l_paren, tok::comma, tok::equal, tok::kw_return, tok::question, tok::colon, tok::l_brace, tok::semi},
        file.tokens[index - 1].kind);
    if (startsOperand || file.tokens[index + 1].kind == tok::l_brace) kind = FileKind::Dialect;
  }
  return kind;
}

void Recorder::classifyFiles() {
  std::vector<FileKey> pending = graph.shimHeaders;
  // Files of a precompiled preamble are known already.
  for (auto [key, kind] : sources.kinds)
    if (kind == FileKind::Dialect) pending.push_back(key);
  for (auto &[id, file] : userFiles) {
    if (file.isSystem) continue;
    FileKind kind = kindByContents(file);
    if (FileKind &known = sources.kinds.try_emplace(file.key, kind).first->second;
        kind != FileKind::Plain && known != FileKind::Manual)
      known = kind;
    if (kind == FileKind::Dialect) pending.push_back(file.key);
  }
  auto isAny = [](FileKey) { return true; };
  for (FileKey key : graph.withIncluders(std::move(pending), isAny))
    if (auto found = sources.kinds.find(key); found != sources.kinds.end() && found->second == FileKind::Plain)
      found->second = FileKind::Dialect;
  std::set<FileKey> includingShim = graph.withIncluders(graph.shimHeaders, isAny);
  for (auto &[id, file] : userFiles)
    if (!file.isSystem) sources.files[file.index].includesShim = includingShim.contains(file.key);
}

/// Code that has no blocks of ours keeps the header that it asked for.
void Recorder::replaceBlockHeaders() {
  if (llvm::all_of(sources.kinds, [](const auto &known) { return known.second == FileKind::Plain; })) return;
  for (auto &[id, file] : userFiles)
    if (SourceFile &source = sources.files[file.index]; isForeignBlockHeader(source.name, source.text)) {
      sources.kinds[file.key] = FileKind::Manual;
      source.includes.clear();
    }
}

Token Recorder::describe(const SeenToken &seen, FileIndex file, const DialectMacro *macro) {
  SourceManager &manager = sources.manager;
  Token token;
  token.hasSpaceBefore = seen.hasSpaceBefore;
  token.text = {manager.getCharacterData(seen.location), seen.length};

  // Out of macro arguments, and out of the dialect macro, to where the token itself is written.
  SourceLocation place = seen.location;
  auto leaveArguments = [&] {
    while (manager.isMacroArgExpansion(place)) place = manager.getImmediateSpellingLoc(place);
  };
  leaveArguments();
  SourceLocation outermost = manager.getExpansionLoc(seen.location);
  bool isInMacro = seen.location.isMacroID();
  unsigned length = seen.length;
  // The lexer takes the end of a continued line for a part of the token that follows it.
  if (isInMacro && token.text.starts_with('\\') && token.text.find('\n') != std::string_view::npos)
    token.text.remove_prefix(token.text.find('\n') + 1);
  if (macro) {
    token.keyword = macro->keyword;
    token.text = macro->spelling.empty() ? macro->name : macro->spelling;
    token.isClangAttribute = macro->name.starts_with("__attribute__");
    length = macro->name.size();
    place = manager.getImmediateExpansionRange(place).getBegin();
    leaveArguments();
    isInMacro = place != outermost;
  }
  token.isWritten = place.isFileID() && manager.isWrittenInSameFile(place, outermost) && !(place < outermost);
  unsigned begin = manager.getFileOffset(manager.getFileLoc(place));
  token.range = {file, begin, begin + length};
  if (!isInMacro) return token;

  const MacroUse &use = macroUses[outermost];
  auto &expansions = sources.tokens.expansions;
  Range range = sources.rangeOf({outermost, use.end.isValid() ? use.end : outermost});
  auto index = static_cast<TokenIndex>(sources.tokens.tokens.size());
  if (expansions.empty() || expansions.back().range.file != file || expansions.back().range.end <= range.begin)
    expansions.push_back({range, {index, index}, use.arguments, use.quotesArguments});
  token.expansion = expansions.size() - 1;
  token.startsMacroLine = index != expansions.back().tokens.begin && startsMacroLine(seen.location, manager);
  if (token.isWritten) return token;
  token.range = sources.rangeOf(manager.getFileLoc(place));
  if (token.range.file != file || token.range.begin <= range.begin) token.range = expansions.back().range;
  return token;
}

void Recorder::addTokens(const SeenFile &file) {
  std::vector<Token> &tokens = sources.tokens.tokens;
  auto begin = static_cast<TokenIndex>(tokens.size());
  for (const SeenToken &seen : file.tokens) {
    const DialectToken *word = dialectTokenAt(seen.location);
    if (!word || word->isFirst) tokens.push_back(describe(seen, file.index, word ? word->macro : nullptr));
    sources.tokenIndices[seen.location] = tokens.size() - 1;
    // Either half of `>>` may end a template argument.
    if (seen.kind == tok::greatergreater) {
      tokens.back().text = ">";
      Token second = tokens.back();
      second.hasSpaceBefore = second.startsMacroLine = false;
      if (second.isWritten) second.range.begin = --tokens.back().range.end;
      sources.tokenIndices[seen.location.getLocWithOffset(1)] = tokens.size();
      tokens.push_back(second);
    }
    if (tokens.back().expansion != noExpansion) sources.tokens.expansions.back().tokens.end = tokens.size();
  }
  sources.tokens.files[file.index] = {begin, static_cast<TokenIndex>(tokens.size())};
}

void Recorder::finish() {
  preprocessor.setTokenWatcher(nullptr);
  sources.includes = graph;
  classifyFiles();
  replaceBlockHeaders();
  sources.tokens.files.resize(sources.files.size());
  for (auto &[id, file] : userFiles) {
    sources.files[file.index].kind = sources.kindOf(sources.manager.getLocForStartOfFile(id));
    if (sources.files[file.index].isRewritten()) {
      addTokens(file);
      markConditionalIncludes(sources.files[file.index]);
    }
    file.tokens = {};
  }
  refusedSpellings = findIgnoredSpellings(sources, arcFeatureTests);
}

void Recorder::assumeShimIn(const std::set<FileKey> &headers) {
  for (FileKey header : headers) graph.includers.emplace(graph.shimHeaders.front(), header);
}

bool Recorder::addInstalledHeaders(FileKinds &installed, llvm::vfs::FileSystem &files) const {
  size_t count = installed.size();
  installed.merge(findInstalledHeaders(graph, sources.kinds, files));
  return installed.size() > count;
}

FileKey Recorder::mainKey() const {
  return sources.manager.getFileEntryForID(sources.manager.getMainFileID())->getUniqueID();
}

Recorder::Memory Recorder::remember() const { return {sources.files, mainKey(), sources.kinds, graph}; }

void Recorder::recall(const Memory &memory) {
  auto current = [&](FileKey key) { return key == memory.mainKey ? mainKey() : key; };
  for (auto [key, kind] : memory.kinds) sources.kinds.emplace(current(key), kind);
  for (auto [included, includer] : memory.graph.includers)
    graph.includers.emplace(current(included), current(includer));
  graph.names = memory.graph.names;
  graph.shimHeaders = memory.graph.shimHeaders;

  SourceFile &main = sources.files[mainFile];
  main.pragmaOnce = memory.files[mainFile].pragmaOnce;
  main.includes = memory.files[mainFile].includes;
  for (Include &include : main.includes) include.entered = noFile;
  learnPrecompiledMacros();
}

void Recorder::recall(const Survey &survey) {
  for (const auto &[included, includer, name] : survey.inclusions) graph.add(included, name, includer);
  sources.surveyedIdentifiers = &survey.identifiers;
  learnPrecompiledMacros();
}

void Recorder::learnPrecompiledMacros() {
  for (const DialectMacro &macro : dialectMacros()) {
    const MacroInfo *definition = preprocessor.getMacroInfo(preprocessor.getIdentifierInfo(macro.name));
    if (definition && sources.manager.isWrittenInBuiltinFile(definition->getDefinitionLoc())) learn(macro, *definition);
  }
}

} // namespace arc::rewriter
