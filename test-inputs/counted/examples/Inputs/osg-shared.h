// The scene's tracing and arithmetic, which count nothing.
#pragma once

#include "example.h"
#include <cmath>
#include <osg/Observer>
#include <osg/Vec3>
#include <osg/Vec3d>
#include <osg/Vec4>
#include <stdexcept>
#include <string>

using example::mix;
using example::step;

struct Placement {
  const char *name, *shape, *paint;
  double x, y;
};

inline constexpr Placement buildings[] = {
    {"tower", "square", "stone", 0, 9}, {"barn", "square", "wood", 6, 2},    {"ruin", "blob", "stone", 3, 3},
    {"well", "hexagon", "stone", 2, 5}, {"tent", "triangle", "cloth", 8, 8},
};
inline constexpr Placement drones[] = {
    {"scout", "triangle", "steel", 0, 5},
    {"hunter", "triangle", "steel", 9, 2},
    {"straggler", "square", "rust", 0, -9},
};

struct AssetError : std::runtime_error {
  using runtime_error::runtime_error;
};

inline int cornersOf(const std::string &shape) {
  if (shape == "triangle") return 3;
  if (shape == "square") return 4;
  if (shape == "hexagon") return 6;
  throw AssetError(shape);
}

inline osg::Vec3 corner(int index, int count) {
  const float angle = 2 * osg::PIf * index / count;
  return {std::cos(angle), std::sin(angle), 0};
}

inline osg::Vec4 colourOf(const std::string &paint) {
  return {paint[0] / 128.f, paint[1] / 128.f, paint[2] / 128.f, 1};
}

/// Moves by at most one unit, and says whether that was enough.
inline bool approach(osg::Vec3d &position, const osg::Vec3d &goal) {
  osg::Vec3d way = goal - position;
  const bool arrives = way.normalize() <= 1;
  position = arrives ? goal : position + way;
  return arrives;
}

class Obituary final : public osg::Observer {
public:
  explicit Obituary(std::string label) : label(std::move(label)) {}

  void objectDeleted(void *) override {
    step("freed %s", label.c_str());
    delete this;
  }

private:
  std::string label;
};

/// Prints a line when the object is deleted.
inline void track(const osg::Referenced &object, const char *kind, const std::string &name) {
  if (example::isTracing) object.addObserver(new Obituary(kind + (' ' + name)));
}
