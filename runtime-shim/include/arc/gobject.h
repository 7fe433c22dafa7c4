// ARC for the objects of GObject-2.0. Written by arc-gir from its GIR file; do not edit.
#pragma once

#include <arc/detail/gobject-base.h>
#include <glib-object.h>

// clang-format off

#ifndef ARC_GIR_GLib_2_0
#define ARC_GIR_GLib_2_0
ARC_RESULT_BORROWED(
    g_atomic_pointer_exchange, g_atomic_pointer_get, g_bytes_get_region, g_datalist_get_data, g_datalist_id_get_data,
    g_dataset_id_get_data, g_hash_table_find, g_hash_table_lookup, g_list_nth_data, g_malloc, g_malloc0, g_malloc0_n,
    g_malloc_n, g_markup_parse_context_get_user_data, g_memdup, g_memdup2, g_once_impl, g_private_get,
    g_queue_peek_head, g_queue_peek_nth, g_queue_peek_tail, g_realloc, g_realloc_n, g_scanner_lookup_symbol,
    g_scanner_scope_lookup_symbol, g_sequence_get, g_slice_alloc, g_slice_alloc0, g_slice_copy, g_slist_nth_data,
    g_source_add_unix_fd, g_trash_stack_peek, g_tree_lookup, g_tree_node_key, g_tree_node_value, g_tree_search,
    g_try_malloc, g_try_malloc0, g_try_malloc0_n, g_try_malloc_n, g_try_realloc, g_try_realloc_n, g_variant_get_data);
#endif

#ifndef ARC_GIR_GObject_2_0
#define ARC_GIR_GObject_2_0
ARC_COUNTED_LIKE(GObject, struct _GBinding);
ARC_COUNTED_LIKE(GObject, struct _GBindingGroup);
ARC_COUNTED_LIKE(GObject, struct _GInitiallyUnowned);
ARC_COUNTED_LIKE(GObject, struct _GSignalGroup);
ARC_COUNTED_LIKE(GObject, struct _GTypeModule);
ARC_COUNTED_LIKE(GObject, struct _GTypePlugin);
ARC_PARAMETER_OBJECT(
    g_binding_group_bind(3), g_binding_group_bind_full(3), g_binding_group_bind_with_closures(3),
    g_binding_group_set_source(2), g_clear_signal_handler(2), g_object_bind_property(1), g_object_bind_property(3),
    g_object_bind_property_full(1), g_object_bind_property_full(3), g_object_bind_property_with_closures(1),
    g_object_bind_property_with_closures(3), g_object_connect(1), g_object_disconnect(1), g_object_get(1),
    g_object_is_floating(1), g_object_ref(1), g_object_ref_sink(1), g_object_set(1), g_object_take_ref(1),
    g_object_unref(1), g_signal_connect_closure(1), g_signal_connect_closure_by_id(1), g_signal_connect_data(1),
    g_signal_connect_object(4), g_signal_emit(1), g_signal_emit_by_name(1), g_signal_get_invocation_hint(1),
    g_signal_group_set_target(2), g_signal_handler_block(1), g_signal_handler_disconnect(1), g_signal_handler_find(1),
    g_signal_handler_is_connected(1), g_signal_handler_unblock(1), g_signal_handlers_block_matched(1),
    g_signal_handlers_destroy(1), g_signal_handlers_disconnect_matched(1), g_signal_handlers_unblock_matched(1),
    g_signal_has_handler_pending(1), g_signal_stop_emission(1), g_signal_stop_emission_by_name(1),
    g_value_set_object(2), g_weak_ref_init(2), g_weak_ref_set(2));
ARC_RESULT_BORROWED(
    g_binding_get_source, g_binding_get_target, g_object_bind_property, g_object_bind_property_full,
    g_object_bind_property_with_closures, g_object_get_data, g_object_get_qdata, g_param_spec_get_qdata,
    g_type_class_get_private, g_type_get_plugin, g_type_get_qdata, g_type_instance_get_private,
    g_type_interface_get_plugin, g_value_get_boxed, g_value_get_object, g_value_get_pointer, g_value_peek_pointer);
ARC_RESULT_OWNED(
    g_binding_dup_source, g_binding_dup_target, g_binding_group_new, g_object_take_ref, g_signal_group_dup_target,
    g_signal_group_new, g_value_dup_object, g_weak_ref_get);
ARC_RESULT_OWNED_OR_FLOATING(
    g_object_new, g_object_new_valist, g_object_new_with_properties, g_object_newv);
#endif
// clang-format on
