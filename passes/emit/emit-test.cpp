#include "emit/assemble.h"
#include "emit/line-directive.h"
#include "emit/test-support.h"

namespace arc::rewriter {
namespace {

void addAfter(TestFile &file, std::string_view statement, const std::string &added) {
  file.draft.wrap({}, file[statement], {Break{file[statement].begin}, added});
}

/// Makes a use, such as `M(x)`, stand for `expansion`, in which `$` is its argument of one token.
void expand(TestFile &file, std::string_view use, std::initializer_list<std::string_view> expansion) {
  Span span = file[use];
  std::vector<Token> &tokens = file.tokens.tokens, produced;
  Range range = file.tokens.rangeOf(span);
  Token argument = tokens[span.begin + 2];
  argument.expansion = 0;
  for (std::string_view text : expansion) produced.push_back(text == "$" ? argument : Token{text, range, 0, false});
  tokens.insert(tokens.erase(tokens.begin() + span.begin, tokens.begin() + span.end), produced.begin(), produced.end());
  file.tokens.expansions.push_back({range, {span.begin, span.begin + TokenIndex(produced.size())}, {argument.range}});
  file.tokens.files[mainFile].end = tokens.size();
}

TEST(Render, EditsNestAndTheLaterIsOutside) {
  TestFile file("f(a + b);");
  file.draft.wrap("outer(", file["a + b"], ")");
  file.draft.wrap("first(", file["b"], ")");
  file.draft.wrap("second(", file["b"], ")");
  EXPECT_EQ(file.rendered(), "f(outer(a + second(first(b))));");
}

TEST(Render, RefusesEditsThatOverlap) {
  TestFile file("a + b + c;");
  file.draft.wrap("(", file["a + b"], ")");
  file.draft.wrap("(", file["b + c"], ")");
  EXPECT_TRUE(file.rendered().starts_with("the edits that this code needs overlap"));
  EXPECT_TRUE(file.outputs.empty());
}

TEST(Render, KeepsCommentsAmongReplacedTokens) {
  TestFile file("a = /* why */ b;");
  file.draft.replace(file["a = b"], {"store(", file["a"], ", ", file["b"], ")"});
  EXPECT_EQ(file.rendered(), "store(a, /* why */ b);");
}

TEST(Render, ClosesUpBehindDeletedTokens) {
  TestFile file("T * weak a; V<T * strong> b;");
  file.draft.remove(file["weak"]);
  file.draft.remove(file["strong"]);
  EXPECT_EQ(file.rendered(), "T * a; V<T *> b;");
}

TEST(Render, NewLinesFollowTheFilesHabits) {
  TestFile file("{\r\n\tone(); // stays here\r\n}\r\n");
  addAfter(file, "one();", "two();");
  EXPECT_EQ(file.rendered(), "{\r\n\tone(); // stays here\r\n\ttwo();\r\n}\r\n");
}

TEST(Render, TheByteOrderMarkStaysFirst) {
  TestFile file("\xEF\xBB\xBFx;");
  EXPECT_EQ(file.rendered(), "x;");
  EXPECT_TRUE(file.outputs[mainFile].text.starts_with("\xEF\xBB\xBF#define"));
}

TEST(Render, UnfoldsOnlyTheBracesThatGrow) {
  TestFile file("f() { one(); }\ng() { same(); }\n");
  file.draft.folds = {{file["{ one(); }"], {file["one"].begin}}, {file["{ same(); }"], {file["same"].begin}}};
  addAfter(file, "one();", "two();");
  EXPECT_EQ(file.rendered(), "f() {\n  one();\n  two();\n}\ng() { same(); }\n");
}

TEST(Render, LineDirectivesKeepEachStatementsNumber) {
  TestFile file("one();\nthree();\n");
  file.options.lineDirectives = true;
  addAfter(file, "one();", "two();");
  EXPECT_EQ(file.rendered(), "#line 1 \"main.cpp\"\none();\n#line 1\ntwo();\nthree();\n");
  EXPECT_EQ(lineDirective(7, R"(a"b\c)"), R"(#line 7 "a\"b\\c")");
}

TEST(Render, MapsTextAndOperationsBackToTheSource) {
  TestFile file("keep(a); /* c */ other(b);");
  file.draft.operation(Call::Release, file["b"], "b", "never printed");
  file.draft.wrap({file.draft.operation(Call::Retain, file["a"], "a", ""), "("}, file["a"], ")");
  file.rendered();
  const Output &output = file.outputs[mainFile];
  ASSERT_EQ(file.draft.plan.operations.size(), 1U);
  Range name = file.draft.plan.operations[0].rewritten;
  EXPECT_EQ(llvm::StringRef(output.text).slice(name.begin, name.end), "objc_retain");

  std::string copied;
  for (size_t index = 0; index < output.segments.size(); ++index) {
    const Segment &segment = output.segments[index];
    size_t end = index + 1 < output.segments.size() ? output.segments[index + 1].output : output.text.size();
    if (!segment.isCopied) continue;
    EXPECT_EQ(segment.source, copied.size());
    copied += llvm::StringRef(output.text).slice(segment.output, end);
  }
  EXPECT_EQ(copied, file.files[mainFile].text);
}

TEST(Macros, AnArgumentIsEditedInPlaceIfItsUsesAgree) {
  TestFile file("x; TWICE(a);");
  expand(file, "TWICE(a)", {"f", "(", "$", ",", "$", ")"});
  for (TokenIndex use : {4, 6}) file.draft.wrap("g(", only(use), ")");
  EXPECT_EQ(file.rendered(), "x; TWICE(g(a));");
}

TEST(Macros, AUseIsExpandedIfTheyDoNot) {
  TestFile file("x; TWICE(a);");
  expand(file, "TWICE(a)", {"f", "(", "$", ",", "$", ")"});
  file.draft.wrap("g(", only(4), ")");
  EXPECT_EQ(file.rendered(), "x; /* TWICE */ f(g(a),a);");
}

TEST(Macros, AUseIsExpandedIfAnEditWouldAddAnArgument) {
  TestFile file("x; ONCE(a);");
  expand(file, "ONCE(a)", {"f", "(", "$", ")"});
  file.draft.wrap("T{1, ", only(4), "}");
  EXPECT_EQ(file.rendered(), "x; /* ONCE */ f(T{1, a});");
}

TEST(Assemble, WritesOnlyChangedHeadersInPlace) {
  Result result;
  for (const char *name : {"main.cpp", "changed.h", "same.h"}) {
    SourceFile &file = result.files.emplace_back();
    file.name = file.path = name;
    file.kind = FileKind::Dialect;
    file.setText(result.files.size() == 1 ? "#include \"changed.h\"\n#include \"same.h\"\n" : "before\n");
    result.outputs.push_back({file.text, {{0, 0, true}}});
  }
  result.files[mainFile].includes = {{{mainFile, 0, 20}, "changed.h", "changed.h", 1},
                                     {{mainFile, 21, 38}, "same.h", "same.h", 2}};
  result.outputs[1] = {"after\n", {{0, 0, false}}};
  Assembler assembler(result, false, [](FileIndex, const Include &include) { return "../" + include.spelling; });
  std::string text = assembler.assembleUnit();
  EXPECT_TRUE(text.starts_with("/* begin changed.h */\n")) << text;
  EXPECT_TRUE(llvm::StringRef(text).contains("\nafter\n")) << text;
  EXPECT_TRUE(text.ends_with("/* end changed.h */\n#include \"../same.h\"\n")) << text;
  EXPECT_TRUE(assembler.errors.empty());
}

} // namespace
} // namespace arc::rewriter
