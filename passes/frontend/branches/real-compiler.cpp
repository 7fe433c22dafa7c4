#include "frontend/branches/real-compiler.h"

#include "frontend/invocation.h"
#include "frontend/prelude.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Program.h>

namespace arc::rewriter {
namespace {

constexpr llvm::StringLiteral standardInputName = "<stdin>";
constexpr const char *askingVariable = "ARC_ASKING_COMPILER";

/// The compiler is shown the dialect as Clang is, so that tests of its words come out the same.
std::vector<std::string> preprocessorArguments(const Job &job, bool leavesMacros) {
  std::vector<std::string> words{"-E", "-dD", "-dI", "-w", "-DARC_PARSING", parserStandard};
  for (const DialectMacro &macro : dialectMacros()) words.push_back(llvm::formatv("-D{0}={0}", macro.name));
  for (const auto &flags : {job.compilerFlags, job.flagsUnknownToClang})
    for (const std::string &flag : flags) words.push_back(flag == "-fblocks" ? "-D__BLOCKS__" : flag);
  if (leavesMacros) {
    // GCC 12 crashes on OpenMP's pragmas in this mode.
    if (llvm::is_contained(words, "-fopenmp")) words.insert(words.end(), {"-fno-openmp", openMpMacro});
    words.emplace_back("-fdirectives-only");
  }
  if (!job.shimIncludeDirectory.empty()) words.insert(words.end(), {"-isystem", job.shimIncludeDirectory});
  words.insert(words.end(), {"-x", "c++", job.file == standardInputName ? "-" : job.file});
  return words;
}

class ScratchFile {
public:
  explicit ScratchFile(llvm::StringRef text) {
    int descriptor = -1;
    if (llvm::sys::fs::createTemporaryFile("arc-rewrite", "", descriptor, path)) return;
    remover.setFile(path);
    llvm::raw_fd_ostream stream(descriptor, /*shouldClose=*/true);
    (stream << text).flush();
    isWritten = !stream.has_error();
    stream.clear_error();
  }

