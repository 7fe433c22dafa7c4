#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden -- %gio
// RUN: %behaves -- %gio
#include <arc/gio.h>
#include <cstdio>
#include <stdexcept>
#include <vector>

template <class T> T *named(T *object, const char *name) {
  arc::Result<T *> handOff;
  ARC_HOLD(objectHeld, object);
  g_object_set_data_full(G_OBJECT(object), "name", const_cast<char *>(name),
                         [](gpointer text) { std::printf("freed %s\n", static_cast<char *>(text)); });
  ARC_RETURN_LOCAL(handOff, object);
}

GFile *grandparent(const char *path) {
  auto object = g_file_new_for_path(path);
  ARC_GUARD(objectGuard, arc::releaseBy<g_object_unref>(object));
  GFile *file = objc_retainAutoreleasedReturnValue(named(object, "file"));
  ARC_GUARD(fileGuard, arc::releaseBy<g_object_unref>(file));
  arc::releaseBy<g_object_unref>(objectGuard.take(object));
  auto object2 = g_file_get_parent(file);
  ARC_GUARD(object2Guard, arc::releaseBy<g_object_unref>(object2));
  GFile *parent = objc_retainAutoreleasedReturnValue(named(object2, "parent"));
  ARC_GUARD(parentGuard, arc::releaseBy<g_object_unref>(parent));
  arc::releaseBy<g_object_unref>(object2Guard.take(object2));
  auto result = arc::retainBy<g_object_ref>(parent
      ? arc::temporary(objc_retainAutoreleasedReturnValue(
          named(arc::temporary(g_file_get_parent(parent)).get(), "grandparent"))).get()
      : nullptr);
  arc::releaseBy<g_object_unref>(parentGuard.take(parent));
  arc::releaseBy<g_object_unref>(fileGuard.take(file));
  return objc_autoreleaseReturnValue(result);
}

template <class T> T *make(GType type) {
  return ARC_OFFER((arc::Result<T *>()), ARC_ADOPT(arc::takeFloating(static_cast<T *>(g_object_new(type, nullptr)))));
}

void floating() {
  GInitiallyUnowned *loose =
      arc::ownBy<g_object_take_ref>(G_INITIALLY_UNOWNED(g_object_new(G_TYPE_INITIALLY_UNOWNED, nullptr)));
  ARC_GUARD(looseGuard, arc::releaseBy<g_object_unref>(loose));
  GObject *made = objc_retainAutoreleasedReturnValue(make<GObject>(G_TYPE_INITIALLY_UNOWNED));
  ARC_GUARD(madeGuard, arc::releaseBy<g_object_unref>(made));
  std::printf("floating %d %d, counts %u %u\n", g_object_is_floating(loose), g_object_is_floating(made),
              loose->ref_count, made->ref_count);
  auto object = objc_retainAutoreleasedReturnValue(named(loose, "loose"));
  arc::releaseBy<g_object_unref>(object);
  arc::releaseBy<g_object_unref>(madeGuard.take(made));
  arc::releaseBy<g_object_unref>(looseGuard.take(loose));
}

void untyped() {
  auto object = g_list_store_new(G_TYPE_FILE);
  ARC_GUARD(objectGuard, arc::releaseBy<g_object_unref>(object));
  GListStore *store = objc_retainAutoreleasedReturnValue(named(object, "store"));
  ARC_GUARD(storeGuard, arc::releaseBy<g_object_unref>(store));
  arc::releaseBy<g_object_unref>(objectGuard.take(object));
  auto object2 = g_file_new_for_path("/item");
  ARC_GUARD(object2Guard, arc::releaseBy<g_object_unref>(object2));
  auto object3 = objc_retainAutoreleasedReturnValue(named(object2, "item"));
  ARC_GUARD(object3Guard, arc::releaseBy<g_object_unref>(object3));
  g_list_store_append(store, object3);
  arc::releaseBy<g_object_unref>(object3Guard.take(object3));
  arc::releaseBy<g_object_unref>(object2Guard.take(object2));
  auto *item = static_cast<GFile *>(g_list_model_get_item(G_LIST_MODEL(store), 0));
  ARC_GUARD(itemGuard, arc::releaseBy<g_object_unref>(item));
  g_list_store_remove_all(store);
  std::puts(g_file_peek_path(item));
  arc::releaseBy<g_object_unref>(itemGuard.take(item));
  arc::releaseBy<g_object_unref>(storeGuard.take(store));
}

struct Reader {
  arc::Strong<GInputStream *> base;
  arc::Weak<GDataInputStream *> lines;
};

