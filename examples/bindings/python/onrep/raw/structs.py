"""Made by `make bindings` from include/onrep/api.json. Do not edit."""

import ctypes as c

from .printable import Printable


class onrep_error(Printable):
    code: int


class onrep_allocator(Printable):
    size: int


class onrep_spawn_desc(Printable):
    size: int
    flags: int
    owner: int
    parent: int
    group: int


class onrep_event(Printable):
    size: int
    type: int
    actor: int
    peer: int
    tick: int
    age: float
    class_id: int
    index: int
    element: int
    flags: int
    reason: int
    code: int
    data_size: int
    replaced: int


class onrep_jobs_desc(Printable):
    size: int
    threads: int


class onrep_placement_desc(Printable):
    size: int
    class_id: int
    key: int


class onrep_level_desc(Printable):
    size: int
    placement_count: int


class onrep_motion_stats(Printable):
    size: int
    predicted_steps: int
    corrections: int
    replayed_steps: int
    inputs_applied: int
    inputs_missed: int
    input_wait: float


class onrep_profile_row(Printable):
    size: int
    kind: int
    class_id: int
    index: int
    bits: int
    count: int


class onrep_profile(Printable):
    size: int
    row_count: int
    bits: int
    seconds: float


class onrep_recording_desc(Printable):
    size: int
    peer: int
    keyframe_interval: float


class onrep_part(Printable):
    size: int
    kind: int
    tick: int
    data_size: int


class onrep_playback(Printable):
    size: int
    marker_count: int
    first_tick: int
    last_tick: int
    tick: int
    speed: float
    waiting_bytes: int


class onrep_file_info(Printable):
    size: int
    kind: int
    tick: int
    version: int
    tick_rate: int
    schema_offset: int
    schema_size: int


class onrep_struct_desc(Printable):
    size: int
    struct_size: int
    field_count: int


class onrep_field_desc(Printable):
    size: int
    type: int
    min: float
    max: float
    step: float
    int_min: int
    int_max: int
    offset: int
    element_size: int
    capacity: int
    count_offset: int
    count_size: int
    condition: int
    flags: int


class onrep_rpc_desc(Printable):
    size: int
    kind: int
    max_per_second: float
    flags: int


class onrep_class_desc(Printable):
    size: int
    flags: int
    radius: float
    priority: float
    update_rate: float
    rpc_count: int
    relevancy: int


class onrep_schema_desc(Printable):
    size: int
    class_count: int


class onrep_ticket_desc(Printable):
    size: int
    player_id: int
    expires_at: float


class onrep_actor_settings(Printable):
    size: int
    override_mode: int
    radius: float
    priority: float
    inactive_count: int
    is_predicted: int
    awaited_player_id: int


class onrep_peer_settings(Printable):
    size: int
    budget: int


class onrep_address(Printable):
    pass


class onrep_datagram(Printable):
    size: int
    data_size: int


class onrep_faults(Printable):
    size: int
    queue_bytes: int
    delay: float
    jitter: float
    loss: float
    burst: float
    duplicates: float
    reordering: float
    bytes_per_second: float


class onrep_simulator_desc(Printable):
    size: int
    seed: int


class onrep_world_stats(Printable):
    size: int
    actors: int
    bytes_sent: int
    bytes_received: int
    datagrams_sent: int
    datagrams_received: int
    datagrams_dropped: int
    spawns_sent: int
    updates_sent: int
    updates_deferred: int
    rpcs_sent: int
    rpcs_received: int
    rpcs_dropped: int
    warnings: int
    unix_time: float
    datagrams_lost: int
    refused_version: int
    refused_encryption: int
    refused_closing: int
    refused_crowded: int
    threads: int


class onrep_peer_stats(Printable):
    size: int
    round_trip: float
    jitter: float
    loss: float
    send_rate: float
    bytes_sent: int
    bytes_received: int
    datagrams_sent: int
    datagrams_received: int
    datagrams_lost: int
    queued_bytes: int


class onrep_udp_desc(Printable):
    size: int
    port: int
    seed: int
    flags: int
    threads: int


class onrep_path(Printable):
    size: int
    depth: int


class onrep_world_desc(Printable):
    size: int
    mode: int
    timeout: float
    loading_timeout: float
    connect_timeout: float
    admission_timeout: float
    unix_time: float
    player_id: int
    ticket_size: int
    flags: int
    tick_rate: int
    axes: int
    max_peers: int
    max_actors: int
    max_rpc_bytes: int
    max_queued_bytes: int
    send_bytes_per_second: int
    receive_bytes_per_second: int
    receive_rpcs_per_second: int
    max_pending_peers: int
    max_rewind: float


