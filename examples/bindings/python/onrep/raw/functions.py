"""Made by `make bindings` from include/onrep/api.json. Do not edit."""

import ctypes as c
from collections.abc import Callable
from typing import Any

from .library import bind
from .structs import (
    onrep_actor_settings, onrep_address, onrep_allocator, onrep_class_desc, onrep_datagram,
    onrep_error, onrep_event, onrep_faults, onrep_field_desc, onrep_file_info, onrep_jobs_desc,
    onrep_level_desc, onrep_motion_stats, onrep_part, onrep_path, onrep_peer_settings,
    onrep_peer_stats, onrep_playback, onrep_profile, onrep_profile_row, onrep_recording_desc,
    onrep_rpc_desc, onrep_schema_desc, onrep_simulator_desc, onrep_spawn_desc, onrep_struct_desc,
    onrep_ticket_desc, onrep_udp_desc, onrep_world_desc, onrep_world_stats)

onrep_result_name: Callable[..., bytes] = bind(
    "onrep_result_name", c.c_char_p, result=c.c_int32)
onrep_reason_name: Callable[..., bytes] = bind(
    "onrep_reason_name", c.c_char_p, reason=c.c_uint32)
onrep_spawn: Callable[..., int] = bind(
    "onrep_spawn", c.c_uint64, world=c.c_void_p, class_id=c.c_uint32,
    desc=c.POINTER(onrep_spawn_desc))
onrep_destroy: Callable[..., int] = bind(
    "onrep_destroy", c.c_int32, world=c.c_void_p, actor=c.c_uint64)
onrep_tear_off: Callable[..., int] = bind(
    "onrep_tear_off", c.c_int32, world=c.c_void_p, actor=c.c_uint64)
onrep_exists: Callable[..., int] = bind(
    "onrep_exists", c.c_int32, world=c.c_void_p, actor=c.c_uint64)
onrep_read: Callable[..., int | None] = bind(
    "onrep_read", c.c_void_p, world=c.c_void_p, actor=c.c_uint64)
onrep_write: Callable[..., int | None] = bind(
    "onrep_write", c.c_void_p, world=c.c_void_p, actor=c.c_uint64)
onrep_round: Callable[..., int] = bind(
    "onrep_round", c.c_int32, world=c.c_void_p, actor=c.c_uint64)
onrep_bind: Callable[..., int] = bind(
    "onrep_bind", c.c_int32, world=c.c_void_p, actor=c.c_uint64, state=c.c_void_p)
onrep_bind_field: Callable[..., int] = bind(
    "onrep_bind_field", c.c_int32, world=c.c_void_p, actor=c.c_uint64, field=c.c_uint32,
    value=c.c_void_p, count=c.c_void_p)
onrep_set_field_active: Callable[..., int] = bind(
    "onrep_set_field_active", c.c_int32, world=c.c_void_p, actor=c.c_uint64, field=c.c_uint32,
    is_active=c.c_int32)
onrep_class_of: Callable[..., int] = bind(
    "onrep_class_of", c.c_uint32, world=c.c_void_p, actor=c.c_uint64)
onrep_is_a: Callable[..., int] = bind(
    "onrep_is_a", c.c_int32, world=c.c_void_p, actor=c.c_uint64, class_id=c.c_uint32)
onrep_role_of: Callable[..., int] = bind(
    "onrep_role_of", c.c_uint32, world=c.c_void_p, actor=c.c_uint64)
onrep_is_mine: Callable[..., int] = bind(
    "onrep_is_mine", c.c_int32, world=c.c_void_p, actor=c.c_uint64)
onrep_owner_of: Callable[..., int] = bind(
    "onrep_owner_of", c.c_uint64, world=c.c_void_p, actor=c.c_uint64)
onrep_set_owner: Callable[..., int] = bind(
    "onrep_set_owner", c.c_int32, world=c.c_void_p, actor=c.c_uint64, owner=c.c_uint64)
