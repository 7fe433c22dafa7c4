// The checked runtime's messages.
#pragma once

#include <arc/runtime.h>
#include <string>

namespace arc::checked {

/// The current operation's line, or a null file if that lies in a library header or is not known.
Site userSite() noexcept;

/// `WORDS file:line`, or nothing for an unknown site.
std::string mention(const char *words, Site site);

/// The site's line of source, indented on a new line, or nothing if its file cannot be read.
std::string quote(Site site);

/// `Node 0x55d0c0a012b0`
std::string label(const std::type_info *type, const void *object);
std::string label(const Object *live);

/// Writes `arc: TEXT` and a line end to stderr.
void report(const std::string &text);

/// Reports an error and aborts, so that a debugger stops at the cause.
[[noreturn]] void fault(const std::string &text);

bool tracing() noexcept;

} // namespace arc::checked
