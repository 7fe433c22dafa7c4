// Each test damages the output as a broken rule of the lowering would, and the check must notice.
#include "pipeline/rewrite.h"

#include <gtest/gtest.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Regex.h>

namespace arc::rewriter {
namespace {

const std::string prologue = R"(#include <arc/arc.h>
using arc::id;
struct Node : arc::Object { Node *init(); };
Node *get();
ARC_RETURNS_RETAINED Node *make();
void use(Node *), consume(ARC_CONSUMED Node *);
)";

/// A system header. The standard library would take most of the tests' time.
const std::string library = R"(
template <class T> struct Cell { T value; };
template <class T> void keep(T value) { new Cell<T>{value}; }
template <class F, class T> void visit(F visitor, Cell<T> &cell) { visitor(cell.value); }
)";

struct Damage {
  const char *name;
  const char *source;
  const char *pattern;     ///< Its first match after the prologue is replaced.
  const char *replacement; ///< May have `\1`.
  Problem problem;
  const char *words; ///< Of the message.
  const char *place; ///< What the source has where the error points.
};

/// Keeps the offset map true for the rest of the text.
void apply(const Damage &damage, Output &output) {
  llvm::StringRef body = llvm::StringRef(output.text).substr(output.text.find("<library.h>"));
  llvm::Regex pattern(damage.pattern);
  llvm::SmallVector<llvm::StringRef> groups;
  ASSERT_TRUE(pattern.match(body, &groups)) << body.str();
  size_t begin = groups[0].data() - output.text.data(), length = groups[0].size();
  std::string replacement = pattern.sub(damage.replacement, groups[0]);
  replacement.resize(std::max(replacement.size(), length), ' ');
  output.text.replace(begin, length, replacement);
  for (Segment &segment : output.segments)
    if (segment.output >= begin + length) segment.output += replacement.size() - length;
}

class DamagedOutput : public testing::TestWithParam<Damage> {};

TEST_P(DamagedOutput, IsRefused) {
  const Damage &damage = GetParam();
  Job job;
  job.file = "/virtual/main.cpp";
  job.compilerFlags = {"-isystem", "/virtual/system"};
  job.shimIncludeDirectory = ARC_SHIM_INCLUDE_DIRECTORY;
  std::string source = prologue + "#include <library.h>\n" + damage.source;
  job.unsavedFiles = {{job.file, source}, {"/virtual/system/library.h", library}};
  job.options.verify = job.options.lineDirectives = true;
  Result result = rewrite(job);
  ASSERT_TRUE(result.summary) << (result.diagnostics.empty() ? "" : result.diagnostics[0].message);
  for (const Diagnostic &error : verify(job, result)) FAIL() << "before the damage: " << error.message;

  ASSERT_NO_FATAL_FAILURE(apply(damage, result.outputs[mainFile]));
  std::vector<Diagnostic> errors = verify(job, result);
  ASSERT_FALSE(errors.empty()) << result.outputs[mainFile].text;
  EXPECT_EQ(errors[0].problem, damage.problem) << errors[0].message;
  EXPECT_TRUE(llvm::StringRef(errors[0].message).contains(damage.words)) << errors[0].message;
  EXPECT_EQ(source.substr(errors[0].range.begin, std::strlen(damage.place)), damage.place);
}

using enum Problem;