onrep_parent_of: Callable[..., int] = bind(
    "onrep_parent_of", c.c_uint64, world=c.c_void_p, actor=c.c_uint64)
onrep_set_parent: Callable[..., int] = bind(
    "onrep_set_parent", c.c_int32, world=c.c_void_p, actor=c.c_uint64, parent=c.c_uint64)
onrep_user_of: Callable[..., int | None] = bind(
    "onrep_user_of", c.c_void_p, world=c.c_void_p, actor=c.c_uint64)
onrep_set_user: Callable[..., int] = bind(
    "onrep_set_user", c.c_int32, world=c.c_void_p, actor=c.c_uint64, user=c.c_void_p)
onrep_next_actor: Callable[..., int] = bind(
    "onrep_next_actor", c.c_uint64, world=c.c_void_p, class_id=c.c_uint32, after=c.c_uint64)
onrep_next_owned: Callable[..., int] = bind(
    "onrep_next_owned", c.c_uint64, world=c.c_void_p, owner=c.c_uint64, after=c.c_uint64)
onrep_next_child: Callable[..., int] = bind(
    "onrep_next_child", c.c_uint64, world=c.c_void_p, parent=c.c_uint64, after=c.c_uint64)
onrep_find_owned: Callable[..., int] = bind(
    "onrep_find_owned", c.c_uint64, world=c.c_void_p, owner=c.c_uint64, class_id=c.c_uint32)
onrep_set_element: Callable[..., int] = bind(
    "onrep_set_element", c.c_int32, world=c.c_void_p, actor=c.c_uint64, field=c.c_uint32,
    element=c.c_void_p)
onrep_remove_element: Callable[..., int] = bind(
    "onrep_remove_element", c.c_int32, world=c.c_void_p, actor=c.c_uint64, field=c.c_uint32,
    key=c.c_int64)
onrep_get_element: Callable[..., int] = bind(
    "onrep_get_element", c.c_int32, world=c.c_void_p, actor=c.c_uint64, field=c.c_uint32,
    key=c.c_int64, element=c.c_void_p)
onrep_count_elements: Callable[..., int] = bind(
    "onrep_count_elements", c.c_uint32, world=c.c_void_p, actor=c.c_uint64, field=c.c_uint32)
onrep_list_elements: Callable[..., int] = bind(
    "onrep_list_elements", c.c_uint32, world=c.c_void_p, actor=c.c_uint64, field=c.c_uint32,
    after=c.c_void_p, elements=c.c_void_p, capacity=c.c_uint32)
onrep_poll: Callable[..., Any] = bind(
    "onrep_poll", c.POINTER(onrep_event), world=c.c_void_p)
onrep_dispatch: Callable[..., int] = bind(
    "onrep_dispatch", c.c_int32, world=c.c_void_p)
onrep_explain: Callable[..., bytes] = bind(
    "onrep_explain", c.c_char_p, world=c.c_void_p, actor=c.c_uint64, field=c.c_uint32,
    peer=c.c_uint64)
onrep_set_jobs: Callable[..., int] = bind(
    "onrep_set_jobs", c.c_int32, world=c.c_void_p, desc=c.POINTER(onrep_jobs_desc))
onrep_load_level: Callable[..., int] = bind(
    "onrep_load_level", c.c_int32, world=c.c_void_p, desc=c.POINTER(onrep_level_desc))
onrep_level_name: Callable[..., bytes] = bind(
    "onrep_level_name", c.c_char_p, world=c.c_void_p)
onrep_find_placed: Callable[..., int] = bind(
    "onrep_find_placed", c.c_uint64, world=c.c_void_p, key=c.c_uint64)
onrep_placed_status_of: Callable[..., int] = bind(
    "onrep_placed_status_of", c.c_uint32, world=c.c_void_p, key=c.c_uint64)
onrep_is_placed: Callable[..., int] = bind(
    "onrep_is_placed", c.c_int32, world=c.c_void_p, actor=c.c_uint64, key=c.POINTER(c.c_uint64))
