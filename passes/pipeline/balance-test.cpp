// Each test plants a fault in the plan that the lowering made, and the verifier must find it.
#include "frontend/parse.h"
#include "lowering/lower.h"
#include "verify/balance/balance.h"

#include <gtest/gtest.h>

namespace arc::rewriter {
namespace {

using Calls = std::vector<Operation>;
using Fault = std::function<void(Calls &)>;
using Choice = std::function<bool(const Operation &)>;

const std::string declarations = R"(#include <arc/arc.h>
struct Node : arc::Object { Node *init(); };
ARC_RETURNS_RETAINED Node *make() noexcept;
void risky(), safe() noexcept;
struct Lock { ~Lock(); };
)";

/// Once the sound plan has passed: the verifier's complaint about the faulty one, and the code that it points to.
std::string complaint(const std::string &code, const Fault &plant, const Options &options = {}) {
  Job job;
  job.file = "/virtual/main.cpp";
  job.shimIncludeDirectory = ARC_SHIM_INCLUDE_DIRECTORY;
  job.unsavedFiles = {{job.file, declarations + code}};
  job.options = options;
  Result result;
  std::string found = "not parsed";
  auto ownsNothing = [](const Sources &, clang::QualType) { return false; };
  parse(job, nullptr, result, {ownsNothing}, [&](clang::ASTContext &ast, Sources &sources) {
    Types types(sources);
    Unit unit{ast, sources, types, options, true, result.diagnostics};
    Draft draft(sources.tokens);
    lower(unit, draft);
    verifyBalance(unit, draft.plan);
    for (const Diagnostic &error : std::exchange(result.diagnostics, {})) ADD_FAILURE() << "sound: " << error.message;
    plant(draft.plan.operations);
    verifyBalance(unit, draft.plan);
    found.clear();
    if (result.diagnostics.empty()) return;
    const Diagnostic &error = result.diagnostics.front();
    found = llvm::StringRef(error.message).split(": ").second.split(';').first.str() + " @ " +
            llvm::StringRef(sources.textOf(error.range)).take_while(llvm::isAlnum).str();
  });
  return found;
}

bool isGuard(const Operation &call) { return call.isGuard; }
bool isAtJump(const Operation &call) { return call.duty && call.duty->jump; }
bool isAfterTry(const Operation &call) { return call.duty && call.duty->afterTry; }
bool isAtEnd(const Operation &call) {
  return llvm::is_contained({Call::Release, Call::DestroyWeak, Call::PoolPop}, call.call) && call.duty &&
         !call.duty->jump && !call.isGuard;
}
Choice is(Call kind) {
  return [=](const Operation &call) { return call.call == kind; };
}

Fault removing(const Choice &choice) {
  return [=](Calls &calls) { EXPECT_GT(std::erase_if(calls, choice), 0U); };
}

Fault changing(const Choice &choice, const std::function<void(Operation &)> &change) {
  return [=](Calls &calls) { llvm::for_each(llvm::make_filter_range(calls, choice), change); };
}

Fault doubling(const Choice &choice) {
  return [=](Calls &calls) {
    auto first = llvm::find_if(calls, choice);
    ASSERT_NE(first, calls.end());
    calls.insert(first, Operation(*first));
  };
}

/// What the lowering makes when it overlooks a step that throws.
void forgetGuards(Calls &calls) {
  removing(isGuard)(calls);
  for (Operation &call : calls)
    if (call.duty) call.duty->dismissesGuard = false;
}

const Options sjlj{.exceptions = ExceptionModel::Sjlj}, optimizing{.optimize = true};

TEST(Balance, MissingGuard) {
  EXPECT_EQ(complaint("void f() { Node *a = make(); risky(); }", forgetGuards),
            "'a' would leak if this throws @ risky");
  EXPECT_EQ(complaint("void f(Node *a) noexcept { try { Node *b = a; risky(); } catch (int) {} }", forgetGuards),
            "'b' would leak if this throws @ risky");
}

TEST(Balance, MissingGuardForStepsThatNobodyWrote) {
  for (const char *code : {
           "struct R { int *begin(), *end() noexcept; }; void f(Node *a, R &r) { for (int i : r) safe(); }",
           "int some(); void g(int = some()) noexcept; void f(Node *a) { g(); }",
           "int some(); struct S { int i = some(); }; void f(Node *a) { S s{}; }",
           "struct S { S(); }; void f(Node *a) { S all[3] = {}; }",
           "struct S { operator int(); }; void f(Node *a, S &s) { int i = s; }",
           "struct S { S(const S &); }; void f(Node *a, S &s) { [s] {}; }",
           "struct S { ~S() noexcept(false); }; void f(Node *a) { { S s; } }",
           "int some(); void f(Node *a) { asm(\"\" : : \"r\"(some())); }",
           "void end(int *); void f(Node *a) { { [[gnu::cleanup(end)]] int i; } }",
       })
    EXPECT_TRUE(complaint(code, forgetGuards).starts_with("'a' would leak if this throws")) << code;
}

TEST(Balance, GuardThatALongjmpWouldSkip) {
  EXPECT_EQ(complaint("void f(Node *a) { risky(); }",
                      changing(isGuard, [](Operation &guard) { guard.duty->unwinds = false; }), sjlj),
            "'a' would leak if this throws @ risky");
}

TEST(Balance, MissingGuardBehindADestructor) {
  EXPECT_EQ(complaint("void f(Node *a) { Lock lock; }", forgetGuards), "'a' would leak at the end of its scope @ a");
  EXPECT_EQ(complaint("void f() { __autoreleasepool { Lock lock; return; } }",
                      changing(is(Call::PoolPush), [](Operation &push) { push.duty->guardsPool = false; })),
            "the pool would leak here @ return");
}

TEST(Balance, MissingExit) {
  for (std::string jump : {"return", "break", "continue", "goto out"})
    EXPECT_EQ(complaint("void f(int n) { while (n--) { Node *a = make(); if (n == 3) " + jump + "; } out:; }",
                        removing(isAtJump)),
              "'a' would leak here @ " + jump.substr(0, jump.find(' ')));
}

TEST(Balance, MissingEndOfScope) {
  EXPECT_EQ(complaint("void f() { for (;;) { Node *__weak w; } }", removing(isAtEnd)),
            "'w' would leak at the end of its scope @ w");
  EXPECT_EQ(complaint("void f() { __autoreleasepool {} }", removing(isAtEnd)),
            "the pool would leak at the end of its scope @ ");
  EXPECT_EQ(complaint("void f() { try { risky(); } catch (Node *e) {} }", removing(isAtEnd)),
            "'e' would leak at the end of its scope @ e");
}

TEST(Balance, OwnerWithNoOperationAtAll) {
  auto forgetAll = [](Calls &calls) { calls.clear(); };
  EXPECT_EQ(complaint("void f() { Node *a = make(); }", forgetAll), "'a' would leak at the end of its scope @ a");
  EXPECT_EQ(complaint("Node *Node::init() { return nullptr; }", forgetAll), "'this' would leak here @ return");
}

TEST(Balance, MissingOpening) {
  EXPECT_EQ(complaint("void f(Node *a) {}", removing(is(Call::Retain))), "'a' would be ended, but never begun @ a");
  EXPECT_EQ(complaint("void f() { Node *__weak w; }", removing(is(Call::InitWeak))),
            "'w' would be ended, but never begun @ w");
}

TEST(Balance, DoubleRelease) {
  EXPECT_EQ(complaint("void f(Node *a) {}", doubling(isAtEnd)), "'a' would be released twice here @ ");
  EXPECT_EQ(complaint("void f(Node *a) { return; }", doubling(isAtJump)),
            "'a' would be released here twice, out of order or before its scope ends @ return");
  EXPECT_EQ(complaint("void f(Node *a) { risky(); return; }",
                      changing(isAtJump, [](Operation &call) { call.duty->dismissesGuard = false; })),
            "'a' would be released twice here: by a call, and by its guard @ return");
}

TEST(Balance, WrongOrderOrCall) {
  EXPECT_EQ(complaint("void f(Node *a, Node *b) {}", [](Calls &calls) { std::ranges::reverse(calls); }),
            "'a' would be released here before a younger variable @ ");
  EXPECT_EQ(
      complaint("void f() { Node *__weak w; }", changing(isAtEnd, [](Operation &call) { call.call = Call::Release; })),
      "'w' would be ended by the wrong call @ ");
}

TEST(Balance, MissingExitAfterAFinallyBody) {
  const char *code = "void f(Node *a, int n) { try { if (n) return; Node *b = a; return; } __finally { safe(); } }";
  for (const Options &options : {Options(), sjlj})
    EXPECT_EQ(complaint(code, removing(isAfterTry), options), "'a' would leak here @ return");
}

TEST(Balance, NoEndIsAskedForWhereControlCannotGo) {
  for (const char *body : {"try {} __finally { return; }", "try { return; } __finally {}", "throw 1;",
                           "while (true) {}", "__builtin_abort();", "again: goto again;"})
    EXPECT_EQ(complaint("void f(Node *a) noexcept { " + std::string(body) + " }", [](Calls &) {}), "") << body;
}

TEST(Balance, ReachesEveryKindOfCode) {
  for (const char *code : {
           "auto lambda = [](Node *a) { return; };",
           "void f() { ^(Node *a) { return; }; }",
           "void f() { struct Local { void g(Node *a) { return; } }; }",
           "namespace n { struct S { friend void f(S, Node *a) { return; } }; }",
           "template <class T> void f(Node *a) { return; }",
           R"(template <class T> struct S { void f(Node *, T &) noexcept; };
              template <class T> void S<T>::f(Node *a, T &all) noexcept { for (int i : all) return; }
              template struct S<int[2]>;)",
       })
    EXPECT_EQ(complaint(code, removing(isAtJump)), "'a' would leak here @ return") << code;
}

TEST(Balance, WhatOptimizationDrops) {
  auto drop = [](Operation &call) { call.dropped = "no reason"; };
  auto keep = [](Operation &call) { call.dropped.clear(); };
  EXPECT_EQ(complaint("void f(Node *a) { return; }", changing(isAtJump, keep), optimizing),
            "'a' would be released here, though it owns nothing @ return");
  EXPECT_EQ(complaint("Node *f() { Node *a = make(); safe(); return a; }", removing(is(Call::Retain)), optimizing),
            "'a' would leak here, where its release is dropped @ return");
  EXPECT_EQ(complaint("void f() { Node *a = make(); return; }", changing(isAtJump, drop), optimizing),
            "'a' would leak here, where its release is dropped @ return");
  EXPECT_EQ(complaint("void g() { risky(); } void f() { Node *a = make(); g(); }", changing(isGuard, drop), optimizing),
            "'a' would leak if this throws @ g");
}

} // namespace
} // namespace arc::rewriter
