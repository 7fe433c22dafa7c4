#include "frontend/parse.h"
#include "semantics/captures.h"
#include "semantics/conventions.h"
#include "semantics/library-slots.h"
#include "semantics/library.h"
#include "semantics/visible-throws.h"
#include "semantics/walks.h"

#include <gtest/gtest.h>

using namespace clang;

namespace arc::rewriter {
namespace {

/// Stand-ins for the libraries, which are known by name alone.
constexpr const char *libraryHeader = R"(
#pragma GCC system_header
namespace std { inline namespace v1 {
template <class T> struct allocator {};
template <class T> struct polymorphic_allocator {};
template <class T, class A = allocator<T>> struct vector {
  void push_back(const T &); T &operator[](int); vector &operator=(const vector &); void pop_back();
};
template <class T> struct shared_future { T get(); };
template <class T> struct shared_ptr { T *get(); };
template <class T> struct weak_ptr {};
template <class T> T &&move(T &value);
template <class T> T move(T first, T last, T out);
} }
extern "C" int puts(const char *);
extern "C" void qsort(void *);
)";

constexpr const char *head = R"(
#include <arc/arc.h>
#include "library.h"
struct Node : arc::Object {};
)";

class Parsed {
public:
  Parsed(const ASTContext &ast, const Sources &sources) : sources(sources), types(sources), ast(ast) {}

  template <class T = FunctionDecl> const T *find(StringRef name) const {
    for (const Decl *decl : ast.getTranslationUnitDecl()->noload_decls()) {
      if (const auto *pattern = dyn_cast<TemplateDecl>(decl)) decl = pattern->getTemplatedDecl();
      if (const auto *found = dyn_cast_or_null<T>(decl); found && found->getNameAsString() == name) return found;
    }
    llvm::report_fatal_error("the test declares no " + name);
  }

  QualType typeOf(StringRef variable) const { return find<VarDecl>(variable)->getType(); }

  /// The nodes of some kinds in a function, outermost first.
  template <class... Kinds> std::vector<const Expr *> nodesIn(StringRef function) const {
    std::vector<const Expr *> found;
    std::function<void(const Stmt *)> visit = [&](const Stmt *node) {
      if (isa<Kinds...>(node)) found.push_back(cast<Expr>(node));
      forEachChild(node, visit);
    };
    visit(find(function)->getBody());
    return found;
  }

  /// The functions that its steps run, with `!` after each step that may throw and `-` after each that releases.
  std::string stepsIn(StringRef function) const {
    std::vector<std::string> words;
    for (const Step &step : stepsOf(find(function)->getBody())) {
      std::string marks = std::string(step.mayThrow ? "!" : "") + (step.releasesSlots(types) ? "-" : "");
      if (step.function || !marks.empty())
        words.push_back((step.function ? step.function->getNameAsString() : "?") + marks);
    }
    return llvm::join(words, " ");
  }

  /// For each closure in it, its captures as a lambda would list them. `^` marks a `__block` variable.
  std::string capturesIn(StringRef function) const {
    std::string text;
    for (const Expr *closure : nodesIn<LambdaExpr, BlockExpr>(function)) {
      std::vector<std::string> words;
      for (const Captured &capture : capturesOf(closure))
        words.push_back(std::array{"", "&", "^"}.at(capture.kind) +
                        (capture.variable ? capture.variable->getNameAsString() : "this"));
      text += "[" + llvm::join(words, " ") + "]";
    }
    return text;
  }

  /// For each call in it, 1 if `test` holds of the callee, else 0.
  std::string calleesIn(StringRef function, llvm::function_ref<bool(const FunctionDecl *)> test) const {
    std::string text;
    for (const Expr *call : nodesIn<CallExpr>(function))
      text += test(cast<CallExpr>(call)->getDirectCallee()) ? '1' : '0';
    return text;
  }

  const Sources &sources;
  Types types;

private:
  const ASTContext &ast;
};

void withParsed(const std::string &code, llvm::function_ref<void(const Parsed &)> test) {
  Job job;
  job.file = "/project/main.cpp";
  job.compilerFlags = {"-std=c++20", "-w"};
  job.shimIncludeDirectory = "/shim";
  job.unsavedFiles = {{job.file, head + code},
                      {"/project/library.h", libraryHeader},
                      {"/shim/arc/arc.h", "namespace arc { struct Object {}; }"}};
  Result result;
  bool isParsed = false;
  parse(job, nullptr, result, {[](const Sources &, QualType) { return false; }},
        [&](ASTContext &ast, Sources &sources) {
          isParsed = true;
          test(Parsed(ast, sources));
        });
  EXPECT_TRUE(isParsed) << (result.diagnostics.empty() ? "" : result.diagnostics.front().message);
}

