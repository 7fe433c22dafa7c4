#include "checked/report.h"
#include "internal.h"
#include <cstdio>
#include <cstdlib>
#include <cstring>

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
  static const bool enabled = [] {
    const char *setting = std::getenv("ARC_TRACE");
    return setting && *setting && std::strcmp(setting, "0") != 0;
  }();
  return enabled;
}

} // namespace arc::checked
