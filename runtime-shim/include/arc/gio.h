// ARC for the objects of Gio-2.0. Written by arc-gir from its GIR file; do not edit.
#pragma once

#include <arc/gobject.h>
#include <gio/gio.h>

// clang-format off

#ifndef ARC_GIR_Gio_2_0
#define ARC_GIR_Gio_2_0
ARC_COUNTED_LIKE(GObject, struct _GAction);
ARC_COUNTED_LIKE(GObject, struct _GActionGroup);
ARC_COUNTED_LIKE(GObject, struct _GActionMap);
ARC_COUNTED_LIKE(GObject, struct _GAppInfo);
ARC_COUNTED_LIKE(GObject, struct _GAppInfoMonitor);
ARC_COUNTED_LIKE(GObject, struct _GAppLaunchContext);
ARC_COUNTED_LIKE(GObject, struct _GApplication);
ARC_COUNTED_LIKE(GObject, struct _GApplicationCommandLine);
ARC_COUNTED_LIKE(GObject, struct _GAsyncInitable);
ARC_COUNTED_LIKE(GObject, struct _GAsyncResult);
ARC_COUNTED_LIKE(GObject, struct _GBufferedInputStream);
ARC_COUNTED_LIKE(GObject, struct _GBufferedOutputStream);
ARC_COUNTED_LIKE(GObject, struct _GBytesIcon);
ARC_COUNTED_LIKE(GObject, struct _GCancellable);
ARC_COUNTED_LIKE(GObject, struct _GCharsetConverter);
ARC_COUNTED_LIKE(GObject, struct _GConverter);
ARC_COUNTED_LIKE(GObject, struct _GConverterInputStream);
ARC_COUNTED_LIKE(GObject, struct _GConverterOutputStream);
ARC_COUNTED_LIKE(GObject, struct _GCredentials);
ARC_COUNTED_LIKE(GObject, struct _GDBusActionGroup);
ARC_COUNTED_LIKE(GObject, struct _GDBusAuthObserver);
ARC_COUNTED_LIKE(GObject, struct _GDBusConnection);
ARC_COUNTED_LIKE(GObject, struct _GDBusInterface);
ARC_COUNTED_LIKE(GObject, struct _GDBusInterfaceSkeleton);
ARC_COUNTED_LIKE(GObject, struct _GDBusMenuModel);
ARC_COUNTED_LIKE(GObject, struct _GDBusMessage);
ARC_COUNTED_LIKE(GObject, struct _GDBusMethodInvocation);
ARC_COUNTED_LIKE(GObject, struct _GDBusObject);
ARC_COUNTED_LIKE(GObject, struct _GDBusObjectManager);
ARC_COUNTED_LIKE(GObject, struct _GDBusObjectManagerClient);
ARC_COUNTED_LIKE(GObject, struct _GDBusObjectManagerServer);
ARC_COUNTED_LIKE(GObject, struct _GDBusObjectProxy);
ARC_COUNTED_LIKE(GObject, struct _GDBusObjectSkeleton);
ARC_COUNTED_LIKE(GObject, struct _GDBusProxy);
ARC_COUNTED_LIKE(GObject, struct _GDBusServer);
ARC_COUNTED_LIKE(GObject, struct _GDataInputStream);
ARC_COUNTED_LIKE(GObject, struct _GDataOutputStream);
ARC_COUNTED_LIKE(GObject, struct _GDatagramBased);
ARC_COUNTED_LIKE(GObject, struct _GDebugController);
ARC_COUNTED_LIKE(GObject, struct _GDebugControllerDBus);
ARC_COUNTED_LIKE(GObject, struct _GDesktopAppInfo);
ARC_COUNTED_LIKE(GObject, struct _GDesktopAppInfoLookup);
ARC_COUNTED_LIKE(GObject, struct _GDrive);
ARC_COUNTED_LIKE(GObject, struct _GDtlsClientConnection);
ARC_COUNTED_LIKE(GObject, struct _GDtlsConnection);
ARC_COUNTED_LIKE(GObject, struct _GDtlsServerConnection);
ARC_COUNTED_LIKE(GObject, struct _GEmblem);
ARC_COUNTED_LIKE(GObject, struct _GEmblemedIcon);
ARC_COUNTED_LIKE(GObject, struct _GFile);
ARC_COUNTED_LIKE(GObject, struct _GFileDescriptorBased);
ARC_COUNTED_LIKE(GObject, struct _GFileEnumerator);
ARC_COUNTED_LIKE(GObject, struct _GFileIOStream);
ARC_COUNTED_LIKE(GObject, struct _GFileIcon);
ARC_COUNTED_LIKE(GObject, struct _GFileInfo);
ARC_COUNTED_LIKE(GObject, struct _GFileInputStream);
ARC_COUNTED_LIKE(GObject, struct _GFileMonitor);
ARC_COUNTED_LIKE(GObject, struct _GFileOutputStream);
ARC_COUNTED_LIKE(GObject, struct _GFilenameCompleter);
ARC_COUNTED_LIKE(GObject, struct _GFilterInputStream);
ARC_COUNTED_LIKE(GObject, struct _GFilterOutputStream);
ARC_COUNTED_LIKE(GObject, struct _GIOModule);
ARC_COUNTED_LIKE(GObject, struct _GIOStream);
ARC_COUNTED_LIKE(GObject, struct _GIcon);
ARC_COUNTED_LIKE(GObject, struct _GInetAddress);
ARC_COUNTED_LIKE(GObject, struct _GInetAddressMask);
ARC_COUNTED_LIKE(GObject, struct _GInetSocketAddress);
ARC_COUNTED_LIKE(GObject, struct _GInitable);
ARC_COUNTED_LIKE(GObject, struct _GInputStream);
ARC_COUNTED_LIKE(GObject, struct _GListModel);
ARC_COUNTED_LIKE(GObject, struct _GListStore);
ARC_COUNTED_LIKE(GObject, struct _GLoadableIcon);
ARC_COUNTED_LIKE(GObject, struct _GMemoryInputStream);
ARC_COUNTED_LIKE(GObject, struct _GMemoryMonitor);
ARC_COUNTED_LIKE(GObject, struct _GMemoryOutputStream);
ARC_COUNTED_LIKE(GObject, struct _GMenu);
ARC_COUNTED_LIKE(GObject, struct _GMenuAttributeIter);
ARC_COUNTED_LIKE(GObject, struct _GMenuItem);
ARC_COUNTED_LIKE(GObject, struct _GMenuLinkIter);
ARC_COUNTED_LIKE(GObject, struct _GMenuModel);
ARC_COUNTED_LIKE(GObject, struct _GMount);
ARC_COUNTED_LIKE(GObject, struct _GMountOperation);
ARC_COUNTED_LIKE(GObject, struct _GNativeSocketAddress);
ARC_COUNTED_LIKE(GObject, struct _GNativeVolumeMonitor);
ARC_COUNTED_LIKE(GObject, struct _GNetworkAddress);
ARC_COUNTED_LIKE(GObject, struct _GNetworkMonitor);
ARC_COUNTED_LIKE(GObject, struct _GNetworkService);
ARC_COUNTED_LIKE(GObject, struct _GNotification);
ARC_COUNTED_LIKE(GObject, struct _GOutputStream);
ARC_COUNTED_LIKE(GObject, struct _GPermission);
ARC_COUNTED_LIKE(GObject, struct _GPollableInputStream);
ARC_COUNTED_LIKE(GObject, struct _GPollableOutputStream);
ARC_COUNTED_LIKE(GObject, struct _GPowerProfileMonitor);
ARC_COUNTED_LIKE(GObject, struct _GPropertyAction);
ARC_COUNTED_LIKE(GObject, struct _GProxy);
ARC_COUNTED_LIKE(GObject, struct _GProxyAddress);
ARC_COUNTED_LIKE(GObject, struct _GProxyAddressEnumerator);
ARC_COUNTED_LIKE(GObject, struct _GProxyResolver);
ARC_COUNTED_LIKE(GObject, struct _GRemoteActionGroup);
ARC_COUNTED_LIKE(GObject, struct _GResolver);
ARC_COUNTED_LIKE(GObject, struct _GSeekable);
ARC_COUNTED_LIKE(GObject, struct _GSettings);
ARC_COUNTED_LIKE(GObject, struct _GSettingsBackend);
ARC_COUNTED_LIKE(GObject, struct _GSimpleAction);
ARC_COUNTED_LIKE(GObject, struct _GSimpleActionGroup);
ARC_COUNTED_LIKE(GObject, struct _GSimpleAsyncResult);
ARC_COUNTED_LIKE(GObject, struct _GSimpleIOStream);
ARC_COUNTED_LIKE(GObject, struct _GSimplePermission);
ARC_COUNTED_LIKE(GObject, struct _GSimpleProxyResolver);
ARC_COUNTED_LIKE(GObject, struct _GSocket);
ARC_COUNTED_LIKE(GObject, struct _GSocketAddress);
ARC_COUNTED_LIKE(GObject, struct _GSocketAddressEnumerator);
ARC_COUNTED_LIKE(GObject, struct _GSocketClient);
ARC_COUNTED_LIKE(GObject, struct _GSocketConnectable);
ARC_COUNTED_LIKE(GObject, struct _GSocketConnection);
ARC_COUNTED_LIKE(GObject, struct _GSocketControlMessage);
ARC_COUNTED_LIKE(GObject, struct _GSocketListener);
ARC_COUNTED_LIKE(GObject, struct _GSocketService);
ARC_COUNTED_LIKE(GObject, struct _GSubprocess);
ARC_COUNTED_LIKE(GObject, struct _GSubprocessLauncher);
ARC_COUNTED_LIKE(GObject, struct _GTask);
ARC_COUNTED_LIKE(GObject, struct _GTcpConnection);
ARC_COUNTED_LIKE(GObject, struct _GTcpWrapperConnection);
ARC_COUNTED_LIKE(GObject, struct _GTestDBus);
ARC_COUNTED_LIKE(GObject, struct _GThemedIcon);
ARC_COUNTED_LIKE(GObject, struct _GThreadedSocketService);
ARC_COUNTED_LIKE(GObject, struct _GTlsBackend);
ARC_COUNTED_LIKE(GObject, struct _GTlsCertificate);
ARC_COUNTED_LIKE(GObject, struct _GTlsClientConnection);
ARC_COUNTED_LIKE(GObject, struct _GTlsConnection);
ARC_COUNTED_LIKE(GObject, struct _GTlsDatabase);
ARC_COUNTED_LIKE(GObject, struct _GTlsFileDatabase);
ARC_COUNTED_LIKE(GObject, struct _GTlsInteraction);
ARC_COUNTED_LIKE(GObject, struct _GTlsPassword);
ARC_COUNTED_LIKE(GObject, struct _GTlsServerConnection);
ARC_COUNTED_LIKE(GObject, struct _GUnixConnection);
ARC_COUNTED_LIKE(GObject, struct _GUnixCredentialsMessage);
ARC_COUNTED_LIKE(GObject, struct _GUnixFDList);
ARC_COUNTED_LIKE(GObject, struct _GUnixFDMessage);
ARC_COUNTED_LIKE(GObject, struct _GUnixInputStream);
ARC_COUNTED_LIKE(GObject, struct _GUnixMountMonitor);
ARC_COUNTED_LIKE(GObject, struct _GUnixOutputStream);
ARC_COUNTED_LIKE(GObject, struct _GUnixSocketAddress);
ARC_COUNTED_LIKE(GObject, struct _GVfs);
ARC_COUNTED_LIKE(GObject, struct _GVolume);
ARC_COUNTED_LIKE(GObject, struct _GVolumeMonitor);
ARC_COUNTED_LIKE(GObject, struct _GZlibCompressor);
ARC_COUNTED_LIKE(GObject, struct _GZlibDecompressor);
ARC_PARAMETER_CONSUMED(
    GDBusInterfaceMethodCallFunc(7), GDBusMessageFilterFunction(2), g_dbus_method_invocation_return_dbus_error(1),
    g_dbus_method_invocation_return_error(1), g_dbus_method_invocation_return_error_literal(1),
    g_dbus_method_invocation_return_error_valist(1), g_dbus_method_invocation_return_gerror(1),
    g_dbus_method_invocation_return_value(1), g_dbus_method_invocation_return_value_with_unix_fd_list(1),
    g_dbus_method_invocation_take_error(1));
