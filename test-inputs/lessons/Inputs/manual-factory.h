#pragma once
#include "probe.h"

ARC_MANUAL_FILE

// The manual way to return +0: the pool is left with the reference.
inline id autoreleased(const char *name) { return objc_autorelease(make(name)); }
