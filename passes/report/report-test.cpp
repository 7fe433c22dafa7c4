#include "report/alignment.h"
#include "report/fix-preview.h"
#include "report/hints.h"
#include "report/html-addresses.h"
#include "report/html-page.h"
#include "report/html-pane.h"
#include "report/tables.h"

#include <gtest/gtest.h>

namespace arc::rewriter {
namespace {

/// Builds a result by hand, as a sequence of copied and inserted text.
class Rewriting {
public:
  explicit Rewriting(std::string source) {
    SourceFile &file = result.files.emplace_back();
    file.name = file.path = "a.cpp";
    file.kind = FileKind::Dialect;
    file.setText(std::move(source));
    result.outputs.emplace_back();
  }

  Range find(std::string_view text) const {
    auto begin = static_cast<unsigned>(result.files[0].text.find(text));
    return {mainFile, begin, static_cast<unsigned>(begin + text.size())};
  }
  Rewriting &copy(std::string_view text) { return add(text, find(text).begin, true); }
  Rewriting &insert(std::string_view text, std::string_view cause = "") { return add(text, find(cause).begin, false); }
  Operation &operation(Call call, std::string subject, std::string_view source, std::string_view site) {
    Operation &added = result.plan.operations.emplace_back();
    added.call = call;
    added.subject = std::move(subject);
    added.source = find(source);
    added.site = find(site).begin;
    return added;
  }
  ReportedFile file() const { return {result, mainFile}; }

