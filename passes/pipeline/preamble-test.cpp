#include "pipeline/rewrite.h"

#include "spelling/names.h"

#include <gtest/gtest.h>
#include <llvm/Support/FormatVariadic.h>

namespace arc::rewriter {
namespace {

const std::string nodeHeader = R"(#pragma once
#include <arc/arc.h>
struct Node : arc::Object {
  static Node *create();
  ARC_RETURNS_RETAINED static Node *make();
  Node *__weak parent;
  Node *__unsafe_unretained sibling;
  void (^action)();
};
void adopt(ARC_CONSUMED Node *node);
typedef Node *__weak Watcher;
#define WEAKLY(name, value) __weak auto name = value
inline Node *first(Node *node) { return node; }
)";

const std::string body = R"(
void visit(Node *root) {
  Node *node = Node::create(), *made = Node::make();
  Watcher watcher = node;
  WEAKLY(other, first(made));
  __block Node *shared = root->parent;
  @autoreleasepool { adopt(root->sibling); }
  root->action = ^{ shared = root; };
  try { TOUCH(node); } catch (...) {} __finally { node = nullptr; }
}
)";

/// Everything that an editor shows of the main file.
std::string describeMainFile(const Result &result) {
  std::string text = llvm::formatv("kind {0}\n", static_cast<int>(result.files.at(mainFile).kind));
  for (const Diagnostic &found : result.diagnostics)
    if (found.range.file == mainFile) text += llvm::formatv("{0}: {1}\n", found.range.begin, found.message);
  for (const Operation &found : result.plan.operations)
    if (found.source.file == mainFile)
      text +=
          llvm::formatv("{0} {1} {2} {3}\n", found.site, found.rewritten.begin, spellingOf(found.call), found.reason);
  for (const FunctionTable &found : result.plan.functions)
    if (found.source.file == mainFile) text += llvm::formatv("{0} {1}\n", found.name, found.rows.size());
  return text + (result.outputs.empty() ? "no output" : result.outputs[mainFile].text);
}

class PreambleTest : public testing::Test {
protected:
  PreambleTest() {
    job.file = "/project/main.cpp";
    job.shimIncludeDirectory = ARC_SHIM_INCLUDE_DIRECTORY;
    job.unsavedFiles["/project/node.h"] = nodeHeader;
  }

  /// Rewrites `text` with the cache, and expects what a whole parse gives.
  Result edit(const std::string &text) {
    job.unsavedFiles[job.file] = text;
    Result result = rewrite(job, &cache);
    EXPECT_EQ(describeMainFile(result), describeMainFile(rewrite(job)));
    return result;
  }

  Job job;
  PreambleCache cache;
};

TEST_F(PreambleTest, ServesEveryEditBelowIt) {
  std::string head = "\xEF\xBB\xBF#include \"node.h\"\r\n#define TOUCH(x) first(x)\r\n";
  EXPECT_FALSE(edit(head + body).outputs.empty());
  EXPECT_FALSE(edit(head + "void half(Node *").isPlanned);
  EXPECT_EQ(edit(head + "Node *plain() { return Node::create(); }").files[mainFile].kind, FileKind::Dialect);
  EXPECT_EQ(edit(head + "ARC_MANUAL_FILE\nvoid f(Node *) {}").files[mainFile].kind, FileKind::Manual);
  EXPECT_EQ(cache.builds, 1U);
  EXPECT_EQ(cache.headers, std::vector<std::string>{"/project/node.h"});
}

TEST_F(PreambleTest, IsBuiltAgainWhenAHeaderOrAFlagChanges) {
  std::string text = "#include \"flag.h\"\nstatic_assert(FLAG == 1);\n";
  job.unsavedFiles["/project/flag.h"] = "#define FLAG (1 + MORE)\n";
  job.compilerFlags = {"-DMORE=0"};
  EXPECT_TRUE(edit(text).isPlanned);
  job.unsavedFiles["/project/flag.h"] = "#define FLAG (2 + MORE)\n";
  EXPECT_FALSE(edit(text).isPlanned);
  job.compilerFlags = {"-DMORE=-1"};
  EXPECT_TRUE(edit(text).isPlanned);
}

TEST_F(PreambleTest, ServesAHeaderThatIsOpenedItself) {
  job.file = "/project/main.h";
  job.unsavedFiles["/project/back.h"] = "#pragma once\n#include \"main.h\"\n";
  EXPECT_TRUE(edit("#pragma once\n#include \"back.h\"\nstruct Once {};\n").isPlanned);
  EXPECT_TRUE(edit("#ifndef MAIN\n#define MAIN\n#include \"back.h\"\nstruct Once {};\n#endif\n").isPlanned);
  EXPECT_TRUE(edit("#ifndef MAIN\n#define MAIN\n#include <stddef.h>\nsize_t size;\n#endif\n").isPlanned);
  EXPECT_TRUE(cache.preamble);
}

TEST_F(PreambleTest, LeavesAnErrorInAHeaderToTheWholeParse) {
  job.unsavedFiles["/project/bad.h"] = "int broken = ;\n";
  Result result = edit("#include \"bad.h\"\nint x;\n");
  ASSERT_EQ(result.diagnostics.size(), 1U);
  EXPECT_EQ(result.files[result.diagnostics[0].range.file].path, "/project/bad.h");
}

TEST_F(PreambleTest, WaitsWithATemplateThatNeedsTheRestOfTheFile) {
  job.unsavedFiles["/project/late.h"] = "struct Late;\ntemplate <class T> int size() { return sizeof(T); }\n"
                                        "inline int lateSize() { return size<Late>(); }\n";
  EXPECT_TRUE(edit("#include \"late.h\"\nstruct Late {};\n").isPlanned);
  EXPECT_TRUE(cache.preamble);
}

} // namespace
} // namespace arc::rewriter
