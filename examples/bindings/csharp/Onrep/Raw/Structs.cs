// Made by `make bindings` from include/onrep/api.json. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace Onrep {

public static partial class Raw {
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate IntPtr onrep_allocator_allocate_fn(IntPtr context, UIntPtr bytes);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate void onrep_allocator_release_fn(IntPtr context, IntPtr memory, UIntPtr bytes);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate void onrep_log_fn(IntPtr context, uint level, IntPtr message);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate void onrep_event_fn(IntPtr world, IntPtr @event);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate void onrep_job_fn(IntPtr work, uint index);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate IntPtr onrep_start_jobs_fn(IntPtr context, IntPtr job, IntPtr work, uint count);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate void onrep_finish_jobs_fn(IntPtr context, IntPtr started);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate int onrep_validate_fn(IntPtr world, IntPtr @event);

    [StructLayout(LayoutKind.Sequential)]
    public struct onrep_error {
        public int code;
        [MarshalAs(UnmanagedType.ByValArray, SizeConst = 252)]
        public byte[] message;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct onrep_allocator {
        public uint size;
        public uint reserved;
        public IntPtr allocate;
        public IntPtr release;
        public IntPtr context;
        public IntPtr reserved_ptr;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct onrep_spawn_desc {
        public uint size;
        public uint flags;
        public ulong owner;
        public ulong parent;
        public ulong group;
        public IntPtr state;
        public IntPtr user;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct onrep_event {
        public uint size;
        public uint type;
        public ulong actor;
        public ulong peer;
        public ulong tick;
        public double age;
        public IntPtr data;
        public IntPtr old_value;
        public IntPtr old_state;
        public IntPtr text;
        public uint class_id;
        public uint index;
        public uint element;
        public uint flags;
        public uint reason;
        public int code;
        public uint data_size;
        public uint reserved;
        public ulong replaced;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct onrep_jobs_desc {
        public uint size;
        public uint threads;
        public IntPtr start;
        public IntPtr finish;
        public IntPtr context;
        public IntPtr reserved_ptr;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct onrep_placement_desc {
        public uint size;
        public uint class_id;
        public ulong key;
        public IntPtr state;
        public IntPtr user;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct onrep_level_desc {
        public uint size;
        public uint placement_count;
        public IntPtr name;
        public IntPtr placements;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct onrep_motion_stats {
        public uint size;
        public uint reserved;
        public ulong predicted_steps;
        public ulong corrections;
        public ulong replayed_steps;
        public ulong inputs_applied;
        public ulong inputs_missed;
        public double input_wait;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct onrep_profile_row {
        public uint size;
        public uint kind;
        public uint class_id;
        public uint index;
        public ulong bits;
        public ulong count;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct onrep_profile {
        public uint size;
        public uint row_count;
        public ulong bits;
        public double seconds;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct onrep_recording_desc {
        public uint size;
        public uint reserved;
        public ulong peer;
        public double keyframe_interval;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct onrep_part {
        public uint size;
        public uint kind;
        public ulong tick;
        public IntPtr data;
        public IntPtr reserved_ptr;
        public uint data_size;
        public uint reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct onrep_playback {
        public uint size;
        public uint marker_count;
        public ulong first_tick;
        public ulong last_tick;
        public ulong tick;
        public double speed;
        public ulong waiting_bytes;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct onrep_file_info {
        public uint size;
        public uint kind;
        public ulong tick;
        public uint version;
        public uint tick_rate;
        public uint schema_offset;
        public uint schema_size;
        [MarshalAs(UnmanagedType.ByValArray, SizeConst = 256)]
        public byte[] level;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct onrep_struct_desc {
        public uint size;
        public uint struct_size;
        public uint field_count;
        public uint reserved;
        public IntPtr fields;
        public IntPtr name;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct onrep_field_desc {
        public uint size;
        public uint type;
        public double min;
        public double max;
        public double step;
        public long int_min;
        public long int_max;
        public IntPtr name;
        public IntPtr on_rep;
        public IntPtr members;
        public IntPtr key;
        public uint offset;
        public uint element_size;
        public uint capacity;
        public uint count_offset;
        public uint count_size;
        public uint condition;
        public uint flags;
        public uint reserved;
        public IntPtr former_names;
        public IntPtr reserved_ptr;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct onrep_rpc_desc {
        public uint size;
        public uint kind;
        public double max_per_second;
        public IntPtr name;
        public IntPtr args;
        public IntPtr handler;
        public IntPtr validate;
        public uint flags;
        public uint reserved;
        public IntPtr former_names;
        public IntPtr reserved_ptr;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct onrep_class_desc {
        public uint size;
        public uint flags;
        public double radius;
        public double priority;
        public double update_rate;
        public IntPtr name;
        public IntPtr state;
        public IntPtr defaults;
        public IntPtr rpcs;
        public IntPtr on_spawn;
        public IntPtr on_despawn;
        public IntPtr on_role;
        public IntPtr on_relevancy;
        public uint rpc_count;
        public uint relevancy;
        public IntPtr input;
        public IntPtr on_step;
        public IntPtr validate_write;
        public IntPtr reserved_ptr;
        public IntPtr @base;
        public IntPtr former_names;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct onrep_schema_desc {
        public uint size;
        public uint class_count;
        public IntPtr classes;
        public IntPtr allocator;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct onrep_ticket_desc {
        public uint size;
        public uint reserved;
        public ulong player_id;
        public double expires_at;
        public IntPtr secret_key;
        public IntPtr server_key;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct onrep_actor_settings {
        public uint size;
        public uint override_mode;
        public double radius;
        public double priority;
        public IntPtr inactive_fields;
        public IntPtr reserved_ptr;
        public uint inactive_count;
        public int is_predicted;
        public ulong awaited_player_id;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct onrep_peer_settings {
        public uint size;
        public uint budget;
        public IntPtr viewpoints;
        public IntPtr reserved_ptr;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct onrep_address {
        [MarshalAs(UnmanagedType.ByValArray, SizeConst = 32)]
        public byte[] bytes;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct onrep_datagram {
        public uint size;
        public uint data_size;
        public IntPtr to;
        public IntPtr data;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct onrep_faults {
        public uint size;
        public uint queue_bytes;
        public double delay;
        public double jitter;
        public double loss;
        public double burst;
        public double duplicates;
        public double reordering;
        public double bytes_per_second;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct onrep_simulator_desc {
        public uint size;
        public uint reserved;
        public ulong seed;
        public IntPtr faults;
        public IntPtr allocator;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct onrep_world_stats {
        public uint size;
        public uint actors;
        public ulong bytes_sent;
        public ulong bytes_received;
        public ulong datagrams_sent;
        public ulong datagrams_received;
        public ulong datagrams_dropped;
        public ulong spawns_sent;
        public ulong updates_sent;
        public ulong updates_deferred;
        public ulong rpcs_sent;
        public ulong rpcs_received;
        public ulong rpcs_dropped;
        public ulong warnings;
        public double unix_time;
        public ulong datagrams_lost;
        public ulong refused_version;
        public ulong refused_encryption;
        public ulong refused_closing;
        public ulong refused_crowded;
        public uint threads;
        public uint reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct onrep_peer_stats {
        public uint size;
        public uint reserved;
        public double round_trip;
        public double jitter;
        public double loss;
        public double send_rate;
        public ulong bytes_sent;
        public ulong bytes_received;
        public ulong datagrams_sent;
        public ulong datagrams_received;
        public ulong datagrams_lost;
        public ulong queued_bytes;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct onrep_udp_desc {
        public uint size;
        public uint port;
        public ulong seed;
        public IntPtr address;
        public IntPtr faults;
        public IntPtr loop;
        public IntPtr reserved_ptr;
        public uint flags;
        public uint reserved;
        public uint threads;
        public uint reserved2;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct onrep_path {
        public uint size;
        public uint depth;
        public IntPtr layout;
        public IntPtr steps;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct onrep_world_desc {
        public uint size;
        public uint mode;
        public double timeout;
        public double loading_timeout;
        public double connect_timeout;
        public double admission_timeout;
        public double unix_time;
        public ulong player_id;
        public IntPtr schema;
        public IntPtr allocator;
        public IntPtr log;
        public IntPtr log_context;
        public IntPtr on_event;
        public IntPtr user;
        public IntPtr password;
        public IntPtr secret_key;
        public IntPtr pinned_key;
        public IntPtr issuer_key;
        public IntPtr ticket;
        public IntPtr reserved_ptr;
        public uint ticket_size;
        public uint flags;
        public uint tick_rate;
        public uint axes;
        public uint max_peers;
        public uint max_actors;
        public uint max_rpc_bytes;
        public uint max_queued_bytes;
        public uint send_bytes_per_second;
        public uint receive_bytes_per_second;
        public uint receive_rpcs_per_second;
        public uint max_pending_peers;
        public double max_rewind;
    }
}

}
