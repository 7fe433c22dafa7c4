#include "frontend/cache/survey.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>

using namespace clang;

namespace arc::rewriter {
namespace {

/// Macros can expand without end in sight. It is for the parse to refuse that.
constexpr size_t mostSurveyedTokens = 20'000'000;

class SurveyCallbacks : public PPCallbacks {
public:
  SurveyCallbacks(Survey &survey, const PieceCutter &cutter, const SourceManager &manager)
      : survey(survey), cutter(cutter), manager(manager) {}

  void InclusionDirective(SourceLocation hash, const clang::Token &, StringRef, bool, CharSourceRange,
                          OptionalFileEntryRef file, StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    const FileEntry *includer = manager.getFileEntryForID(manager.getFileID(hash));
    if (file && includer)
      survey.inclusions.push_back({file->getUniqueID(), includer->getUniqueID(), file->getName().str()});
  }

  void PragmaDirective(SourceLocation location, PragmaIntroducerKind) override {
    location = manager.getExpansionLoc(location);
    if (manager.isInSystemHeader(location)) return;
    StringRef line = manager.getBufferData(manager.getFileID(location)).substr(manager.getFileOffset(location));
    line = line.take_until([](char byte) { return byte == '\n'; });
    auto mentions = [&](StringRef word) { return line.contains(word); };
    if (llvm::none_of(std::array{"once", "diagnostic", "warning", "region", "system_header", "_macro"}, mentions))
      survey.piecesBeforePragma = std::min(survey.piecesBeforePragma, cutter.pieces.size());
  }

private:
  Survey &survey;
  const PieceCutter &cutter;
  const SourceManager &manager;
};

class SurveyAction : public PreprocessorFrontendAction {
public:
  explicit SurveyAction(Syntax syntax) : syntax(syntax) {}

  std::optional<Survey> result;

private:
  void ExecuteAction() override {
    CompilerInstance &compiler = getCompilerInstance();
    Preprocessor &preprocessor = compiler.getPreprocessor();
    const SourceManager &manager = compiler.getSourceManager();
    preprocessor.setPredefines(predefinesFor(syntax, preprocessor.getPredefines()));
    preprocessor.IgnorePragmas();
    cutter.follow(preprocessor);
    preprocessor.addPPCallbacks(std::make_unique<SurveyCallbacks>(survey, cutter, manager));

    preprocessor.EnterMainSourceFile();
    clang::Token token{};
    for (size_t count = 0; token.isNot(tok::eof); ++count) {
      preprocessor.Lex(token);
      if (count > mostSurveyedTokens || compiler.getDiagnostics().hasErrorOccurred()) return;
      cutter.add(token);
    }

    for (const Piece &piece : cutter.pieces) {
      const FileEntry *file = manager.getFileEntryForID(manager.getFileID(piece.begin));
      survey.pieces.push_back({piece.hash, piece.tokenCount, file ? file->getUniqueID() : Survey::FileKey(0, 0)});
      if (manager.isInSystemHeader(piece.begin)) survey.systemTokenCount += piece.tokenCount;
    }
    for (const auto &[name, identifier] : preprocessor.getIdentifierTable())
      survey.identifiers.try_emplace(name, identifier->hadMacroDefinition());
    survey.userDirectives = cutter.userDirectives;
    result = std::move(survey);
  }

  Syntax syntax;
  PieceCutter cutter;
  Survey survey;
};

} // namespace

std::optional<Survey> Survey::take(const CompilerInvocation &invocation, Syntax syntax, FileSystemRef files) {
  SurveyAction action(syntax);
  IgnoringDiagConsumer silence;
  execute(action, invocation, std::move(files), silence);
  return std::move(action.result);
}

} // namespace arc::rewriter
