// How headers that stay an `#include` are named in self-contained output.
#pragma once

#include "emit/assemble.h"
#include "model/options.h"

namespace arc::rewriter {

/// The real path of the folder in which the main file's quoted includes are looked for first.
std::string mainFolderOf(const Job &job);

/// Whether looking in `folder` first would find another file than this include did.
bool isShadowedIn(const std::string &folder, const SourceFile &includer, const Include &include);

/// For output that stands in the main file's folder, or is compiled with `-iquote` naming that folder.
Assembler::Respell namesFrom(std::string mainFolder, const Result &result);

} // namespace arc::rewriter
