// A library takes some `void *` arguments for objects, and the rest for data that owns nothing.
// RUN: %diagnoses -- %gio
#include <arc/gio.h>

gboolean idle(gpointer data);

void asData() {
  GFile *file = g_file_new_for_path("/a");
  g_idle_add(idle, file); // expect: arc-dangling
}

void asNewData() {
  g_idle_add(idle, g_file_new_for_path("/b")); // expect: arc-unowned-object
}

void asObject(GListStore *store, GFile *first) {
  GFile *file = g_file_new_for_path("/c");
  g_list_store_append(store, file);
  g_list_store_append(store, g_file_new_for_path("/d"));
  g_list_store_splice(store, 0, 0, reinterpret_cast<gpointer *>(&first), 1);
}

GPtrArray *collect(GFile *file) {
  GPtrArray *files = g_ptr_array_new_with_free_func(g_object_unref);
  g_ptr_array_add(files, file);           // expect: arc-unknown-convention {(__bridge_retained void *)}
  g_ptr_array_add(files, (gpointer)file); // expect: arc-unknown-convention
  g_ptr_array_add(files, (__bridge_retained void *)file);
  return files;
}

GFile *take(GQueue *queue) {
  return G_FILE(g_queue_pop_head(queue)); // expect: arc-unknown-convention
}

void handedBack(gpointer data) {
  GFile *file = G_FILE(data);
  g_object_unref(file); // expect: arc-manual-call {__bridge_transfer}
}

struct Request {
  GFile *file;
};
Request *allocate() {
  return g_new0(Request, 1); // expect: arc-raw-memory {use 'new'}
}
