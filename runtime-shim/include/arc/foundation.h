// The few classes that ARC programs lean on. They are manual code, and their factories return autoreleased objects.
#pragma once

#include <arc/arc.h>
#include <arc/foundation/array.h>
#include <arc/foundation/dictionary.h>
#include <arc/foundation/run-loop.h>
#include <arc/foundation/string.h>