onrep_server_time: Callable[..., float] = bind(
    "onrep_server_time", c.c_double, world=c.c_void_p)
onrep_server_tick: Callable[..., int] = bind(
    "onrep_server_tick", c.c_uint64, world=c.c_void_p)
onrep_view_time: Callable[..., float] = bind(
    "onrep_view_time", c.c_double, world=c.c_void_p)
onrep_view: Callable[..., int | None] = bind(
    "onrep_view", c.c_void_p, world=c.c_void_p, actor=c.c_uint64)
onrep_copy_actors: Callable[..., int] = bind(
    "onrep_copy_actors", c.c_int32, world=c.c_void_p, class_id=c.c_uint32, is_view=c.c_int32,
    row_size=c.c_uint32, rows=c.c_void_p, size=c.c_uint64, count=c.POINTER(c.c_uint32))
onrep_teleport: Callable[..., int] = bind(
    "onrep_teleport", c.c_int32, world=c.c_void_p, actor=c.c_uint64)
onrep_move_owner: Callable[..., int] = bind(
    "onrep_move_owner", c.c_int32, world=c.c_void_p, actor=c.c_uint64)
onrep_give_input: Callable[..., int] = bind(
    "onrep_give_input", c.c_int32, world=c.c_void_p, actor=c.c_uint64, input=c.c_void_p)
onrep_run_steps: Callable[..., int] = bind(
    "onrep_run_steps", c.c_int32, world=c.c_void_p)
onrep_next_step: Callable[..., Any] = bind(
    "onrep_next_step", c.POINTER(onrep_event), world=c.c_void_p)
onrep_set_predicted: Callable[..., int] = bind(
    "onrep_set_predicted", c.c_int32, world=c.c_void_p, actor=c.c_uint64, is_predicted=c.c_int32)
onrep_is_moved_here: Callable[..., int] = bind(
    "onrep_is_moved_here", c.c_int32, world=c.c_void_p, actor=c.c_uint64)
onrep_set_tolerance: Callable[..., int] = bind(
    "onrep_set_tolerance", c.c_int32, world=c.c_void_p, class_id=c.c_uint32, field=c.c_uint32,
    tolerance=c.c_double)
onrep_get_tolerance: Callable[..., float] = bind(
    "onrep_get_tolerance", c.c_double, world=c.c_void_p, class_id=c.c_uint32, field=c.c_uint32)
onrep_predict_spawn: Callable[..., int] = bind(
    "onrep_predict_spawn", c.c_uint64, world=c.c_void_p, class_id=c.c_uint32,
    desc=c.POINTER(onrep_spawn_desc))
onrep_rewind: Callable[..., int | None] = bind(
    "onrep_rewind", c.c_void_p, world=c.c_void_p, actor=c.c_uint64, peer=c.c_uint64)
onrep_get_motion_stats: Callable[..., Any] = bind(
    "onrep_get_motion_stats", c.POINTER(onrep_motion_stats), world=c.c_void_p)
onrep_schema_write: Callable[..., int] = bind(
    "onrep_schema_write", c.c_uint32, schema=c.c_void_p, format=c.c_uint32, buffer=c.c_void_p,
    capacity=c.c_uint32, error=c.POINTER(onrep_error))
onrep_schema_read: Callable[..., int | None] = bind(
    "onrep_schema_read", c.c_void_p, bytes=c.c_void_p, size=c.c_uint32,
    allocator=c.POINTER(onrep_allocator), error=c.POINTER(onrep_error))
onrep_schema_compare: Callable[..., int] = bind(
    "onrep_schema_compare", c.c_int32, server=c.c_void_p, client=c.c_void_p, report=c.c_char_p,
    capacity=c.c_uint32, error=c.POINTER(onrep_error))
onrep_local_peer: Callable[..., int] = bind(
    "onrep_local_peer", c.c_uint64, world=c.c_void_p)
onrep_next_peer: Callable[..., int] = bind(
    "onrep_next_peer", c.c_uint64, world=c.c_void_p, after=c.c_uint64)
