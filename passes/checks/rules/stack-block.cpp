// arc-stack-block: a capturing block that may outlive its frame without having been copied.
#include "checks/analysis/escapes.h"
#include "checks/fixes.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

constexpr size_t mostCapturesNamed = 4;

void noteCaptures(const Program &program, ArrayRef<Captured> captures, Diagnostic &diagnostic) {
  auto names = llvm::map_range(captures.take_front(mostCapturesNamed), [](const Captured &capture) {
    return capture.variable ? quoted(capture.variable) : "'this'";
  });
  diagnostic.notes.push_back(
      program.note(captures.front().location, "it captures " + llvm::join(llvm::to_vector(names), ", ") +
                                                  (captures.size() > mostCapturesNamed ? " and more" : "") +
                                                  ", so it is made on the stack"));
}

void offerCopy(const Program &program, const MissedCopy &missed, Diagnostic &diagnostic) {
  if (missed.kind == MissedCopy::None) return;
  const Index &index = program.index;
  const Expr *value = index.get(missed.value);
  SourceRange range = value->getSourceRange();
  if (index[missed.value].body->kind != FileKind::Dialect) {
    FixBuilder(program, "copy the block; its holder must release it")
        .needsPointerAt(missed.value)
        .wrap(range, "Block_copy(", ")")
        .addTo(diagnostic);
  } else if (missed.kind == MissedCopy::Store) {
    if (missed.variable)
      FixBuilder(program, "make " + quoted(missed.variable) + " strong, so that it copies the block")
          .removeQualifier(missed.variable)
          .addTo(diagnostic);
  } else if (missed.kind == MissedCopy::Variadic) {
    FixBuilder(program, "cast it to arc::id, which copies it")
        .needsPointerAt(missed.value)
        .castTo(value, "(arc::id)")
        .addTo(diagnostic);
  } else {
    FixBuilder fix(program, "copy and retain the block; its receiver must take it back with __bridge_transfer");
    const auto *cast = index.parentAs<ExplicitCastExpr>(index.withWrappers(missed.value));
    if (const auto *written = dyn_cast_or_null<CStyleCastExpr>(cast))
      fix.replace({written->getLParenLoc(), written->getRParenLoc()}, "(__bridge_retained void *)");
    else
      fix.castTo(value, "(__bridge_retained void *)");
    fix.needsPointerAt(missed.value).addTo(diagnostic);
  }
}

} // namespace

void checkStackBlock(const Program &program) {
  Escapes escapes(program);
  for (Position position : program.index.closures) {
    const auto *literal = program.index.get<BlockExpr>(position);
    if (!literal || program.index.capturesOf(literal).empty()) continue;
    Position scope = program.index.scopeAround(position);
    std::vector<Escape> found = escapes.ofValue(position, scope, Cargo::StackBlock);
    if (found.empty()) continue;
    Diagnostic &diagnostic = program.report(Problem::StackBlock, position,
                                            found.front().kind == Escape::Used
                                                ? "this block is used after its scope has ended, and was never copied"
                                                : "this block may outlive its frame without having been copied");
    noteCaptures(program, program.index.capturesOf(literal), diagnostic);
    escapes.explain(found.front(), scope, "the block dies here", diagnostic);
    offerCopy(program, found.front().trail.missedCopy, diagnostic);
  }
}

} // namespace arc::rewriter::checks
