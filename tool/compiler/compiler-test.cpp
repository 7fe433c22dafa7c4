#include "compiler/dependency-file.h"
#include "compiler/invocation.h"
#include "support/compiler-command.h"

#include <gtest/gtest.h>
#include <llvm/ADT/StringExtras.h>

namespace arc::rewriter {
namespace {

using Words = std::vector<std::string>;

CompilerCommand commandOf(llvm::StringRef line) {
  Words words;
  for (llvm::StringRef word : llvm::split(line, ' ')) words.push_back(word.str());
  return CompilerCommand(words);
}

Words sourcesOf(llvm::StringRef line) {
  Words names;
  for (const CompilerCommand::FileName &source : commandOf(line).sources) names.push_back(source.value);
  return names;
}

std::string parserFlagsOf(llvm::StringRef line) { return llvm::join(commandOf(line).parserFlags(), " "); }

TEST(CompilerCommand, FindsTheSources) {
  EXPECT_EQ(sourcesOf("a.cpp b.cc c.C d.c e.o f.ii -o g.cpp -MF h.cpp -MT i.cpp"), (Words{"a.cpp", "b.cc", "c.C"}));
  EXPECT_EQ(sourcesOf("-x c++ a.txt - -xc b.cpp -x none c.cxx"), (Words{"a.txt", "-", "c.cxx"}));
}

TEST(CompilerCommand, SkipsTheValuesOfFlagsThatOnlyGccKnows) {
  EXPECT_EQ(sourcesOf("-dumpbase b.cpp -dumpbase-ext .cpp -aux-info c.cpp -wrapper d.cpp a.cpp"), Words{"a.cpp"});
}

TEST(CompilerCommand, KnowsWhereTheCompilerStops) {
  using enum CompilerCommand::Stage;
  EXPECT_EQ(commandOf("a.cpp -MD").stage, Link);
  EXPECT_EQ(commandOf("a.cpp -S").stage, Compile);
  EXPECT_EQ(commandOf("-x c++-header a.h").stage, Compile);
  EXPECT_EQ(commandOf("a.hpp -o a.hpp.gch").stage, Compile);
  EXPECT_EQ(commandOf("a.cpp -c -E").stage, Preprocess);
  EXPECT_EQ(commandOf("a.cpp -MM").stage, ListDependencies);
}

TEST(CompilerCommand, TheLastOptimisationLevelCounts) {
  for (const char *line : {"-O", "-Os", "-Og", "-Ofast", "-O0 -O2"}) EXPECT_TRUE(commandOf(line).optimizes) << line;
  for (const char *line : {"-c", "-O0", "-O2 -O0"}) EXPECT_FALSE(commandOf(line).optimizes) << line;
}

TEST(CompilerCommand, GivesTheParserWhatBearsOnParsing) {
  EXPECT_EQ(parserFlagsOf("-c a.cpp -o a.o -g -Wall -lm -MD -MF a.d -D A=1 -Iinc -std=c++20 -fno-rtti"),
            "-fno-rtti -D A=1 -Iinc -std=c++20");
  EXPECT_EQ(parserFlagsOf("-fipa-pta -mtune=intel -fplugin=x.so -fsanitize=address"), "-fsanitize=address");
  EXPECT_EQ(parserFlagsOf("-Wp,-DA,-MD,a.d"), "-DA");
  EXPECT_EQ(commandOf("-Wp,-DA,-MD,a.d").dependencyFile, "a.d");
}

TEST(Invocation, SeparatesTheRewritersArguments) {
  Invocation invocation = llvm::cantFail(
      splitArguments({"--arc-checked", "-Wall", "--arc-exceptions=sjlj", "-Wno-arc-dangling", "-fblocks", "a.cpp"},
                     "ccache 'my g++'"));
  EXPECT_TRUE(invocation.isChecked);
  EXPECT_EQ(invocation.compiler, (Words{"ccache", "my g++"}));
  EXPECT_EQ(invocation.rewriterArguments, (Words{"--exceptions=sjlj", "-Wno-arc-dangling"}));
  EXPECT_EQ(invocation.compilerArguments, (Words{"-Wall", "-D__BLOCKS__", "a.cpp"}));
}

TEST(Invocation, TakesALaunchedCompilerFromTheCommandLine) {
  Invocation invocation = llvm::cantFail(splitArguments({"--arc-launch=2", "distcc", "g++", "-c"}, "clang++"));
  EXPECT_EQ(invocation.compiler, (Words{"distcc", "g++"}));
  EXPECT_EQ(invocation.compilerArguments, Words{"-c"});
  EXPECT_TRUE(llvm::errorToBool(splitArguments({"--arc-launch=2", "g++"}, "").takeError()));
}

TEST(Invocation, TakesTheFlagsOfTheCompilerAndNotThoseOfItsLauncher) {
  Invocation invocation = llvm::cantFail(splitArguments({"-c"}, "time -o log env -- g++ -x c++ extra.a -DA"));
  EXPECT_EQ(invocation.compiler, (Words{"time", "-o", "log", "env", "--", "g++"}));
  EXPECT_EQ(invocation.compilerArguments, (Words{"-x", "c++", "extra.a", "-DA", "-c"}));
}

TEST(DependencyFile, NamesEachOriginalOnceWithMakesEscapes) {
  auto originalsOf = [](const std::string &name) {
    return name == "staged dir/a.cpp" ? Words{"my $a.cpp", "./#b.h", "c.h"} : Words{name};
  };
  EXPECT_EQ(restoreDependencies("a.o a.d: staged\\ dir/a.cpp \\\n c.h d.h\nc.h:\nd.h:\n", true, originalsOf),
            "a.o a.d: my\\ $$a.cpp \\\n \\#b.h \\\n c.h \\\n d.h\n\\#b.h:\nc.h:\nd.h:\n");
}

TEST(DependencyFile, SurvivesALineBreakAfterALongTarget) {
  auto originalsOf = [](const std::string &) { return Words{"a.cpp"}; };
  EXPECT_EQ(restoreDependencies("long.o: \\\n staged.cpp\n", false, originalsOf), "long.o: a.cpp\n");
}

} // namespace
} // namespace arc::rewriter
