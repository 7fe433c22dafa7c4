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
ARC_RESULT_OWNED(g_binding_group_dup_source, g_list_model_get_item, _GObjectClass::constructor);
ARC_RESULT_BORROWED(g_dbus_interface_get_object);
ARC_PARAMETER_CONSUMED(g_value_take_object(2), g_value_set_object_take_ownership(2));
ARC_PARAMETER_OUT_OWNED(g_object_get(...));
ARC_PARAMETER_OUT_BORROWED(g_hash_table_iter_next(2), g_hash_table_iter_next(3), g_hash_table_lookup_extended(3),
                           g_hash_table_lookup_extended(4), g_object_add_weak_pointer(2),
                           g_object_remove_weak_pointer(2));
ARC_PARAMETER_OBJECT(g_list_store_splice(4), g_value_set_instance(2));
ARC_STORES_UNTYPED(g_ptr_array_add, g_ptr_array_insert, g_hash_table_add, g_hash_table_insert, g_hash_table_replace,
                   g_hash_table_iter_replace, g_list_append, g_list_prepend, g_list_insert*, g_slist_append,
                   g_slist_prepend, g_slist_insert*,
                   g_queue_push*, g_queue_insert*, g_async_queue_push*, g_sequence_append, g_sequence_prepend,
                   g_sequence_insert*, g_sequence_set, g_tree_insert*, g_tree_replace*, g_thread_pool_push,
                   g_task_return_pointer, g_task_set_task_data);
ARC_COUNTS_BY_HAND(g_object_force_floating, g_clear_object, g_clear_pointer, g_set_object, g_steal_pointer,
                   g_assert_finalize_object, glib_*autoptr_*, g_autoptr_cleanup_generic_gfree);
ARC_FREES_ELEMENTS(g_list_free_full, g_slist_free_full, g_clear_list, g_clear_slist, g_queue_free_full,
                   g_queue_clear_full, g_ptr_array_new_with_free_func, g_ptr_array_new_full, g_ptr_array_set_free_func,
                   g_hash_table_new_full, g_async_queue_new_full, g_sequence_new, g_tree_new_full);
// clang-format on
