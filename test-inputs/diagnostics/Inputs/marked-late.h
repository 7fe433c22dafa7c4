// Included after the definition, where Clang ignores a declaration's attributes.
#pragma once
#include <arc/arc.h>

class ARC_OBJECT DefinedFirst;
