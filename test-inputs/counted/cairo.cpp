// RUN: %golden -- %cairo
// RUN: %behaves -- %cairo
#include <cairo.h>
#include <arc/cairo.h>
#include <cstdio>
#include <map>

static cairo_user_data_key_t key;
void announce(void *name) { std::printf("freed %s\n", static_cast<char *>(name)); }

cairo_surface_t *surface(const char *name) {
  cairo_surface_t *made = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 4, 4);
  cairo_surface_set_user_data(made, &key, const_cast<char *>(name), announce);
  return made;
}

struct Canvas : arc::Object {
  cairo_t *context = cairo_create(surface("canvas"));
  std::map<int, cairo_pattern_t *> patterns;
  ~Canvas() override { std::puts("freed Canvas"); }
};

bool paint(cairo_t *context, bool stopsEarly) {
  cairo_push_group(context);
  cairo_pattern_t *group = cairo_pop_group(context);
  cairo_pattern_set_user_data(group, &key, const_cast<char *>("group"), announce);
  if (stopsEarly) return false;
  cairo_set_source(context, group);
  return true;
}

ARC_RESULT_OWNED(cairo_raster_source_acquire_func_t);
ARC_PARAMETER_CONSUMED(cairo_raster_source_release_func_t(3));
static cairo_surface_t *acquire(cairo_pattern_t *, void *, cairo_surface_t *, const cairo_rectangle_int_t *) {
  return surface("raster");
}
static void release(cairo_pattern_t *, void *, cairo_surface_t *) {}

void callbacks() {
  cairo_t *context = cairo_create(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 4, 4));
  cairo_pattern_t *source = cairo_pattern_create_raster_source(nullptr, CAIRO_CONTENT_COLOR_ALPHA, 4, 4);
  cairo_raster_source_pattern_set_acquire(source, acquire, release);
  cairo_set_source(context, source);
  cairo_paint(context);
  auto read = [](void *, unsigned char *, unsigned) { return CAIRO_STATUS_READ_ERROR; };
  std::printf("read %d\n", !cairo_surface_status(cairo_image_surface_create_from_png_stream(read, nullptr)));
}

int main() {
  callbacks();
  Canvas *canvas = new Canvas;
  paint(canvas->context, true);
  paint(canvas->context, false);
  canvas->patterns[0] = cairo_pattern_create_for_surface(surface("tile"));
  cairo_surface_t *tile, *target = cairo_get_target(canvas->context);
  cairo_pattern_get_surface(canvas->patterns[0], &tile);
  cairo_surface_t *image = cairo_surface_map_to_image(target, nullptr);
  cairo_surface_unmap_image(target, image);
  canvas = nullptr;
  std::puts("end");
}
