// How a GObject is counted, and what the GIR files do not say. Part of <arc/gobject.h>.
#pragma once

#include <arc/profile.h>
#include <glib-object.h>

namespace arc::detail {

struct GObjectWatcher {
  static_assert(sizeof(GWeakRef) == sizeof(void *));
  static void store(void *word, GObject *object) { g_weak_ref_set(static_cast<GWeakRef *>(word), object); }
  static GObject *loadRetained(void *word) {
    return static_cast<GObject *>(g_weak_ref_get(static_cast<GWeakRef *>(word)));
  }
};

inline bool isGObjectFinalised(const GObject *object) {
  return __atomic_load_n(&object->ref_count, __ATOMIC_RELAXED) == 0;
}

} // namespace arc::detail

#pragma push_macro("g_object_ref")
#pragma push_macro("g_object_ref_sink")
#undef g_object_ref
#undef g_object_ref_sink
ARC_COUNTED_BY_FUNCTIONS(GObject, g_object_ref, g_object_unref);
ARC_FLOATS(GObject, g_object_ref_sink, g_object_take_ref);
#pragma pop_macro("g_object_ref")
#pragma pop_macro("g_object_ref_sink")
ARC_WATCHED_BY(GObject, arc::detail::GObjectWatcher);
ARC_DYING_IF(GObject, arc::detail::isGObjectFinalised);

// clang-format off
ARC_RESULT_ARGUMENT(g_type_check_instance_cast, g_object_connect);
ARC_RESULT_OWNED(g_binding_group_dup_source, g_list_model_get_item);
ARC_RESULT_BORROWED(g_dbus_interface_get_object);
ARC_PARAMETER_CONSUMED(g_value_take_object(2), g_value_set_object_take_ownership(2));
ARC_PARAMETER_OUT_OWNED(g_object_get(...));
ARC_COUNTS_BY_HAND(g_object_force_floating, g_clear_object, g_clear_pointer, g_set_object, g_steal_pointer,
                   g_assert_finalize_object, glib_*autoptr_*, g_autoptr_cleanup_generic_gfree);
ARC_FREES_ELEMENTS(g_list_free_full, g_slist_free_full, g_clear_list, g_clear_slist);
// clang-format on
