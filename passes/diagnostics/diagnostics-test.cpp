#include "diagnostics/fixes.h"
#include "diagnostics/line-hashes.h"
#include "diagnostics/log.h"
#include "diagnostics/policy.h"
#include "diagnostics/structured.h"
#include "diagnostics/text.h"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

namespace arc::rewriter {
namespace {

std::vector<SourceFile> oneFile(std::string text, const std::string &name = "a.cpp") {
  SourceFile file;
  file.name = name;
  file.path = "/project/" + name;
  file.setText(std::move(text));
  return {file};
}

Range rangeOfWord(const std::vector<SourceFile> &files, std::string_view word) {
  auto begin = static_cast<unsigned>(files[mainFile].text.find(word));
  return {mainFile, begin, begin + static_cast<unsigned>(word.size())};
}

Diagnostic warningAt(Range range, Problem problem = Problem::StackBlock) {
  return {problem, Severity::Warning, range, "look", {}, {}};
}

Diagnostic fixedBy(std::vector<Replacement> replacements) {
  Diagnostic diagnostic = warningAt(replacements.front().range);
  diagnostic.fixes.push_back({"mend it", std::move(replacements)});
  return diagnostic;
}

std::string printed(const Diagnostic &diagnostic, const std::vector<SourceFile> &files) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  printDiagnostic(diagnostic, files, "tool", stream);
  return text;
}

/// What is left of one `arc-stack-block` warning on a line with this text, under these `-W` options.
std::optional<Severity> outcomeOf(const std::string &line, const std::vector<std::string> &options = {}) {
  Result result;
  result.files = oneFile("// arc-ignore\nhere(); " + line + "\n// arc-ignore\n");
  result.outputs.emplace_back();
  result.diagnostics = {warningAt(rangeOfWord(result.files, "here"))};
  WarningPolicy policy;
  for (const std::string &option : options) EXPECT_TRUE(policy.add(option)) << option;
  applyPolicy(policy, result);
  EXPECT_EQ(result.outputs.empty(), hasErrors(result.diagnostics));
  if (result.diagnostics.empty()) return std::nullopt;
  return result.diagnostics.front().severity;
}

TEST(Text, ShowsTheLineWithItsNotesAndFixes) {
  auto files = oneFile("int one;\r\nkeep(block);\r\n");
  Diagnostic diagnostic = fixedBy({{rangeOfWord(files, "block"), "copy"}});
  diagnostic.notes.push_back({rangeOfWord(files, "one"), "captured"});
  EXPECT_EQ(printed(diagnostic, files), "a.cpp:2:6: warning: look [arc-stack-block]\n"
                                        "    2 | keep(block);\n"
                                        "      |      ^~~~~\n"
                                        "a.cpp:1:5: note: captured\n"
                                        "    1 | int one;\n"
                                        "      |     ^~~\n"
                                        "a.cpp:2:6: note: fix: mend it\n"
                                        "    2 | keep(block);\n"
                                        "      |      ^~~~~\n"
                                        "      |      copy\n");
}

TEST(Text, AlignsTheCaretPastTabsWideCharactersAndRawBytes) {
  auto files = oneFile("\xEF\xBB\xBF\t/*计\xE9\x1B*/x");
  EXPECT_EQ(printed(warningAt(rangeOfWord(files, "x")), files), "a.cpp:1:11: warning: look [arc-stack-block]\n"
                                                                "    1 |         /*计<E9><1B>*/x\n"
                                                                "      |                       ^\n");
}

TEST(Text, CutsALongLineAroundTheCaret) {
  auto files = oneFile(std::string(5000, 'a') + "X" + std::string(5000, 'b'));
  std::string text = printed(warningAt(rangeOfWord(files, "X")), files);
  EXPECT_LT(text.size(), 600U);
  EXPECT_EQ(text.find('X') - text.find("    1 |"), text.find('^') - text.find("      |"));
}

TEST(Text, NamesTheProgramWhenThereIsNoPlace) { EXPECT_EQ(printed(plainError("lost"), {}), "tool: error: lost\n"); }

TEST(Policy, ACommentSilencesItsOwnLine) {
  for (const char *line : {"// arc-ignore", "/* arc-ignore */", "// on purpose, arc-ignore: it never runs\r",
                           "// arc-ignore(arc-stack-block)", "// arc-ignore(null-weak, stack-block)"})
    EXPECT_EQ(outcomeOf(line, {"error"}), std::nullopt) << line;
  for (const char *line : {"", "arc-ignore;", "// arc-ignored", "// arc-ignore(arc-null-weak)", "// no-arc-ignore"})
    EXPECT_EQ(outcomeOf(line), Severity::Warning) << line;
}

TEST(Policy, TheLastOptionForAWarningWins) {
  EXPECT_EQ(outcomeOf("", {"error"}), Severity::Error);
  EXPECT_EQ(outcomeOf("", {"error", "no-error"}), Severity::Warning);
  EXPECT_EQ(outcomeOf("", {"no-error=arc-stack-block", "error"}), Severity::Warning);
  EXPECT_EQ(outcomeOf("", {"error=arc-null-weak"}), Severity::Warning);
  EXPECT_EQ(outcomeOf("", {"error", "no-arc-stack-block"}), std::nullopt);
  EXPECT_EQ(outcomeOf("", {"no-stack-block", "stack-block"}), Severity::Warning);
  EXPECT_EQ(outcomeOf("", {"no-stack-block", "error=stack-block"}), Severity::Error);
}

TEST(Policy, AnErrorCannotBeTurnedOff) { EXPECT_FALSE(WarningPolicy().add("no-arc-unsupported")); }

TEST(Fixes, KeepTheLineEndingAndSkipOverlapsWhole) {
  auto files = oneFile("one two three\r\n");
  std::vector diagnostics{fixedBy({{rangeOfWord(files, "two"), "2\n2"}}),
                          fixedBy({{rangeOfWord(files, "one"), "1"}, {rangeOfWord(files, "wo"), "?"}}),
                          fixedBy({{rangeOfWord(files, "three"), "3"}})};
  FixedSources fixed = applyFixes(diagnostics, files);
  EXPECT_EQ(fixed.fixCount, 2U);
  EXPECT_EQ(fixed.textsByPath["/project/a.cpp"], "one 2\r\n2 3\r\n");

  files[mainFile].kind = FileKind::System;
  EXPECT_TRUE(applyFixes(diagnostics, files).textsByPath.empty());
}

TEST(Log, KeepsWhatTwoUnitsFindInAHeaderOnce) {
  auto header = oneFile("shared", "a.h");
  std::vector first{oneFile("1", "1.cpp")[0], header[0]}, second{oneFile("2", "2.cpp")[0], first[0], header[0]};
  DiagnosticLog log;
  EXPECT_TRUE(log.add(warningAt({1, 0, 6}), first));
  EXPECT_FALSE(log.add(warningAt({2, 0, 6}), second));
  EXPECT_TRUE(log.add(warningAt({2, 0, 6}, Problem::Dangling), second));
  EXPECT_EQ(log.files[log.diagnostics.back().range.file].name, "a.h");
}

TEST(Structured, JsonCountsBytesAndSurvivesAnyOfThem) {
  auto files = oneFile("\n/*é*/word");
  std::vector diagnostics{fixedBy({{rangeOfWord(files, "word"), "\"\xE9\\"}}), plainError("lost")};
  nlohmann::json found = nlohmann::json::parse(diagnosticsAsJson(diagnostics, files))["diagnostics"];
  EXPECT_EQ(found[0]["range"]["begin"].dump(), R"({"column":7,"line":2,"offset":7})");
  EXPECT_EQ(found[0]["fixes"][0]["replacements"][0]["text"], "\"\uFFFD\\");
  EXPECT_TRUE(found[1]["name"].is_null() && found[1]["range"].is_null());
}

TEST(LineHashes, CoverTheEndOfTheFileAndCountRepeats) {
  EXPECT_EQ(lineHashes(" \t"), std::vector<std::string>{"c129715d7a2bc9a3:1"}); // 65535 * 37^99
  std::vector<std::string> hashes = lineHashes(std::string(200, '\n'));
  EXPECT_EQ(hashes[1], hashes[0].substr(0, hashes[0].size() - 1) + "2");
}

TEST(Structured, SarifCountsCodePointsAndEncodesAddresses) {
  auto files = oneFile("/*é*/word", "my é.cpp");
  std::vector diagnostics{fixedBy({{rangeOfWord(files, "word"), "other"}})};
  nlohmann::json run = nlohmann::json::parse(diagnosticsAsSarif(diagnostics, files, "1.0", "/project"))["runs"][0];
  nlohmann::json result = run["results"][0], place = result["locations"][0]["physicalLocation"];
  EXPECT_EQ(run["originalUriBaseIds"]["SRCROOT"]["uri"], "file:///project/");
  EXPECT_EQ(place["artifactLocation"].dump(), R"({"uri":"my%20%C3%A9.cpp","uriBaseId":"SRCROOT"})");
  EXPECT_EQ(place["region"].dump(), R"({"endColumn":10,"endLine":1,"startColumn":6,"startLine":1})");
  EXPECT_EQ(result["fixes"][0]["artifactChanges"][0]["replacements"][0]["insertedContent"]["text"], "other");
}

} // namespace
} // namespace arc::rewriter