onrep_allocator_allocate_fn = c.CFUNCTYPE(
    c.c_void_p, c.c_void_p, c.c_size_t)
onrep_allocator_release_fn = c.CFUNCTYPE(
    None, c.c_void_p, c.c_void_p, c.c_size_t)
onrep_log_fn = c.CFUNCTYPE(
    None, c.c_void_p, c.c_uint32, c.c_char_p)
onrep_event_fn = c.CFUNCTYPE(
    None, c.c_void_p, c.POINTER(onrep_event))
onrep_job_fn = c.CFUNCTYPE(
    None, c.c_void_p, c.c_uint32)
onrep_start_jobs_fn = c.CFUNCTYPE(
    c.c_void_p, c.c_void_p, onrep_job_fn, c.c_void_p, c.c_uint32)
onrep_finish_jobs_fn = c.CFUNCTYPE(
    None, c.c_void_p, c.c_void_p)
onrep_validate_fn = c.CFUNCTYPE(
    c.c_int32, c.c_void_p, c.POINTER(onrep_event))

onrep_error._fields_ = [
    ("code", c.c_int32),
    ("message", c.c_char * 252),
]

onrep_allocator._fields_ = [
    ("size", c.c_uint32),
    ("reserved", c.c_uint32),
    ("allocate", onrep_allocator_allocate_fn),
    ("release", onrep_allocator_release_fn),
    ("context", c.c_void_p),
    ("reserved_ptr", c.c_void_p),
]

onrep_spawn_desc._fields_ = [
    ("size", c.c_uint32),
    ("flags", c.c_uint32),
    ("owner", c.c_uint64),
    ("parent", c.c_uint64),
    ("group", c.c_uint64),
    ("state", c.c_void_p),
    ("user", c.c_void_p),
]

onrep_event._fields_ = [
    ("size", c.c_uint32),
    ("type", c.c_uint32),
    ("actor", c.c_uint64),
    ("peer", c.c_uint64),
    ("tick", c.c_uint64),
    ("age", c.c_double),
    ("data", c.c_void_p),
    ("old_value", c.c_void_p),
    ("old_state", c.c_void_p),
    ("text", c.c_char_p),
    ("class_id", c.c_uint32),
    ("index", c.c_uint32),
    ("element", c.c_uint32),
    ("flags", c.c_uint32),
    ("reason", c.c_uint32),
    ("code", c.c_int32),
    ("data_size", c.c_uint32),
    ("reserved", c.c_uint32),
    ("replaced", c.c_uint64),
]

onrep_jobs_desc._fields_ = [
    ("size", c.c_uint32),
    ("threads", c.c_uint32),
    ("start", onrep_start_jobs_fn),
    ("finish", onrep_finish_jobs_fn),
    ("context", c.c_void_p),
    ("reserved_ptr", c.c_void_p),
]

onrep_placement_desc._fields_ = [
    ("size", c.c_uint32),
    ("class_id", c.c_uint32),
    ("key", c.c_uint64),
    ("state", c.c_void_p),
    ("user", c.c_void_p),
]

onrep_level_desc._fields_ = [
    ("size", c.c_uint32),
    ("placement_count", c.c_uint32),
    ("name", c.c_char_p),
    ("placements", c.POINTER(onrep_placement_desc)),
]

onrep_motion_stats._fields_ = [
    ("size", c.c_uint32),
    ("reserved", c.c_uint32),
    ("predicted_steps", c.c_uint64),
    ("corrections", c.c_uint64),
    ("replayed_steps", c.c_uint64),
    ("inputs_applied", c.c_uint64),
    ("inputs_missed", c.c_uint64),
    ("input_wait", c.c_double),
]

onrep_profile_row._fields_ = [
    ("size", c.c_uint32),
    ("kind", c.c_uint32),
    ("class_id", c.c_uint32),
    ("index", c.c_uint32),
    ("bits", c.c_uint64),
    ("count", c.c_uint64),
]

onrep_profile._fields_ = [
    ("size", c.c_uint32),
    ("row_count", c.c_uint32),
    ("bits", c.c_uint64),
    ("seconds", c.c_double),
]

onrep_recording_desc._fields_ = [
    ("size", c.c_uint32),
    ("reserved", c.c_uint32),
    ("peer", c.c_uint64),
    ("keyframe_interval", c.c_double),
]

onrep_part._fields_ = [
    ("size", c.c_uint32),
    ("kind", c.c_uint32),
    ("tick", c.c_uint64),
    ("data", c.c_void_p),
    ("reserved_ptr", c.c_void_p),
    ("data_size", c.c_uint32),
    ("reserved", c.c_uint32),
]

