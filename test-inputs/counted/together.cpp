// Two profiles, a GObject class of the program's own and arc::Object share a file, in each way of building it.
// RUN: %behaves -- %gio %cairo
// RUN: arc-c++ --arc-exceptions=sjlj --arc-checked -std=c++20 -O1 -fsanitize=address %s %gio %cairo -o %t.sjlj
// RUN: env G_SLICE=always-malloc %t.sjlj | diff - %root/expected/counted/together.out
// RUN: arc-rewrite --report %t.json --html %t.html %s -- -std=c++20 %gio %cairo
// RUN: grep -q cairo_surface_destroy %t.json && grep -q g_object_unref %t.html
#include <gio/gio.h>
#include <arc/cairo.h>
#include <arc/gio.h>
#include <cstdio>
#include <functional>

G_DECLARE_FINAL_TYPE(MySheet, my_sheet, MY, SHEET, GObject)
ARC_COUNTED_LIKE(GObject, MySheet);

struct Printer : arc::Object {
  MySheet *__weak current;
  ~Printer() override { std::puts("freed printer"); }
};

struct _MySheet {
  GObject parent;
  cairo_surface_t *surface;
  Printer *printer;
};
G_DEFINE_TYPE(MySheet, my_sheet, G_TYPE_OBJECT)

static void dispose(GObject *object) {
  MySheet *self = MY_SHEET(object);
  self->surface = nullptr;
  self->printer = nullptr;
  G_OBJECT_CLASS(my_sheet_parent_class)->dispose(object);
}

static void finalize(GObject *object) {
  std::puts("freed sheet");
  G_OBJECT_CLASS(my_sheet_parent_class)->finalize(object);
}

static void my_sheet_class_init(MySheetClass *type) {
  G_OBJECT_CLASS(type)->dispose = dispose;
  G_OBJECT_CLASS(type)->finalize = finalize;
}

static void my_sheet_init(MySheet *self) {
  static cairo_user_data_key_t key;
  self->surface = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1);
  cairo_surface_set_user_data(self->surface, &key, &key, [](void *) { std::puts("freed surface"); });
}

struct Jam : arc::Object {};

void print(Printer *printer, bool jams) {
  MySheet *sheet = MY_SHEET(g_object_new(my_sheet_get_type(), nullptr));
  sheet->printer = printer;
  printer->current = sheet;
  cairo_t *context = cairo_create(sheet->surface);
  if (jams) throw new Jam;
  cairo_paint(context);
}

int main() {
  Printer *printer = new Printer;
  print(printer, false);
  try {
    print(printer, true);
  } catch (Jam *) {
    std::printf("jammed, current %d\n", printer->current != nullptr);
  }
}
