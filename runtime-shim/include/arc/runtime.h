// Objects, blocks and the objc_* functions, for code that counts references by hand.
#pragma once

#include <arc/detail/alloc.h>
#include <arc/detail/by-value.h>
#include <arc/detail/inspect.h>
#include <arc/detail/operations.h>