onrep_playback._fields_ = [
    ("size", c.c_uint32),
    ("marker_count", c.c_uint32),
    ("first_tick", c.c_uint64),
    ("last_tick", c.c_uint64),
    ("tick", c.c_uint64),
    ("speed", c.c_double),
    ("waiting_bytes", c.c_uint64),
]

onrep_file_info._fields_ = [
    ("size", c.c_uint32),
    ("kind", c.c_uint32),
    ("tick", c.c_uint64),
    ("version", c.c_uint32),
    ("tick_rate", c.c_uint32),
    ("schema_offset", c.c_uint32),
    ("schema_size", c.c_uint32),
    ("level", c.c_char * 256),
]

onrep_struct_desc._fields_ = [
    ("size", c.c_uint32),
    ("struct_size", c.c_uint32),
    ("field_count", c.c_uint32),
    ("reserved", c.c_uint32),
    ("fields", c.POINTER(onrep_field_desc)),
    ("name", c.c_char_p),
]

onrep_field_desc._fields_ = [
    ("size", c.c_uint32),
    ("type", c.c_uint32),
    ("min", c.c_double),
    ("max", c.c_double),
    ("step", c.c_double),
    ("int_min", c.c_int64),
    ("int_max", c.c_int64),
    ("name", c.c_char_p),
    ("on_rep", onrep_event_fn),
    ("members", c.POINTER(onrep_struct_desc)),
    ("key", c.c_char_p),
    ("offset", c.c_uint32),
    ("element_size", c.c_uint32),
    ("capacity", c.c_uint32),
    ("count_offset", c.c_uint32),
    ("count_size", c.c_uint32),
    ("condition", c.c_uint32),
    ("flags", c.c_uint32),
    ("reserved", c.c_uint32),
    ("former_names", c.c_char_p),
    ("reserved_ptr", c.c_void_p),
]

onrep_rpc_desc._fields_ = [
    ("size", c.c_uint32),
    ("kind", c.c_uint32),
    ("max_per_second", c.c_double),
    ("name", c.c_char_p),
    ("args", c.POINTER(onrep_struct_desc)),
    ("handler", onrep_event_fn),
    ("validate", onrep_validate_fn),
    ("flags", c.c_uint32),
    ("reserved", c.c_uint32),
    ("former_names", c.c_char_p),
    ("reserved_ptr", c.c_void_p),
]

onrep_class_desc._fields_ = [
    ("size", c.c_uint32),
    ("flags", c.c_uint32),
    ("radius", c.c_double),
    ("priority", c.c_double),
    ("update_rate", c.c_double),
    ("name", c.c_char_p),
    ("state", c.POINTER(onrep_struct_desc)),
    ("defaults", c.c_void_p),
    ("rpcs", c.POINTER(onrep_rpc_desc)),
    ("on_spawn", onrep_event_fn),
    ("on_despawn", onrep_event_fn),
    ("on_role", onrep_event_fn),
    ("on_relevancy", onrep_event_fn),
    ("rpc_count", c.c_uint32),
    ("relevancy", c.c_uint32),
    ("input", c.POINTER(onrep_struct_desc)),
    ("on_step", onrep_event_fn),
    ("validate_write", onrep_validate_fn),
    ("reserved_ptr", c.c_void_p),
    ("base", c.c_char_p),
    ("former_names", c.c_char_p),
]

onrep_schema_desc._fields_ = [
    ("size", c.c_uint32),
    ("class_count", c.c_uint32),
    ("classes", c.POINTER(onrep_class_desc)),
    ("allocator", c.POINTER(onrep_allocator)),
]

onrep_ticket_desc._fields_ = [
    ("size", c.c_uint32),
    ("reserved", c.c_uint32),
    ("player_id", c.c_uint64),
    ("expires_at", c.c_double),
    ("secret_key", c.c_void_p),
    ("server_key", c.c_void_p),
]

onrep_actor_settings._fields_ = [
    ("size", c.c_uint32),
    ("override_mode", c.c_uint32),
    ("radius", c.c_double),
    ("priority", c.c_double),
    ("inactive_fields", c.POINTER(c.c_uint32)),
    ("reserved_ptr", c.c_void_p),
    ("inactive_count", c.c_uint32),
    ("is_predicted", c.c_int32),
    ("awaited_player_id", c.c_uint64),
]

onrep_peer_settings._fields_ = [
    ("size", c.c_uint32),
    ("budget", c.c_uint32),
    ("viewpoints", c.POINTER(c.c_uint64)),
    ("reserved_ptr", c.c_void_p),
]

onrep_address._fields_ = [
    ("bytes", c.c_uint8 * 32),
]

