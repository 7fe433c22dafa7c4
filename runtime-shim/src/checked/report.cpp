#include "checked/report.h"
#include "internal.h"
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <pthread.h>

namespace arc::checked {

__thread Site currentSite;

namespace {

bool isLibraryFile(const char *file) {
  static __thread const char *lastFile;
  static __thread bool lastAnswer;
  if (file != lastFile) {
    lastFile = file;
    lastAnswer = false;
    for (const char *part : {"/include/c++/", "arc/detail/", "arc/foundation/"})
      lastAnswer |= std::strstr(file, part) != nullptr;
  }
  return lastAnswer;
}

} // namespace

Site userSite() noexcept { return currentSite.file && !isLibraryFile(currentSite.file) ? currentSite : Site{}; }

std::string mention(const char *words, Site site) {
  return site.file ? std::string(words) + " " + site.file + ":" + std::to_string(site.line) : "";
}

std::string quote(Site site) {
  if (!site.file) return "";
  std::ifstream file(site.file);
  std::string text;
  for (int line = 1; line <= site.line; ++line)
    if (!std::getline(file, text)) return "";
  const std::size_t first = text.find_first_not_of(" \t\r"), last = text.find_last_not_of(" \t\r");
  return first == std::string::npos ? "" : "\n    | " + text.substr(first, last + 1 - first);
}

std::string label(const std::type_info *type, const void *object) {
  char address[32];
  std::snprintf(address, sizeof address, " %p", object);
  return detail::className(type) + address;
}

std::string label(const Object *live) { return label(detail::dynamicType(live), live); }

void report(const std::string &text) {
  std::fflush(stdout); // Keeps the program's output and the reports in order on one terminal.
  std::fprintf(stderr, "arc: %s\n", text.c_str());
}

void fault(const std::string &text) { detail::fatal(text.c_str()); }

bool tracing() noexcept {
  static pthread_once_t once = PTHREAD_ONCE_INIT; // Unlike the guard of a static variable, it survives a fork.
  static bool enabled;
  pthread_once(&once, [] {
    const char *setting = std::getenv("ARC_TRACE");
    enabled = setting && *setting && std::strcmp(setting, "0") != 0;
  });
  return enabled;
}

} // namespace arc::checked
