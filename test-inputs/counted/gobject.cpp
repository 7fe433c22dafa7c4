// RUN: %golden -- %gio
// RUN: %behaves -- %gio
#include <arc/gio.h>
#include <cstdio>
#include <stdexcept>
#include <vector>

template <class T> T *named(T *object, const char *name) {
  g_object_set_data_full(G_OBJECT(object), "name", const_cast<char *>(name),
                         [](gpointer text) { std::printf("freed %s\n", static_cast<char *>(text)); });
  return object;
}

GFile *grandparent(const char *path) {
  GFile *file = named(g_file_new_for_path(path), "file");
  GFile *parent = named(g_file_get_parent(file), "parent");
  return parent ? named(g_file_get_parent(parent), "grandparent") : nullptr;
}

template <class T> T *make(GType type) { return static_cast<T *>(g_object_new(type, nullptr)); }

void floating() {
  GInitiallyUnowned *loose = G_INITIALLY_UNOWNED(g_object_new(G_TYPE_INITIALLY_UNOWNED, nullptr));
  GObject *made = make<GObject>(G_TYPE_INITIALLY_UNOWNED);
  std::printf("floating %d %d, counts %u %u\n", g_object_is_floating(loose), g_object_is_floating(made),
              loose->ref_count, made->ref_count);
  named(loose, "loose");
}

void untyped() {
  GListStore *store = named(g_list_store_new(G_TYPE_FILE), "store");
  g_list_store_append(store, named(g_file_new_for_path("/item"), "item"));
  auto *item = static_cast<GFile *>(g_list_model_get_item(G_LIST_MODEL(store), 0));
  g_list_store_remove_all(store);
  std::puts(g_file_peek_path(item));
}

struct Reader {
  GInputStream *base;
  GDataInputStream *__weak lines;
};

void outParameters() {
  GFileIOStream *stream;
  GFile *file = g_file_new_tmp(nullptr, &stream, nullptr);
  named(stream, "stream");
  g_file_delete(file, nullptr, nullptr);

  Reader reader;
  GDataInputStream *lines = g_data_input_stream_new(named(g_memory_input_stream_new(), "memory"));
  reader.lines = lines;
  g_object_get(lines, "base-stream", &reader.base, nullptr);
  std::printf("watched %d\n", reader.lines != nullptr);
  lines = nullptr;
  std::printf("watched %d, base %d\n", reader.lines != nullptr, G_IS_MEMORY_INPUT_STREAM(reader.base));
}

void consumed() {
  GValue value = G_VALUE_INIT;
  g_value_init(&value, G_TYPE_OBJECT);
  {
    GCancellable *cancellable = named(g_cancellable_new(), "consumed");
    g_value_take_object(&value, cancellable);
  }
  std::puts("unset");
  g_value_unset(&value);
}

static GFile *lookUp(GVfs *, const char *, gpointer) { return named(g_file_new_for_path("/found"), "found"); }

void callbacks() {
  g_vfs_register_uri_scheme(g_vfs_get_default(), "test", lookUp, nullptr, nullptr, nullptr, nullptr, nullptr);
  std::puts(g_file_peek_path(g_file_new_for_uri("test:x")));
}

GFile *checked(GFile *file, GParamSpec *property) {
  GFile *kept = named(g_file_dup(file), "checked");
  g_return_val_if_fail(G_IS_FILE(kept), nullptr);
  if (property) G_OBJECT_WARN_INVALID_PROPERTY_ID(file, 1, property);
  return kept;
}

void unwinding() {
  std::vector<GFile *> files{named(g_file_new_for_path("/a"), "element")};
  GFile *captured = named(g_file_new_for_path("/b"), "captured");
  auto fail = [captured] { throw std::runtime_error(g_file_peek_path(captured)); };
  fail();
}

int main() {
  g_setenv("GIO_USE_VFS", "local", TRUE);
  std::puts(g_file_peek_path(grandparent("/a/b/c")));
  floating();
  untyped();
  outParameters();
  consumed();
  callbacks();
  checked(g_file_new_for_path("/"), nullptr);
  try {
    unwinding();
  } catch (const std::exception &error) {
    std::puts(error.what());
  }
}
