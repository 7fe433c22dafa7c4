// RUN: %diagnoses -- %cairo
#include "Inputs/silent.h"
#include <arc/cairo.h>

ARC_RESULT_BORROWED(cached_icon, icon_lender);
ARC_RESULT_OWNED(icon_maker);

cairo_t *__weak watched; // expect: arc-unsupported {has no weak references}

void results(icon_loader loader) {
  load_icon("a"); // expect: arc-unknown-convention {ARC_RESULT_OWNED(load_icon)}
  cached_icon("b");
  loader("c");                                               // expect: arc-unknown-convention {icon_loader}
  auto *icon = static_cast<cairo_surface_t *>(find_icon("d")); // expect: arc-unknown-convention {returns as 'void *'}
  icon = (__bridge cairo_surface_t *)find_icon("e");
  read_icon("f", &icon); // expect: arc-unknown-convention {read_icon(2)}
}

template <class Name> void inTemplate(Name name) {
  load_icon(name); // expect: arc-unknown-convention
}
template void inTemplate(const char *);

static cairo_surface_t *load(const char *) { return nullptr; } // expect: arc-unknown-convention {gives the library}
cairo_surface_t *make(const char *) { return nullptr; }        // expect: arc-convention-mismatch {make it static}
static cairo_surface_t *lend(const char *) {
  return cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1); // expect: arc-convention-mismatch {only borrows}
}

void callbacks() {
  set_icon_loader(load);
  set_icon_maker(make);
  set_icon_lender(lend);
}
