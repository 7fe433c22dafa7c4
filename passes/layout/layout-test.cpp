#include "layout/layout.h"

#include <gtest/gtest.h>

namespace arc::rewriter {
namespace {

/// A text that is all generated.
struct TestText {
  explicit TestText(const std::string &text) : output{text, {{0, 0, false}}} { source.setText(text); }

  std::string laidOut(const std::vector<Range *> &places = {}) {
    layOut(output, input, places);
    return output.text;
  }

  SourceFile source;
  Output output;
  LayoutInput input{source, "  ", false, {}};
};

std::string wide(char letter, size_t width = 50) { return std::string(width, letter); }

TEST(Layout, BreaksAtTheOutermostComma) {
  std::string inner = "g(" + wide('b') + ", " + wide('c') + "));\n";
  EXPECT_EQ(TestText("  f(" + wide('a') + ", " + inner).laidOut(), "  f(" + wide('a') + ",\n      " + inner);
}

TEST(Layout, AllowsThreeRuntimeCallsOnALine) {
  std::string three = "f(objc_a(x), arc::b(x), ARC_C(x)";
  EXPECT_EQ(TestText(three + ");\n").laidOut(), three + ");\n");
  EXPECT_EQ(TestText(three + ", objc_d(x));\n").laidOut(), three + ",\n    objc_d(x));\n");
}

TEST(Layout, SpreadsAllTheStatementsOfALambda) {
  EXPECT_EQ(TestText("run(x, [] { " + wide('a', 60) + "; b; " + wide('c', 60) + "; });\n").laidOut(),
            "run(x, [] {\n  " + wide('a', 60) + ";\n  b;\n  " + wide('c', 60) + ";\n});\n");
}

TEST(Layout, LeavesNoStatementBehindTheBodyOfAnIf) {
  EXPECT_EQ(TestText("if (a) b; c;\n").laidOut(), "if (a) b;\nc;\n");
  EXPECT_EQ(TestText("if (a) { b; c; }\n").laidOut(), "if (a) { b; c; }\n");
}

TEST(Layout, KeepsTemplateArgumentsTogether) {
  std::string type = "std::map<" + wide('K') + ", V>";
  EXPECT_EQ(TestText("f(" + wide('a') + ", " + type + "(1234567890));\n").laidOut(),
            "f(" + wide('a') + ",\n    " + type + "(1234567890));\n");
}

TEST(Layout, LeavesUnchangedLinesAndDirectivesAlone) {
  std::string call = "f(" + wide('a') + ", " + wide('b') + ", " + wide('c') + ");\n";
  TestText copied(call);
  copied.output.segments[0].isCopied = true;
  EXPECT_EQ(copied.laidOut(), call);
  EXPECT_EQ(TestText("#define X " + call).laidOut(), "#define X " + call);
  EXPECT_EQ(TestText("R\"(\n" + call + ")\";\n").laidOut(), "R\"(\n" + call + ")\";\n");
}

TEST(Layout, RepeatsTheLineNumberAndTheLineEnding) {
  TestText text("#line 7\r\n\r\nf(" + wide('a', 70) + ", " + wide('b', 70) + ");\r\n");
  text.input.keepsLineNumbers = true;
  EXPECT_EQ(text.laidOut(), "#line 7\r\n\r\nf(" + wide('a', 70) + ",\r\n#line 8\r\n    " + wide('b', 70) + ");\r\n");
}

TEST(Layout, PutsNoDirectiveAndNoNewSpaceInAMacrosArguments) {
  std::string use = "CHECK(" + wide('a', 70) + "," + wide('b', 70) + ")\n";
  for (bool isQuoted : {false, true}) {
    TestText text(use);
    text.input.keepsLineNumbers = !isQuoted;
    text.input.macroUses = {{0, static_cast<unsigned>(use.size()), isQuoted}};
    EXPECT_EQ(text.laidOut(), use);
  }
}

TEST(Layout, MovesPlacesAndTheMapAlong) {
  TestText text("f(" + wide('a', 70) + ", objc_retain(" + wide('b') + "), copied);\n");
  auto offsetOf = [&](const char *word) { return static_cast<unsigned>(text.output.text.find(word)); };
  Range call{mainFile, offsetOf("objc_retain"), offsetOf("(b")};
  text.output.segments.push_back({offsetOf("copied"), 5, true});
  EXPECT_EQ(text.laidOut({&call}).substr(call.begin, call.end - call.begin), "objc_retain");
  EXPECT_NE(text.output.text.find(",\n"), std::string::npos);
  EXPECT_EQ(text.output.segments.back().output, offsetOf("copied"));
  EXPECT_EQ(text.output.segments.back().source, 5U);
}

} // namespace
} // namespace arc::rewriter
