// Made by `make bindings` from include/onrep/api.json. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace Onrep {

public static partial class Raw {
    const CallingConvention Cdecl = CallingConvention.Cdecl;

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_result_name(int result);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_reason_name(uint reason);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ulong onrep_spawn(IntPtr world, uint class_id, IntPtr desc);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ulong onrep_spawn(IntPtr world, uint class_id, ref onrep_spawn_desc desc);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_destroy(IntPtr world, ulong actor);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_tear_off(IntPtr world, ulong actor);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_exists(IntPtr world, ulong actor);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_read(IntPtr world, ulong actor);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_write(IntPtr world, ulong actor);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_round(IntPtr world, ulong actor);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_bind(IntPtr world, ulong actor, IntPtr state);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_bind_field(IntPtr world, ulong actor, uint field, IntPtr value,
        IntPtr count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_set_field_active(IntPtr world, ulong actor, uint field, int
        is_active);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern uint onrep_class_of(IntPtr world, ulong actor);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_is_a(IntPtr world, ulong actor, uint class_id);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern uint onrep_role_of(IntPtr world, ulong actor);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_is_mine(IntPtr world, ulong actor);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ulong onrep_owner_of(IntPtr world, ulong actor);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_set_owner(IntPtr world, ulong actor, ulong owner);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ulong onrep_parent_of(IntPtr world, ulong actor);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_set_parent(IntPtr world, ulong actor, ulong parent);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_user_of(IntPtr world, ulong actor);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_set_user(IntPtr world, ulong actor, IntPtr user);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ulong onrep_next_actor(IntPtr world, uint class_id, ulong after);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ulong onrep_next_owned(IntPtr world, ulong owner, ulong after);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ulong onrep_next_child(IntPtr world, ulong parent, ulong after);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ulong onrep_find_owned(IntPtr world, ulong owner, uint class_id);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_set_element(IntPtr world, ulong actor, uint field, IntPtr
        element);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_set_element(IntPtr world, ulong actor, uint field, byte[]
        element);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_remove_element(IntPtr world, ulong actor, uint field, long key);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_get_element(IntPtr world, ulong actor, uint field, long key,
        IntPtr element);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern uint onrep_count_elements(IntPtr world, ulong actor, uint field);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern uint onrep_list_elements(IntPtr world, ulong actor, uint field, IntPtr
        after, IntPtr elements, uint capacity);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern uint onrep_list_elements(IntPtr world, ulong actor, uint field, byte[]
        after, IntPtr elements, uint capacity);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_poll(IntPtr world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_dispatch(IntPtr world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_explain(IntPtr world, ulong actor, uint field, ulong peer);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_set_jobs(IntPtr world, IntPtr desc);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_set_jobs(IntPtr world, ref onrep_jobs_desc desc);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_load_level(IntPtr world, IntPtr desc);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_load_level(IntPtr world, ref onrep_level_desc desc);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_level_name(IntPtr world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ulong onrep_find_placed(IntPtr world, ulong key);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern uint onrep_placed_status_of(IntPtr world, ulong key);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_is_placed(IntPtr world, ulong actor, IntPtr key);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_is_placed(IntPtr world, ulong actor, ref ulong key);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern double onrep_server_time(IntPtr world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ulong onrep_server_tick(IntPtr world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern double onrep_view_time(IntPtr world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_view(IntPtr world, ulong actor);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_copy_actors(IntPtr world, uint class_id, int is_view, uint
        row_size, IntPtr rows, ulong size, IntPtr count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_copy_actors(IntPtr world, uint class_id, int is_view, uint
        row_size, IntPtr rows, ulong size, ref uint count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_teleport(IntPtr world, ulong actor);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_move_owner(IntPtr world, ulong actor);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_give_input(IntPtr world, ulong actor, IntPtr input);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_give_input(IntPtr world, ulong actor, byte[] input);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_run_steps(IntPtr world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_next_step(IntPtr world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_set_predicted(IntPtr world, ulong actor, int is_predicted);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_is_moved_here(IntPtr world, ulong actor);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_set_tolerance(IntPtr world, uint class_id, uint field, double
        tolerance);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern double onrep_get_tolerance(IntPtr world, uint class_id, uint field);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ulong onrep_predict_spawn(IntPtr world, uint class_id, IntPtr desc);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ulong onrep_predict_spawn(IntPtr world, uint class_id, ref onrep_spawn_desc
        desc);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_rewind(IntPtr world, ulong actor, ulong peer);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_get_motion_stats(IntPtr world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern uint onrep_schema_write(IntPtr schema, uint format, IntPtr buffer, uint
        capacity, IntPtr error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern uint onrep_schema_write(IntPtr schema, uint format, IntPtr buffer, uint
        capacity, ref onrep_error error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_schema_read(IntPtr bytes, uint size, IntPtr allocator, IntPtr
        error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_schema_read(byte[] bytes, uint size, ref onrep_allocator
        allocator, ref onrep_error error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_schema_compare(IntPtr server, IntPtr client, IntPtr report, uint
        capacity, IntPtr error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_schema_compare(IntPtr server, IntPtr client, byte[] report, uint
        capacity, ref onrep_error error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ulong onrep_local_peer(IntPtr world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ulong onrep_next_peer(IntPtr world, ulong after);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ulong onrep_player_id_of(IntPtr world, ulong peer);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_peer_user_of(IntPtr world, ulong peer);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_set_peer_user(IntPtr world, ulong peer, IntPtr user);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_is_ready(IntPtr world, ulong peer);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_set_ready(IntPtr world, int is_ready);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_admit(IntPtr world, ulong peer, ulong player_id);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_kick(IntPtr world, ulong peer, IntPtr text);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_kick(IntPtr world, ulong peer, byte[] text);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_set_budget(IntPtr world, ulong peer, uint bytes_per_second);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_start_profile(IntPtr world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_stop_profile(IntPtr world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_get_profile(IntPtr world, ulong peer);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_get_profile_row(IntPtr world, uint index);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_format_profile(IntPtr world, ulong peer);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern uint onrep_start_recording(IntPtr world, IntPtr desc);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern uint onrep_start_recording(IntPtr world, ref onrep_recording_desc desc);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_next_part(IntPtr world, uint recording);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_add_marker(IntPtr world, uint recording, IntPtr text);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_add_marker(IntPtr world, uint recording, byte[] text);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_stop_recording(IntPtr world, uint recording);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_feed(IntPtr world, IntPtr bytes, ulong size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_feed(IntPtr world, byte[] bytes, ulong size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_seek(IntPtr world, ulong tick);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_set_playback_speed(IntPtr world, double speed);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_get_playback(IntPtr world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_get_marker(IntPtr world, uint index, IntPtr tick);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_get_marker(IntPtr world, uint index, ref ulong tick);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_set_group(IntPtr world, ulong actor, ulong group);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ulong onrep_group_of(IntPtr world, ulong actor);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_join_group(IntPtr world, ulong peer, ulong group);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_leave_group(IntPtr world, ulong peer, ulong group);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_is_in_group(IntPtr world, ulong peer, ulong group);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_set_override(IntPtr world, ulong actor, ulong peer, uint mode);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_set_viewpoint(IntPtr world, ulong peer, uint index, ulong actor);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_set_radius(IntPtr world, ulong actor, double radius);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_set_priority(IntPtr world, ulong actor, double priority);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_is_relevant(IntPtr world, ulong actor, ulong peer);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_call(IntPtr world, ulong actor, uint rpc, IntPtr args);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_call(IntPtr world, ulong actor, uint rpc, byte[] args);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_call_peer(IntPtr world, ulong actor, uint rpc, IntPtr args, ulong
        peer);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_call_peer(IntPtr world, ulong actor, uint rpc, byte[] args, ulong
        peer);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_refuse_call(IntPtr world, IntPtr text);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_refuse_call(IntPtr world, byte[] text);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_predict(IntPtr world, ulong actor);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_save(IntPtr world, IntPtr size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_save(IntPtr world, ref ulong size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_load(IntPtr world, IntPtr bytes, ulong size, IntPtr level);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_load(IntPtr world, byte[] bytes, ulong size, ref onrep_level_desc
        level);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_peek_file(IntPtr bytes, ulong size, IntPtr info, IntPtr error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_peek_file(byte[] bytes, ulong size, ref onrep_file_info info, ref
        onrep_error error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_schema_create(IntPtr desc, IntPtr error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_schema_create(ref onrep_schema_desc desc, ref onrep_error
        error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern void onrep_schema_destroy(IntPtr schema);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ulong onrep_schema_hash(IntPtr schema);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern uint onrep_schema_class_count(IntPtr schema);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_schema_class(IntPtr schema, uint class_id, IntPtr error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_schema_class(IntPtr schema, uint class_id, ref onrep_error
        error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_class_rpc(IntPtr type, uint index, IntPtr error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_class_rpc(ref onrep_class_desc type, uint index, ref
        onrep_error error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_struct_field(IntPtr layout, uint index, IntPtr error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_struct_field(ref onrep_struct_desc layout, uint index, ref
        onrep_error error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_random_bytes(IntPtr bytes, uint size, IntPtr error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_random_bytes(IntPtr bytes, uint size, ref onrep_error error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_printable(IntPtr text, IntPtr copy, uint capacity);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_printable(byte[] text, byte[] copy, uint capacity);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_key_generate(uint kind, IntPtr secret_key, IntPtr public_key,
        IntPtr error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_key_generate(uint kind, byte[] secret_key, byte[] public_key, ref
        onrep_error error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_key_public(uint kind, IntPtr secret_key, IntPtr public_key,
        IntPtr error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_key_public(uint kind, byte[] secret_key, byte[] public_key, ref
        onrep_error error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_key_to_text(uint kind, IntPtr key, IntPtr text, uint capacity,
        IntPtr error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_key_to_text(uint kind, byte[] key, byte[] text, uint capacity,
        ref onrep_error error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_key_from_text(uint kind, IntPtr text, IntPtr key, IntPtr error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_key_from_text(uint kind, byte[] text, byte[] key, ref onrep_error
        error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_ticket_issue(IntPtr desc, IntPtr ticket, uint capacity, IntPtr
        ticket_size, IntPtr error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_ticket_issue(ref onrep_ticket_desc desc, byte[] ticket, uint
        capacity, ref uint ticket_size, ref onrep_error error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_server_key(IntPtr world, IntPtr key);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_server_key(IntPtr world, byte[] key);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_get_actor_settings(IntPtr world, ulong actor, ulong peer);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_get_peer_settings(IntPtr world, ulong peer);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_listen(IntPtr world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_connect(IntPtr world, IntPtr addresses, uint count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_connect(IntPtr world, ref onrep_address addresses, uint count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_set_unreachable(IntPtr world, IntPtr text);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_set_unreachable(IntPtr world, byte[] text);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_set_time(IntPtr world, double seconds);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_set_unix_time(IntPtr world, double seconds);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern double onrep_time(IntPtr world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern double onrep_next_tick_time(IntPtr world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_receive(IntPtr world, IntPtr from, IntPtr data, uint size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_receive(IntPtr world, ref onrep_address from, byte[] data, uint
        size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_next_datagram(IntPtr world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_transport_create(IntPtr world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern void onrep_transport_destroy(IntPtr transport);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_transport_set_time(IntPtr transport, double seconds);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_transport_receive(IntPtr transport, IntPtr from, IntPtr data,
        uint size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_transport_receive(IntPtr transport, ref onrep_address from,
        byte[] data, uint size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_transport_receive_many(IntPtr transport, IntPtr from, IntPtr
        data, IntPtr sizes, uint count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_transport_receive_many(IntPtr transport, ref onrep_address from,
        byte[] data, ref uint sizes, uint count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_transport_next_datagram(IntPtr transport);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_simulator_create(IntPtr desc, IntPtr error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_simulator_create(ref onrep_simulator_desc desc, ref
        onrep_error error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern void onrep_simulator_destroy(IntPtr simulator);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_simulator_add(IntPtr simulator, IntPtr world, IntPtr error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_simulator_add(IntPtr simulator, IntPtr world, ref onrep_error
        error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_simulator_remove(IntPtr simulator, IntPtr world, IntPtr error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_simulator_remove(IntPtr simulator, IntPtr world, ref onrep_error
        error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_simulator_set_faults(IntPtr simulator, IntPtr client, IntPtr
        to_client, IntPtr to_server, IntPtr error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_simulator_set_faults(IntPtr simulator, IntPtr client, ref
        onrep_faults to_client, ref onrep_faults to_server, ref onrep_error error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_simulator_faults(IntPtr simulator, IntPtr client, int
        is_to_server, IntPtr error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_simulator_faults(IntPtr simulator, IntPtr client, int
        is_to_server, ref onrep_error error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_simulator_advance(IntPtr simulator, double seconds, IntPtr
        error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_simulator_advance(IntPtr simulator, double seconds, ref
        onrep_error error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern double onrep_simulator_time(IntPtr simulator);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_get_world_stats(IntPtr world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_get_peer_stats(IntPtr world, ulong peer);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_udp_create(IntPtr world, IntPtr desc);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_udp_create(IntPtr world, ref onrep_udp_desc desc);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern void onrep_udp_destroy(IntPtr udp);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_udp_receive(IntPtr udp);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_udp_send(IntPtr udp);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_udp_wait(IntPtr udp, double seconds);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_udp_set_faults(IntPtr udp, IntPtr faults);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_udp_set_faults(IntPtr udp, ref onrep_faults faults);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_udp_faults(IntPtr udp);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern uint onrep_udp_port(IntPtr udp);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_get_int(IntPtr data, IntPtr path, IntPtr value, IntPtr error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_get_int(byte[] data, ref onrep_path path, ref long value, ref
        onrep_error error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_set_int(IntPtr data, IntPtr path, long value, IntPtr error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_set_int(IntPtr data, ref onrep_path path, long value, ref
        onrep_error error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_get_real(IntPtr data, IntPtr path, IntPtr value, IntPtr error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_get_real(byte[] data, ref onrep_path path, ref double value, ref
        onrep_error error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_set_real(IntPtr data, IntPtr path, double value, IntPtr error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_set_real(IntPtr data, ref onrep_path path, double value, ref
        onrep_error error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_get_bytes(IntPtr data, IntPtr path, IntPtr bytes, IntPtr length,
        IntPtr error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_get_bytes(byte[] data, ref onrep_path path, ref IntPtr bytes, ref
        uint length, ref onrep_error error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_set_bytes(IntPtr data, IntPtr path, IntPtr bytes, uint length,
        IntPtr error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_set_bytes(IntPtr data, ref onrep_path path, byte[] bytes, uint
        length, ref onrep_error error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_get_count(IntPtr data, IntPtr path, IntPtr count, IntPtr error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_get_count(byte[] data, ref onrep_path path, ref uint count, ref
        onrep_error error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_set_count(IntPtr data, IntPtr path, uint count, IntPtr error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_set_count(IntPtr data, ref onrep_path path, uint count, ref
        onrep_error error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern uint onrep_version();
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_world_create(IntPtr desc, IntPtr error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_world_create(ref onrep_world_desc desc, ref onrep_error
        error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_world_destroy(IntPtr world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_last_error(IntPtr world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_world_settings(IntPtr world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr onrep_world_user(IntPtr world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_is_server(IntPtr world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern uint onrep_world_status(IntPtr world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_next_tick(IntPtr world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ulong onrep_current_tick(IntPtr world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern double onrep_tick_seconds(IntPtr world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_close(IntPtr world, IntPtr text);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int onrep_close(IntPtr world, byte[] text);
}

}
