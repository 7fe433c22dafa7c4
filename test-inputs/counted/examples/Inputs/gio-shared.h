// The indexer's documents and text handling, which count nothing.
#pragma once

#include "example.h"
#include <glib-object.h>
#include <memory>
#include <stdexcept>
#include <string_view>

using example::mix;
using example::step;

struct Source {
  const char *path, *text;
};

// A line that begins with '>' links to another document.
inline constexpr Source sources[] = {
    {"guide/intro.txt", "objects count owners\n>weak.txt\n>../notes/cycles.txt\n"},
    {"guide/weak.txt", "weak pointers watch objects\nthey are not owners\n>intro.txt\n"},
    {"guide/logo.png", "PNG"},
    {"notes/cycles.txt", "cycles leak objects\nweak pointers break cycles\n>../guide/weak.txt\n>lost.txt\n"},
    {"notes/draft.txt", "DRAFT\nowners of owners\n"},
    {"notes/broken.txt", "this begins well\n>cycles.txt\nand ends \xff badly\n"},
    {"notes/pools.txt", "pools delay releases\n>cycles.txt\n"},
};

struct FreeText {
  void operator()(char *text) const { g_free(text); }
};
using Text = std::unique_ptr<char, FreeText>;

struct ReadError : std::runtime_error {
  using runtime_error::runtime_error;
};

inline void throwIfSet(GError *error, const char *name) {
  if (!error) return;
  g_error_free(error);
  throw ReadError(name);
}

template <class Visit> void forEachWord(std::string_view line, Visit visit) {
  while (!line.empty()) {
    const std::size_t end = line.find(' ');
    visit(line.substr(0, end));
    line.remove_prefix(end == line.npos ? line.size() : end + 1);
  }
}

/// Prints a line when the object is finalised.
inline void track(gpointer object, const char *kind, const char *name) {
  if (!example::isTracing) return;
  g_object_set_data_full(G_OBJECT(object), "name", g_strconcat(kind, " ", name, nullptr), [](gpointer text) {
    step("freed %s", static_cast<char *>(text));
    g_free(text);
  });
}
