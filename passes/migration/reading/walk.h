// Surveys one translation unit.
#pragma once

#include "migration/reading/reader.h"

namespace arc::rewriter::migration {

Survey surveyUnit(clang::ASTContext &ast, Sources &sources, const MayChange &mayChange);

} // namespace arc::rewriter::migration