ARC_PARAMETER_OBJECT(
    GTaskThreadFunc(2), g_application_bind_busy_property(2), g_application_unbind_busy_property(2), g_file_hash(1),
    g_list_store_append(2), g_list_store_find(2), g_list_store_find_with_equal_func(2),
    g_list_store_find_with_equal_func_full(2), g_list_store_insert(3), g_list_store_insert_sorted(2),
    g_pollable_source_new_full(1), g_property_action_new(2), g_settings_bind(3), g_settings_bind_with_mapping(3),
    g_settings_bind_writable(3), g_settings_unbind(1), g_task_is_valid(1), g_task_is_valid(2), g_task_new(1),
    g_task_report_error(1), g_task_report_new_error(1));
ARC_PARAMETER_OUT_BORROWED(
    g_file_enumerator_iterate(2), g_file_enumerator_iterate(3), g_socket_listener_accept(2),
    g_socket_listener_accept_finish(3), g_socket_listener_accept_socket(2), g_socket_listener_accept_socket_finish(3));
ARC_PARAMETER_OUT_OWNED(
    _GFileIface::set_attributes_finish(3), _GMenuLinkIterClass::get_next(3),
    g_dbus_connection_call_with_unix_fd_list_finish(2), g_dbus_connection_call_with_unix_fd_list_sync(11),
    g_dbus_proxy_call_with_unix_fd_list_finish(2), g_dbus_proxy_call_with_unix_fd_list_sync(7), g_file_new_tmp(2),
    g_file_new_tmp_finish(2), g_file_set_attributes_finish(3), g_menu_link_iter_get_next(3),
    g_socket_listener_add_address(6), g_socket_receive_from(2), g_socket_receive_message(2));
