// Watches the preprocessor, and fills `Sources` with the user's files, their kinds and their tokens.
#pragma once

#include "frontend/cache/survey.h"
#include "frontend/installed-headers.h"
#include "frontend/nesting.h"
#include "frontend/prelude.h"
#include "frontend/sources.h"
#include "model/diagnostic.h"

#include <clang/Lex/PPCallbacks.h>
#include <clang/Lex/Preprocessor.h>

namespace arc::rewriter {

class Recorder : public clang::PPCallbacks {
public:
  /// What the parse of a preamble hands on to each parse of the rest of the file.
  struct Memory {
    std::vector<SourceFile> files;
    FileKey mainKey; ///< An unsaved file gets a new key with each edit.
    FileKinds kinds;
    IncludeGraph graph;
  };

  /// The preprocessor owns the result. The `installed` system headers are recorded like the user's own.
  static Recorder &attach(clang::Preprocessor &preprocessor, Sources &sources, const FileKinds &installed);

  /// Call once the whole file is parsed.
  void finish();
  bool hasSeenShim() const { return !graph.shimHeaders.empty(); }
  /// Call after `finish`. From now on these headers count as if they included `<arc/arc.h>`.
  void assumeShimIn(const std::set<FileKey> &headers);
  /// Call after `finish`. Adds the dialect headers that were taken for system headers. If there are any, the parse
  /// must be done again.
  bool addInstalledHeaders(FileKinds &installed, llvm::vfs::FileSystem &files) const;
  /// Call after `finish`. Clang's spellings that would be ignored in dialect code.
  std::vector<Diagnostic> refusedSpellings;

  /// Call after `finish`.
  Memory remember() const;
  /// Call before parsing, in place of seeing the preamble.
  void recall(const Memory &memory);
  /// Call before parsing, in place of seeing the system headers that are precompiled.
  void recall(const Survey &survey);

  /// The preprocessor's token watcher, unless the caller sets another that calls this.
  void record(const clang::Token &token);

  Recorder(clang::Preprocessor &preprocessor, Sources &sources) : preprocessor(preprocessor), sources(sources) {}

  void FileChanged(clang::SourceLocation location, FileChangeReason reason, clang::SrcMgr::CharacteristicKind kind,
                   clang::FileID previous) override;
  void InclusionDirective(clang::SourceLocation hash, const clang::Token &directive, llvm::StringRef name,
                          bool isAngled, clang::CharSourceRange nameRange, clang::OptionalFileEntryRef file,
                          llvm::StringRef searchPath, llvm::StringRef relativePath, const clang::Module *module,
                          bool isImported, clang::SrcMgr::CharacteristicKind kind) override;
  void PragmaDirective(clang::SourceLocation location, clang::PragmaIntroducerKind introducer) override;
  void SourceRangeSkipped(clang::SourceRange range, clang::SourceLocation end) override;
  void MacroDefined(const clang::Token &name, const clang::MacroDirective *directive) override;
  void MacroExpands(const clang::Token &name, const clang::MacroDefinition &definition, clang::SourceRange range,
                    const clang::MacroArgs *arguments) override;

private:
  struct SeenToken {
    clang::SourceLocation location;
    unsigned length;
    clang::tok::TokenKind kind;
    bool hasSpaceBefore;
  };

  struct MacroUse {
    clang::SourceLocation end;
    std::vector<Range> arguments;
    bool quotesArguments = false;
  };

  struct SeenFile {
    FileKey key;
    FileIndex index = noFile;
    std::vector<SeenToken> tokens;
    bool isSystem = false;
  };

  struct DialectToken {
    const DialectMacro *macro;
    bool isFirst;
  };

  FileKey mainKey() const;
  void learn(const DialectMacro &macro, const clang::MacroInfo &definition);
  void learnPrecompiledMacros();
  SeenFile *userFileAt(clang::SourceLocation location);
  const DialectToken *dialectTokenAt(clang::SourceLocation location) const;
  FileKind kindByContents(const SeenFile &file) const;
  void classifyFiles();
  void replaceBlockHeaders();
  void addTokens(const SeenFile &file);
  Token describe(const SeenToken &seen, FileIndex file, const DialectMacro *macro);

  clang::Preprocessor &preprocessor;
  Sources &sources;
  std::map<clang::FileID, SeenFile> userFiles;
  IncludeGraph graph;
  std::vector<Range> arcFeatureTests;
  llvm::DenseMap<clang::SourceLocation, MacroUse> macroUses;
  clang::SourceLocation outermostUse;
  Nesting nesting;
  bool isTooDeep = false;
  llvm::DenseMap<clang::SourceLocation, DialectToken> dialectTokens;
};

} // namespace arc::rewriter
