// What this machine has set for one actor.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Onrep {

/// <summary>A copy: see onrep_actor_settings.</summary>
public struct ActorSettings {
    static readonly string[] NoFields = new string[0];

    internal ActorSettings(ClassInfo info, IntPtr source) {
        Raw.onrep_actor_settings settings = Native<Raw.onrep_actor_settings>.Read(source);
        Override = (Override)settings.override_mode;
        Radius = settings.radius;
        Priority = settings.priority;
        AwaitedPlayerId = settings.awaited_player_id;
        IsPredicted = settings.is_predicted != 0;
        uint count = settings.inactive_count;
        string[] names = count == 0 ? NoFields : new string[count];
        for (int i = 0; i < count; i++) {
            int field = Marshal.ReadInt32(settings.inactive_fields, i * sizeof(uint));
            names[i] = info.State.Slots[field].Member;
        }
        InactiveFields = names;
    }

    public Override Override { get; }
    public double Radius { get; }
    public double Priority { get; }
    /// <summary>The properties that SetFieldActive has turned off.</summary>
    public IReadOnlyList<string> InactiveFields { get; }
    /// <summary>After a load: the id of the player who owns it, until that one returns.</summary>
    public ulong AwaitedPlayerId { get; }
    /// <summary>From SetPredicted. It is all that a client sets.</summary>
    public bool IsPredicted { get; }
}

}
