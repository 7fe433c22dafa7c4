#include "frontend/triviality.h"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Path.h>

using namespace clang;

namespace arc::rewriter {
namespace {

constexpr llvm::StringLiteral ownerMarker = "__arc_owns", targetMarker = "__arc_assigns";

class MarkerConsumer : public ASTConsumer {
public:
  explicit MarkerConsumer(std::function<bool(QualType)> ownsObjects) : ownsObjects(std::move(ownsObjects)) {}

  void HandleTagDeclDefinition(TagDecl *decl) override {
    auto *marker = dyn_cast<ClassTemplateSpecializationDecl>(decl);
    if (!marker || (marker->getName() != ownerMarker && marker->getName() != targetMarker)) return;
    ASTContext &ast = marker->getASTContext();
    const SourceManager &manager = ast.getSourceManager();
    // An atomic owner gets a better error than this header's assertion.
    StringRef asker = manager.getFilename(manager.getExpansionLoc(marker->getPointOfInstantiation()));
    if (llvm::sys::path::filename(asker) == "atomic") return;
    QualType type = marker->getTemplateArgs()[0].pack_elements().front().getAsType();
    if (ownsObjects(marker->getName() == targetMarker ? type.getNonReferenceType() : type))
      marker->addAttr(FinalAttr::CreateImplicit(ast));
  }

private:
  std::function<bool(QualType)> ownsObjects;
};

} // namespace

std::string trivialityPrelude() {
  std::string text;
  auto define = [&](StringRef marker, std::initializer_list<StringRef> traits) {
    text += llvm::formatv("template <class...> struct {0} {{};\n", marker);
    for (StringRef trait : traits)
      text += llvm::formatv("#define {0}(...) ({0}(__VA_ARGS__) && !__is_final(::{1}<__VA_ARGS__>))\n", trait, marker);
  };
  define(ownerMarker, {"__is_trivial", "__is_pod", "__is_trivially_copyable", "__is_trivially_constructible",
                       "__is_trivially_destructible", "__has_trivial_destructor", "__has_trivial_constructor",
                       "__has_trivial_copy", "__has_trivial_assign"});
  define(targetMarker, {"__is_trivially_assignable"});
  return text;
}

std::unique_ptr<ASTConsumer> trivialityConsumer(std::function<bool(QualType)> ownsObjects) {
  return std::make_unique<MarkerConsumer>(std::move(ownsObjects));
}

} // namespace arc::rewriter
