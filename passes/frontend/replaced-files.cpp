#include "frontend/replaced-files.h"

using namespace clang;

namespace arc::rewriter {
namespace {

class ReplacedFile : public llvm::vfs::File {
public:
  ReplacedFile(llvm::vfs::Status description, StringRef text) : description(std::move(description)), text(text) {}

  llvm::ErrorOr<llvm::vfs::Status> status() override { return description; }
  std::error_code close() override { return {}; }
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const Twine &name, int64_t, bool, bool) override {
    return llvm::MemoryBuffer::getMemBufferCopy(text, name);
  }

private:
  llvm::vfs::Status description;
  StringRef text;
};

/// Goes by a file's identity, since an include may reach it through a link.
class ReplacingFileSystem : public llvm::vfs::ProxyFileSystem {
public:
  ReplacingFileSystem(FileSystemRef files, const std::map<std::string, std::string> &replacements)
      : ProxyFileSystem(std::move(files)) {
    for (const auto &[path, text] : replacements)
      if (auto original = getUnderlyingFS().status(path)) texts.emplace(original->getUniqueID(), text);
  }

  llvm::ErrorOr<llvm::vfs::Status> status(const Twine &path) override {
    auto original = ProxyFileSystem::status(path);
    auto text = original ? texts.find(original->getUniqueID()) : texts.end();
    return text == texts.end() ? original : llvm::vfs::Status::copyWithNewSize(*original, text->second.size());
  }

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const Twine &path) override {
    auto file = ProxyFileSystem::openFileForRead(path);
    if (!file) return file;
    auto original = (*file)->status();
    auto text = original ? texts.find(original->getUniqueID()) : texts.end();
    if (text == texts.end()) return file;
    return std::make_unique<ReplacedFile>(llvm::vfs::Status::copyWithNewSize(*original, text->second.size()),
                                          text->second);
  }

private:
  std::map<llvm::sys::fs::UniqueID, StringRef> texts;
};

} // namespace

FileSystemRef withReplacements(FileSystemRef files, const std::map<std::string, std::string> &replacements) {
  if (replacements.empty()) return files;
  return llvm::makeIntrusiveRefCnt<ReplacingFileSystem>(std::move(files), replacements);
}

} // namespace arc::rewriter
