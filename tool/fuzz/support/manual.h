// Code that counts references by hand.
#pragma once

#include "trace.h"

#include <arc/runtime.h>

ARC_MANUAL_FILE

struct Probe : arc::Object, Named {
  explicit Probe(int site) noexcept : Named(site) {}
};

inline Named *bodyOf(arc::id object) noexcept { return dynamic_cast<Named *>(object); }

/// A fresh object that waits in the pool whatever the caller does.
inline arc::id byHand(int site) noexcept { return objc_autorelease(new Probe(site)); }