TEST(Steps, ComeInOrderWithTheEndsOfTemporariesAndScopes) {
  withParsed(R"(
    struct A { A() noexcept; ~A(); }; struct B { B(); ~B() noexcept(false); };
    void use(const A &, const B &) noexcept; void last() noexcept; void tidy(A *) noexcept;
    void temporaries() { use(A(), B()); last(); }
    void scopes() { A a; { B b; Node *node; } last(); }
    void extended() { const A &a = A(); last(); }
    void cleansUp() { __attribute__((cleanup(tidy))) A a; last(); }
  )",
             [](const Parsed &parsed) {
               EXPECT_EQ(parsed.stepsIn("temporaries"), "A B! use ~B! ~A last");
               EXPECT_EQ(parsed.stepsIn("scopes"), "A B! ?- ~B! last ~A");
               EXPECT_EQ(parsed.stepsIn("extended"), "A last ~A");
               EXPECT_EQ(parsed.stepsIn("cleansUp"), "A last tidy ~A");
             });
}

TEST(Steps, IncludeThoseThatAreNotWritten) {
  withParsed(R"(
    struct Range { int *begin(); int *end() noexcept; }; struct Value { Value() noexcept; Value(const Value &); };
    int make(); void takes(int = make()) noexcept; struct Filled { int member = make(); };
    void loops(Range &range) { for (int item : range) {} }
    void defaults() { takes(); Filled filled{}; }
    void captures(Value value) { [value] { make(); }; ^{ (void)&value; make(); }; }
    void unevaluated() { sizeof(make()); noexcept(make()); }
    template <class T> void dependent() { T value; }
  )",
             [](const Parsed &parsed) {
               EXPECT_EQ(parsed.stepsIn("loops"), "begin! end");
               EXPECT_EQ(parsed.stepsIn("defaults"), "make! takes make!");
               EXPECT_EQ(parsed.stepsIn("captures"), "Value! Value!");
               EXPECT_EQ(parsed.stepsIn("unevaluated"), "");
               EXPECT_EQ(parsed.stepsIn("dependent"), "?! ?!");
             });
}

TEST(Steps, ReleaseWhatADefaultedAssignmentOverwrites) {
  withParsed(R"(
    struct Text { Text &operator=(const Text &) noexcept; };
    struct Owns { Text text; Node *cells[2]; }; struct Watches { Text text; Node *__unsafe_unretained cells[2]; };
    void owns(Owns &value) { value = value; }
    void watches(Watches &value) { value = value; }
  )",
             [](const Parsed &parsed) {
               EXPECT_EQ(parsed.stepsIn("owns"), "operator=-");
               EXPECT_EQ(parsed.stepsIn("watches"), "operator=");
             });
}

TEST(Steps, HaveATargetOnlyWhereNoOverrideCanRun) {
  withParsed(R"(
    struct Base { virtual void open(); virtual void closed() final; };
    void calls(Base &base, void (*pointer)()) { base.open(); base.Base::open(); base.closed(); pointer(); }
  )",
             [](const Parsed &parsed) {
               std::string known;
               for (const Step &step : stepsOf(parsed.find("calls")->getBody())) known += step.target() ? '1' : '0';
               EXPECT_EQ(known, "0110");
             });
}

TEST(VisibleThrows, LookIntoCalleesAndTheirUnwrittenSteps) {
  withParsed(R"(
    int fails() { throw 1; } void hidden(); void quiet() { quiet(); } void takes(int = fails());
    void catches() { try { fails(); } catch (int) {} } void byDefault() { takes(); }
    void calls() { quiet(); hidden(); catches(); byDefault(); }
  )",
             [](const Parsed &parsed) {
               using enum VisibleThrows::Risk;
               VisibleThrows throws(parsed.sources);
               std::vector<VisibleThrows::Risk> risks;
               for (const Step &step : stepsOf(parsed.find("calls")->getBody())) risks.push_back(throws.of(step));
               EXPECT_EQ(risks, (std::vector{None, Unknown, Unknown, Seen}));
             });
}

TEST(Captures, AreTheSameInATemplateAsOutside) {
  std::string body = "(int value, int &same) { __block int shared; const int constant = 1; static int kept;"
                     "^{ int own = same + value + shared + constant + kept + sizeof(value); return own; };"
                     "[=, &value, sum = 1] { return same + value + sum; }; }";
  withParsed("void plain" + body + "template <class> void generic" + body, [](const Parsed &parsed) {
    EXPECT_EQ(parsed.capturesIn("plain"), "[&same value ^shared][&value sum same]");
    EXPECT_EQ(parsed.capturesIn("generic"), parsed.capturesIn("plain"));
  });
}

TEST(Captures, OfABlockFollowTheNearestLambda) {
  withParsed(R"(
    void copied(int &same) { [same] { ^{ ^{ return same; }; }; }; }
    void referred(int value) { [&] { ^{ return value; }; }; }
    void nearest(int value) { [&] { [=] { ^{ return value; }; }; }; }
    void inBlock(int &same) { ^{ [=] { return same; }; }; }
  )",
             [](const Parsed &parsed) {
               EXPECT_EQ(parsed.capturesIn("copied"), "[same][same][same]");
               EXPECT_EQ(parsed.capturesIn("referred"), "[&value][&value]");
               EXPECT_EQ(parsed.capturesIn("nearest"), "[&value][value][value]");
               EXPECT_EQ(parsed.capturesIn("inBlock"), "[&same][same]");
             });
}

