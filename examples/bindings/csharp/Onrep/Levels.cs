// Levels, and the actors that every machine places from them for itself.
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;

namespace Onrep {

/// <summary>A level, which any number of worlds can load: see onrep_level_desc.</summary>
public sealed class LevelPlan {
    struct Placement {
        public Type Class;
        public ulong Key;
        public Action<Actor> SetFields;
    }

    readonly List<Placement> placements = new List<Placement>();

    public LevelPlan(string name) { Name = name; }

    public string Name { get; }

    /// <summary>
    /// Adds an actor with a key of its own, and returns this plan. At each load, `setFields` gets
    /// an object that is good only for setting fields.
    /// </summary>
    public LevelPlan Place<T>(ulong key, Action<T> setFields = null) where T : Actor {
        placements.Add(new Placement {
            Class = typeof(T), Key = key,
            SetFields = setFields == null ? (Action<Actor>)null : actor => setFields((T)actor),
        });
        return this;
    }

    internal static IntPtr Describe(LevelPlan plan, World world, Arena arena) =>
        plan == null ? IntPtr.Zero : arena.Structs(new Raw.onrep_level_desc {
            size = Native.SizeOf<Raw.onrep_level_desc>(), name = arena.Text(plan.Name),
            placement_count = (uint)plan.placements.Count,
            placements = arena.Structs(
                plan.placements.ConvertAll(each => Describe(each, world, arena)).ToArray()),
        });

    static Raw.onrep_placement_desc Describe(Placement placement, World world, Arena arena) {
        uint id = world.Schema.ClassId(placement.Class);
        byte[] state = null;
        if (placement.SetFields != null) {
            Actor model = world.Construct(world.Schema.Classes[id]);
            model.Attach(world, world.Schema.Classes[id], 0);
            model.BeginPlacing(state = world.Schema.DefaultsOf(id));
            placement.SetFields(model);
        }
        return new Raw.onrep_placement_desc {
            size = Native.SizeOf<Raw.onrep_placement_desc>(), class_id = id, key = placement.Key,
            state = arena.Bytes(state),
        };
    }
}

public sealed partial class World {
    /// <summary>The name of its level, or "".</summary>
    public string LevelName {
        get { using (var held = Hold()) return Native.Text(Raw.onrep_level_name(held)); }
    }

    /// <summary>
    /// Replaces its level, whose placed actors despawn. Null leaves it with none.
    /// </summary>
    public void LoadLevel(LevelPlan level) {
        using (var held = Hold())
        using (var arena = new Arena()) {
            IntPtr desc = LevelPlan.Describe(level, this, arena);
            Check(Raw.onrep_load_level(held, desc));
        }
    }

    /// <summary>Returns the placed actor with this key, or null if it is not here.</summary>
    [return: MaybeNull]
    public Actor FindPlaced(ulong key) {
        using (var held = Hold()) return Find(Raw.onrep_find_placed(held, key));
    }

    public PlacedStatus PlacedStatusOf(ulong key) {
        using (var held = Hold()) return (PlacedStatus)Raw.onrep_placed_status_of(held, key);
    }
}

}
