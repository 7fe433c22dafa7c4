// ARC for cairo's contexts, surfaces, patterns, fonts, devices and regions. Paths and font options have no count.
#pragma once

#include <arc/profile.h>
#include <cairo.h>

namespace arc::detail {

/// The callbacks of a raster source are given a copy on cairo's stack, which must not be retained.
inline bool isCairoPatternUncounted(cairo_pattern_t *pattern) {
  return cairo_pattern_get_reference_count(pattern) == 0;
}

} // namespace arc::detail

ARC_COUNTED_BY_FUNCTIONS(cairo_t, cairo_reference, cairo_destroy);
ARC_ACCEPTS_NULL(cairo_t);
ARC_COUNTED_BY_FUNCTIONS(cairo_surface_t, cairo_surface_reference, cairo_surface_destroy);
ARC_ACCEPTS_NULL(cairo_surface_t);
ARC_COUNTED_BY_FUNCTIONS(cairo_pattern_t, cairo_pattern_reference, cairo_pattern_destroy);
ARC_DYING_IF(cairo_pattern_t, arc::detail::isCairoPatternUncounted);
ARC_COUNTED_BY_FUNCTIONS(cairo_font_face_t, cairo_font_face_reference, cairo_font_face_destroy);
ARC_ACCEPTS_NULL(cairo_font_face_t);
ARC_COUNTED_BY_FUNCTIONS(cairo_scaled_font_t, cairo_scaled_font_reference, cairo_scaled_font_destroy);
ARC_ACCEPTS_NULL(cairo_scaled_font_t);
ARC_COUNTED_BY_FUNCTIONS(cairo_device_t, cairo_device_reference, cairo_device_destroy);
ARC_ACCEPTS_NULL(cairo_device_t);
ARC_COUNTED_BY_FUNCTIONS(cairo_region_t, cairo_region_reference, cairo_region_destroy);
ARC_ACCEPTS_NULL(cairo_region_t);

// clang-format off
ARC_RESULT_OWNED(cairo_create, cairo_*_create*, cairo_pop_group, cairo_region_copy);
ARC_RESULT_BORROWED(cairo_get_*, cairo_surface_get_device, cairo_scaled_font_get_font_face, cairo_tee_surface_index);
// Its reference is for cairo_surface_unmap_image to end.
ARC_RESULT_BORROWED(cairo_surface_map_to_image);
ARC_PARAMETER_OUT_BORROWED(cairo_pattern_get_surface(2));
// clang-format on
