// Reading and writing whole files, with errors that name the file and the cause.
#pragma once

#include <llvm/Support/Error.h>

#include <map>

namespace arc::rewriter {

/// `-` is standard input.
llvm::Expected<std::string> readFile(const std::string &path);

/// The file ends up with all of the text or stays as it was. It keeps its permissions, and a symbolic link is
/// followed. `-` is standard output.
llvm::Error writeFile(const std::string &path, llvm::StringRef text);

/// Replaces all these files, or none. Both maps are by real path.
llvm::Error writeFiles(const std::map<std::string, std::string> &texts,
                       const std::map<std::string, std::string> &originals);

/// Adds to what the file or stream holds. `-` is standard output.
llvm::Error appendToFile(const std::string &path, llvm::StringRef text);

/// Makes missing folders, and leaves alone a file that has this text already.
llvm::Error updateFile(const std::string &path, llvm::StringRef text);

/// Without `.` and `..`; links are not followed. An empty `directory` is the current one.
std::string absolutePath(llvm::StringRef path, llvm::StringRef directory = {});

/// With links followed as far as the path exists.
std::string realPath(llvm::StringRef path, llvm::StringRef directory = {});

std::string withExtension(llvm::StringRef file, llvm::StringRef extension);

/// The way from `directory` to `path`, both absolute.
std::string relativePath(const std::string &path, const std::string &directory);

} // namespace arc::rewriter