  llvm::SmallString<128> path;
  bool isWritten = false;

private:
  llvm::FileRemover remover;
};

std::unique_ptr<llvm::MemoryBuffer> preprocess(const Job &job, bool leavesMacros) {
  std::string quoted;
  llvm::raw_string_ostream stream(quoted);
  for (const std::string &word : preprocessorArguments(job, leavesMacros)) {
    llvm::sys::printArg(stream, word, /*Quote=*/true);
    stream << '\n';
  }
  ScratchFile arguments(quoted), output("");
  ScratchFile input(job.file == standardInputName ? job.unsavedFiles.begin()->second : "");
  if (!arguments.isWritten || !output.isWritten || !input.isWritten) return nullptr;

  // LLVM cannot start a program in another folder.
  std::string setting = std::string(askingVariable) + "=1", responseFile = ("@" + arguments.path).str();
  std::vector<llvm::StringRef> words{"/usr/bin/env", "-C", job.directory, setting};
  if (job.directory.empty()) words[2] = ".";
  llvm::append_range(words, job.compiler);
  words.emplace_back(responseFile);
  if (llvm::sys::ExecuteAndWait(words.front(), words, std::nullopt, {input.path.str(), output.path.str(), ""}) != 0)
    return nullptr;
  auto text = llvm::MemoryBuffer::getFile(output.path);
  return text ? std::move(*text) : nullptr;
}

/// A line marker's file name, which both compilers write as a string literal.
std::string unescaped(llvm::StringRef name) {
  std::string plain;
  while (!name.empty()) {
    bool isEscape = name.consume_front("\\") && !name.empty();
    if (unsigned code = 0; isEscape && !name.take_front(3).getAsInteger(8, code)) {
      plain += static_cast<char>(code);
      name = name.substr(3);
    } else if (!name.empty()) {
      plain += isEscape && name.front() == 'n' ? '\n' : isEscape && name.front() == 't' ? '\t' : name.front();
      name = name.drop_front();
    }
  }
  return plain;
}

std::string resolved(const std::string &name, const Job &job) {
  llvm::SmallString<256> absolute(name), real;
  if (!job.directory.empty()) llvm::sys::fs::make_absolute(job.directory, absolute);
  return llvm::sys::fs::real_path(absolute, real) ? name : real.str().str();
}

} // namespace

std::optional<RealPreprocessing> RealPreprocessing::run(const Job &job, bool leavesMacros) {
  bool seesSameFiles = job.unsavedFiles.size() == (job.file == standardInputName ? 1 : 0);
  // The compiler may be arc-c++ under another name, which must not ask in turn.
  if (job.compiler.empty() || !seesSameFiles || std::getenv(askingVariable)) return std::nullopt;
  std::unique_ptr<llvm::MemoryBuffer> output = preprocess(job, leavesMacros);
  if (!output && leavesMacros) output = preprocess(job, false);
  if (!output) return std::nullopt;
  RealPreprocessing result;
  result.read(output->getBuffer(), job);
  return result;
}

void RealPreprocessing::read(llvm::StringRef output, const Job &job) {
  std::vector<std::vector<Event> *> stack{&eventsByPath[resolved(job.file, job)]};
  // Until the main file begins, its level holds the compiler's own macros.
  bool isInPreface = true;
  llvm::StringRef previousName;
  for (llvm::StringRef line : llvm::split(output, '\n')) {
    llvm::StringRef rest = line;
    unsigned number = 0;
    bool isMarker = rest.consume_front("# ") && !rest.consumeInteger(10, number) && rest.consume_front(" \"");
    Event event{isMarker ? Event::Kind::Marker : line.trim().empty() ? Event::Kind::Blank : Event::Kind::Text, number};
    if (isMarker) {
      auto [name, flags] = rest.rsplit('"');
      if (flags.starts_with(" 1")) {
        stack.push_back(&eventsByPath[resolved(unescaped(name), job)]);
        event.kind = Event::Kind::Enter;
      } else if (flags.starts_with(" 2") && stack.size() > 1) {
        stack.pop_back();
        event.kind = Event::Kind::Return;
      } else if (name != previousName) {
        event.kind = isInPreface && stack.size() == 1 ? Event::Kind::Enter : Event::Kind::Rename;
      }
      previousName = name;
      if (stack.size() == 1) isInPreface = name == "<built-in>" || name == "<command-line>";
    }
    if (stack.size() > 1 || !isInPreface) stack.back()->push_back(event);
  }
}

std::optional<std::set<unsigned>> RealPreprocessing::linesRead(const SourceFile &file, const Outline &outline) const {
  auto events = eventsByPath.find(file.name == standardInputName ? file.name : file.path);
  if (events == eventsByPath.end()) return std::nullopt;
  std::set<unsigned> offsets;
  // After a `#line`, markers count `shift` lines less than the file has.
  int64_t line = 1, shift = 0;
  for (const Event &event : events->second) {
    if (event.kind == Event::Kind::Enter) {
      line = 1;
      shift = 0;
    } else if (event.kind < Event::Kind::Blank) {
      int64_t announced = event.number + shift;
      for (const LineDirective &directive : outline.lineDirectives) {
        int64_t own = file.locate(directive.offset).line;
        if (event.kind == Event::Kind::Return || directive.number != event.number || own < line) continue;
        // Markers also repeat a line, and skip those that give nothing.
        if (event.kind == Event::Kind::Rename || announced < line - 1 || announced > own)
          shift = own + 1 - event.number;
        break;
      }
      line = event.number + shift;
    } else {
      if (event.kind == Event::Kind::Text && line > 0 && line <= std::ssize(file.lineStarts))
        offsets.insert(file.lineStarts[line - 1]);
      ++line;
    }
  }
  return offsets;
}

} // namespace arc::rewriter
