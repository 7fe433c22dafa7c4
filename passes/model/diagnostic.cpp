#include "model/diagnostic.h"

#include <algorithm>
#include <array>

namespace arc::rewriter {
namespace {

using enum Problem;
using enum Severity;

constexpr auto problems = std::to_array<ProblemInfo>({
    {StackBlock, "arc-stack-block", Warning, "A capturing block may outlive its frame without having been copied"},
    {StackCapture, "arc-stack-capture", Warning, "A closure outlives a local or an argument that it refers to"},
    {OutlivedThis, "arc-outlived-this", Warning, "A lambda may outlive the object whose 'this' it uses"},
    {DyingThis, "arc-dying-this", Warning, "A destructor lets 'this' escape"},
    {ReleasedClosure, "arc-released-closure", Warning, "A running closure releases itself, and then uses a capture"},
    {FreedInUse, "arc-freed-in-use", Warning, "An object is released while a reference into it is still used"},
    {UnheldReceiver, "arc-unheld-receiver", Warning, "A method uses 'this' after a callback that may have released it"},
    {Noescape, "arc-noescape", Warning, "An ARC_NOESCAPE parameter escapes"},
    {RetainCycle, "arc-retain-cycle", Warning, "An object stores a closure or a child that holds it strongly"},
    {RepeatedWeak, "arc-repeated-weak", Warning, "A weak variable is read again as if it could not have changed"},
    {NullWeak, "arc-null-weak", Warning, "A weak variable is dereferenced with no test for null"},
    {UnownedObject, "arc-unowned-object", Warning, "A fresh object is stored only where nothing owns it"},
    {UnmarkedDeclaration, "arc-unmarked-declaration", Warning,
     "A managed class is forward-declared without ARC_OBJECT in a header"},
    {Dangling, "arc-dangling", Warning, "An unretained variable or a 'void *' outlives the only owner of its object"},
    {OutlivedValue, "arc-outlived-value", Warning, "An object that lives by value is given an owner that outlives it"},
    {PoolEscape, "arc-pool-escape", Warning, "An autoreleasing variable is written inside a pool that it outlives"},
    {RawMemory, "arc-raw-memory", Warning, "Storage that owns objects is treated as bytes"},
    {BadQualifier, "arc-bad-qualifier", Error, "An ownership qualifier stands where it has no meaning"},
    {OwnershipMismatch, "arc-ownership-mismatch", Error, "A pointer refers to a slot of another ownership"},
    {ManualCall, "arc-manual-call", Error, "An object is retained, released or deleted by hand"},
    {StackObject, "arc-stack-object", Error, "An object of a managed class is made with new[] or placement new"},
    {UnionMember, "arc-union-member", Error, "A union member owns an object"},
    {JumpIntoScope, "arc-jump-into-scope", Error, "A jump passes an owning declaration or enters a pool"},
    {ConventionMismatch, "arc-convention-mismatch", Error, "A +1 or consuming function is used as a plain one"},
    {UnknownConvention, "arc-unknown-convention", Error, "No profile says who owns an object that a library gives"},
    {Unsupported, "arc-unsupported", Error, "The construct cannot be rewritten correctly"},
    {InvalidOutput, "arc-invalid-output", Error, "The rewritten code does not compile"},
    {ChangedMeaning, "arc-changed-meaning", Error,
     "The rewritten code has another overload, specialisation or constant"},
    {LostOwnership, "arc-lost-ownership", Error, "The rewritten code does not count an object as the source asks"},
    {Compiler, "", Error, "The input is not valid"},
});

} // namespace

std::span<const ProblemInfo> allProblems() { return problems; }

const ProblemInfo &describe(Problem problem) { return *std::ranges::find(problems, problem, &ProblemInfo::problem); }

bool hasErrors(std::span<const Diagnostic> diagnostics) {
  return std::ranges::find(diagnostics, Error, &Diagnostic::severity) != diagnostics.end();
}

} // namespace arc::rewriter
