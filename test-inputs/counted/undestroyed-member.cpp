// RUN: %diagnoses -- %gio
#include <arc/gio.h>

G_DECLARE_DERIVABLE_TYPE(MyBase, my_base, MY, BASE, GObject)
ARC_COUNTED_LIKE(GObject, MyBase);
struct _MyBaseClass {
  GObjectClass parent;
};
struct MyBasePrivate {
  GFile *cleared;
  GFile *forgotten; // expect: arc-raw-memory {'forgotten' would never end}
};
G_DEFINE_TYPE_WITH_PRIVATE(MyBase, my_base, G_TYPE_OBJECT)
static void my_base_class_init(MyBaseClass *) {}
static void my_base_init(MyBase *self) {
  static_cast<MyBasePrivate *>(my_base_get_instance_private(self))->cleared = nullptr;
}

G_DECLARE_FINAL_TYPE(MyLeaf, my_leaf, MY, LEAF, GObject)
ARC_COUNTED_LIKE(GObject, MyLeaf);
struct _MyLeaf {
  GObject parent;
  GFile *__weak watched; // expect: arc-raw-memory
  GFile *__unsafe_unretained seen;
};

struct Ordinary {
  GFile *file;
};