TEST(LibraryTable, MatchesNamespaceClassAndName) {
  withParsed(
      R"(
    namespace mine { struct vector { void push_back(int); int &operator[](int); }; void waitAll(); int puts(); }
    std::vector<int> list; mine::vector other; std::shared_future<int> future; std::shared_ptr<int> pointer;
    void members() { list.push_back(1); list = list; list[0]; other.push_back(1); other[0]; }
    void getters() { future.get(); pointer.get(); mine::waitAll(); }
    void functions() { puts(""); __builtin_strlen(""); qsort(nullptr); mine::puts(); }
    void moves(int *value) { std::move(value); std::move(value, value, value); }
  )",
      [](const Parsed &parsed) {
        auto is = [](Known known) { return [known](const FunctionDecl *callee) { return isKnownAs(callee, known); }; };
        EXPECT_EQ(parsed.calleesIn("members", is(Known::Inserts)), "11000");
        EXPECT_EQ(parsed.calleesIn("members", is(Known::Accesses)), "00100");
        EXPECT_EQ(parsed.calleesIn("members", keepsElements), "00100");
        EXPECT_EQ(parsed.calleesIn("getters", is(Known::Accesses)), "010");
        EXPECT_EQ(parsed.calleesIn("getters", is(Known::WaitsForWork)), "100");
        EXPECT_EQ(parsed.calleesIn("functions", isHarmless), "1100");
        EXPECT_EQ(parsed.calleesIn("moves", [](auto *callee) { return roleOf(callee) == LibraryFunction::Move; }),
                  "10");
        EXPECT_TRUE(isKnownAs(parsed.typeOf("list"), Known::Container));
        EXPECT_FALSE(isKnownAs(parsed.typeOf("other"), Known::Container));
      });
}

TEST(Library, OwnsWhatItsArgumentsOwn) {
  withParsed(
      R"(
    std::vector<Node *> strong; std::vector<Node *__weak> weak; std::vector<int> numbers;
    std::vector<Node *, std::polymorphic_allocator<Node *>> custom;
    std::shared_ptr<std::vector<Node *>> shared; std::weak_ptr<std::vector<Node *>> watched;
    void appends() { strong.push_back({}); weak.push_back({}); numbers.push_back({}); custom.push_back({}); }
  )",
      [](const Parsed &parsed) {
        for (const char *name : {"strong", "shared"})
          EXPECT_TRUE(keepsAlive(parsed.typeOf(name), parsed.types)) << name;
        for (const char *name : {"weak", "numbers", "watched"})
          EXPECT_FALSE(keepsAlive(parsed.typeOf(name), parsed.types)) << name;
        EXPECT_EQ(parsed.calleesIn("appends", [&](auto *callee) { return onlyAppends(callee, parsed.types); }), "1000");
        LibrarySlots slots(parsed.types);
        auto hiddenIn = [&](StringRef name) { return slots.hiddenIn(parsed.typeOf(name)->getAsCXXRecordDecl()); };
        EXPECT_EQ(hiddenIn("shared"), LibrarySlots::Kind::Strong);
        EXPECT_EQ(hiddenIn("weak"), LibrarySlots::Kind::Weak);
        EXPECT_EQ(hiddenIn("numbers"), LibrarySlots::Kind::None);
      });
}

TEST(Types, GiveEachDeclarationItsOwnership) {
  withParsed(R"(
    class ARC_OBJECT Declared; struct Plain {}; typedef Node *__weak Watcher;
    void all(Node *, Declared *, void (^)(), Watcher, Node *__unsafe_unretained, Node **, Node *__strong *, Node *&, Plain *);
  )",
             [](const Parsed &parsed) {
               using enum Ownership;
               std::vector<Ownership> found;
               for (const ParmVarDecl *parameter : parsed.find("all")->parameters())
                 found.push_back(parsed.types.ownershipOf(parameter));
               EXPECT_EQ(found,
                         (std::vector{Strong, Strong, Strong, Weak, Unretained, Autoreleasing, Strong, Strong, None}));
             });
}

TEST(Conventions, ComeFromFamiliesAndMarks) {
  withParsed(R"(
    struct Maker : arc::Object {
      Node *newNode(); Node *newest(); ARC_RETURNS_NOT_RETAINED Node *copy(); ARC_RETURNS_RETAINED Node *make();
      Maker *initWith(); Node *initOther();
    };
    void calls(Maker *m) { m->newNode(); m->newest(); m->copy(); m->make(); m->initWith(); m->initOther(); }
  )",
             [](const Parsed &parsed) {
               auto of = [&](const FunctionDecl *callee) { return conventionOf(callee, parsed.types); };
               EXPECT_EQ(parsed.calleesIn("calls", [&](auto *callee) { return of(callee).returnsRetained; }), "100110");
               EXPECT_EQ(parsed.calleesIn("calls", [&](auto *callee) { return of(callee).consumesThis; }), "000010");
             });
}

} // namespace
} // namespace arc::rewriter
