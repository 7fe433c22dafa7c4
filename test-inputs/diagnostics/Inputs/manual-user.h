#pragma once

#include <arc/runtime.h>

ARC_MANUAL_FILE

inline void drop(Node *node) { objc_release(node); }
