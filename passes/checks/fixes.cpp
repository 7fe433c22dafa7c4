#include "checks/fixes.h"

#include <clang/Basic/CharInfo.h>

using namespace clang;

namespace arc::rewriter::checks {

Range FixBuilder::written(SourceRange range) {
  Range found = program.sources.writtenRangeOf(range);
  if (!found.isValid() || program.sources.files[found.file].kind == FileKind::System) abandon();
  return found;
}

std::string FixBuilder::textOf(SourceRange range) { return std::string(program.sources.textOf(written(range))); }

FixBuilder &FixBuilder::replace(SourceRange range, std::string text) {
  fix.replacements.push_back({written(range), std::move(text)});
  return *this;
}

FixBuilder &FixBuilder::insertBefore(SourceRange range, std::string text) {
  Range at = written(range);
  fix.replacements.push_back({{at.file, at.begin, at.begin}, std::move(text)});
  return *this;
}

FixBuilder &FixBuilder::insertAfter(SourceRange range, std::string text) {
  Range at = written(range);
  fix.replacements.push_back({{at.file, at.end, at.end}, std::move(text)});
  return *this;
}

FixBuilder &FixBuilder::wrap(SourceRange range, std::string before, std::string after) {
  return insertBefore(range, std::move(before)).insertAfter(range, std::move(after));
}

FixBuilder &FixBuilder::declareBefore(Position position, const std::string &declaration) {
  const Index &index = program.index;
  Position statement = position;
  while (index[statement].parent != nowhere && !index.parentAs<CompoundStmt>(statement)) {
    statement = index[statement].parent;
    const auto *choice = index.get<IfStmt>(statement);
    if (choice ? choice->hasInitStorage() || choice->hasVarStorage()
               : !isa<Expr, DeclStmt, ReturnStmt>(index[statement].stmt))
      abandon();
  }
  // A jump may not pass the new variable.
  Position scope = index[statement].parent;
  if (scope == nowhere || index.parentAs<SwitchStmt>(scope) || index[position].body->hasLabels ||
      program.order.dominatedUntil(position) != program.order.dominatedUntil(statement))
    abandon();
  Range at = isPossible ? written(index[statement].stmt->getBeginLoc()) : Range();
  if (!isPossible) return *this;
  fix.replacements.push_back({{at.file, at.begin, at.begin}, declaration + gapBefore(at)});
  return *this;
}

std::string FixBuilder::gapBefore(Range range) const {
  const SourceFile &file = program.sources.files[range.file];
  LineColumn place = file.locate(range.begin);
  StringRef before = file.line(place.line).substr(0, place.column - 1);
  return before.trim().empty() ? std::string(file.lineEnding()) + before.str() : " ";
}

FixBuilder &FixBuilder::prependTo(const CompoundStmt *body, ArrayRef<std::string> statements) {
  Range first = program.sources.rangeOf(body->body_empty() ? body->getRBracLoc() : body->body_front()->getBeginLoc());
  std::string gap = first.isValid() ? gapBefore(first) : " ";
  return insertAfter(body->getLBracLoc(), gap + llvm::join(statements, gap));
}

FixBuilder &FixBuilder::castTo(const Expr *value, const std::string &cast) {
  if (!isa<BinaryOperator, AbstractConditionalOperator>(value->IgnoreImplicit()))
    return insertBefore(value->getSourceRange(), cast);
  return wrap(value->getSourceRange(), cast + "(", ")");
}

FixBuilder &FixBuilder::removeTokensBefore(SourceLocation location, unsigned count) {
  Range range = written(location);
  if (!isPossible) return *this;
  StringRef before = StringRef(program.sources.files[range.file].text).take_front(range.begin);
  for (; count > 0; --count) {
    before = before.rtrim();
    if (!before.consume_back("&") && !before.consume_back(",")) abandon();
  }
  fix.replacements.push_back({{range.file, static_cast<unsigned>(before.size()), range.begin}, ""});
  return *this;
}

FixBuilder &FixBuilder::removeQualifier(const ValueDecl *decl) {
  const auto *declarator = dyn_cast_or_null<DeclaratorDecl>(decl);
  const auto *variable = dyn_cast_or_null<VarDecl>(decl);
  bool isRedeclared =
      variable && (variable->getMostRecentDecl() != variable->getFirstDecl() || variable->hasExternalStorage());
  std::optional<TokenIndex> token;
  if (declarator && !isRedeclared && isDeclaredAlone(program, declarator))
    for (const AnnotateAttr *mark : decl->specific_attrs<AnnotateAttr>())
      if (ownershipOfMark(mark) != Ownership::None) token = program.sources.tokenAt(mark->getLocation());
  if (!token || !program.sources.tokens[*token].isWritten) {
    abandon();
    return *this;
  }
  Range range = program.sources.tokens[*token].range;
  if (program.sources.files[range.file].text[range.end] == ' ') ++range.end;
  fix.replacements.push_back({range, ""});
  return *this;
}

void FixBuilder::qualifyDeclarator(const DeclaratorDecl *decl, Ownership ownership) {
  if (!decl || !decl->getTypeSourceInfo() || !program.types.isDialect(decl) || isInstantiated(decl) ||
      program.types.writtenOwnership(decl) != Ownership::None || !isDeclaredAlone(program, decl))
    return abandon();
  TypeLoc type = decl->getTypeSourceInfo()->getTypeLoc().getUnqualifiedLoc();
  SourceLocation at;
  if (auto pointer = type.getAs<PointerTypeLoc>()) at = pointer.getStarLoc();
  if (auto reference = type.getAs<LValueReferenceTypeLoc>()) at = reference.getAmpLoc();
  if (type.getAs<ArrayTypeLoc>() && isa<ParmVarDecl>(decl)) at = decl->getLocation();
  if (at.isInvalid() || !decl->getType()->getPointeeType()->isPointerType()) return abandon();
  Range range = written(at);
  bool followsWord = isPossible && isAsciiIdentifierContinue(program.sources.files[range.file].text[range.begin - 1]);
  insertBefore(at, (followsWord ? " " : "") + qualifierOf(ownership) + " ");
}

FixBuilder &FixBuilder::qualifyPointee(const ValueDecl *decl, Ownership ownership) {
  const auto *parameter = dyn_cast<ParmVarDecl>(decl);
  const auto *function = parameter ? dyn_cast<FunctionDecl>(parameter->getDeclContext()) : nullptr;
  if (!function) {
    for (const Decl *each : decl->redecls()) qualifyDeclarator(dyn_cast<DeclaratorDecl>(each), ownership);
    return *this;
  }
  if (const auto *method = dyn_cast<CXXMethodDecl>(function); method && method->isVirtual()) abandon();
  for (const FunctionDecl *each : function->redecls())
    qualifyDeclarator(each->getParamDecl(parameter->getFunctionScopeIndex()), ownership);
  return *this;
}

FixBuilder &FixBuilder::removeStatement(Position position) {
  Range range = written(program.index[position].stmt->getSourceRange());
  return isPossible ? removeStatement(range) : *this;
}

FixBuilder &FixBuilder::removeStatement(Range expression) {
  StringRef text = program.sources.files[expression.file].text, rest = text.drop_front(expression.end).ltrim();
  if (!rest.consume_front(";")) abandon();
  Range range{expression.file, expression.begin, static_cast<unsigned>(text.size() - rest.size())};
  StringRef before = text.take_front(range.begin).rtrim(" \t"), after = text.drop_front(range.end).ltrim(" \t\r");
  if (before.ends_with("\n") && after.consume_front("\n"))
    range = {range.file, static_cast<unsigned>(before.size()), static_cast<unsigned>(text.size() - after.size())};
  fix.replacements.push_back({range, ""});
  return *this;
}

FixBuilder &FixBuilder::needsPointerAt(Position position) {
  if (!program.isInstantiated(position)) return *this;
  const auto *function = dyn_cast<FunctionDecl>(program.index[position].body->outermost().decl);
  const FunctionDecl *pattern = function ? function->getTemplateInstantiationPattern() : nullptr;
  SourceRange range = program.index[position].stmt->getSourceRange();
  for (llvm::SmallVector<const Stmt *> pending{pattern ? pattern->getBody() : nullptr}; !pending.empty();) {
    const Stmt *node = pending.pop_back_val();
    if (!node) continue;
    const auto *expr = isa<CXXThisExpr>(node) ? nullptr : dyn_cast<Expr>(node);
    QualType type = expr && expr->getSourceRange() == range ? expr->getType() : QualType();
    if (!type.isNull() && (type->isPointerType() || type->isBlockPointerType())) return *this;
    if (const auto *block = dyn_cast<BlockExpr>(node)) pending.push_back(block->getBody());
    llvm::append_range(pending, node->children());
  }
  abandon();
  return *this;
}

bool FixBuilder::addTo(Diagnostic &diagnostic) {
  // A macro that uses its argument twice asks for the same edit twice.
  std::set<std::pair<Range, std::string>> seen;
  std::erase_if(fix.replacements, [&](const Replacement &each) { return !seen.emplace(each.range, each.text).second; });
  if (isPossible) diagnostic.fixes.push_back(std::move(fix));
  return isPossible;
}

std::string FreshNames::make(StringRef prefix, StringRef name, Position position) {
  name = name.trim('_');
  std::string stem = prefix.str() + name.take_front().upper() + name.substr(1).str();
  unsigned &count = counts[{&program.index[position].body->outermost(), stem}];
  while (true) {
    std::string candidate = ++count == 1 ? stem : stem + std::to_string(count);
    if (!program.unit.sources.isSpelledAnywhere(candidate, program.unit.ast)) return candidate;
  }
}

std::string FreshNames::strongCopyOf(const Expr *slot, Position position) {
  const Invocation getter = invocationOf(slot);
  const ValueDecl *variable = getter ? getter.function : namedBy(slot);
  StringRef name = variable && variable->getIdentifier() ? variable->getName() : "";
  if (getter) name.consume_front("get");
  name.consume_front("weak");
  return make("strong", name, position);
}

std::string FreshNames::self(Position position) {
  const Sources &sources = program.sources;
  bool isTaken = sources.hasNamedMacro("self", program.unit.ast);
  SourceRange function = program.index[position].body->outermost().decl->getSourceRange();
  std::optional<TokenIndex> first = sources.tokenAt(function.getBegin()), last = sources.tokenAt(function.getEnd());
  for (TokenIndex at = first.value_or(0); at < last.value_or(0); ++at) isTaken |= sources.tokens.is(at, "self");
  return isTaken ? make("strong", "this", position) : "self";
}

bool isDeclaredAlone(const Program &program, const DeclaratorDecl *decl) {
  if (isa<ParmVarDecl>(decl)) return true;
  const TokenStream &tokens = program.sources.tokens;
  std::optional<TokenIndex> first = program.sources.tokenAt(decl->getBeginLoc());
  std::optional<TokenIndex> name = program.sources.tokenAt(decl->getLocation());
  std::optional<TokenIndex> last = program.sources.tokenAt(decl->getEndLoc());
  if (!first || !name || !last) return false;
  int angles = 0;
  for (TokenIndex token = *first; token < *name; ++token) {
    angles += int(tokens.is(token, "<")) - int(tokens.is(token, ">"));
    if (angles == 0 && tokens.is(token, ",")) return false;
  }
  return !tokens.is(*last + 1, ",");
}

} // namespace arc::rewriter::checks
