-- Made by `make bindings` from include/onrep/api.json. Do not edit.
return {
    onrep_motion_stats = {
        "predicted_steps", "corrections", "replayed_steps", "inputs_applied", "inputs_missed",
        "input_wait",
    },
    onrep_playback = {
        "marker_count", "first_tick", "last_tick", "tick", "speed", "waiting_bytes",
    },
    onrep_faults = {
        "queue_bytes", "delay", "jitter", "loss", "burst", "duplicates", "reordering",
        "bytes_per_second",
    },
    onrep_world_stats = {
        "actors", "bytes_sent", "bytes_received", "datagrams_sent", "datagrams_received",
        "datagrams_dropped", "spawns_sent", "updates_sent", "updates_deferred", "rpcs_sent",
        "rpcs_received", "rpcs_dropped", "warnings", "unix_time", "datagrams_lost",
        "refused_version", "refused_encryption", "refused_closing", "refused_crowded", "threads",
    },
    onrep_peer_stats = {
        "round_trip", "jitter", "loss", "send_rate", "bytes_sent", "bytes_received",
        "datagrams_sent", "datagrams_received", "datagrams_lost", "queued_bytes",
    },
    onrep_world_desc = {
        "timeout", "loading_timeout", "connect_timeout", "admission_timeout", "unix_time", "log",
        "on_event", "tick_rate", "max_peers", "max_actors", "max_rpc_bytes", "max_queued_bytes",
        "send_bytes_per_second", "receive_bytes_per_second", "receive_rpcs_per_second",
        "max_pending_peers", "max_rewind",
    },
}