onrep_datagram._fields_ = [
    ("size", c.c_uint32),
    ("data_size", c.c_uint32),
    ("to", c.POINTER(onrep_address)),
    ("data", c.c_void_p),
]

onrep_faults._fields_ = [
    ("size", c.c_uint32),
    ("queue_bytes", c.c_uint32),
    ("delay", c.c_double),
    ("jitter", c.c_double),
    ("loss", c.c_double),
    ("burst", c.c_double),
    ("duplicates", c.c_double),
    ("reordering", c.c_double),
    ("bytes_per_second", c.c_double),
]

onrep_simulator_desc._fields_ = [
    ("size", c.c_uint32),
    ("reserved", c.c_uint32),
    ("seed", c.c_uint64),
    ("faults", c.POINTER(onrep_faults)),
    ("allocator", c.POINTER(onrep_allocator)),
]

onrep_world_stats._fields_ = [
    ("size", c.c_uint32),
    ("actors", c.c_uint32),
    ("bytes_sent", c.c_uint64),
    ("bytes_received", c.c_uint64),
    ("datagrams_sent", c.c_uint64),
    ("datagrams_received", c.c_uint64),
    ("datagrams_dropped", c.c_uint64),
    ("spawns_sent", c.c_uint64),
    ("updates_sent", c.c_uint64),
    ("updates_deferred", c.c_uint64),
    ("rpcs_sent", c.c_uint64),
    ("rpcs_received", c.c_uint64),
    ("rpcs_dropped", c.c_uint64),
    ("warnings", c.c_uint64),
    ("unix_time", c.c_double),
    ("datagrams_lost", c.c_uint64),
    ("refused_version", c.c_uint64),
    ("refused_encryption", c.c_uint64),
    ("refused_closing", c.c_uint64),
    ("refused_crowded", c.c_uint64),
    ("threads", c.c_uint32),
    ("reserved", c.c_uint32),
]

onrep_peer_stats._fields_ = [
    ("size", c.c_uint32),
    ("reserved", c.c_uint32),
    ("round_trip", c.c_double),
    ("jitter", c.c_double),
    ("loss", c.c_double),
    ("send_rate", c.c_double),
    ("bytes_sent", c.c_uint64),
    ("bytes_received", c.c_uint64),
    ("datagrams_sent", c.c_uint64),
    ("datagrams_received", c.c_uint64),
    ("datagrams_lost", c.c_uint64),
    ("queued_bytes", c.c_uint64),
]

onrep_udp_desc._fields_ = [
    ("size", c.c_uint32),
    ("port", c.c_uint32),
    ("seed", c.c_uint64),
    ("address", c.c_char_p),
    ("faults", c.POINTER(onrep_faults)),
    ("loop", c.c_void_p),
    ("reserved_ptr", c.c_void_p),
    ("flags", c.c_uint32),
    ("reserved", c.c_uint32),
    ("threads", c.c_uint32),
    ("reserved2", c.c_uint32),
]

onrep_path._fields_ = [
    ("size", c.c_uint32),
    ("depth", c.c_uint32),
    ("layout", c.POINTER(onrep_struct_desc)),
    ("steps", c.POINTER(c.c_uint32)),
]

onrep_world_desc._fields_ = [
    ("size", c.c_uint32),
    ("mode", c.c_uint32),
    ("timeout", c.c_double),
    ("loading_timeout", c.c_double),
    ("connect_timeout", c.c_double),
    ("admission_timeout", c.c_double),
    ("unix_time", c.c_double),
    ("player_id", c.c_uint64),
    ("schema", c.c_void_p),
    ("allocator", c.POINTER(onrep_allocator)),
    ("log", onrep_log_fn),
    ("log_context", c.c_void_p),
    ("on_event", onrep_event_fn),
    ("user", c.c_void_p),
    ("password", c.c_char_p),
    ("secret_key", c.c_void_p),
    ("pinned_key", c.c_void_p),
    ("issuer_key", c.c_void_p),
    ("ticket", c.c_void_p),
    ("reserved_ptr", c.c_void_p),
    ("ticket_size", c.c_uint32),
    ("flags", c.c_uint32),
    ("tick_rate", c.c_uint32),
    ("axes", c.c_uint32),
    ("max_peers", c.c_uint32),
    ("max_actors", c.c_uint32),
    ("max_rpc_bytes", c.c_uint32),
    ("max_queued_bytes", c.c_uint32),
    ("send_bytes_per_second", c.c_uint32),
    ("receive_bytes_per_second", c.c_uint32),
    ("receive_rpcs_per_second", c.c_uint32),
    ("max_pending_peers", c.c_uint32),
    ("max_rewind", c.c_double),
]