const Damage damages[] = {
    {"UnknownName", "void f() { use(make()); }", "arc::temporary", "arc::temporal", InvalidOutput, "temporal", "make"},
    {"ErrorInsideTheRuntime", "void f(int n) { use(make()); }", "make\\(\\)", "&n", InvalidOutput, "does not compile",
     "make()"},

    {"SlotPicksFallback",
     "struct S { Node *node; }; void show(Node *); template <class T> void show(const T &);\n"
     "void f(S &s) { show(s.node); }",
     "show\\((arc::[a-z]+\\()?s.node(\\)|.get\\(\\))?\\)", "show(s.node)", ChangedMeaning, "another 'show'", "show(s"},
    {"OtherConstructor", "struct S { S(Node *); S(arc::Object *); };\nvoid f(Node *node) { S s{node}; }", "\\{node\\}",
     "{(id)node}", ChangedMeaning, "another 'S'", "s{node}"},
    {"ConversionLeftOut", "struct S { operator int(); };\nint f(Node *n, S s) { use(n); return (int)s; }", "\\(int\\)s",
     "0", ChangedMeaning, "no longer reaches a conversion", "s; }"},
    {"CallAdded", "void extra();\nvoid f(Node *node) { use(node); }", "use\\(node\\)", "extra()", ChangedMeaning, "",
     "use(node)"},
    {"OtherOverloadInOneInstantiation",
     "void show(int), show(long), show(id);\ntemplate <class T> void log(T t) { show(t); }\n"
     "void f() { log(1); log(1L); log(get()); }",
     "show\\(int\\)", "show(int, int)", ChangedMeaning, "", "show(t)"},
    {"LibraryPicksFallback",
     "struct V { void operator()(Node *) {} void operator()(id) {} };\n"
     "void f(Cell<Node *> &cell) { visit(V(), cell); }",
     "\\(Node \\*([a-zA-Z]*)\\) \\{", "(Node *\\1, int) {", ChangedMeaning, "library code", "visit"},
    {"OtherSpecialization",
     "template <class T> struct Kind {};\ntemplate <class T> struct Kind<T *> {};\nvoid f(Node *node) { use(node); "
     "Kind<Node *> kind; }",
     "Kind<[^T;]*> kind", "Kind<arc::Strong<Node *>> kind", ChangedMeaning, "specialisation of 'Kind'", "kind"},
    {"OtherConstant", "bool f(Node *node) { use(node); return __is_pointer(Node *); }", "__is_pointer[^;]*",
     "__is_pointer(arc::Strong<Node *>)", ChangedMeaning, "'__is_pointer' is 1 here, but 0", "__is_pointer"},
    {"SplitStatic",
     "template <class T> int count(T *) { static int calls; return ++calls; }\n"
     "template <class T> struct Tag {};\nvoid f(Tag<Node *> *one, Tag<Node *> *other, Node *) { count(one); "
     "count(other); use(get()); }",
     "\\(other\\)", "((Tag<arc::Weak<Node *>> *)other)", ChangedMeaning, "'calls'", "calls"},
    {"OtherBranch", "struct S { Node *node; };\nvoid f(S s) { if constexpr (true) use(s.node); }", "true", "0",
     ChangedMeaning, "other branch", "if constexpr"},
    {"OtherRequirement", "bool f(Node *node) { use(node); return requires { node->init(); }; }", "node->init\\(\\)",
     "requires false", ChangedMeaning, "'requires'", "requires"},

    {"PlainMember", "struct S { Node *node; };", "arc::Strong<Node \\*>", "Node *", LostOwnership, "'node' is __strong",
     "node"},
    {"StrongForWeakMember", "struct S { Node *__weak node; };", "arc::Weak", "arc::Strong", LostOwnership,
     "'node' is __weak", "node"},
    {"PlainArray", "void f() { Node *nodes[2]; }", "arc::Strong<Node \\*>", "Node *", LostOwnership, "'nodes'",
     "nodes"},
    {"PlainTemplateArgument", "void f() { Cell<Node *> cell; }", "arc::Strong<Node \\*>", "Node *", LostOwnership,
     "'cell' keeps", "cell"},
    {"PlainLibraryArgument", "void f(Node *node) { keep(node); }", "keep\\([^;]*", "keep(node)", LostOwnership,
     "'keep' keeps", "keep"},
    {"LambdaCapture", "auto f(Node *node) { return [node] { use(node); }; }", "\\[node[^]]*", "[node", LostOwnership,
     "capture 'node'", "[node]"},
    {"BlockCapture", "void run(void (^)());\nvoid f(Node *node) { run(^{ use(node); }); }", "\\[node[^]]*", "[node",
     LostOwnership, "capture 'node'", "^{"},
    {"UncountedStore", "void f(Node *node) { Node *local = nullptr; local = node; }",
     "objc_storeStrong\\(&local, node\\)", "(                 local= node)", LostOwnership, "without counting",
     "local = node"},
    {"NoWeakLoad", "void f() { __weak Node *watcher; use(watcher); }", "objc_loadWeakRetained\\(&", "(", LostOwnership,
     "is __weak", "watcher); }"},
    {"StrongStoreToWeak", "void f(Node *node) { __weak Node *watcher; watcher = node; }", "objc_storeWeak",
     "objc_storeStrong", LostOwnership, "is __weak", "watcher = "},
    {"WrongView", "auto f() { __weak Node *watcher; return Cell<Node *__weak *>{&watcher}; }", "&arc::asWeak",
     "(arc::Weak<Node *> *)&arc::asStrong", LostOwnership, "is __weak", "watcher}"},

    {"NoTemporary", "void f() { use(make()); }", "arc::temporary", "", LostOwnership, "is +1", "make"},
    {"NoAdoption", "struct S { Node *node = new Node; };", "arc::adopt", "", LostOwnership, "is +1", "new"},
    {"NoRetainBeforeAdoption", "struct S { Node *node; S(Node *n) : node(n) {} };", "adopt\\(objc_retain", "adopt(",
     LostOwnership, "is +0", "n) {}"},
    {"NoRetainOfLocal", "void f(Node *node) { Node *copy = node; }", "= objc_retain", "=", LostOwnership, "is +0",
     "node; }"},
    {"NoRetainOfParameter", "void f(Node *node) { use(node); }", "objc_retain\\(node\\);", "", LostOwnership, "is +0",
     "{ use"},
    {"NoRetainOfConsumed", "void f(Node *node) { consume(node); }", "consume\\(objc_retain", "consume(", LostOwnership,
     "is +0", "node); }"},
    {"NoRetainOfReceiver", "void f(Node *node) { node->init(); }", "objc_retain\\(node\\)->", "           (node)->",
     LostOwnership, "is +0", "node->"},
    {"NoReleaseOfDiscarded", "void f() { make(); }", "objc_release", "", LostOwnership, "is +1", "make"},
    {"NoClaim", "void f() { use(get()); }", "objc_retainAutoreleasedReturnValue", "", LostOwnership, "is +0", "get"},
    {"ClaimOfOwned", "void f() { Node *node = make(); }", "= make\\(\\)", "= objc_retain(make())", LostOwnership,
     "is +1", ""},
    {"NoClaimFromBlock", "void f(Node *(^block)()) { use(block()); }", "objc_retainAutoreleasedReturnValue", "",
     LostOwnership, "is +0", ""},
    {"NoClaimFromPointer", "void f(Node *(*pointer)()) { use(pointer()); }", "objc_retainAutoreleasedReturnValue", "",
     LostOwnership, "is +0", "pointer()"},
    {"NoClaimInPlace", "void f(bool b) { (void)(b && (use(get()), b)); }",
     "arc::temporary\\(objc_retainAutoreleasedReturnValue", "(", LostOwnership, "take over", "get"},
    {"NoReleaseOfNamedValue", "void f() noexcept { use(get()); }", "objc_release\\(node\\)", "", LostOwnership, "is +1",
     ""},
    {"NoOffer", "Node *f() { return new Node; }", "objc_autoreleaseReturnValue", "", LostOwnership, "is +1", "new"},
};

INSTANTIATE_TEST_SUITE_P(Rules, DamagedOutput, testing::ValuesIn(damages),
                         [](const auto &test) { return test.param.name; });

} // namespace
} // namespace arc::rewriter
