#pragma once

#define OUTLINE_EXPORT __attribute__((visibility("default")))