onrep_player_id_of: Callable[..., int] = bind(
    "onrep_player_id_of", c.c_uint64, world=c.c_void_p, peer=c.c_uint64)
onrep_peer_user_of: Callable[..., int | None] = bind(
    "onrep_peer_user_of", c.c_void_p, world=c.c_void_p, peer=c.c_uint64)
onrep_set_peer_user: Callable[..., int] = bind(
    "onrep_set_peer_user", c.c_int32, world=c.c_void_p, peer=c.c_uint64, user=c.c_void_p)
onrep_is_ready: Callable[..., int] = bind(
    "onrep_is_ready", c.c_int32, world=c.c_void_p, peer=c.c_uint64)
onrep_set_ready: Callable[..., int] = bind(
    "onrep_set_ready", c.c_int32, world=c.c_void_p, is_ready=c.c_int32)
onrep_admit: Callable[..., int] = bind(
    "onrep_admit", c.c_int32, world=c.c_void_p, peer=c.c_uint64, player_id=c.c_uint64)
onrep_kick: Callable[..., int] = bind(
    "onrep_kick", c.c_int32, world=c.c_void_p, peer=c.c_uint64, text=c.c_char_p)
onrep_set_budget: Callable[..., int] = bind(
    "onrep_set_budget", c.c_int32, world=c.c_void_p, peer=c.c_uint64, bytes_per_second=c.c_uint32)
onrep_start_profile: Callable[..., int] = bind(
    "onrep_start_profile", c.c_int32, world=c.c_void_p)
onrep_stop_profile: Callable[..., int] = bind(
    "onrep_stop_profile", c.c_int32, world=c.c_void_p)
onrep_get_profile: Callable[..., Any] = bind(
    "onrep_get_profile", c.POINTER(onrep_profile), world=c.c_void_p, peer=c.c_uint64)
onrep_get_profile_row: Callable[..., Any] = bind(
    "onrep_get_profile_row", c.POINTER(onrep_profile_row), world=c.c_void_p, index=c.c_uint32)
onrep_format_profile: Callable[..., bytes] = bind(
    "onrep_format_profile", c.c_char_p, world=c.c_void_p, peer=c.c_uint64)
onrep_start_recording: Callable[..., int] = bind(
    "onrep_start_recording", c.c_uint32, world=c.c_void_p, desc=c.POINTER(onrep_recording_desc))
onrep_next_part: Callable[..., Any] = bind(
    "onrep_next_part", c.POINTER(onrep_part), world=c.c_void_p, recording=c.c_uint32)
onrep_add_marker: Callable[..., int] = bind(
    "onrep_add_marker", c.c_int32, world=c.c_void_p, recording=c.c_uint32, text=c.c_char_p)
onrep_stop_recording: Callable[..., int] = bind(
    "onrep_stop_recording", c.c_int32, world=c.c_void_p, recording=c.c_uint32)
onrep_feed: Callable[..., int] = bind(
    "onrep_feed", c.c_int32, world=c.c_void_p, bytes=c.c_void_p, size=c.c_uint64)
onrep_seek: Callable[..., int] = bind(
    "onrep_seek", c.c_int32, world=c.c_void_p, tick=c.c_uint64)
onrep_set_playback_speed: Callable[..., int] = bind(
    "onrep_set_playback_speed", c.c_int32, world=c.c_void_p, speed=c.c_double)
onrep_get_playback: Callable[..., Any] = bind(
    "onrep_get_playback", c.POINTER(onrep_playback), world=c.c_void_p)
onrep_get_marker: Callable[..., bytes] = bind(
    "onrep_get_marker", c.c_char_p, world=c.c_void_p, index=c.c_uint32, tick=c.POINTER(c.c_uint64))
onrep_set_group: Callable[..., int] = bind(
    "onrep_set_group", c.c_int32, world=c.c_void_p, actor=c.c_uint64, group=c.c_uint64)
onrep_group_of: Callable[..., int] = bind(
    "onrep_group_of", c.c_uint64, world=c.c_void_p, actor=c.c_uint64)
