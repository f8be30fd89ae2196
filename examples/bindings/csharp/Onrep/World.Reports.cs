// What a world has counted.
using System;
using System.Collections.Generic;

namespace Onrep {

/// <summary>One kind of traffic in a profile: see onrep_profile_row.</summary>
public struct ProfileRow {
    public ProfileKind Kind;
    /// <summary>Null for the overhead.</summary>
    public Type Class;
    /// <summary>The property of a field or the method of an RPC, or else null.</summary>
    public string Name;
    public ulong Bits, Count;
}

public sealed partial class World {
    public WorldStats Stats {
        get { using (var held = Hold()) return WorldStats.At(Raw.onrep_get_world_stats(held)); }
    }

    public MotionStats MotionStats {
        get {
            using (var held = Hold()) return MotionStats.At(Need(Raw.onrep_get_motion_stats(held)));
        }
    }

    /// <summary>Starts counting what it sends, from zero.</summary>
    public void StartProfile() {
        using (var held = Hold()) Check(Raw.onrep_start_profile(held));
    }

    public void StopProfile() {
        using (var held = Hold()) Check(Raw.onrep_stop_profile(held));
    }

    /// <summary>Returns what was sent to one peer, or to all, with the largest first.</summary>
    public List<ProfileRow> Profile(Peer peer = null) {
        var rows = new List<ProfileRow>();
        using (var held = Hold()) {
            IntPtr profile = Need(Raw.onrep_get_profile(held, Peer.HandleIn(peer, this)));
            uint count = Native<Raw.onrep_profile>.Read(profile).row_count;
            for (uint i = 0; i < count; i++) rows.Add(RowAt(Raw.onrep_get_profile_row(held, i)));
        }
        return rows;
    }

    /// <summary>Returns that as a table.</summary>
    public string FormatProfile(Peer peer = null) {
        using (var held = Hold())
            return Native.Text(Need(Raw.onrep_format_profile(held, Peer.HandleIn(peer, this))));
    }

    ProfileRow RowAt(IntPtr source) {
        Raw.onrep_profile_row row = Native<Raw.onrep_profile_row>.Read(source);
        var kind = (ProfileKind)row.kind;
        ClassInfo info = row.class_id == Raw.NO_INDEX ? null : Schema.Classes[row.class_id];
        return new ProfileRow {
            Kind = kind, Class = info?.Type, Bits = row.bits, Count = row.count,
            Name = kind == ProfileKind.Field ? info.State.Slots[(int)row.index].Member :
                   kind == ProfileKind.Rpc ? info.Rpcs[(int)row.index].Member : null,
        };
    }
}

}