ARC_RESULT_BORROWED(
    _GActionMapInterface::lookup_action, _GAppInfoIface::get_icon, _GDBusInterfaceIface::get_object,
    _GIOStreamClass::get_input_stream, _GIOStreamClass::get_output_stream, g_action_map_lookup_action,
    g_app_info_get_icon, g_application_get_dbus_connection, g_application_get_default, g_cancellable_get_current,
    g_converter_input_stream_get_converter, g_converter_output_stream_get_converter, g_credentials_get_native,
    g_dbus_connection_get_peer_credentials, g_dbus_connection_get_stream, g_dbus_interface_skeleton_get_connection,
    g_dbus_message_get_unix_fd_list, g_dbus_method_invocation_get_connection, g_dbus_method_invocation_get_message,
    g_dbus_method_invocation_get_user_data, g_dbus_object_manager_client_get_connection,
    g_dbus_object_proxy_get_connection, g_dbus_proxy_get_connection, g_dtls_client_connection_get_server_identity,
    g_dtls_connection_get_certificate, g_dtls_connection_get_database, g_dtls_connection_get_interaction,
    g_dtls_connection_get_peer_certificate, g_emblem_get_icon, g_emblemed_icon_get_icon,
    g_file_enumerator_get_container, g_file_icon_get_file, g_file_info_get_attribute_object, g_file_info_get_icon,
    g_file_info_get_symbolic_icon, g_filter_input_stream_get_base_stream, g_filter_output_stream_get_base_stream,
    g_inet_address_mask_get_address, g_inet_socket_address_get_address, g_io_stream_get_input_stream,
    g_io_stream_get_output_stream, g_memory_output_stream_get_data, g_network_monitor_get_default,
    g_proxy_resolver_get_default, g_simple_action_group_lookup, g_simple_async_result_get_op_res_gpointer,
    g_simple_async_result_get_source_tag, g_socket_client_get_local_address, g_socket_client_get_proxy_resolver,
    g_socket_connection_get_socket, g_subprocess_get_stderr_pipe, g_subprocess_get_stdin_pipe,
    g_subprocess_get_stdout_pipe, g_task_get_cancellable, g_task_get_source_object, g_task_get_source_tag,
    g_task_get_task_data, g_tcp_wrapper_connection_get_base_io_stream, g_tls_backend_get_default,
    g_tls_certificate_get_issuer, g_tls_client_connection_get_server_identity, g_tls_connection_get_certificate,
    g_tls_connection_get_database, g_tls_connection_get_interaction, g_tls_connection_get_peer_certificate,
    g_unix_credentials_message_get_credentials, g_unix_fd_message_get_fd_list, g_vfs_get_default, g_vfs_get_local,
    g_zlib_compressor_get_file_info, g_zlib_decompressor_get_file_info);
