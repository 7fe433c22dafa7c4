#define ARC_REWRITTEN // by arc-rewrite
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
  ARC_GUARD(madeGuard, cairo_surface_destroy(made));
  cairo_surface_set_user_data(made, &key, const_cast<char *>(name), announce);
  auto result = cairo_surface_reference(made);
  cairo_surface_destroy(madeGuard.take(made));
  return objc_autoreleaseReturnValue(result);
}

struct Canvas : arc::Object {
  arc::Strong<cairo_t *> context =
      arc::adopt(cairo_create(arc::temporary(objc_retainAutoreleasedReturnValue(surface("canvas")))));
  std::map<int, arc::Strong<cairo_pattern_t *>> patterns;
  ~Canvas() override { std::puts("freed Canvas"); }
};

bool paint(cairo_t *context, bool stopsEarly) {
  cairo_reference(context);
  ARC_GUARD(contextGuard, cairo_destroy(context));
  cairo_push_group(context);
  cairo_pattern_t *group = cairo_pop_group(context);
  ARC_GUARD(groupGuard, arc::releaseBy<cairo_pattern_destroy>(group));
  cairo_pattern_set_user_data(group, &key, const_cast<char *>("group"), announce);
  if (stopsEarly) {
    arc::releaseBy<cairo_pattern_destroy>(groupGuard.take(group));
    cairo_destroy(contextGuard.take(context));
    return false;
  }
  cairo_set_source(context, group);
  arc::releaseBy<cairo_pattern_destroy>(groupGuard.take(group));
  cairo_destroy(contextGuard.take(context));
  return true;
}

ARC_RESULT_OWNED(cairo_raster_source_acquire_func_t);
ARC_PARAMETER_CONSUMED(cairo_raster_source_release_func_t(3));
static cairo_surface_t *acquire(cairo_pattern_t *unnamed, void *, cairo_surface_t *unnamed2,
    const cairo_rectangle_int_t *) {
  objc_retain(unnamed);
  ARC_GUARD(unnamedGuard, objc_release(unnamed));
  objc_retain(unnamed2);
  ARC_GUARD(unnamed2Guard, objc_release(unnamed2));
  auto result = objc_retainAutoreleasedReturnValue(surface("raster"));
  objc_release(unnamed2Guard.take(unnamed2));
  objc_release(unnamedGuard.take(unnamed));
  return result;
}
static void release(cairo_pattern_t *unnamed, void *, cairo_surface_t *unnamed2) {
  objc_retain(unnamed);
  objc_release(unnamed2);
  objc_release(unnamed);
}

void callbacks() {
  cairo_t *context = cairo_create(arc::temporary(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 4, 4)));
  ARC_GUARD(contextGuard, cairo_destroy(context));
  cairo_pattern_t *source = cairo_pattern_create_raster_source(nullptr, CAIRO_CONTENT_COLOR_ALPHA, 4, 4);
  ARC_GUARD(sourceGuard, arc::releaseBy<cairo_pattern_destroy>(source));
  cairo_raster_source_pattern_set_acquire(source, acquire, release);
  cairo_set_source(context, source);
  cairo_paint(context);
  auto read = [](void *, unsigned char *, unsigned) { return CAIRO_STATUS_READ_ERROR; };
  std::printf("read %d\n",
      !cairo_surface_status(arc::temporary(cairo_image_surface_create_from_png_stream(read, nullptr))));
  arc::releaseBy<cairo_pattern_destroy>(sourceGuard.take(source));
  cairo_destroy(contextGuard.take(context));
}

int main() {
  callbacks();
  Canvas *canvas = new Canvas;
  paint(canvas->context, true);
  paint(canvas->context, false);
  auto object = objc_retainAutoreleasedReturnValue(surface("tile"));
  auto object2 = cairo_pattern_create_for_surface(object);
  objc_storeStrong(&canvas->patterns[0], arc::adopt(object2));
  cairo_surface_destroy(object);
  cairo_surface_t *tile = nullptr;
  cairo_surface_t *target = cairo_surface_reference(cairo_get_target(canvas->context));
  arc::WriteBack<_cairo_surface *> writeBack;
  writeBack.after(cairo_pattern_get_surface(canvas->patterns[0], writeBack.lend(&tile)));
  cairo_surface_t *image = cairo_surface_reference(cairo_surface_map_to_image(target, nullptr));
  cairo_surface_unmap_image(target, image);
  objc_storeStrong(&canvas, nullptr);
  std::puts("end");
  cairo_surface_destroy(image);
  cairo_surface_destroy(target);
  cairo_surface_destroy(tile);
  objc_release(canvas);
}
