#include "emit/test-support.h"
#include "exits/exits.h"

#include <llvm/ADT/StringExtras.h>

namespace arc::rewriter {
namespace {

using Kind = Cleanup::Kind;

/// Stands in for the lowering. A statement such as `a;` declares a variable.
struct TestFunction : TestFile {
  explicit TestFunction(const std::string &source) : TestFile("{ " + source + " }") {
    function.result.name = "result";
    function.result.holder = "handOff";
    function.result.holderType = "Holder";
  }

  CleanupIndex declare(const std::string &name, Kind kind = Kind::Release) {
    Span statement = (*this)[name + ";"];
    Cleanup cleanup;
    cleanup.kind = kind;
    cleanup.variable = name;
    cleanup.declaration = only(statement.begin);
    cleanup.guard = name + "Guard";
    cleanup.guardEdit = draft.reserve(statement);
    cleanup.line = {statement.begin};
    return cleanups.push(cleanup);
  }

  Exit &leave(const std::string &statement, ExitForm form, CleanupIndex to = noCleanups) {
    Exit &exit = function.exits.emplace_back();
    exit.form = form;
    exit.from = cleanups.top();
    exit.to = to;
    exit.statement = (*this)[statement];
    exit.placement = {{exit.statement.begin}, std::nullopt, true};
    exit.edit = draft.reserve(exit.statement);
    exit.isReturn = statement.starts_with("return");
    exit.value = Span{exit.statement.begin + 1, exit.statement.last()};
    return exit;
  }

  std::string onOneLine() {
    std::string text = rendered();
    llvm::SmallVector<llvm::StringRef> words;
    llvm::SplitString(text, words);
    return llvm::join(words, " ");
  }

  /// What is between the braces.
  std::string text(ExceptionModel model = ExceptionModel::ZeroCost) {
    cleanups.popTo(noCleanups, tokens.tokens.size() - 1);
    written = writeExits(function, draft, model);
    return llvm::StringRef(onOneLine()).drop_front(2).drop_back(2).str();
  }