onrep_join_group: Callable[..., int] = bind(
    "onrep_join_group", c.c_int32, world=c.c_void_p, peer=c.c_uint64, group=c.c_uint64)
onrep_leave_group: Callable[..., int] = bind(
    "onrep_leave_group", c.c_int32, world=c.c_void_p, peer=c.c_uint64, group=c.c_uint64)
onrep_is_in_group: Callable[..., int] = bind(
    "onrep_is_in_group", c.c_int32, world=c.c_void_p, peer=c.c_uint64, group=c.c_uint64)
onrep_set_override: Callable[..., int] = bind(
    "onrep_set_override", c.c_int32, world=c.c_void_p, actor=c.c_uint64, peer=c.c_uint64,
    mode=c.c_uint32)
onrep_set_viewpoint: Callable[..., int] = bind(
    "onrep_set_viewpoint", c.c_int32, world=c.c_void_p, peer=c.c_uint64, index=c.c_uint32,
    actor=c.c_uint64)
onrep_set_radius: Callable[..., int] = bind(
    "onrep_set_radius", c.c_int32, world=c.c_void_p, actor=c.c_uint64, radius=c.c_double)
onrep_set_priority: Callable[..., int] = bind(
    "onrep_set_priority", c.c_int32, world=c.c_void_p, actor=c.c_uint64, priority=c.c_double)
onrep_is_relevant: Callable[..., int] = bind(
    "onrep_is_relevant", c.c_int32, world=c.c_void_p, actor=c.c_uint64, peer=c.c_uint64)
onrep_call: Callable[..., int] = bind(
    "onrep_call", c.c_int32, world=c.c_void_p, actor=c.c_uint64, rpc=c.c_uint32, args=c.c_void_p)
onrep_call_peer: Callable[..., int] = bind(
    "onrep_call_peer", c.c_int32, world=c.c_void_p, actor=c.c_uint64, rpc=c.c_uint32,
    args=c.c_void_p, peer=c.c_uint64)
onrep_refuse_call: Callable[..., int] = bind(
    "onrep_refuse_call", c.c_int32, world=c.c_void_p, text=c.c_char_p)
onrep_predict: Callable[..., int | None] = bind(
    "onrep_predict", c.c_void_p, world=c.c_void_p, actor=c.c_uint64)
onrep_save: Callable[..., int | None] = bind(
    "onrep_save", c.c_void_p, world=c.c_void_p, size=c.POINTER(c.c_uint64))
onrep_load: Callable[..., int] = bind(
    "onrep_load", c.c_int32, world=c.c_void_p, bytes=c.c_void_p, size=c.c_uint64,
    level=c.POINTER(onrep_level_desc))
onrep_peek_file: Callable[..., int] = bind(
    "onrep_peek_file", c.c_int32, bytes=c.c_void_p, size=c.c_uint64,
    info=c.POINTER(onrep_file_info), error=c.POINTER(onrep_error))
onrep_schema_create: Callable[..., int | None] = bind(
    "onrep_schema_create", c.c_void_p, desc=c.POINTER(onrep_schema_desc),
    error=c.POINTER(onrep_error))
onrep_schema_destroy: Callable[..., None] = bind(
    "onrep_schema_destroy", None, schema=c.c_void_p)
onrep_schema_hash: Callable[..., int] = bind(
    "onrep_schema_hash", c.c_uint64, schema=c.c_void_p)
onrep_schema_class_count: Callable[..., int] = bind(
    "onrep_schema_class_count", c.c_uint32, schema=c.c_void_p)
onrep_schema_class: Callable[..., Any] = bind(
    "onrep_schema_class", c.POINTER(onrep_class_desc), schema=c.c_void_p, class_id=c.c_uint32,
    error=c.POINTER(onrep_error))
onrep_class_rpc: Callable[..., Any] = bind(
    "onrep_class_rpc", c.POINTER(onrep_rpc_desc), type=c.POINTER(onrep_class_desc),
    index=c.c_uint32, error=c.POINTER(onrep_error))
