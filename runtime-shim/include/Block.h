// Block_copy and Block_release, for programs written for -fblocks.
#pragma once

#include <arc/runtime.h>