  Result result;

private:
  Rewriting &add(std::string_view text, unsigned source, bool isCopied) {
    Output &output = result.outputs[0];
    output.segments.push_back({static_cast<unsigned>(output.text.size()), source, isCopied});
    output.text += text;
    return *this;
  }
};

TEST(Alignment, PutsALineBesideTheFirstThatCameFromIt) {
  Rewriting rewriting("{\n  if (x) return;\n\n}\n");
  rewriting.copy("{\n  if (x) ").insert("{\n    release;\n    ").copy("return;").insert("\n  }").copy("\n\n");
  rewriting.insert("  release;\n").copy("}\n");
  EXPECT_EQ(alignLines(rewriting.file()),
            (std::vector<Row>{{1, 1}, {2, 2}, {0, 3}, {0, 4}, {0, 5}, {3, 6}, {0, 7}, {4, 8}}));
}

TEST(Alignment, KeepsBothSidesInOrderWhenCodeMoves) {
  Rewriting rewriting("a\nb\nc\nd");
  rewriting.copy("d").insert("\n").copy("a\nb\nc\n");
  EXPECT_EQ(alignLines(rewriting.file()), (std::vector<Row>{{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 0}}));
}

TEST(Alignment, ShowsTheOriginalAloneAfterAnError) {
  Rewriting rewriting("a\nb\n");
  rewriting.result.outputs.clear();
  EXPECT_EQ(alignLines(rewriting.file()), (std::vector<Row>{{1, 0}, {2, 0}}));
}

TEST(Alignment, MapsReplacedTextToItsReplacement) {
  Rewriting rewriting("slot = ^{};");
  rewriting.insert("store(").insert("block(", "^").copy("{}").insert("), &", "}").copy("slot").insert(")").copy(";");
  OffsetMap offsets(rewriting.file());
  auto from = [&](std::string_view text) {
    return rewriting.result.outputs[0].text.substr(offsets.toRewritten(rewriting.find(text).begin));
  };
  EXPECT_EQ(from("^"), "block({}), &slot);");
  EXPECT_EQ(from("}"), "}), &slot);");
  EXPECT_EQ(from("="), ");");
}

TEST(Hints, NameTheSubjectUnlessItFollows) {
  Rewriting rewriting("{ T *node = make(); }");
  rewriting.operation(Call::Release, "node", "node", "}");
  rewriting.operation(Call::Retain, "make()", "make()", "make()");
  rewriting.operation(Call::Release, "node", "node", "; }").isGuard = true;
  rewriting.operation(Call::Retain, "node", "node", "node").dropped = "nothing can tell";
  std::vector<std::string> labels;
  for (const Hint &hint : hintsOf(rewriting.file())) labels.push_back(hint.label);
  EXPECT_EQ(labels, (std::vector<std::string>{"dropped objc_retain", "objc_retain", "guard objc_release(node)",
                                              "objc_release(node)"}));
  EXPECT_TRUE(hintsOf(rewriting.file()).at(0).explanation.ends_with("Dropped by `-O`: nothing can tell"));
}

TEST(Hints, SayWhatAReleaseBalances) {
  Rewriting rewriting("T *a = new T;\nT *b = a;\na = b;\n}");
  rewriting.operation(Call::Retain, "a", "a;", "a;");
  rewriting.operation(Call::StoreStrong, "a", "a = b", "a = b").storesInto = 7;
  rewriting.operation(Call::Release, "b", "b", "}").partner = 0;
  Operation &release = rewriting.operation(Call::Release, "a", "a", "}");
  release.origin = {OriginKind::New, rewriting.find("new T"), "new T"};
  release.duty = Duty{7};
  std::vector<Hint> hints = hintsOf(rewriting.file());
  EXPECT_EQ(hints.at(2).explanation, "`objc_release(b)`: \n\nBalances `objc_retain(a)` on line 2.");
  EXPECT_EQ(hints.at(3).explanation,
            "`objc_release(a)`: \n\nBalances `new T` on line 1. After a store, it balances that instead: line 3.");
}

TEST(Hints, KeepTheUsersTextOutOfMarkdown) {
  Rewriting rewriting("x");
  rewriting.operation(Call::Retain, "f(\"`\")", "x", "x").reason = "`f(\"`![a](b)`\")` is <new>";
  EXPECT_EQ(hintsOf(rewriting.file()).at(0).explanation, R"x(`objc_retain(f("'"))`: `f("`!\[a\](b)`")` is \<new\>)x");
}

TEST(Highlight, FollowsCommentsAndLiteralsToTheirEnds) {
  std::string letters;
  for (Syntax syntax : highlight(R"y(if 1'0 R"x(")x" '\'' /* " */ __weak a // b)y"))
    letters += ".kdcsn#"[static_cast<size_t>(syntax)];
  EXPECT_EQ(letters, "kk.nnn.ssssssss.ssss.ccccccc.dddddd...cccc");
}

TEST(Html, EscapesTextAndRepairsItsEncoding) {
  EXPECT_EQ(escapeHtml("</script>\"&'\xE9"), "&lt;/script&gt;&quot;&amp;&apos;\xEF\xBF\xBD");
}

TEST(Html, CountsColumnsAsTheBrowserDoes) {
  SourceFile file;
  file.setText("\xEF\xBB\xBF\xF0\x9F\x98\x80\xE9x\r\ny");
  EXPECT_EQ(Pane(file).placeOf(8), "1 3");
  EXPECT_EQ(Pane(file).placeOf(11), "2 0");
}

TEST(Html, ShowsASharedHeaderOnceAndAnErrorThatHasNoFile) {
  Rewriting rewriting("x\n");
  std::vector<Result> results{rewriting.copy("x\n").result, rewriting.result, {}};
  DiagnosticLog log;
  log.add(plainError("no <such> file"));
  std::string page = htmlPage(results, log);
  EXPECT_NE(page.find("<section"), std::string::npos);
  EXPECT_EQ(page.find("<section"), page.rfind("<section"));
  EXPECT_NE(page.find("no &lt;such&gt; file"), std::string::npos);
}

TEST(Html, QuotesALineThatItCannotLinkTo) {
  Rewriting rewriting("x\n");
  DiagnosticLog log;
  log.files = {rewriting.copy("x\n").result.files[0], {}};
  log.files[1].name = log.files[1].path = "library.h";
  log.files[1].setText("\nheld<T> there;\n");
  log.add({Problem::RetainCycle, Severity::Warning, {0, 0, 1}, "cycle", {{{1, 1, 2}, "here"}}, {}});
  std::string page = htmlPage({&rewriting.result, 1}, log);
  EXPECT_NE(page.find(R"(<a href="#a.cpp:1">a.cpp:1:1</a>)"), std::string::npos);
  EXPECT_NE(page.find("<p>library.h:2:1: note: here</p><pre><code>held&lt;T&gt; there;"), std::string::npos);
}

TEST(Html, AddressesAFileByTheShortestEndOfItsPath) {
  std::vector<Result> results;
  for (const char *path : {"/p/a/x.h", "/p/b/x.h", "/x.h", "/p/a \"b\":1.cpp"}) {
    results.push_back(Rewriting("x").result);
    results.back().files[0].path = path;
  }
  std::vector<ReportedFile> files = reportedFiles(results);
  Addresses addresses(files);
  EXPECT_EQ(addresses.of(0), "#a/x.h");
  EXPECT_EQ(addresses.of(2), "#/x.h");
  EXPECT_EQ(addresses.of(3, 7), "#a%20%22b%22%3A1.cpp:7");
}

TEST(FixPreview, JoinsChangesOnAdjacentLinesOnly) {
  Rewriting rewriting("a b\r\nc\r\n\r\nd e");
  Fix fix{"", {{rewriting.find("e"), ""}, {rewriting.find("b"), "B"}, {rewriting.find("c"), "C\nC"}}};
  std::vector<Hunk> hunks = previewOf(fix, rewriting.result.files);
  ASSERT_EQ(hunks.size(), 2U);
  EXPECT_EQ(hunks[0].before.text, "a b\r\nc");
  EXPECT_EQ(hunks[0].after.text, "a B\r\nC\nC");
  EXPECT_EQ(hunks[0].after.changes, (std::vector<std::pair<unsigned, unsigned>>{{2, 3}, {5, 8}}));
  EXPECT_EQ(hunks[1].before.text, "d e");
  EXPECT_EQ(hunks[1].after.text, "d ");
}

TEST(Tables, ListSlotsAndRowsInColumns) {
  Rewriting rewriting("void f(T *a) {\n  try { g(); } catch (E *e) {}\n}\n");
  Range all = rewriting.find(rewriting.result.files[0].text.substr(0, 47)), handler = rewriting.find("catch (E *e) {}");
  rewriting.result.plan.functions.push_back(
      {"void f(T *)",
       all,
       {{0, SlotRole::Parameter, "a", "T *", Ownership::Strong, all},
        {1, SlotRole::Handler, "e", "E *", Ownership::Strong, handler}},
       2,
       {{rewriting.find("{ g(); }"), handler, "E *", "catch"}, {all, {}, "any", "objc_release(a)"}}});
  EXPECT_EQ(dumpTables({&rewriting.result, 1}), R"(void f(T *)
  at a.cpp:1:1
  slots=2, most live=2
  Slots:
    slot  name  role       ownership  from  to    type
    0     a     parameter  strong     1:1   3:1   T *
    1     e     handler    strong     2:16  2:30  E *
  Exception table:
    from  to    handler  type  action
    2:7   2:14  2:16     E *   catch
    1:1   3:1   -        any   objc_release(a)
)");
}

} // namespace
} // namespace arc::rewriter
