// Written types: smart pointers become plain ones, and raw pointers say that they own nothing.
#include "migration/reading/parts.h"

using namespace clang;

namespace arc::rewriter::migration {
namespace {

bool isWordStart(char c) { return llvm::isAlpha(c) || c == '_'; }

/// The `const` among the few specifiers before `offset`, with the space after it.
std::optional<Bytes> constBefore(StringRef text, unsigned offset) {
  for (StringRef before = text.take_front(offset); true;) {
    StringRef trimmed = before.rtrim();
    before = trimmed.substr(0, trimmed.find_last_not_of("abcdefghijklmnopqrstuvwxyz_") + 1);
    StringRef word = trimmed.substr(before.size());
    if (word == "const")
      return Bytes{static_cast<unsigned>(before.size()),
                   static_cast<unsigned>(text.size() - text.substr(trimmed.size()).ltrim().size())};
    if (!llvm::is_contained({"static", "extern", "inline", "thread_local", "typedef", "mutable", "virtual", "friend"},
                            word))
      return std::nullopt;
  }
}

/// A smart pointer as it is written, with its qualifier.
struct WrittenPointer {
  TypeLoc whole;
  TemplateSpecializationTypeLoc instance;
  Pointer pointer;
};

std::optional<WrittenPointer> smartPointerAt(TypeLoc type) {
  auto named = type.getAs<ElaboratedTypeLoc>();
  auto instance =
      named ? named.getNamedTypeLoc().getAs<TemplateSpecializationTypeLoc>() : TemplateSpecializationTypeLoc();
  if (!instance || instance.getTypePtr()->isTypeAlias() || !pointerIn(instance.getType()).isSmart())
    return std::nullopt;
  return WrittenPointer{type, instance, pointerIn(instance.getType())};
}

void convert(Reader &reader, const WrittenPointer &written, ClassKeys classes) {
  SourceLocation closing = written.instance.getRAngleLoc();
  Change change(reader, written.instance.getTemplateNameLoc(), "type", Site::Need::All, std::move(classes));
  Bytes head = change.bytesOf({written.whole.getBeginLoc(), written.instance.getLAngleLoc()}),
        tail = change.bytesOf(closing);
  head.end = change.text().size() - change.text().substr(head.end).ltrim().size();
  tail.begin = change.text().take_front(tail.begin).rtrim().size();
  std::string qualifiers =
      written.pointer.kind == Pointer::Kind::Weak && !reader.unqualified.contains(closing) ? "__weak" : "";
  if (std::optional<Bytes> constant = constBefore(change.text(), head.begin)) {
    change.replace(*constant, "");
    qualifiers += qualifiers.empty() ? "const" : " const";
  }
  change.replace(head, "");
  writeStar(change, tail, qualifiers);
}

/// An alias template leaves no instance, so each use tells its pattern what it serves.
void convertAlias(Reader &reader, const TemplateSpecializationType *use, const ClassKeys &classes) {
  const auto *alias = dyn_cast_or_null<TypeAliasTemplateDecl>(use->getTemplateName().getAsTemplateDecl());
  if (!alias || !reader.ownFileOf(alias->getLocation())) return;
  for (llvm::SmallVector<TypeLoc> pending{alias->getTemplatedDecl()->getTypeSourceInfo()->getTypeLoc()};
       !pending.empty();) {
    TypeLoc type = pending.pop_back_val();
    if (auto written = smartPointerAt(type); written && reader.keyOf(written->pointer.pointee).empty())
      convert(reader, *written, classes);
    if (auto instance = type.getAs<TemplateSpecializationTypeLoc>()) {
      convertAlias(reader, instance.getTypePtr(), classes);
      for (unsigned index = 0; index < instance.getNumArgs(); ++index)
        if (instance.getArgLoc(index).getArgument().getKind() == TemplateArgument::Type)
          pending.push_back(instance.getArgLoc(index).getTypeSourceInfo()->getTypeLoc());
    }
    if (TypeLoc inner = type.getNextTypeLoc()) pending.push_back(inner);
  }
}

void readInstance(Reader &reader, TemplateSpecializationTypeLoc instance) {
  StringRef name = standardNameOf(instance.getTypePtr()->getTemplateName().getAsTemplateDecl());
  bool isTrait = name.starts_with("is_") || name.starts_with("remove_") || name.starts_with("decay");
  for (unsigned index = 0; isTrait && index < instance.getNumArgs(); ++index)
    if (const TemplateArgumentLoc &argument = instance.getArgLoc(index);
        argument.getArgument().getKind() == TemplateArgument::Type &&
        argument.getArgument().getAsType()->isPointerType())
      reader.unqualified.insert(argument.getSourceRange().getEnd());
  if (name != "atomic" && name != "owner_less" && !instance.getTypePtr()->isTypeAlias()) return;
  ClassKeys classes;
  forEachPointerIn(instance.getType(), [&](Pointer pointer) {
    if (pointer.isSmart()) classes.insert(reader.keyOf(pointer.pointee));
  });
  if (instance.getTypePtr()->isTypeAlias()) return convertAlias(reader, instance.getTypePtr(), classes);
  for (const ClassKey &key : classes)
    reader.object(key, instance.getBeginLoc(), "its smart pointer is used with 'std::" + name.str() + "'");
}

void keepUnowning(Reader &reader, PointerTypeLoc pointer) {
  ClassKey key = reader.ownKeyOf(pointer.getPointeeLoc().getType());
  if (key.empty() || reader.unqualified.contains(pointer.getStarLoc()) || pointer.getType()->getContainedAutoType())
    return;
  Change change(reader, pointer.getStarLoc(), "raw", Site::Need::Any, {key});
  Bytes star = change.bytesOf(pointer.getStarLoc());
  StringRef after = change.text().substr(star.end);
  bool isJoined = !after.empty() && (isWordStart(after.front()) || after.front() == '*' || after.front() == '&');
  bool isSpaced =
      after.starts_with(' ') || (change.bindsStarToType() && !change.text().take_front(star.begin).ends_with(" "));
  change.replace(Bytes{star.end, star.end}, (isSpaced ? " " : "") + std::string("__unsafe_unretained") +
                                                (isJoined && (!isSpaced || isWordStart(after.front())) ? " " : ""));
}

/// A parameter `T **` would point to `__autoreleasing`.
void keepPointeeStrong(Reader &reader, QualType pointee, SourceLocation declarator) {
  Pointer pointer = pointerIn(pointee);
  if (pointer.kind != Pointer::Kind::Shared) return;
  Change change(reader, declarator, "pointee", Site::Need::All, {reader.keyOf(pointer.pointee)});
  unsigned at = change.bytesOf(declarator).begin;
  change.replace(Bytes{at, at}, change.text().take_front(at).ends_with(" ") ? "__strong " : " __strong");
}

/// Only a definition's parameters are variables.
void readSignature(Reader &reader, FunctionTypeLoc signature) {
  reader.unqualified.insert(signature.getReturnLoc().getUnqualifiedLoc().getEndLoc());
  for (const ParmVarDecl *parameter : signature.getParams()) {
    if (!parameter || !parameter->getTypeSourceInfo() || !parameter->getType()->isPointerType()) continue;
    if (auto array = parameter->getTypeSourceInfo()->getTypeLoc().getAsAdjusted<ArrayTypeLoc>())
      keepPointeeStrong(reader, array.getElementLoc().getType(),
                        parameter->getIdentifier() ? parameter->getLocation() : array.getLBracketLoc());
    const auto *function = dyn_cast<FunctionDecl>(parameter->getDeclContext());
    const FunctionDecl *pattern = function ? function->getTemplateInstantiationPattern() : nullptr;
    if (!function || !(pattern || function->doesThisDeclarationHaveABody()))
      reader.unqualified.insert(parameter->getTypeSourceInfo()->getTypeLoc().getEndLoc());
  }
}

} // namespace

void writeStar(Change &change, Bytes bytes, const std::string &qualifiers) {
  StringRef after = change.text().substr(bytes.end), next = after.ltrim(" \t");
  if (change.bindsStarToType()) {
    bool touches = !after.empty() && isWordStart(after.front());
    return change.replace(bytes, "*" + (qualifiers.empty() ? "" : " " + qualifiers) + (touches ? " " : ""));
  }
  bool continues = !next.empty() && (isWordStart(next.front()) || StringRef("&*(").contains(next.front()));
  // Several spaces keep a column.
  if (continues && after.size() - next.size() <= 1) bytes.end += after.size() - next.size();
  change.replace(
      bytes, " *" + qualifiers +
                 (continues && !qualifiers.empty() && !change.text().substr(bytes.end).starts_with(' ') ? " " : ""));
}

void readType(Reader &reader, TypeLoc type) {
  if (std::optional<WrittenPointer> written = smartPointerAt(type))
    convert(reader, *written, {reader.keyOf(written->pointer.pointee)});
  else if (auto instance = type.getAs<TemplateSpecializationTypeLoc>())
    readInstance(reader, instance);
  else if (auto pointer = type.getAs<PointerTypeLoc>())
    keepUnowning(reader, pointer);
  else if (auto signature = type.getAs<FunctionTypeLoc>())
    readSignature(reader, signature);
  // An alias may become a parameter's type.
  if (auto pointer = type.getAs<PointerTypeLoc>();
      pointer && isa_and_nonnull<ParmVarDecl, TypedefNameDecl>(dyn_cast<const Decl *>(reader.path.back())))
    keepPointeeStrong(reader, pointer.getPointeeLoc().getType(), pointer.getStarLoc());
  if (!type.getAs<ElaboratedTypeLoc>()) return;
  Pointer pointer = pointerIn(type.getType());
  reader.mention(reader.ownKeyOf(pointer.pointee.isNull() ? type.getType() : pointer.pointee), type.getBeginLoc());
}

} // namespace arc::rewriter::migration
