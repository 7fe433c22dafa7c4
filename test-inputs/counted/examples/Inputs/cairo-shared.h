// The chart's data, geometry and pixel reading, which count nothing.
#pragma once

#include "example.h"
#include <cairo.h>
#include <stdexcept>
#include <string>

using example::mix;
using example::step;

inline constexpr int tileSize = 16, columns = 3, rows = 2, barWidth = 4, barCount = 10;
inline constexpr int chartWidth = columns * tileSize, chartHeight = rows * tileSize;

enum class Fill { solid, gradient, hatched };
inline const char *nameOf(Fill fill) {
  return fill == Fill::solid ? "solid" : fill == Fill::gradient ? "gradient" : "hatched";
}

struct Bar {
  int place, height;
  Fill fill;

  cairo_rectangle_int_t box() const { return {place * barWidth, chartHeight - height, barWidth - 1, height}; }
};

inline Bar sampleBar(int place, int round) { return {place, 3 + (place * 7 + round) % 24, Fill(place / 2 % 3)}; }

inline cairo_rectangle_int_t tileBox(int tile) {
  return {tile % columns * tileSize, tile / columns * tileSize, tileSize, tileSize};
}

inline bool overlap(const cairo_rectangle_int_t &a, const cairo_rectangle_int_t &b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

inline void addBox(cairo_t *context, const cairo_rectangle_int_t &box) {
  cairo_rectangle(context, box.x, box.y, box.width, box.height);
}

struct DrawError : std::runtime_error {
  using runtime_error::runtime_error;
};

inline void check(cairo_status_t status, const char *what) {
  if (status != CAIRO_STATUS_SUCCESS) throw DrawError(what);
}

/// Prints only how many pixels have ink, since their shades may differ between versions of cairo.
inline void inspect(cairo_surface_t *image, const char *name) {
  cairo_surface_flush(image);
  const auto *pixels = reinterpret_cast<const std::uint32_t *>(cairo_image_surface_get_data(image));
  const int count = cairo_image_surface_get_stride(image) / 4 * cairo_image_surface_get_height(image);
  std::uint64_t sum = 0;
  int inked = 0;
  for (int index = 0; index < count; ++index) {
    sum += pixels[index];
    inked += pixels[index] != 0;
  }
  mix(sum);
  step("%s: %d of %d pixels have ink", name, inked, count);
}

/// Prints a line when the object is destroyed.
template <class Setter, class Handle> void trackBy(Setter set, Handle handle, const char *name, int number) {
  static cairo_user_data_key_t key;
  if (!example::isTracing) return;
  auto *label = new std::string(number < 0 ? name : name + (' ' + std::to_string(number)));
  set(handle, &key, label, [](void *data) {
    step("freed %s", static_cast<std::string *>(data)->c_str());
    delete static_cast<std::string *>(data);
  });
}

inline void track(cairo_t *context, const char *name, int number = -1) {
  trackBy(cairo_set_user_data, context, name, number);
}
inline void track(cairo_surface_t *surface, const char *name, int number = -1) {
  trackBy(cairo_surface_set_user_data, surface, name, number);
}
inline void track(cairo_pattern_t *pattern, const char *name, int number = -1) {
  trackBy(cairo_pattern_set_user_data, pattern, name, number);
}