ARC_RESULT_OWNED(
    GDBusMessageFilterFunction, GVfsFileLookupFunc, _GAppInfoIface::dup, _GApplicationCommandLineClass::get_stdin,
    _GAsyncResultIface::get_source_object, _GDBusInterfaceIface::dup_object, _GDBusObjectIface::get_interface,
    _GDBusObjectManagerIface::get_interface, _GDBusObjectManagerIface::get_object,
    _GDesktopAppInfoLookupIface::get_default_for_uri_scheme, _GDriveIface::get_icon, _GDriveIface::get_symbolic_icon,
    _GFileEnumeratorClass::next_file, _GFileIOStreamClass::query_info, _GFileIOStreamClass::query_info_finish,
    _GFileIface::append_to, _GFileIface::append_to_finish, _GFileIface::create, _GFileIface::create_finish,
    _GFileIface::create_readwrite, _GFileIface::create_readwrite_finish, _GFileIface::dup,
    _GFileIface::enumerate_children, _GFileIface::enumerate_children_finish, _GFileIface::find_enclosing_mount,
    _GFileIface::find_enclosing_mount_finish, _GFileIface::get_child_for_display_name, _GFileIface::get_parent,
    _GFileIface::monitor_dir, _GFileIface::monitor_file, _GFileIface::mount_mountable_finish,
    _GFileIface::open_readwrite, _GFileIface::open_readwrite_finish, _GFileIface::query_filesystem_info,
    _GFileIface::query_filesystem_info_finish, _GFileIface::query_info, _GFileIface::query_info_finish,
    _GFileIface::read_finish, _GFileIface::read_fn, _GFileIface::replace, _GFileIface::replace_finish,
    _GFileIface::replace_readwrite, _GFileIface::replace_readwrite_finish, _GFileIface::resolve_relative_path,
    _GFileIface::set_display_name, _GFileIface::set_display_name_finish, _GFileInputStreamClass::query_info,
    _GFileInputStreamClass::query_info_finish, _GFileOutputStreamClass::query_info,
    _GFileOutputStreamClass::query_info_finish, _GListModelInterface::get_item, _GLoadableIconIface::load,
    _GLoadableIconIface::load_finish, _GMenuModelClass::get_item_link, _GMenuModelClass::iterate_item_attributes,
    _GMenuModelClass::iterate_item_links, _GMountIface::get_default_location, _GMountIface::get_drive,
    _GMountIface::get_icon, _GMountIface::get_root, _GMountIface::get_symbolic_icon, _GMountIface::get_volume,
    _GProxyInterface::connect, _GProxyInterface::connect_finish, _GSocketAddressEnumeratorClass::next,
    _GSocketAddressEnumeratorClass::next_finish, _GSocketConnectableIface::enumerate,
    _GSocketConnectableIface::proxy_enumerate, _GTlsBackendInterface::get_default_database,
    _GTlsDatabaseClass::lookup_certificate_for_handle, _GTlsDatabaseClass::lookup_certificate_for_handle_finish,
    _GTlsDatabaseClass::lookup_certificate_issuer, _GTlsDatabaseClass::lookup_certificate_issuer_finish,
    _GVfsClass::get_file_for_path, _GVfsClass::get_file_for_uri, _GVfsClass::parse_name,
    _GVolumeIface::get_activation_root, _GVolumeIface::get_drive, _GVolumeIface::get_icon, _GVolumeIface::get_mount,
    _GVolumeIface::get_symbolic_icon, _GVolumeMonitorClass::get_mount_for_uuid,
    _GVolumeMonitorClass::get_volume_for_uuid, g_app_info_create_from_commandline, g_app_info_dup,
    g_app_info_get_default_for_type, g_app_info_get_default_for_type_finish, g_app_info_get_default_for_uri_scheme,
    g_app_info_get_default_for_uri_scheme_finish, g_app_info_monitor_get, g_app_launch_context_new,
    g_application_command_line_create_file_for_arg, g_application_command_line_get_stdin, g_application_new,
    g_async_result_get_source_object, g_buffered_input_stream_new, g_buffered_input_stream_new_sized,
    g_buffered_output_stream_new, g_buffered_output_stream_new_sized, g_bus_get_finish, g_bus_get_sync,
    g_bytes_icon_new, g_cancellable_new, g_charset_converter_new, g_content_type_get_icon,
    g_content_type_get_symbolic_icon, g_converter_input_stream_new, g_converter_output_stream_new, g_credentials_new,
    g_data_input_stream_new, g_data_output_stream_new, g_dbus_action_group_get, g_dbus_address_get_stream_finish,
    g_dbus_address_get_stream_sync, g_dbus_auth_observer_new, g_dbus_connection_new_finish,
    g_dbus_connection_new_for_address_finish, g_dbus_connection_new_for_address_sync, g_dbus_connection_new_sync,
    g_dbus_connection_send_message_with_reply_finish, g_dbus_connection_send_message_with_reply_sync,
    g_dbus_interface_dup_object, g_dbus_menu_model_get, g_dbus_message_copy, g_dbus_message_new,
    g_dbus_message_new_from_blob, g_dbus_message_new_method_call, g_dbus_message_new_method_error,
    g_dbus_message_new_method_error_literal, g_dbus_message_new_method_error_valist, g_dbus_message_new_method_reply,
    g_dbus_message_new_signal, g_dbus_object_get_interface, g_dbus_object_manager_client_new_finish,
    g_dbus_object_manager_client_new_for_bus_finish, g_dbus_object_manager_client_new_for_bus_sync,
    g_dbus_object_manager_client_new_sync, g_dbus_object_manager_get_interface, g_dbus_object_manager_get_object,
    g_dbus_object_manager_server_get_connection, g_dbus_object_manager_server_new, g_dbus_object_proxy_new,
    g_dbus_object_skeleton_new, g_dbus_proxy_new_finish, g_dbus_proxy_new_for_bus_finish, g_dbus_proxy_new_for_bus_sync,
    g_dbus_proxy_new_sync, g_dbus_server_new_sync, g_debug_controller_dbus_new,
    g_desktop_app_info_lookup_get_default_for_uri_scheme, g_desktop_app_info_new, g_desktop_app_info_new_from_filename,
    g_desktop_app_info_new_from_keyfile, g_drive_get_icon, g_drive_get_symbolic_icon, g_dtls_client_connection_new,
    g_dtls_server_connection_new, g_emblem_new, g_emblem_new_with_origin, g_emblemed_icon_new, g_file_append_to,
    g_file_append_to_finish, g_file_create, g_file_create_finish, g_file_create_readwrite,
    g_file_create_readwrite_finish, g_file_dup, g_file_enumerate_children, g_file_enumerate_children_finish,
    g_file_enumerator_get_child, g_file_enumerator_next_file, g_file_find_enclosing_mount,
    g_file_find_enclosing_mount_finish, g_file_get_child, g_file_get_child_for_display_name, g_file_get_parent,
    g_file_icon_new, g_file_info_dup, g_file_info_new, g_file_input_stream_query_info,
    g_file_input_stream_query_info_finish, g_file_io_stream_query_info, g_file_io_stream_query_info_finish,
    g_file_monitor, g_file_monitor_directory, g_file_monitor_file, g_file_mount_mountable_finish,
    g_file_new_build_filename, g_file_new_for_commandline_arg, g_file_new_for_commandline_arg_and_cwd,
    g_file_new_for_path, g_file_new_for_uri, g_file_new_tmp, g_file_new_tmp_dir_finish, g_file_new_tmp_finish,
    g_file_open_readwrite, g_file_open_readwrite_finish, g_file_output_stream_query_info,
    g_file_output_stream_query_info_finish, g_file_parse_name, g_file_query_default_handler,
    g_file_query_default_handler_finish, g_file_query_filesystem_info, g_file_query_filesystem_info_finish,
    g_file_query_info, g_file_query_info_finish, g_file_read, g_file_read_finish, g_file_replace, g_file_replace_finish,
    g_file_replace_readwrite, g_file_replace_readwrite_finish, g_file_resolve_relative_path, g_file_set_display_name,
    g_file_set_display_name_finish, g_filename_completer_new, g_icon_deserialize, g_icon_new_for_string,
    g_inet_address_mask_new, g_inet_address_mask_new_from_string, g_inet_address_new_any, g_inet_address_new_from_bytes,
    g_inet_address_new_from_string, g_inet_address_new_loopback, g_inet_socket_address_new,
    g_inet_socket_address_new_from_string, g_io_module_new, g_keyfile_settings_backend_new, g_list_model_get_object,
    g_list_store_new, g_loadable_icon_load, g_loadable_icon_load_finish, g_memory_input_stream_new,
    g_memory_input_stream_new_from_bytes, g_memory_input_stream_new_from_data, g_memory_monitor_dup_default,
    g_memory_output_stream_new, g_memory_output_stream_new_resizable, g_memory_settings_backend_new,
    g_menu_item_get_link, g_menu_item_new, g_menu_item_new_from_model, g_menu_item_new_section, g_menu_item_new_submenu,
    g_menu_link_iter_get_value, g_menu_model_get_item_link, g_menu_model_iterate_item_attributes,
    g_menu_model_iterate_item_links, g_menu_new, g_mount_get_default_location, g_mount_get_drive, g_mount_get_icon,
    g_mount_get_root, g_mount_get_symbolic_icon, g_mount_get_volume, g_mount_operation_new, g_native_socket_address_new,
    g_network_address_new, g_network_address_new_loopback, g_network_address_parse, g_network_address_parse_uri,
    g_network_service_new, g_notification_new, g_null_settings_backend_new, g_power_profile_monitor_dup_default,
    g_property_action_new, g_proxy_address_new, g_proxy_connect, g_proxy_connect_finish,
    g_proxy_get_default_for_protocol, g_resolver_get_default, g_resource_open_stream, g_resources_open_stream,
    g_settings_backend_get_default, g_settings_create_action, g_settings_get_child, g_settings_new, g_settings_new_full,
    g_settings_new_with_backend, g_settings_new_with_backend_and_path, g_settings_new_with_path,
    g_simple_action_group_new, g_simple_action_new, g_simple_action_new_stateful, g_simple_async_result_new,
    g_simple_async_result_new_error, g_simple_async_result_new_from_error, g_simple_async_result_new_take_error,
    g_simple_io_stream_new, g_simple_permission_new, g_simple_proxy_resolver_new, g_socket_accept,
    g_socket_address_enumerator_next, g_socket_address_enumerator_next_finish, g_socket_address_new_from_native,
    g_socket_client_connect, g_socket_client_connect_finish, g_socket_client_connect_to_host,
    g_socket_client_connect_to_host_finish, g_socket_client_connect_to_service,
    g_socket_client_connect_to_service_finish, g_socket_client_connect_to_uri, g_socket_client_connect_to_uri_finish,
    g_socket_client_new, g_socket_connectable_enumerate, g_socket_connectable_proxy_enumerate,
    g_socket_connection_factory_create_connection, g_socket_connection_get_local_address,
    g_socket_connection_get_remote_address, g_socket_control_message_deserialize, g_socket_get_credentials,
    g_socket_get_local_address, g_socket_get_remote_address, g_socket_listener_accept, g_socket_listener_accept_finish,
    g_socket_listener_accept_socket, g_socket_listener_accept_socket_finish, g_socket_listener_new, g_socket_new,
    g_socket_new_from_fd, g_socket_service_new, g_subprocess_launcher_new, g_subprocess_launcher_spawn,
    g_subprocess_launcher_spawnv, g_subprocess_new, g_subprocess_newv, g_task_new, g_tcp_wrapper_connection_new,
    g_test_dbus_new, g_themed_icon_new, g_themed_icon_new_from_names, g_themed_icon_new_with_default_fallbacks,
    g_threaded_socket_service_new, g_tls_backend_get_default_database, g_tls_certificate_new_from_file,
    g_tls_certificate_new_from_file_with_password, g_tls_certificate_new_from_files, g_tls_certificate_new_from_pem,
    g_tls_certificate_new_from_pkcs11_uris, g_tls_certificate_new_from_pkcs12, g_tls_client_connection_new,
    g_tls_database_lookup_certificate_for_handle, g_tls_database_lookup_certificate_for_handle_finish,
    g_tls_database_lookup_certificate_issuer, g_tls_database_lookup_certificate_issuer_finish, g_tls_file_database_new,
    g_tls_password_new, g_tls_server_connection_new, g_unix_connection_receive_credentials,
    g_unix_connection_receive_credentials_finish, g_unix_credentials_message_new,
    g_unix_credentials_message_new_with_credentials, g_unix_fd_list_new, g_unix_fd_list_new_from_array,
    g_unix_fd_message_new, g_unix_fd_message_new_with_fd_list, g_unix_input_stream_new, g_unix_mount_guess_icon,
    g_unix_mount_guess_symbolic_icon, g_unix_mount_monitor_get, g_unix_mount_monitor_new, g_unix_mount_point_guess_icon,
    g_unix_mount_point_guess_symbolic_icon, g_unix_output_stream_new, g_unix_socket_address_new,
    g_unix_socket_address_new_abstract, g_unix_socket_address_new_with_type, g_vfs_get_file_for_path,
    g_vfs_get_file_for_uri, g_vfs_parse_name, g_volume_get_activation_root, g_volume_get_drive, g_volume_get_icon,
    g_volume_get_mount, g_volume_get_symbolic_icon, g_volume_monitor_adopt_orphan_mount, g_volume_monitor_get,
    g_volume_monitor_get_mount_for_uuid, g_volume_monitor_get_volume_for_uuid, g_zlib_compressor_new,
    g_zlib_decompressor_new);
ARC_RESULT_OWNED_OR_FLOATING(
    g_async_initable_new_finish, g_initable_new, g_initable_new_valist, g_initable_newv);
#endif
// clang-format on
