// A file and a draft for it, made without Clang, for the tests of what turns edits into text.
#pragma once

#include "emit/render.h"

#include <gtest/gtest.h>
#include <llvm/ADT/StringExtras.h>

namespace arc::rewriter {

/// Its tokens are words and single signs. Comments and directives lie between them.
struct TestFile {
  explicit TestFile(const std::string &source) {
    SourceFile &file = files.emplace_back();
    file.name = file.path = "main.cpp";
    file.kind = FileKind::Dialect;
    file.includesShim = true;
    file.setText(source);
    llvm::StringRef text = file.text;
    for (unsigned at = file.contentStart(); at < text.size();) {
      llvm::StringRef rest = text.substr(at);
      unsigned length = std::max<size_t>(rest.take_while(llvm::isAlnum).size(), 1);
      if (rest.starts_with("//") || rest.starts_with("#"))
        length = rest.split('\n').first.size();
      else if (rest.starts_with("/*"))
        length = rest.find("*/") + 2;
      else if (!llvm::isSpace(rest.front()))
        tokens.tokens.push_back({rest.take_front(length),
                                 {mainFile, at, at + length},
                                 noExpansion,
                                 true,
                                 at && llvm::isSpace(text[at - 1])});
      at += length;
    }
    tokens.files.push_back({0, static_cast<TokenIndex>(tokens.tokens.size())});
  }
  TestFile(const TestFile &) = delete;

  /// The first tokens that are spelled so.
  Span operator[](std::string_view words) const {
    for (Span span{0, 1}; span.begin < tokens.tokens.size(); span = only(span.begin + 1))
      for (; span.end <= tokens.tokens.size(); ++span.end)
        if (tokens.spell(span, ~0U) == words) return span;
    ADD_FAILURE() << "no such tokens: " << words;
    return only(0);
  }

  /// The output after its first line, which is the preface; else the error.
  std::string rendered() {
    std::vector<Diagnostic> errors;
    outputs = render(files, draft, options, errors);
    return errors.empty() ? llvm::StringRef(outputs[mainFile].text).split('\n').second.str() : errors[0].message;
  }

  std::vector<SourceFile> files;
  TokenStream tokens;
  Draft draft{tokens};
  Options options;
  std::vector<Output> outputs;
};

} // namespace arc::rewriter