onrep_struct_field: Callable[..., Any] = bind(
    "onrep_struct_field", c.POINTER(onrep_field_desc), layout=c.POINTER(onrep_struct_desc),
    index=c.c_uint32, error=c.POINTER(onrep_error))
onrep_random_bytes: Callable[..., int] = bind(
    "onrep_random_bytes", c.c_int32, bytes=c.c_void_p, size=c.c_uint32,
    error=c.POINTER(onrep_error))
onrep_printable: Callable[..., bytes] = bind(
    "onrep_printable", c.c_char_p, text=c.c_char_p, copy=c.c_char_p, capacity=c.c_uint32)
onrep_key_generate: Callable[..., int] = bind(
    "onrep_key_generate", c.c_int32, kind=c.c_uint32, secret_key=c.c_void_p, public_key=c.c_void_p,
    error=c.POINTER(onrep_error))
onrep_key_public: Callable[..., int] = bind(
    "onrep_key_public", c.c_int32, kind=c.c_uint32, secret_key=c.c_void_p, public_key=c.c_void_p,
    error=c.POINTER(onrep_error))
onrep_key_to_text: Callable[..., int] = bind(
    "onrep_key_to_text", c.c_int32, kind=c.c_uint32, key=c.c_void_p, text=c.c_char_p,
    capacity=c.c_uint32, error=c.POINTER(onrep_error))
onrep_key_from_text: Callable[..., int] = bind(
    "onrep_key_from_text", c.c_int32, kind=c.c_uint32, text=c.c_char_p, key=c.c_void_p,
    error=c.POINTER(onrep_error))
onrep_ticket_issue: Callable[..., int] = bind(
    "onrep_ticket_issue", c.c_int32, desc=c.POINTER(onrep_ticket_desc), ticket=c.c_void_p,
    capacity=c.c_uint32, ticket_size=c.POINTER(c.c_uint32), error=c.POINTER(onrep_error))
onrep_server_key: Callable[..., int] = bind(
    "onrep_server_key", c.c_int32, world=c.c_void_p, key=c.c_void_p)
onrep_get_actor_settings: Callable[..., Any] = bind(
    "onrep_get_actor_settings", c.POINTER(onrep_actor_settings), world=c.c_void_p, actor=c.c_uint64,
    peer=c.c_uint64)
onrep_get_peer_settings: Callable[..., Any] = bind(
    "onrep_get_peer_settings", c.POINTER(onrep_peer_settings), world=c.c_void_p, peer=c.c_uint64)
onrep_listen: Callable[..., int] = bind(
    "onrep_listen", c.c_int32, world=c.c_void_p)
onrep_connect: Callable[..., int] = bind(
    "onrep_connect", c.c_int32, world=c.c_void_p, addresses=c.POINTER(onrep_address),
    count=c.c_uint32)
onrep_set_unreachable: Callable[..., int] = bind(
    "onrep_set_unreachable", c.c_int32, world=c.c_void_p, text=c.c_char_p)
onrep_set_time: Callable[..., int] = bind(
    "onrep_set_time", c.c_int32, world=c.c_void_p, seconds=c.c_double)
onrep_set_unix_time: Callable[..., int] = bind(
    "onrep_set_unix_time", c.c_int32, world=c.c_void_p, seconds=c.c_double)
onrep_time: Callable[..., float] = bind(
    "onrep_time", c.c_double, world=c.c_void_p)
onrep_next_tick_time: Callable[..., float] = bind(
    "onrep_next_tick_time", c.c_double, world=c.c_void_p)
onrep_receive: Callable[..., int] = bind(
    "onrep_receive", c.c_int32, world=c.c_void_p, from_=c.POINTER(onrep_address), data=c.c_void_p,
    size=c.c_uint32)
onrep_next_datagram: Callable[..., Any] = bind(
    "onrep_next_datagram", c.POINTER(onrep_datagram), world=c.c_void_p)