  FunctionExits function;
  CleanupStack &cleanups = function.cleanups;
  WrittenExits written;
};

TEST(CleanupStack, RemembersStatesThatAreClosed) {
  TestFunction f("a; b; c;");
  CleanupIndex a = f.declare("a"), b = f.declare("b");
  f.cleanups.popTo(a, 0);
  CleanupIndex c = f.declare("c");
  f.cleanups[c].forbidsEntry = true;
  EXPECT_EQ(f.cleanups.commonState(b, c), a);
  EXPECT_EQ(f.cleanups.findEntered(b, c), &f.cleanups[c]);
  EXPECT_EQ(f.cleanups.findEntered(c, a), nullptr);
}

TEST(Exits, AScopeEndsItsVariablesNewestFirst) {
  TestFunction f("pool; a; w; work();");
  f.declare("pool", Kind::PoolPop);
  f.declare("a");
  f.declare("w", Kind::DestroyWeak);
  f.leave("work();", ExitForm::ScopeEnd);
  EXPECT_EQ(f.text(), "pool; a; w; work(); objc_destroyWeak(&w); objc_release(a); objc_autoreleasePoolPop(pool);");
}

TEST(Exits, AJumpEndsOnlyWhatItLeaves) {
  TestFunction f("a; b; break;");
  CleanupIndex loop = f.declare("a");
  f.declare("b");
  f.leave("break;", ExitForm::Jump, loop);
  EXPECT_EQ(f.text(), "a; b; objc_release(b); break;");
}

TEST(Exits, AResultIsComputedFirstAndOfferedLast) {
  for (auto [form, expected] : {
           std::pair(ExitForm::Constant, "a; objc_release(a); return x;"),
           std::pair(ExitForm::Void, "a; x; objc_release(a); return;"),
           std::pair(ExitForm::Scalar, "a; auto result = x; objc_release(a); return result;"),
           std::pair(ExitForm::Offered,
                     "a; auto result = x; objc_release(a); return objc_autoreleaseReturnValue(result);"),
           std::pair(ExitForm::InPlace, "a; ARC_AT_EXIT(aGuard, objc_release(a)); return x;"),
       }) {
    TestFunction f("a; return x;");
    f.declare("a");
    f.leave("return x;", form);
    EXPECT_EQ(f.text(), expected);
  }
}

TEST(Exits, AnExceptionGetsGuardsButLeavesPoolsOpen) {
  TestFunction f("pool; a; b; return;");
  f.declare("pool", Kind::PoolPop);
  f.declare("a");
  f.cleanups.unwindTo(noCleanups);
  f.declare("b");
  f.leave("return;", ExitForm::Jump);
  EXPECT_EQ(f.text(), "pool; a; ARC_GUARD(aGuard, objc_release(a)); b; objc_release(b); "
                      "objc_release(aGuard.take(a)); objc_autoreleasePoolPop(pool); return;");
  ASSERT_EQ(f.written.rows.size(), 1U);
  EXPECT_EQ(f.written.rows[0].action, "objc_release(a)");
}

TEST(Exits, OnlyALongjmpNeedsHelpWithADestructor) {
  for (ExceptionModel model : {ExceptionModel::ZeroCost, ExceptionModel::Sjlj}) {
    TestFunction f("text;");
    f.declare("text", Kind::Destructor);
    f.cleanups.unwindTo(noCleanups);
    EXPECT_EQ(f.text(model), model == ExceptionModel::Sjlj ? "text; ARC_UNWIND(textGuard, text);" : "text;");
  }
}

TEST(Exits, BehindADestructorAGuardReleasesAndAHolderOffers) {
  TestFunction f("a; lock; return x;");
  f.declare("a");
  f.declare("lock", Kind::Destructor);
  f.leave("return x;", ExitForm::Offered);
  EXPECT_EQ(f.text(), "a; ARC_AT_EXIT(aGuard, objc_release(a)); lock; return handOff.offer(x);");
  EXPECT_FALSE(f.written.holderDeclaration.empty());
}

TEST(Exits, AHiddenVariableIsLeftToItsGuard) {
  TestFunction f("a; return;");
  f.declare("a");
  f.cleanups.declare("a");
  f.leave("return;", ExitForm::Jump);
  EXPECT_EQ(f.text(), "a; ARC_AT_EXIT(aGuard, objc_release(a)); return;");
}

TEST(Exits, AMovedResultIsTakenFromItsGuard) {
  TestFunction f("a; return a;");
  CleanupIndex a = f.declare("a");
  f.cleanups.unwindTo(noCleanups);
  Move move{a, f.draft.reserve(only(f["return"].end)), "it is moved"};
  f.leave("return a;", ExitForm::Retained).move = move;
  EXPECT_EQ(f.text(), "a; ARC_GUARD(aGuard, objc_release(a)); return aGuard.take(a);");
}

TEST(Exits, JumpsOutOfATryShareTheirSecondStep) {
  TestFunction f("a; b; return 1; return 2;");
  f.function.result.type = "int";
  Barrier &barrier = f.function.barriers.emplace_back();
  barrier.state = "finally";
  barrier.ways = {"Way", "way"};
  barrier.result = "pending";
  barrier.label = "run";
  barrier.outside = f.declare("a");
  f.declare("b", Kind::Barrier);
  f.leave("return 1;", ExitForm::Constant);
  f.leave("return 2;", ExitForm::Constant);
  writeExits(f.function, f.draft, ExceptionModel::ZeroCost);
  f.draft.replace(f["}"], barrier.dispatch);
  EXPECT_EQ(f.onOneLine(),
            "{ a; b; pending.keep(1); way = Way::byReturn; goto run; "
            "pending.keep(2); way = Way::byReturn; goto run; "
            "if (way == Way::byReturn) { auto result = pending.take(); objc_release(a); return result; }");
}

TEST(Exits, CallsStayInStepWithTheFunctionsSize) {
  constexpr unsigned count = 40;
  std::string source;
  for (unsigned index = 0; index < count; ++index) source += "v" + std::to_string(index) + "; ";
  TestFunction f(source + "return;");
  for (unsigned index = 0; index < count; ++index) {
    f.declare("v" + std::to_string(index));
    f.leave("return;", ExitForm::Jump);
  }
  std::string text = f.text();
  EXPECT_EQ(llvm::StringRef(text).count("ARC_AT_EXIT"), count);
  EXPECT_EQ(llvm::StringRef(text).count("objc_release"), count);
}

} // namespace
} // namespace arc::rewriter