void outParameters() {
  GFileIOStream *stream = nullptr;
  ARC_GUARD(streamGuard, arc::releaseBy<g_object_unref>(stream));
  _GFileIOStream *streamOut = nullptr;
  GFile *file = g_file_new_tmp(nullptr, &streamOut, nullptr);
  ARC_GUARD(fileGuard, arc::releaseBy<g_object_unref>(file));
  objc_storeStrong(&stream, arc::adopt(streamOut));
  auto object = objc_retainAutoreleasedReturnValue(named(stream, "stream"));
  arc::releaseBy<g_object_unref>(object);
  g_file_delete(file, nullptr, nullptr);

  Reader reader;
  auto object2 = g_memory_input_stream_new();
  ARC_GUARD(object2Guard, arc::releaseBy<g_object_unref>(object2));
  auto object3 = objc_retainAutoreleasedReturnValue(named(object2, "memory"));
  ARC_GUARD(object3Guard, arc::releaseBy<g_object_unref>(object3));
  GDataInputStream *lines = g_data_input_stream_new(object3);
  ARC_GUARD(linesGuard, arc::releaseBy<g_object_unref>(lines));
  arc::releaseBy<g_object_unref>(object3Guard.take(object3));
  arc::releaseBy<g_object_unref>(object2Guard.take(object2));
  objc_storeWeak(&reader.lines, lines);
  arc::WriteBack<_GInputStream *> writeBack2;
  g_object_get(lines, "base-stream", writeBack2.lendOwned(&reader.base), nullptr), writeBack2.storeBack();
  auto strongLines = objc_loadWeakRetained(&reader.lines);
  ARC_GUARD(strongLinesGuard, arc::releaseBy<g_object_unref>(strongLines));
  std::printf("watched %d\n", strongLines != nullptr);
  arc::releaseBy<g_object_unref>(strongLinesGuard.take(strongLines));
  objc_storeStrong(&lines, nullptr);
  std::printf("watched %d, base %d\n", arc::temporary(objc_loadWeakRetained(&reader.lines)) != nullptr,
      G_IS_MEMORY_INPUT_STREAM(reader.base.get()));
  arc::releaseBy<g_object_unref>(linesGuard.take(lines));
}

void consumed() {
  GValue value = G_VALUE_INIT;
  g_value_init(&value, G_TYPE_OBJECT);
  {
    auto object = g_cancellable_new();
    ARC_GUARD(objectGuard, arc::releaseBy<g_object_unref>(object));
    GCancellable *cancellable = objc_retainAutoreleasedReturnValue(named(object, "consumed"));
    ARC_GUARD(cancellableGuard, arc::releaseBy<g_object_unref>(cancellable));
    arc::releaseBy<g_object_unref>(objectGuard.take(object));
    g_value_take_object(&value, static_cast<void *>(arc::retainBy<g_object_ref>(cancellable)));
    arc::releaseBy<g_object_unref>(cancellableGuard.take(cancellable));
  }
  std::puts("unset");
  g_value_unset(&value);
}

static GFile *lookUp(GVfs *unnamed, const char *, gpointer) {
  objc_retain(unnamed);
  ARC_GUARD(unnamedGuard, objc_release(unnamed));
  auto object = g_file_new_for_path("/found");
  ARC_GUARD(objectGuard, arc::releaseBy<g_object_unref>(object));
  auto result = objc_retainAutoreleasedReturnValue(named(object, "found"));
  arc::releaseBy<g_object_unref>(objectGuard.take(object));
  objc_release(unnamedGuard.take(unnamed));
  return result;
}

void callbacks() {
  auto object = arc::retainBy<g_object_ref>(g_vfs_get_default());
  ARC_GUARD(objectGuard, arc::releaseBy<g_object_unref>(object));
  g_vfs_register_uri_scheme(object, "test", lookUp, nullptr, nullptr, nullptr, nullptr, nullptr);
  arc::releaseBy<g_object_unref>(objectGuard.take(object));
  std::puts(g_file_peek_path(arc::temporary(g_file_new_for_uri("test:x"))));
}

GFile *checked(GFile *file, GParamSpec *property) {
  arc::retainBy<g_object_ref>(file);
  ARC_GUARD(fileGuard, arc::releaseBy<g_object_unref>(file));
  auto object = g_file_dup(file);
  ARC_GUARD(objectGuard, arc::releaseBy<g_object_unref>(object));
  GFile *kept = objc_retainAutoreleasedReturnValue(named(object, "checked"));
  ARC_GUARD(keptGuard, arc::releaseBy<g_object_unref>(kept));
  arc::releaseBy<g_object_unref>(objectGuard.take(object));
  g_return_val_if_fail(G_IS_FILE(kept), nullptr);
  if (property) G_OBJECT_WARN_INVALID_PROPERTY_ID(file, 1, property);
  auto result = arc::retainBy<g_object_ref>(kept);
  arc::releaseBy<g_object_unref>(keptGuard.take(kept));
  arc::releaseBy<g_object_unref>(fileGuard.take(file));
  return objc_autoreleaseReturnValue(result);
}

void unwinding() {
  auto object = g_file_new_for_path("/a");
  ARC_GUARD(objectGuard, arc::releaseBy<g_object_unref>(object));
  std::vector<arc::Strong<GFile *>> files{arc::adopt(objc_retainAutoreleasedReturnValue(named(object, "element")))};
  arc::releaseBy<g_object_unref>(objectGuard.take(object));
  auto object2 = g_file_new_for_path("/b");
  ARC_GUARD(object2Guard, arc::releaseBy<g_object_unref>(object2));
  GFile *captured = objc_retainAutoreleasedReturnValue(named(object2, "captured"));
  ARC_GUARD(capturedGuard, arc::releaseBy<g_object_unref>(captured));
  arc::releaseBy<g_object_unref>(object2Guard.take(object2));
  auto fail = [captured = arc::adopt(objc_retain(captured))] { throw std::runtime_error(g_file_peek_path(captured)); };
  fail();
}

int main() {
  g_setenv("GIO_USE_VFS", "local", TRUE);
  auto object = objc_retainAutoreleasedReturnValue(grandparent("/a/b/c"));
  std::puts(g_file_peek_path(object));
  arc::releaseBy<g_object_unref>(object);
  floating();
  untyped();
  outParameters();
  consumed();
  callbacks();
  auto object2 = g_file_new_for_path("/");
  auto object3 = objc_retainAutoreleasedReturnValue(checked(object2, nullptr));
  arc::releaseBy<g_object_unref>(object3);
  arc::releaseBy<g_object_unref>(object2);
  try {
    unwinding();
  } catch (const std::exception &error) {
    std::puts(error.what());
  }
}