onrep_transport_create: Callable[..., int | None] = bind(
    "onrep_transport_create", c.c_void_p, world=c.c_void_p)
onrep_transport_destroy: Callable[..., None] = bind(
    "onrep_transport_destroy", None, transport=c.c_void_p)
onrep_transport_set_time: Callable[..., int] = bind(
    "onrep_transport_set_time", c.c_int32, transport=c.c_void_p, seconds=c.c_double)
onrep_transport_receive: Callable[..., int] = bind(
    "onrep_transport_receive", c.c_int32, transport=c.c_void_p, from_=c.POINTER(onrep_address),
    data=c.c_void_p, size=c.c_uint32)
onrep_transport_receive_many: Callable[..., int] = bind(
    "onrep_transport_receive_many", c.c_int32, transport=c.c_void_p, from_=c.POINTER(onrep_address),
    data=c.c_void_p, sizes=c.POINTER(c.c_uint32), count=c.c_uint32)
onrep_transport_next_datagram: Callable[..., Any] = bind(
    "onrep_transport_next_datagram", c.POINTER(onrep_datagram), transport=c.c_void_p)
onrep_simulator_create: Callable[..., int | None] = bind(
    "onrep_simulator_create", c.c_void_p, desc=c.POINTER(onrep_simulator_desc),
    error=c.POINTER(onrep_error))
onrep_simulator_destroy: Callable[..., None] = bind(
    "onrep_simulator_destroy", None, simulator=c.c_void_p)
onrep_simulator_add: Callable[..., int] = bind(
    "onrep_simulator_add", c.c_int32, simulator=c.c_void_p, world=c.c_void_p,
    error=c.POINTER(onrep_error))
onrep_simulator_remove: Callable[..., int] = bind(
    "onrep_simulator_remove", c.c_int32, simulator=c.c_void_p, world=c.c_void_p,
    error=c.POINTER(onrep_error))
onrep_simulator_set_faults: Callable[..., int] = bind(
    "onrep_simulator_set_faults", c.c_int32, simulator=c.c_void_p, client=c.c_void_p,
    to_client=c.POINTER(onrep_faults), to_server=c.POINTER(onrep_faults),
    error=c.POINTER(onrep_error))
onrep_simulator_faults: Callable[..., Any] = bind(
    "onrep_simulator_faults", c.POINTER(onrep_faults), simulator=c.c_void_p, client=c.c_void_p,
    is_to_server=c.c_int32, error=c.POINTER(onrep_error))
onrep_simulator_advance: Callable[..., int] = bind(
    "onrep_simulator_advance", c.c_int32, simulator=c.c_void_p, seconds=c.c_double,
    error=c.POINTER(onrep_error))
onrep_simulator_time: Callable[..., float] = bind(
    "onrep_simulator_time", c.c_double, simulator=c.c_void_p)
onrep_get_world_stats: Callable[..., Any] = bind(
    "onrep_get_world_stats", c.POINTER(onrep_world_stats), world=c.c_void_p)
onrep_get_peer_stats: Callable[..., Any] = bind(
    "onrep_get_peer_stats", c.POINTER(onrep_peer_stats), world=c.c_void_p, peer=c.c_uint64)
onrep_udp_create: Callable[..., int | None] = bind(
    "onrep_udp_create", c.c_void_p, world=c.c_void_p, desc=c.POINTER(onrep_udp_desc))
onrep_udp_destroy: Callable[..., None] = bind(
    "onrep_udp_destroy", None, udp=c.c_void_p)
onrep_udp_receive: Callable[..., int] = bind(
    "onrep_udp_receive", c.c_int32, udp=c.c_void_p)
onrep_udp_send: Callable[..., int] = bind(
    "onrep_udp_send", c.c_int32, udp=c.c_void_p)
onrep_udp_wait: Callable[..., int] = bind(
    "onrep_udp_wait", c.c_int32, udp=c.c_void_p, seconds=c.c_double)
onrep_udp_set_faults: Callable[..., int] = bind(
    "onrep_udp_set_faults", c.c_int32, udp=c.c_void_p, faults=c.POINTER(onrep_faults))
