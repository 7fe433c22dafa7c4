// A C library of whose functions no profile speaks.
#pragma once

#include <cairo.h>

extern "C" {
cairo_surface_t *load_icon(const char *name);
cairo_surface_t *cached_icon(const char *name);
void *find_icon(const char *name);
bool read_icon(const char *name, cairo_surface_t **icon);
typedef cairo_surface_t *(*icon_loader)(const char *name);
typedef cairo_surface_t *(*icon_maker)(const char *name);
typedef cairo_surface_t *(*icon_lender)(const char *name);
void set_icon_loader(icon_loader loader);
void set_icon_maker(icon_maker maker);
void set_icon_lender(icon_lender lender);
}