onrep_udp_faults: Callable[..., Any] = bind(
    "onrep_udp_faults", c.POINTER(onrep_faults), udp=c.c_void_p)
onrep_udp_port: Callable[..., int] = bind(
    "onrep_udp_port", c.c_uint32, udp=c.c_void_p)
onrep_get_int: Callable[..., int] = bind(
    "onrep_get_int", c.c_int32, data=c.c_void_p, path=c.POINTER(onrep_path),
    value=c.POINTER(c.c_int64), error=c.POINTER(onrep_error))
onrep_set_int: Callable[..., int] = bind(
    "onrep_set_int", c.c_int32, data=c.c_void_p, path=c.POINTER(onrep_path), value=c.c_int64,
    error=c.POINTER(onrep_error))
onrep_get_real: Callable[..., int] = bind(
    "onrep_get_real", c.c_int32, data=c.c_void_p, path=c.POINTER(onrep_path),
    value=c.POINTER(c.c_double), error=c.POINTER(onrep_error))
onrep_set_real: Callable[..., int] = bind(
    "onrep_set_real", c.c_int32, data=c.c_void_p, path=c.POINTER(onrep_path), value=c.c_double,
    error=c.POINTER(onrep_error))
onrep_get_bytes: Callable[..., int] = bind(
    "onrep_get_bytes", c.c_int32, data=c.c_void_p, path=c.POINTER(onrep_path),
    bytes=c.POINTER(c.c_void_p), length=c.POINTER(c.c_uint32), error=c.POINTER(onrep_error))
onrep_set_bytes: Callable[..., int] = bind(
    "onrep_set_bytes", c.c_int32, data=c.c_void_p, path=c.POINTER(onrep_path), bytes=c.c_void_p,
    length=c.c_uint32, error=c.POINTER(onrep_error))
onrep_get_count: Callable[..., int] = bind(
    "onrep_get_count", c.c_int32, data=c.c_void_p, path=c.POINTER(onrep_path),
    count=c.POINTER(c.c_uint32), error=c.POINTER(onrep_error))
onrep_set_count: Callable[..., int] = bind(
    "onrep_set_count", c.c_int32, data=c.c_void_p, path=c.POINTER(onrep_path), count=c.c_uint32,
    error=c.POINTER(onrep_error))
onrep_version: Callable[..., int] = bind(
    "onrep_version", c.c_uint32)
onrep_world_create: Callable[..., int | None] = bind(
    "onrep_world_create", c.c_void_p, desc=c.POINTER(onrep_world_desc),
    error=c.POINTER(onrep_error))
onrep_world_destroy: Callable[..., int] = bind(
    "onrep_world_destroy", c.c_int32, world=c.c_void_p)
onrep_last_error: Callable[..., Any] = bind(
    "onrep_last_error", c.POINTER(onrep_error), world=c.c_void_p)
onrep_world_settings: Callable[..., Any] = bind(
    "onrep_world_settings", c.POINTER(onrep_world_desc), world=c.c_void_p)
onrep_world_user: Callable[..., int | None] = bind(
    "onrep_world_user", c.c_void_p, world=c.c_void_p)
onrep_is_server: Callable[..., int] = bind(
    "onrep_is_server", c.c_int32, world=c.c_void_p)
onrep_world_status: Callable[..., int] = bind(
    "onrep_world_status", c.c_uint32, world=c.c_void_p)
onrep_next_tick: Callable[..., int] = bind(
    "onrep_next_tick", c.c_int32, world=c.c_void_p)
onrep_current_tick: Callable[..., int] = bind(
    "onrep_current_tick", c.c_uint64, world=c.c_void_p)
onrep_tick_seconds: Callable[..., float] = bind(
    "onrep_tick_seconds", c.c_double, world=c.c_void_p)
onrep_close: Callable[..., int] = bind(
    "onrep_close", c.c_int32, world=c.c_void_p, text=c.c_char_p)
